"""`Display`: a game's window, in place of `set_mode`, `event.get` and `flip`."""

from collections.abc import Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any

import pygame
from pygame.display import get_surface, get_window_size
from pygame.event import Event
from pygame.event import get as get_events
from pygame.mouse import get_pos

from palettefx import values
from palettefx.chain.chain import Chain, ChainLike
from palettefx.chain.recipe import Recipe
from palettefx.color import Size
from palettefx.errors import Error, say
from palettefx.render.frame import Request
from palettefx.render.lookup.policy import Filling
from palettefx.render.pipeline import Pipeline
from palettefx.render.surfaces import to_surface
from palettefx.window.hotkeys import Hotkeys
from palettefx.window.look import Look
from palettefx.window.pointer import Motion, PointerMap
from palettefx.window.window import Window, roomy_size

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Display:
    """Draw on `surface`, then `flip`. pygame has one window, so opening a Display closes any other."""

    _newest: "Display | None" = None

    def __init__(
        self,
        size: Size,
        chain: ChainLike | None = None,
        window: Size | None = None,
        vsync: bool = True,
        *,
        title: str | None = None,
        fullscreen: bool = False,
        flags: int = pygame.RESIZABLE,
        watch: bool = False,
        hotkeys: bool = False,
    ) -> None:
        size, loaded = values.size("size", size), Chain.load({} if chain is None else chain)
        window_size = roomy_size(size) if window is None else values.size("window", window)
        if Display._newest is not None:
            Display._newest._release()
        self._vsync, self._flags = vsync, flags
        self._open(window_size, flags | (pygame.FULLSCREEN if fullscreen else 0))
        try:
            self._look = Look(loaded, self._check, watch, is_games=True)
        except Error:
            self.close()
            raise
        if title is not None:
            pygame.display.set_caption(title)
        self.surface = pygame.Surface(size, 0, 32)
        self._layers: dict[str, pygame.Surface] = {}
        self._hotkeys = Hotkeys(self._look) if hotkeys else None
        self._motion = Motion()
        self._reported = ""
        self._opened = perf_counter()

    def _open(self, size: Size, flags: int) -> None:
        self.window = Window(size, flags, self._vsync)
        self._pipeline = Pipeline(self.window.ctx)
        self._is_warm = False
        Display._newest = self

    def _check(self, chain: Recipe) -> None:
        if Display._newest is self and self.window.is_on_this_thread and self.window.is_alive:
            self._pipeline.check(chain)

    @property
    def chain(self) -> Chain:
        """The game's own, also while a hotkey has put a preset on show."""
        return self._look.games_chain

    @chain.setter
    def chain(self, source: ChainLike) -> None:
        self._look.show(source)

    @property
    def hud(self) -> pygame.Surface:
        """A transparent layer that is drawn over the colour effects. The game clears it."""
        return self._layer("hud", pygame.SRCALPHA)

    @property
    def mask(self) -> pygame.Surface:
        """Region numbers for the `regions` effect: paint region n in the colour (n, n, n)."""
        return self._layer("mask", 0)

    def _layer(self, name: str, flags: int) -> pygame.Surface:
        if name not in self._layers or self._layers[name].get_size() != self.surface.get_size():
            self._layers[name] = pygame.Surface(self.surface.get_size(), flags, 32)
        return self._layers[name]

    @property
    def time(self) -> float:
        """Seconds since it opened: the clock that effects run on."""
        return perf_counter() - self._opened

    @property
    def error(self) -> Error | None:
        """With `watch`, why the files on disk could not be loaded."""
        return self._look.error

    @property
    def fullscreen(self) -> bool:
        return self.window.fullscreen

    @fullscreen.setter
    def fullscreen(self, value: bool) -> None:
        self._require_window()
        self.window.fullscreen = value

    @property
    def window_size(self) -> Size:
        self._require_open()
        return self.window.size

    @window_size.setter
    def window_size(self, size: Size) -> None:
        self._require_window()
        self.window.resize(values.size("window_size", size))

    def flip(self, time: float | None = None) -> None:
        """Show `surface` through the chain. `time` stands in for the display's own clock."""
        self._require_window()
        self.reload()
        if not self._is_warm:
            self._is_warm = True
            self._rehearse(_toggled(self._look.shown), Filling.NEVER)
        time = self.time if time is None else time
        self._pipeline.render(self._request(self._look.shown, time), self.window.screen())
        self.window.swap()

    def preload(self, *looks: ChainLike) -> None:
        """Do now the slow work for each of `looks`, so that its first frame will be quick."""
        self._require_window()
        chains = [Chain.load(look) for look in looks]
        for chain in chains:
            self._pipeline.check(chain)
        self._rehearse(chains, Filling.NOW)

    def _rehearse(self, chains: Iterable[Chain], filling: Filling) -> None:
        for chain in chains:
            self._pipeline.rehearse(self._request(chain), self.window.screen(), filling)

    def _request(self, chain: Chain, time: float = 0.0) -> Request:
        return Request(
            chain, self.surface, time, self._layers.get("hud"), self._layers.get("mask"), bottom_up=True
        )

    def reload(self) -> bool:
        """With `watch`, take in files that have changed, and tell whether any had. `flip` calls this."""
        reloaded = self._look.reload()
        if (problem := str(self.error or "")) != self._reported:
            say(problem or "reloaded")
            self._reported = problem
        return reloaded

    def screenshot(self) -> pygame.Surface:
        """The last frame, at the size of the window then."""
        self._require_window()
        return to_surface(self._pipeline.read(), transparent=False)

    def events(self, *selection: Any, **options: Any) -> list[Event]:
        """As `pygame.event.get`. Mouse events are in game pixels, with `inside` false off the picture."""
        self._require_open()
        return self.translate(get_events(*selection, **options))

    def translate(self, events: Iterable[Event]) -> list[Event]:
        """Treat events fetched some other way as `events` does."""
        kept = (event for event in events if not (self._hotkeys and self._hotkeys.take(event)))
        return [self._in_game_pixels(event) if event.type in MOUSE_EVENTS else event for event in kept]

    def _in_game_pixels(self, event: Event) -> Event:
        if "inside" in event.dict or "pos" not in event.dict:
            return event
        pointer = self.pointer_map()
        position = pointer.to_game(event.pos)
        mapped = {**event.dict, "pos": position, "inside": pointer.contains(position)}
        if "rel" in mapped:
            mapped["rel"] = self._motion.convert(pointer, event.pos, event.rel)
        return Event(event.type, mapped)

    def pointer_map(self) -> PointerMap:
        return PointerMap.of(self._look.shown, self.surface.get_size(), self.window_size)

    def to_game(self, window_position: Sequence[float]) -> Size:
        """The game pixel that shows there. Off the picture, it lies outside `surface`."""
        return self.pointer_map().to_game(window_position)

    def to_window(self, game_position: Sequence[float]) -> Size:
        return self.pointer_map().to_window(game_position)

    @property
    def mouse_pos(self) -> Size:
        return self.pointer_map().to_game(get_pos())

    @property
    def mouse_inside(self) -> bool:
        return self.pointer_map().contains(self.mouse_pos) and bool(pygame.mouse.get_focused())

    def close(self) -> None:
        if Display._newest is self:
            self._release()
            self.window.close()

    def _release(self) -> None:
        if self.window.is_on_this_thread and self.window.is_alive:
            self._pipeline.release()
        Display._newest = None

    def _require_open(self) -> None:
        if Display._newest is not self or get_surface() is None:
            raise Error("this Display is closed")

    def _require_window(self) -> None:
        self._require_open()
        if not self.window.is_on_this_thread:
            raise Error("only the thread that opened a Display can draw with it or change its window")
        if not self.window.is_alive:  # the game called set_mode itself, which dropped the context
            self._open(get_window_size(), self._flags)

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _toggled(chain: Chain) -> Iterator[Chain]:
    """With each effect on the number row toggled in turn, since a compile on first use would stall play."""
    for index in range(min(len(chain), 9)):
        changed = chain.copy()
        changed[index].enabled = not chain[index].enabled
        yield changed
