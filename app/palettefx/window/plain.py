"""Shows a game's frames where there is no OpenGL: scaled by pygame, with no effects."""

from collections.abc import Iterable

import pygame

from palettefx.chain.recipe import Recipe
from palettefx.errors import Error
from palettefx.render.frame import Request
from palettefx.render.layout import Point
from palettefx.render.lookup.policy import Filling
from palettefx.window.window import PlainWindow


class PlainPresenter:
    """As `Presenter`. A transition is a cut."""

    def __init__(self, window: PlainWindow) -> None:
        self.window = window
        self._has_shown = False

    def check(self, chain: Recipe) -> None: ...

    def rehearse(self, requests: Iterable[Request], filling: Filling) -> None: ...

    def rehearse_transition(self) -> None: ...

    def begin_transition(self, kind: str, center: Point | None) -> None: ...

    def release(self) -> None: ...

    def show(self, request: Request, overlay: pygame.Surface | None, progress: float) -> None:
        screen, source = self.window.surface, request.source
        layout = request.layout(source.get_size(), screen.get_size())
        scale = pygame.Vector2(layout.size).elementwise() / pygame.Vector2(layout.source)
        right, down = scale.elementwise() * pygame.Vector2(layout.shift(request.camera))
        width, height = scale.elementwise() * pygame.Vector2(source.get_size())
        screen.fill(0)
        view = pygame.Rect((round(right), round(down)), layout.size)
        screen.blit(pygame.transform.scale(source, (round(width), round(height))), layout.corner, view)
        if request.hud is not None:
            screen.blit(pygame.transform.scale(request.hud, layout.size), layout.corner)
        if overlay is not None:
            screen.blit(overlay, (0, 0))
        self.window.swap()
        self._has_shown = True

    def screenshot(self) -> pygame.Surface:
        if not self._has_shown:
            raise Error("no frame has been drawn yet")
        return self.window.surface.copy()
