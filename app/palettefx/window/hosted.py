"""The Display that the launcher opens for a game, which believes that it draws on a plain window."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from time import perf_counter

import pygame
from pygame.event import Event

from palettefx.chain.chain import Chain
from palettefx.chain.recipe import Recipe
from palettefx.color import Size
from palettefx.errors import say
from palettefx.window.display import Display
from palettefx.window.layers import follow
from palettefx.window.mode import Framing, Mode
from palettefx.window.sdl import Context
from palettefx.window.window import PlainWindow, Window

_REDRAW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE)
# A game that updates rectangle by rectangle would otherwise draw the whole chain for each.
_BURST = 4
_BURST_SECONDS = 1 / 60


@dataclass
class Launch:
    """What lasts from one of a game's windows to the next."""

    chain: Chain
    framing: Framing
    hotkeys: bool
    watch: bool
    # The ids that Windows of the game's own were made with. One that takes the effects gets another.
    own_windows: set[int] = field(default_factory=set)
    _said: set[str] = field(default_factory=set)

    def say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            say(line)


class Screen(pygame.Surface):
    """What the game draws on. Its copies are of this class too, but keep `mode_flags` at 0."""

    mode_flags = 0

    def get_flags(self) -> int:
        shown = pygame.FULLSCREEN | pygame.RESIZABLE | pygame.NOFRAME | pygame.DOUBLEBUF
        return super().get_flags() | (self.mode_flags & shown)

    def resize(self, size: Size) -> None:
        """In place and cleared, as the real one is."""
        if size == self.get_size():
            self.set_clip(None)
            self.fill(0)
        else:
            pygame.Surface.__init__(self, size, 0, 32)


class HostedDisplay(Display):
    """Like a plain window, it stays drawn without the game's help."""

    surface: Screen

    def __init__(self, launch: Launch, mode: Mode) -> None:
        self._launch, self.framing, self._monitor = launch, launch.framing, mode.monitor
        self._is_stale, self._is_maximised = True, False
        self._burst, self._shown_at = 0, 0.0
        size, window = self.framing.game_size(mode), self.framing.window_size(mode)
        flags = self.framing.window_flags(mode)
        super().__init__(
            size, launch.chain, window, mode.vsync, flags=flags, hotkeys=launch.hotkeys, watch=launch.watch
        )
        self.surface = Screen(size, 0, 32)
        self.surface.mode_flags = mode.flags

    def _make_room(self) -> None:
        self._release_newest()

    def _opengl_window(self, size: Size, flags: int) -> Window:
        return Window(size, flags, self._vsync, self._monitor)

    def _plain_window(self, size: Size, flags: int) -> PlainWindow:
        return PlainWindow(size, flags, self._monitor)

    def _say(self, line: str) -> None:
        self._launch.say_once(line)

    def _open(self, size: Size, flags: int) -> None:
        super()._open(size, flags)
        self.context = Context.current() if self.has_effects else Context(None, None)

    # The window

    def set_mode(self, mode: Mode) -> None:
        framing = self.framing
        if mode.monitor is None:
            mode = mode._replace(monitor=self._monitor)
        window, flags = framing.window_size(mode), framing.window_flags(mode)
        # A game may answer each step of a drag with a call, which must not fight the drag.
        has_size = framing.is_fixed or framing.reduced(window) == framing.reduced(self.window_size)
        self._take_context()
        if (mode.vsync, mode.monitor) != (self._vsync, self._monitor):
            self._release()
            self._vsync, self._monitor, self._flags = mode.vsync, mode.monitor, flags
            self._open(window, flags)
        elif flags != self.window.flags or not has_size:
            self.window.configure(window, flags)
        self.surface.resize(framing.game_size(mode))
        self.surface.mode_flags = mode.flags
        self._is_stale = True

    def toggle_fullscreen(self) -> None:
        self.surface.mode_flags ^= pygame.FULLSCREEN
        if not self.framing.is_chosen:
            self._take_context()
            self.fullscreen = self.has_flag(pygame.FULLSCREEN)
        self._is_stale = True

    @property
    def is_open(self) -> bool:
        return Display._newest is self

    def has_flag(self, flag: int) -> bool:
        """As far as the game knows."""
        return bool(self.surface.mode_flags & flag)

    @property
    def follows_window(self) -> bool:
        is_elastic = self.has_flag(pygame.RESIZABLE) and not self.has_flag(pygame.FULLSCREEN | pygame.SCALED)
        return is_elastic and not self.framing.is_fixed

    def follow_window(self) -> None:
        if self.follows_window:
            follow(self.surface, self.framing.reduced(self.window_size))

    @property
    def _scale(self) -> str | None:
        """pygame keeps to whole multiples, except where a game is to fill the screen."""
        fills = self.framing.is_fixed or self._is_maximised or self.window.flags & pygame.FULLSCREEN
        return "fit" if fills and not self.follows_window and not self._look.chain.has_scale else None

    # Showing frames

    def present(self) -> None:
        # The context is current on one thread only. That thread shows the frame when it next reads events.
        self._is_stale = not self.window.is_on_this_thread
        if not self._is_stale:
            with self._borrowed_context():
                self.flip()
            self._burst, self._shown_at = self._burst + 1, perf_counter()

    def present_part(self) -> None:
        if self._burst >= _BURST and perf_counter() - self._shown_at < _BURST_SECONDS:
            self._is_stale = True
        else:
            self.present()

    def catch_up(self) -> None:
        if self._is_stale:
            self.present()

    def translate(self, events: Iterable[Event]) -> list[Event]:
        """Also the moment to show anything that the game has not."""
        given = list(events)
        for event in given:
            self._is_stale |= event.type in _REDRAW_EVENTS
            if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                self._is_maximised, self._is_stale = event.type == pygame.WINDOWMAXIMIZED, True
        translated = super().translate(given)
        self._is_stale |= len(translated) < len(given)
        if self.window.is_on_this_thread and (self.reload() or self._is_stale):
            self.present()
        self._burst = 0
        return translated

    # Sharing the thread with the game's other windows

    @property
    def _shares_thread(self) -> bool:
        return bool(self._launch.own_windows) and self.is_open and self.window.is_on_this_thread

    def _borrowed_context(self) -> AbstractContextManager[None]:
        return self.context.borrowed() if self._shares_thread else nullcontext()

    def _take_context(self) -> None:
        if self._shares_thread:
            self.context.use()

    def _check(self, chain: Recipe) -> None:
        with self._borrowed_context():
            super()._check(chain)

    def _release(self) -> None:
        self._take_context()
        super()._release()
