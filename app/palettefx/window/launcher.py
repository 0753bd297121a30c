"""Running an unmodified, software-rendered pygame game through a chain."""

import time
from collections.abc import Callable
from time import perf_counter
from typing import Any

import pygame
from pygame.event import Event

from palettefx.chain.chain import Chain, ChainLike
from palettefx.color import Size
from palettefx.errors import Error, say
from palettefx.window.display import MOUSE_EVENTS, Display
from palettefx.window.patches import Patches, Screen, VideoInfo, watch_for_windows
from palettefx.window.pointer import Motion
from palettefx.window.window import desktop_size, roomy_size

_WINDOW_FLAGS = pygame.RESIZABLE | pygame.NOFRAME | pygame.FULLSCREEN | pygame.HIDDEN
_REDRAW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE)
_TRANSLATED_EVENTS = (*MOUSE_EVENTS, pygame.VIDEORESIZE)
# A game that updates rectangle by rectangle would otherwise draw the whole chain for each.
_BURST = 4
_BURST_SECONDS = 1 / 60
_WAIT_SLICE_MS = 100


class Launcher:
    """Methods that take `real` stand in for that pygame function."""

    def __init__(self, chain: Chain, hotkeys: bool, watch: bool) -> None:
        self.chain = chain
        self._options = {"hotkeys": hotkeys, "watch": watch}
        self._display: Display | None = None
        self._screen: Screen | None = None
        self._motion = Motion()
        self._is_stale = False
        self._burst, self._shown_at = 0, 0.0
        self.patches = Patches()
        always: dict[tuple[Any, str], Callable[..., Any]] = {
            (pygame.display, "set_mode"): self._set_mode,
            (pygame.display, "quit"): self._quit,
            (pygame, "quit"): self._quit,
        }
        while_open: dict[tuple[Any, str], Callable[..., Any]] = {
            (pygame.display, "flip"): lambda real: self._present(),
            (pygame.display, "update"): self._update,
            (pygame.display, "get_surface"): lambda real: self._screen,
            (pygame.display, "get_window_size"): self._get_window_size,
            (pygame.display, "Info"): lambda real: VideoInfo(real(), self.display.surface.get_size()),
            (pygame.display, "_get_renderer_info"): self._renderer_info,
            (pygame.time, "wait"): self._pause,
            (pygame.time, "delay"): self._pause,
            (pygame.time, "set_timer"): self._post,
            (time, "sleep"): self._pause,
            (pygame.display, "is_fullscreen"): lambda real: bool(self._flags & pygame.FULLSCREEN),
            (pygame.display, "toggle_fullscreen"): self._toggle_fullscreen,
            (pygame.mouse, "get_pos"): self._get_pos,
            (pygame.mouse, "set_pos"): self._set_pos,
            (pygame.mouse, "get_rel"): self._get_rel,
            (pygame.event, "peek"): self._peek,
        }
        fetching: dict[str, Callable[..., Any]] = {
            "get": self._get,
            "poll": self._poll,
            "wait": self._wait,
            "pump": self._pump,
        }
        for module in filter(None, (pygame.event, getattr(pygame, "fastevent", None))):
            while_open[module, "post"] = self._post
            while_open |= {(module, name): method for name, method in fetching.items()}
        for (module, name), method in always.items():
            self.patches.replace(module, name, method, lambda: True)
        for (module, name), method in while_open.items():
            self.patches.replace(module, name, method, lambda: self._display is not None)
        watch_for_windows(self.patches, self._window_opened)

    @property
    def display(self) -> Display:
        assert self._display is not None
        return self._display

    def use(self, chain: Chain) -> None:
        self.chain = chain
        if self._display is not None:
            self._display.chain = chain

    def _stand_aside(self, reason: object) -> None:
        say(f"running without effects: {reason}")
        self.patches.undo()

    def _window_opened(self) -> None:
        if self._display is None:
            self._stand_aside("the game opens its own pygame Window")

    # Display

    def _set_mode(self, real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        given = dict(zip(("size", "flags", "depth", "display", "vsync"), arguments, strict=False)) | keywords
        flags = given.get("flags", 0)
        if flags & pygame.OPENGL:
            self._stand_aside("the game uses OpenGL itself")
            if self._display is not None:
                real((1, 1), pygame.HIDDEN)  # drops our core-profile context, and keeps the game's caption
                self._quit(lambda: None)
            return real(*arguments, **keywords)
        width, height = (int(side) for side in given.get("size", (0, 0)))
        if min(width, height) < 0:
            raise pygame.error("Cannot set negative sized display mode")
        size = (width, height) if width and height else desktop_size()
        try:
            self._open(size, flags, bool(given.get("vsync")))
        except Error as error:
            self._stand_aside(error)
            return real(*arguments, **keywords)
        return self._screen

    def _open(self, size: Size, flags: int, vsync: bool) -> None:
        window = roomy_size(size) if flags & pygame.SCALED else size
        if self._display is None or self._screen is None:
            options: dict[str, Any] = {"flags": flags & _WINDOW_FLAGS, **self._options}
            self._display = Display(size, self.chain, window, vsync, **options)
            self._display.surface = self._screen = Screen(size, 0, 32)
        else:
            follows_drag = flags == self._screen.mode_flags and window == self._display.window_size
            if not follows_drag:
                self._display.window.configure(window, flags & _WINDOW_FLAGS)
            self._screen.resize(size)
        self._screen.mode_flags = flags
        self._is_stale = True

    def _quit(self, real: Callable[[], None]) -> None:
        if self._display is not None:
            self.chain = self._display.chain
            self._display.close()
        self._display = self._screen = None
        real()

    def _present(self) -> None:
        # The context is current on one thread only. That thread shows the frame when it next reads events.
        self._is_stale = not self.display.window.is_on_this_thread
        if not self._is_stale:
            self.display.flip()
            self._burst, self._shown_at = self._burst + 1, perf_counter()

    def _update(self, real: object, *rectangles: Any, **keywords: Any) -> None:
        if rectangles and self._burst >= _BURST and perf_counter() - self._shown_at < _BURST_SECONDS:
            self._is_stale = True
        else:
            self._present()

    def _pause(self, real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        if self._is_stale:
            self._present()
        return real(*arguments, **keywords)

    @property
    def _flags(self) -> int:
        return self._screen.mode_flags if self._screen else 0

    def _get_window_size(self, real: Callable[[], Size]) -> Size:
        return real() if self._flags & pygame.SCALED else self.display.surface.get_size()

    def _renderer_info(self, real: object) -> tuple[str, int] | None:
        return ("opengl", 0b10) if self._flags & pygame.SCALED else None

    def _toggle_fullscreen(self, real: object) -> int:
        assert self._screen is not None
        self._screen.mode_flags ^= pygame.FULLSCREEN
        self.display.fullscreen = bool(self._flags & pygame.FULLSCREEN)
        self._is_stale = True
        return 1

    # Mouse

    def _clamped(self, position: Size) -> Size:
        width, height = self.display.surface.get_size()
        return min(max(position[0], 0), width - 1), min(max(position[1], 0), height - 1)

    def _get_pos(self, real: Callable[..., Size], *arguments: Any, **keywords: Any) -> Size:
        position = real(*arguments, **keywords)
        on_desktop = any((*arguments, *keywords.values()))
        return position if on_desktop else self._clamped(self.display.to_game(position))

    def _set_pos(self, real: Callable[[Size], None], *position: Any) -> None:
        real(self.display.to_window(position[0] if len(position) == 1 else position))

    def _get_rel(self, real: Callable[[], Size]) -> Size:
        display = self.display
        return self._motion.convert(display.pointer_map(), display.to_window(display.mouse_pos), real())

    # Events

    def _post(self, real: Callable[..., Any], event: Any, *arguments: Any, **keywords: Any) -> Any:
        """The game's own events are right already. `inside` marks them, and the Display then leaves them."""
        is_ours = getattr(event, "type", None) in _TRANSLATED_EVENTS
        return real(
            Event(event.type, {**event.dict, "inside": None}) if is_ours else event, *arguments, **keywords
        )

    def _deliver(self, events: list[Event]) -> list[Event]:
        """What the game would have seen of `events`. Also the moment to show anything that it has not."""
        display, screen = self.display, self._screen
        is_resizable = self._flags & (pygame.RESIZABLE | pygame.FULLSCREEN) == pygame.RESIZABLE
        if screen and is_resizable and not self._flags & pygame.SCALED:
            screen.follow(display.window_size)
        translated = display.translate(events)
        self._is_stale |= len(translated) < len(events) or any(
            event.type in _REDRAW_EVENTS for event in events
        )
        if display.window.is_on_this_thread and (display.reload() or self._is_stale):
            self._present()
        self._burst = 0
        return [
            self._plain(event)
            for event in translated
            if is_resizable or event.type != pygame.VIDEORESIZE or "inside" in event.dict
        ]

    def _plain(self, event: Event) -> Event:
        if event.type not in _TRANSLATED_EVENTS:
            return event
        fields = dict(event.dict)
        if fields.pop("inside", None) is False:
            fields["pos"] = self._clamped(event.pos)
        return Event(event.type, fields)

    def _get(self, real: Callable[..., list[Event]], *arguments: Any, **keywords: Any) -> list[Event]:
        return self._deliver(real(*arguments, **keywords))

    def _poll(self, real: Callable[[], Event]) -> Event:
        while not (delivered := self._deliver([real()])):
            pass
        return delivered[0]

    def _wait(self, real: Callable[..., Event], timeout: int = 0) -> Event:
        """In slices, so that a game which sleeps until its next event still hot-reloads."""
        deadline = perf_counter() + (timeout / 1000 if timeout > 0 else float("inf"))
        self._deliver([])
        while True:
            left = min((deadline - perf_counter()) * 1000, _WAIT_SLICE_MS)
            delivered = self._deliver([self.patches.real(pygame.event, "wait")(max(int(left), 1))])
            if delivered and (delivered[0].type != pygame.NOEVENT or perf_counter() >= deadline):
                return delivered[0]

    def _pump(self, real: Callable[[], None]) -> None:
        real()
        self._deliver([])

    def _peek(self, real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        found = real(*arguments, **keywords)
        if getattr(found, "type", None) not in MOUSE_EVENTS or "inside" in found.dict:
            return self._plain(found) if hasattr(found, "type") else found
        return Event(found.type, {**found.dict, "pos": self._clamped(self.display.to_game(found.pos))})


_installed: list[Launcher] = []


def install(chain: ChainLike = "default", *, hotkeys: bool = True, watch: bool = True) -> Chain:
    """Send whatever the game draws from now on through `chain`, which is returned for live changes."""
    loaded = Chain.load(chain)
    if _installed and _installed[0].patches.is_active:
        _installed[0].use(loaded)
    else:
        _installed[:] = [Launcher(loaded, hotkeys, watch)]
    return loaded
