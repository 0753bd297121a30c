"""pygame's display, mouse and event functions, as they would be if a Display's surface were the window."""

from typing import TYPE_CHECKING, Any

import pygame
from pygame.event import Event

from palettefx.color import Size
from palettefx.window import events
from palettefx.window.mode import Mode, set_mode
from palettefx.window.patches import Function, Name, Patches
from palettefx.window.pointer import Motion

if TYPE_CHECKING:
    from palettefx.window.display import Display


class VideoInfo:
    """What `display.Info` returns, with the game's own size."""

    def __init__(self, real: Any, size: Size) -> None:
        self._real = real
        self.current_w, self.current_h = size

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __repr__(self) -> str:
        return repr(self._real)


class PatchedPygame(Patches):
    """Methods that take `real` stand in for that pygame function."""

    display: "Display"

    def __init__(self) -> None:
        super().__init__()
        self._motion = Motion()
        self.functions = {
            (pygame, "quit"): self._quit,
            (pygame.display, "quit"): self._quit,
            (pygame.display, "set_mode"): self._set_mode,
            (pygame.display, "flip"): self._flip,
            (pygame.display, "update"): self._flip,
            (pygame.display, "get_surface"): lambda real: self.display.surface,
            (pygame.display, "get_window_size"): lambda real: self._window_size(),
            (pygame.display, "Info"): lambda real: VideoInfo(real(), self.display.surface.get_size()),
            (pygame.display, "toggle_fullscreen"): self._toggle_fullscreen,
            (pygame.mouse, "get_pos"): self._get_pos,
            (pygame.mouse, "set_pos"): self._set_pos,
            (pygame.mouse, "get_rel"): self._get_rel,
            (pygame.event, "peek"): self._peek,
            (pygame.time, "set_timer"): self._post,
        }
        for module in filter(None, (pygame.event, getattr(pygame, "fastevent", None))):
            self.functions |= {
                (module, "get"): self._get,
                (module, "poll"): self._poll,
                (module, "wait"): self._wait,
                (module, "post"): self._post,
            }

    def serve(self, display: "Display") -> None:
        self.display = display
        self.apply()

    def find(self, name: Name) -> Function | None:
        if self.display.window.is_open:
            return self.functions.get(name)
        self.undo()  # the game quit through a function that it had imported earlier
        return None

    # Display

    def _quit(self, real: Function) -> None:
        self._close()
        real()

    def _close(self) -> None:
        self.display.close()

    def _set_mode(self, real: Function, *arguments: Any, **keywords: Any) -> Any:
        surface = self._show(set_mode(*arguments, **keywords))
        return real(*arguments, **keywords) if surface is None else surface

    def _show(self, mode: Mode) -> pygame.Surface | None:
        """The game's size is the Display's, so any other is the window's. None leaves it to pygame."""
        display = self.display
        if mode.flags & pygame.OPENGL:
            display._give_up_window()
            return None
        display.fullscreen = bool(mode.flags & pygame.FULLSCREEN)
        unchanged = (0, 0), display.surface.get_size(), display._view_size, display.window_size
        if not display.fullscreen and mode.size not in unchanged:
            display.window_size = mode.size
        return display.surface

    def _flip(self, real: Function, *rectangles: Any, **keywords: Any) -> None:
        self.display.flip()

    def _window_size(self) -> Size:
        return self.display.surface.get_size()

    def _toggle_fullscreen(self, real: Function) -> int:
        self.display.fullscreen = not self.display.fullscreen
        return 1

    # Mouse

    def _get_pos(self, real: Function, *arguments: Any, **keywords: Any) -> Size:
        position: Size = real(*arguments, **keywords)
        on_desktop = any((*arguments, *keywords.values()))
        return position if on_desktop else self._to_game(position)

    def _to_game(self, position: Size) -> Size:
        return self.display.to_game(position)

    def _set_pos(self, real: Function, *position: Any) -> None:
        real(self.display.to_window(position[0] if len(position) == 1 else position))

    def _get_rel(self, real: Function) -> Size:
        pointer = self.display.pointer_map()
        return self._motion.convert(pointer, self._originals[pygame.mouse, "get_pos"](), real())

    # Events

    def _post(self, real: Function, event: Any, *arguments: Any, **keywords: Any) -> Any:
        return real(events.as_posted(event) if hasattr(event, "dict") else event, *arguments, **keywords)

    def _deliver(self, fetched: list[Event]) -> list[Event]:
        """What the game would have seen of them."""
        return self.display.translate(event for event in map(self._resized, fetched) if event is not None)

    def _resized(self, event: Event) -> Event | None:
        """An event that tells of a new size agrees with `get_window_size`."""
        if event.type in events.RESIZE_EVENTS and events.is_in_window_pixels(event):
            width, height = self._window_size()
            return events.changed(event, x=width, y=height)
        if event.type == pygame.VIDEORESIZE and events.is_in_window_pixels(event):
            width, height = size = self._window_size()
            return events.changed(event, size=size, w=width, h=height) if self._is_resizable() else None
        return event

    def _is_resizable(self) -> bool:
        return False

    def _get(self, real: Function, *arguments: Any, **keywords: Any) -> list[Event]:
        return self._deliver(real(*arguments, **keywords))

    def _poll(self, real: Function, *arguments: Any, **keywords: Any) -> Event:
        while not (delivered := self._deliver([real(*arguments, **keywords)])):
            pass
        return delivered[0]

    def _wait(self, real: Function, *arguments: Any, **keywords: Any) -> Event:
        return self._poll(real, *arguments, **keywords)

    def _peek(self, real: Function, *arguments: Any, **keywords: Any) -> Any:
        """Upstream pygame's can give the event itself."""
        found = real(*arguments, **keywords)
        return found if isinstance(found, int) else self._peeked(found)

    def _peeked(self, event: Event) -> Event:
        return events.in_game_pixels(event, self.display.pointer_map, Motion())
