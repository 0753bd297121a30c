"""The picture in the viewer: zoomed, panned, split into before and after, and inspected."""

from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np
import pygame

from palettefx.chain.chain import Chain, without_effects
from palettefx.color import Pixels, Size
from palettefx.palette.usage import entry_of, strays
from palettefx.render.frame import Request
from palettefx.render.gl.textures import Target, largest_side
from palettefx.render.graph import Setting, plan_frame
from palettefx.render.layout import Layout, lay_out, picture_size
from palettefx.render.pipeline import Pipeline
from palettefx.render.surfaces import surface_pixels
from palettefx.viewer.history import is_same
from palettefx.viewer.painter import Painter
from palettefx.viewer.preloader import Preloader
from palettefx.viewer.workbench import Workbench
from palettefx.window.pointer import PointerMap

BACKGROUND = (16, 16, 22)
_STRAY_MARK = (255, 0, 200, 255)
_ZOOMS = (1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32)
_LARGEST_OFFSCREEN = 4096  # for passes that are drawn whole, seen or not


@dataclass(frozen=True)
class Reading:
    position: Size
    source: tuple[int, ...]
    result: tuple[int, ...]
    entry: int | None


class Canvas:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.pipeline = Pipeline(ctx)
        self.area = pygame.Rect(0, 0, 1, 1)
        self.split: float | None = None
        self.shows_strays = False
        self.stray_count = 0
        self._plain = Pipeline(ctx)
        self._preloader = Preloader(self.pipeline)
        self._zoom = 0
        # The point of the picture at the middle of the area, from 0 to 1.
        self._focus = pygame.Vector2(0.5, 0.5)
        self._drawn: dict[str, tuple[Any, Chain, Target]] = {}
        self._result: Pixels | None = None

    # The view

    @property
    def zoom(self) -> float:
        return _ZOOMS[self._zoom]

    def reset_view(self) -> str:
        self._zoom, self._focus = 0, pygame.Vector2(0.5, 0.5)
        return ""

    def zoom_by(self, steps: int, about: Size) -> None:
        before, self._zoom = self.zoom, min(max(self._zoom + steps, 0), len(_ZOOMS) - 1)
        offset = (pygame.Vector2(about) - self.area.center).elementwise() / pygame.Vector2(self.area.size)
        self._focus += offset * (1 / before - 1 / self.zoom)

    def pan(self, moved: Size) -> None:
        self._focus -= pygame.Vector2(moved).elementwise() / pygame.Vector2(self.area.size) / self.zoom

    def _viewport(self, bench: Workbench) -> tuple[pygame.Rect, Layout]:
        """Relative to the area. Zooming enlarges it past the area's edges."""
        chain, steps = bench.chain, [step for step in bench.chain if step.enabled]
        while True:
            size = round(self.area.width * self.zoom), round(self.area.height * self.zoom)
            layout = lay_out(bench.scene.size, size, chain.scale, chain.pixel_size)
            is_heavy = self._zoom and plan_frame(steps, Setting(layout)).output_sized_passes > 1
            if not self._zoom or max(size) <= (
                _LARGEST_OFFSCREEN if is_heavy else largest_side(self.pipeline.ctx)
            ):
                break
            self._zoom -= 1
        margin = 0.5 / self.zoom
        self._focus.update([min(max(part, margin), 1 - margin) for part in self._focus])
        corner = [round(self.area.size[axis] / 2 - self._focus[axis] * size[axis]) for axis in (0, 1)]
        return pygame.Rect(corner, size), layout

    def picture_rect(self, bench: Workbench) -> pygame.Rect:
        viewport, layout = self._viewport(bench)
        return pygame.Rect(layout.corner, layout.size).move(viewport.topleft).move(self.area.topleft)

    @property
    def split_x(self) -> int:
        return round(self.area.left + (self.split or 0) * self.area.width)

    # Drawing

    def draw(self, bench: Workbench, painter: Painter) -> None:
        visible, source = self.picture_rect(bench).clip(self.area), bench.scene.frame(bench.time)
        if visible != self.area:
            painter.fill(BACKGROUND, self.area)
        before = visible.copy()
        if not (self.shows_strays or bench.look.bypassed):
            before.width = min(max(self.split_x - visible.left, 0), visible.width)
        after = pygame.Rect(before.topright, (visible.width - before.width, visible.height))
        result = self._render("after", self.pipeline, bench.chain, bench, painter, lambda: source)
        painter.texture(result, self.area.topleft, after)
        if before.width:
            plain = without_effects(bench.chain)
            plain.palette = bench.chain.input_palette
            picture = (lambda: self._marked(source, plain)) if self.shows_strays else lambda: source
            original = self._render("before", self._plain, plain, bench, painter, picture)
            painter.texture(original, self.area.topleft, before)

    def _render(
        self, role: str, pipeline: Pipeline, chain: Chain, bench: Workbench, painter: Painter, source: Any
    ) -> moderngl.Texture:
        """Only when something has changed, so that a paused picture costs nothing and keeps its ghosts."""
        target, viewport = painter.resources.target(role, self.area.size), self._viewport(bench)[0]
        is_still = bench.scene.is_still and not is_animated(chain)
        state = (bench.scene, None if is_still else bench.time, tuple(viewport), self.shows_strays)
        drawn = self._drawn.get(role)
        if drawn is None or drawn[0] != state or drawn[2] is not target or not is_same(drawn[1], chain):
            if drawn and drawn[0][0] is not bench.scene:
                pipeline.reset()
            # Noted first, so that after a failure the last good picture stays until something changes.
            self._drawn[role], self._result = (state, chain.copy(), target), None
            target.framebuffer.viewport = (*viewport.topleft, *viewport.size)
            with bench.reporting():
                layers = bench.scene.layers(bench.time)
                pipeline.render(Request(chain, source(), bench.time, **layers), target.framebuffer)
        return target.texture

    def preload(self, bench: Workbench, painter: Painter) -> bool:
        """Whether there was anything left to prepare."""
        target = painter.resources.target("after", self.area.size)
        return "after" in self._drawn and self._preloader.step(bench, target.framebuffer)

    def _marked(self, source: pygame.Surface, chain: Chain) -> Pixels:
        pixels = surface_pixels(source)
        is_stray = strays(pixels, chain.palette)
        self.stray_count = int(is_stray.sum())
        pixels[..., :3] //= 2
        pixels[is_stray] = _STRAY_MARK
        return pixels

    # Reading back

    def result(self, bench: Workbench) -> Pixels:
        """The picture at the game's size, before any effect at output size."""
        if self._result is None:
            self._result = self.pipeline.read_unscaled()
        if self._result is None:
            self._result = surface_pixels(bench.scene.frame(bench.time))
        return self._result

    def inspect(self, bench: Workbench, pointer: Size) -> Reading | None:
        viewport, chain = self._viewport(bench)[0].move(self.area.topleft), bench.chain
        mapping = PointerMap.of(bench.look.shown, bench.scene.size, viewport.size)
        x, y = mapping.to_game((pointer[0] - viewport.left, pointer[1] - viewport.top))
        if not (self.area.collidepoint(pointer) and mapping.contains((x, y))):
            return None
        column, row = x // chain.pixel_size, y // chain.pixel_size
        color = self.result(bench)[row : row + 1, column : column + 1].ravel()
        if not len(color):
            return None
        source = tuple(bench.scene.frame(bench.time).get_at((x, y)))
        return Reading((column, row), source, tuple(color.tolist()), entry_of(color, chain.output_palette))

    def capture(self, bench: Workbench, window: Size) -> Pixels:
        chain, scene, time = bench.look.shown, bench.scene, bench.time
        size = picture_size(scene.size, window, chain.scale, chain.pixel_size)
        self._drawn.pop("after", None)
        return self.pipeline.to_pixels(Request(chain, scene.frame(time), time, **scene.layers(time)), size)

    def on_show(self, bench: Workbench) -> Pixels:
        """What a recording takes: the game's own pixels, unless an effect needs more."""
        if all(step.effect.is_at_game_size for step in bench.chain if step.enabled):
            size = bench.chain.pixel_size
            original = (
                surface_pixels(bench.scene.frame(bench.time))[::size, ::size] if bench.look.bypassed else None
            )
            return self.result(bench) if original is None else np.ascontiguousarray(original)
        target = self._drawn["before" if bench.look.bypassed else "after"][2]
        part = self.picture_rect(bench).clip(self.area).move(-self.area.left, -self.area.top)
        return np.ascontiguousarray(
            target.read(self.area.size)[part.top : part.bottom, part.left : part.right]
        )


def is_animated(chain: Chain) -> bool:
    return any(step.enabled and step.effect.is_animated for step in chain)
