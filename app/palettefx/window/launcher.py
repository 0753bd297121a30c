"""Running an unmodified, software-rendered pygame game through a chain."""

import time
from time import perf_counter
from typing import Any

import pygame
from pygame.event import Event

from palettefx.chain.chain import Chain, ChainLike
from palettefx.color import Size
from palettefx.errors import Error, say
from palettefx.window import events, game_windows
from palettefx.window.adopted import AdoptedDisplay, RealWindow
from palettefx.window.hosted import HostedDisplay, Launch
from palettefx.window.mode import Framing, Mode
from palettefx.window.patched import PatchedPygame
from palettefx.window.patches import Function, Name, Patches
from palettefx.window.pointer import Position
from palettefx.window.sdl import window_under_mouse
from palettefx.window.window import PlainWindow

_ALWAYS = ("set_mode", "quit")
_WAIT_SLICE_MS = 100


class Launcher(PatchedPygame):
    """As `patch_pygame`, but the game's first window becomes the Display."""

    display: HostedDisplay

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.classes = game_windows.stand_ins(self)
        self.functions |= {
            (pygame.display, "is_fullscreen"): lambda real: self.display.has_flag(pygame.FULLSCREEN),
            (pygame.display, "_get_renderer_info"): self._renderer_info,
            (pygame.time, "wait"): self._pause,
            (pygame.time, "delay"): self._pause,
            (time, "sleep"): self._pause,
            **{(module, "pump"): self._pump for module, name in self.functions if name == "poll"},
        }

    @property
    def _is_open(self) -> bool:
        return hasattr(self, "display") and self.display.is_open

    def find(self, name: Name) -> Function | None:
        module, function = name
        if function in _ALWAYS:
            return self.functions.get(name)
        if not self._is_open or (module is pygame.display and isinstance(self.display, AdoptedDisplay)):
            return None
        return None if module is pygame.mouse and self._points_elsewhere() else self.functions.get(name)

    def use(self, launch: Launch) -> None:
        """Its framing and options apply from the next window on."""
        launch.own_windows, self.launch = self.launch.own_windows, launch
        if self._is_open:
            self.display.chain = launch.chain

    def make_way(self) -> None:
        say("the game opens its own Display, so it keeps its own chain and window")
        self.undo()

    def _stand_aside(self, reason: object) -> None:
        say(f"running without effects: {reason}")
        self.undo()

    # Which window has the effects

    def _show(self, mode: Mode) -> pygame.Surface | None:
        if self._is_open and isinstance(self.display, AdoptedDisplay):
            if not mode.flags & pygame.HIDDEN:
                self._leave_second_plain()
            return None
        try:
            if mode.flags & pygame.OPENGL:
                raise Error("the game uses OpenGL itself")
            if self._is_open:
                self.display.set_mode(mode)
            else:
                self.display = HostedDisplay(self.launch, mode)
        except Error as error:
            self._stand_aside(error)
            if self._is_open:
                self.display._give_up_window()
            return None
        return self.display.surface

    def window_opened(self, number: int) -> None:
        self.launch.own_windows.add(number)

    def adopt(self, window: game_windows.Window, options: dict[str, Any]) -> AdoptedDisplay | None:
        if Patches.in_force is not self:
            return None
        if self._is_open and self.display.has_flag(pygame.HIDDEN):  # games open one for `Surface.convert`
            self.display._give_up_window()
            PlainWindow((1, 1), pygame.HIDDEN)
        if self._is_open:
            self._leave_second_plain()
            return None
        try:
            self.display = display = AdoptedDisplay(self.launch, window, options)
        except Error as error:
            self._stand_aside(error)
            RealWindow.destroy(window)
            RealWindow.__init__(window, **options)
            return None
        return display

    def leave_plain(self, reason: str) -> None:
        if Patches.in_force is self:
            self.launch.say_once(f"a window runs without effects: {reason}")

    def _leave_second_plain(self) -> None:
        self.leave_plain("only the game's first window has them")

    def _close(self) -> None:
        if self._is_open:
            self.display.close()
        self.launch.own_windows.clear()  # SDL will count afresh

    # Display

    def _flip(self, real: Function, *rectangles: Any, **keywords: Any) -> None:
        if rectangles:
            self.display.present_part()
        else:
            self.display.present()

    def _pause(self, real: Function, *arguments: Any, **keywords: Any) -> Any:
        self.display.catch_up()
        return real(*arguments, **keywords)

    def _window_size(self) -> Size:
        return self.display.window_size if self.display.has_flag(pygame.SCALED) else super()._window_size()

    def _is_resizable(self) -> bool:
        has_flag = self.display.has_flag
        is_scaled = has_flag(pygame.SCALED) and has_flag(pygame.RESIZABLE) and not has_flag(pygame.FULLSCREEN)
        return is_scaled or self.display.follows_window

    def _renderer_info(self, real: Function) -> tuple[str, int] | None:
        return ("opengl", 0b10) if self.display.has_flag(pygame.SCALED) else None

    def _toggle_fullscreen(self, real: Function) -> int:
        self.display.toggle_fullscreen()
        return 1

    # Input. The game knows of no bars, so every position lies on its surface.

    def _points_elsewhere(self) -> bool:
        return window_under_mouse() in self.launch.own_windows

    def _clamped(self, position: Size) -> Size:
        width, height = self.display.surface.get_size()
        return min(max(position[0], 0), width - 1), min(max(position[1], 0), height - 1)

    def _to_game(self, position: Size) -> Size:
        return self._clamped(super()._to_game(position))

    def _on_surface(self, event: Event) -> Event:
        if event.type not in events.POINTER_EVENTS or "inside" not in event.dict:
            return event
        if event.type in events.MOUSE_EVENTS:
            event = events.changed(event, pos=self._clamped(event.pos))
        else:
            event = events.changed(event, x=min(max(event.x, 0.0), 1.0), y=min(max(event.y, 0.0), 1.0))
        return events.without(event, "inside", "window_pos")

    def _deliver(self, fetched: list[Event]) -> list[Event]:
        self.display.follow_window()
        if self.launch.own_windows:
            fetched = [_kept_if_plain(event) for event in fetched]
        unmapped = set(map(id, fetched))
        return [
            event if id(event) in unmapped else self._on_surface(event) for event in super()._deliver(fetched)
        ]

    def _peeked(self, event: Event) -> Event:
        return self._on_surface(super()._peeked(_kept_if_plain(event)))

    def _wait(self, real: Function, timeout: int = 0) -> Event:
        """In slices, so that a game which sleeps until its next event still hot-reloads."""
        deadline = perf_counter() + (timeout / 1000 if timeout > 0 else float("inf"))
        self._deliver([])
        while True:
            left = min((deadline - perf_counter()) * 1000, _WAIT_SLICE_MS)
            delivered = self._deliver([self._originals[pygame.event, "wait"](max(int(left), 1))])
            if delivered and (delivered[0].type != pygame.NOEVENT or perf_counter() >= deadline):
                return delivered[0]

    def _pump(self, real: Function) -> None:
        real()
        self._deliver([])


def _kept_if_plain(event: Event) -> Event:
    """The events of a window without effects are right as they are."""
    return events.as_posted(event) if game_windows.is_plain(getattr(event, "window", None)) else event


def install(
    chain: ChainLike = "default",
    *,
    scale: int | None = None,
    window: Position | None = None,
    fullscreen: bool = False,
    hotkeys: bool = True,
    watch: bool = True,
) -> Chain:
    """Send whatever the game draws from now on through `chain`, which is returned for live changes.

    One of `scale`, `window` and `fullscreen` may choose the window, whatever the game asks for.
    """
    launch = Launch(Chain.load(chain), Framing.checked(scale, window, fullscreen), hotkeys, watch)
    if isinstance(Patches.in_force, Launcher):
        Patches.in_force.use(launch)
    else:
        Launcher(launch).apply()
    return launch.chain
