"""`Display`: a game's window, in place of `set_mode`, `event.get` and `flip`."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pygame
from pygame.display import get_window_size
from pygame.event import Event
from pygame.event import get as get_events
from pygame.mouse import get_pos

from palettefx import values
from palettefx.chain.chain import Chain, ChainLike, LookLike, load_look, without_effects
from palettefx.chain.recipe import Recipe
from palettefx.color import Size
from palettefx.errors import Error, say
from palettefx.render.frame import Request
from palettefx.render.gl.context import NoOpenGL
from palettefx.render.layout import Point, check_spare
from palettefx.render.lookup.policy import Filling
from palettefx.render.transition import KINDS
from palettefx.window.events import in_game_pixels
from palettefx.window.hotkeys import Hotkeys
from palettefx.window.layers import Layers
from palettefx.window.look import Look
from palettefx.window.patched import PatchedPygame
from palettefx.window.patches import Patches
from palettefx.window.plain import PlainPresenter
from palettefx.window.pointer import Motion, PointerMap, Position
from palettefx.window.presenter import Presenter
from palettefx.window.timing import Timing
from palettefx.window.window import PlainWindow, Window, roomy_size


class Display:
    """Draw on `surface`, then `flip`. pygame has one window, so opening a Display closes any other."""

    _newest: "Display | None" = None

    def __init__(
        self,
        size: Position,
        chain: ChainLike | None = None,
        window: Position | None = None,
        vsync: bool = True,
        *,
        title: str | None = None,
        fullscreen: bool = False,
        flags: int = pygame.RESIZABLE,
        watch: bool = False,
        hotkeys: bool = False,
        patch_pygame: bool = False,
        smooth_camera: bool = False,
    ) -> None:
        size, loaded = values.size("size", size), Chain.load({} if chain is None else chain)
        window_size = roomy_size(size) if window is None else values.size("window", window)
        self._spare = int(values.switch("smooth_camera", smooth_camera))
        self._patches = PatchedPygame() if values.switch("patch_pygame", patch_pygame) else None
        self._make_room()
        self._vsync, self._flags, self._watch = vsync, flags, watch
        self._open(window_size, flags | (pygame.FULLSCREEN if fullscreen else 0))
        try:
            self._look = Look(loaded, self._check_own, watch, is_games=True)
        except Error:
            self.close()
            raise
        if title is not None:
            pygame.display.set_caption(title)
        self.surface = pygame.Surface((size[0] + self._spare, size[1] + self._spare), 0, 32)
        self._layers = Layers()
        self._players: Look | None = None
        self.hud_takes_look = False
        self._camera = (0.0, 0.0)
        self._hotkeys = Hotkeys(self._look) if hotkeys and self.has_effects else None
        self._motion = Motion()
        self._reported = ""
        self._timing = Timing()
        if self._patches:
            self._patches.serve(self)

    def _make_room(self) -> None:
        self._release_newest()
        if Patches.in_force:
            Patches.in_force.make_way()

    @staticmethod
    def _release_newest() -> None:
        if Display._newest is not None:
            Display._newest._release()

    def _open(self, size: Size, flags: int) -> None:
        try:
            self._presenter: Presenter | PlainPresenter = Presenter(self._opengl_window(size, flags))
        except NoOpenGL as error:
            self._presenter = PlainPresenter(self._plain_window(size, flags))
            self._say(f"running without effects: {error}")
        self.window = self._presenter.window
        self._is_warm = False
        Display._newest = self

    def _opengl_window(self, size: Size, flags: int) -> Window:
        return Window(size, flags, self._vsync)

    def _plain_window(self, size: Size, flags: int) -> PlainWindow:
        return PlainWindow(size, flags)

    def _say(self, line: str) -> None:
        say(line)

    @property
    def _scale(self) -> str | None:
        """In place of the chain's."""
        return None

    def _check_own(self, chain: Recipe) -> None:
        check_spare(self._spare, chain.pixel_size)
        self._check(chain)

    def _check(self, chain: Recipe) -> None:
        if Display._newest is self and self.window.is_on_this_thread and self.window.is_alive:
            self._presenter.check(chain)

    @property
    def has_effects(self) -> bool:
        """False where there is no OpenGL 3.3. The picture is then only scaled."""
        return isinstance(self._presenter, Presenter)

    @property
    def chain(self) -> Chain:
        """The game's own, also while a hotkey has put a preset on show."""
        return self._look.games_chain

    @chain.setter
    def chain(self, source: ChainLike) -> None:
        self._look.show(source)

    @property
    def look(self) -> Chain | None:
        """The player's choice, drawn after `chain`. Assign a chain, a `Palette` or its name, or None."""
        return None if self._players is None else self._players.chain

    @look.setter
    def look(self, source: LookLike | None) -> None:
        chain = None if source is None else load_look(source)
        self._players = None if chain is None else Look(chain, self._check, self._watch, is_games=True)

    @property
    def camera(self) -> Point:
        """Where `surface` lies in the world. Draw the world from `origin`, its whole part."""
        return self._camera

    @camera.setter
    def camera(self, position: Position) -> None:
        self._camera = values.point("camera", position)

    @property
    def origin(self) -> Size:
        """The camera's whole part: the world's pixel at the top left of `surface`."""
        return math.floor(self._camera[0]), math.floor(self._camera[1])

    @property
    def hud(self) -> pygame.Surface:
        """A transparent layer that is drawn over the colour effects. The game clears it."""
        return self._layers.use_hud(self._view_size)

    @property
    def mask(self) -> pygame.Surface:
        """Region numbers for the `regions` effect: paint region n in the colour (n, n, n)."""
        return self._layers.use_mask(self.surface.get_size())

    @property
    def overlay(self) -> pygame.Surface:
        """A transparent layer of the window's size, which is drawn last. The game clears it."""
        return self._layers.use_overlay(self.window_size)

    @property
    def picture_rect(self) -> pygame.Rect:
        """Where the picture lies in the window, and so on `overlay`."""
        return pygame.Rect(self.pointer_map().layout.rect())

    @property
    def _view_size(self) -> Size:
        return self.surface.get_width() - self._spare, self.surface.get_height() - self._spare

    @property
    def time(self) -> float:
        """Seconds since it opened: the clock that effects run on."""
        return self._timing.now

    @property
    def error(self) -> Error | None:
        """With `watch`, why the files on disk could not be loaded."""
        return self._look.error or (self._players.error if self._players else None)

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
    def window_size(self, size: Position) -> None:
        self._require_window()
        self.window.resize(values.size("window_size", size))

    def flip(self, time: float | None = None) -> None:
        """Show `surface` through the chain. `time` stands in for the display's own clock."""
        self._require_window()
        self.reload()
        if not self._is_warm:
            self._is_warm = True
            toggled = (self._request(chain, self.look) for chain in _toggled(self._look.chain))
            self._presenter.rehearse(toggled, Filling.NEVER)
        request = self._request(*self._shown, self._timing.begin_frame(time))
        overlay = None if self._layers.overlay is None else self.overlay
        self._presenter.show(request, overlay, self._timing.progress)

    def transition(
        self, kind: str = "dissolve", seconds: float = 0.5, center: Position | None = None
    ) -> None:
        """Go from the last frame to the coming ones. An iris opens from `center`, in game pixels."""
        self._require_window()
        kind, seconds = values.choice("transition", kind, KINDS), values.number("seconds", seconds, 0)
        self._presenter.begin_transition(kind, None if center is None else values.point("the centre", center))
        self._timing.begin_transition(seconds)

    @property
    def transitioning(self) -> bool:
        """Whether a transition has frames still to come."""
        return self.has_effects and self._timing.progress < 1

    def preload(self, *looks: LookLike | None) -> None:
        """Do now the slow work for each of `looks`, so that it starts quickly as `look` or as `chain`."""
        self._require_window()
        chains = [load_look(look) for look in looks if look is not None]
        for chain in chains:
            self._presenter.check(chain)
        pairs = [(self._look.chain, chain) for chain in chains] + [(chain, self.look) for chain in chains]
        self._presenter.rehearse((self._request(*pair) for pair in pairs), Filling.NOW)
        self._presenter.rehearse_transition()

    @property
    def _shown(self) -> tuple[Chain, Chain | None]:
        """The chain and the look."""
        if self._look.bypassed or not self.has_effects:
            return without_effects(self._look.chain), None
        return self._look.chain, self.look

    def _request(self, chain: Chain, look: Chain | None, time: float = 0.0) -> Request:
        return Request(
            chain,
            self.surface,
            time,
            self._layers.hud,
            self._layers.mask,
            bottom_up=True,
            look=look,
            hud_takes_look=self.hud_takes_look,
            camera=self._camera,
            spare=self._spare,
            scale=self._scale,
        )

    def reload(self) -> bool:
        """With `watch`, take in files that have changed, and tell whether any had. `flip` calls this."""
        reloaded = self._look.reload() | bool(self._players and self._players.reload())
        if (problem := str(self.error or "")) != self._reported:
            say(problem or "reloaded")
            self._reported = problem
        return reloaded

    def screenshot(self) -> pygame.Surface:
        """The last frame, at the size of the window then."""
        self._require_window()
        return self._presenter.screenshot()

    def events(self, *selection: Any, **options: Any) -> list[Event]:
        """As `pygame.event.get`. Mouse and finger events are on `surface`, or have `inside` false."""
        self._require_open()
        return self.translate(get_events(*selection, **options))

    def translate(self, events: Iterable[Event]) -> list[Event]:
        """Treat events fetched some other way as `events` does."""
        kept = (event for event in events if not (self._hotkeys and self._hotkeys.take(event)))
        pointer_map = cache(self.pointer_map)
        return [in_game_pixels(event, pointer_map, self._motion) for event in kept]

    def pointer_map(self) -> PointerMap:
        return PointerMap.of(self._request(*self._shown), self.surface.get_size(), self.window_size)

    def to_game(self, window_position: Position) -> Size:
        """The game pixel that shows there. Off the picture, it lies outside `surface`."""
        return self.pointer_map().to_game(window_position)

    def to_window(self, game_position: Position) -> Size:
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

    def _give_up_window(self) -> None:
        """As `close`, but pygame's display module stays ready for a `set_mode`."""
        if Display._newest is self:
            self._release()
            self.window.drop_context()

    def _release(self) -> None:
        if self._patches:
            self._patches.undo()
        if self.window.is_on_this_thread and self.window.is_alive:
            self._presenter.release()
        Display._newest = None

    def _require_open(self) -> None:
        if Display._newest is not self or not self.window.is_open:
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
