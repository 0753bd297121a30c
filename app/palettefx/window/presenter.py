"""Shows a game's frames in an OpenGL window: the chain, then any transition, then the overlay."""

from collections.abc import Iterable

import moderngl
import pygame

from palettefx.chain.recipe import Recipe
from palettefx.render.frame import Request
from palettefx.render.gl.textures import Target
from palettefx.render.layout import Layout, Point, lay_out
from palettefx.render.lookup.policy import Filling
from palettefx.render.overlay import Overlay
from palettefx.render.pipeline import Pipeline
from palettefx.render.surfaces import to_surface
from palettefx.render.transition import KINDS, Transition
from palettefx.window.window import Window


class Presenter:
    def __init__(self, window: Window) -> None:
        self.window, self.pipeline = window, Pipeline(window.ctx)
        self._transition: Transition | None = None
        self._progress = 0.0
        self._overlay: Overlay | None = None

    def check(self, chain: Recipe) -> None:
        self.pipeline.check(chain)

    def rehearse(self, requests: Iterable[Request], filling: Filling) -> None:
        for request in requests:
            self.pipeline.rehearse(request, self.window.screen(), filling)

    def rehearse_transition(self) -> None:
        """It compiles the shader, and covers nothing."""
        with self.pipeline.state_guard:
            earlier, layout = self._black()
            Transition(KINDS[0], None, earlier, layout).draw(
                self.pipeline.resources, self.window.screen(), layout, 1, True
            )
            earlier.release()

    def show(self, request: Request, overlay: pygame.Surface | None, progress: float) -> None:
        """`progress` is the transition's."""
        screen = self.window.screen()
        self._progress = progress
        if progress >= 1:
            self._end_transition()
        if min(self.window.size) > 0:
            self.pipeline.render(request, screen)
            self._overlay = None if overlay is None else Overlay(self.pipeline.resources, overlay)
            if self._transition or self._overlay:
                with self.pipeline.state_guard:
                    self._cover(screen, self._overlay, bottom_up=True)
        self.window.swap()

    def begin_transition(self, kind: str, center: Point | None) -> None:
        """From the last frame, with any transition that was under way. Before the first, from black."""
        with self.pipeline.state_guard:
            if (layout := self.pipeline.layout) is None:
                earlier, layout = self._black()
            else:
                earlier = self._draw_again(None)
        self._end_transition()
        self._transition, self._progress = Transition(kind, center, earlier, layout), 0.0

    def screenshot(self) -> pygame.Surface:
        with self.pipeline.state_guard:
            return to_surface(self._draw_again(self._overlay).read_last(), transparent=False)

    def release(self) -> None:
        self._end_transition()
        self.pipeline.release()

    def _black(self) -> tuple[Target, Layout]:
        """Its sides are no powers of two, or Mesa would compile again for a real frame."""
        target = Target(self.window.ctx, (3, 3))
        target.framebuffer.clear()
        return target, lay_out(target.size, target.size, "stretch", 1)

    def _draw_again(self, overlay: Overlay | None) -> Target:
        target = self.pipeline.draw_again()
        self._cover(target.framebuffer, overlay, bottom_up=False)
        return target

    def _cover(self, target: moderngl.Framebuffer, overlay: Overlay | None, bottom_up: bool) -> None:
        if self._transition and (layout := self.pipeline.layout):
            self._transition.draw(self.pipeline.resources, target, layout, self._progress, bottom_up)
        if overlay:
            overlay.draw(target, bottom_up)

    def _end_transition(self) -> None:
        if self._transition:
            self._transition.earlier.release()
        self._transition = None
