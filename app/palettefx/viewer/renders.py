"""The current shot through any chain, as a texture or as pixels. Each is made again only after a change."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import moderngl

from palettefx.chain.chain import Chain, in_variant
from palettefx.color import Pixels, Size
from palettefx.fitting import before_table, up_to
from palettefx.render.frame import Request
from palettefx.render.gl.textures import Target
from palettefx.render.layout import picture_size
from palettefx.render.pipeline import Pipeline
from palettefx.render.resources import Resources
from palettefx.render.surfaces import as_pixels
from palettefx.viewer.history import is_same
from palettefx.viewer.shot import Shot
from palettefx.viewer.workbench import Workbench

MAIN = "main"


@dataclass(eq=False)
class _Kept:
    shot: Shot
    chain: Chain
    terms: object
    made: Any = None

    def is_of(self, shot: Shot, chain: Chain) -> bool:
        return self.shot == shot and self.chain.variant == chain.variant and is_same(self.chain, chain)


class Renders:
    """The role `MAIN` has a pipeline to itself, so that effects which remember earlier frames work there."""

    shot: Shot

    def __init__(self, bench: Workbench, pipeline: Pipeline, resources: Resources) -> None:
        self._bench, self._resources = bench, resources
        self._main, self._other = pipeline, Pipeline(pipeline.ctx)
        self._kept: dict[Hashable, _Kept] = {}

    @property
    def main_version(self) -> object:
        """It changes whenever the main picture does."""
        return self._kept.get(MAIN)

    def target(self, role: Hashable) -> Target:
        return self._resources.target(role, self.shot.size)

    def texture(
        self, role: Hashable, chain: Chain, terms: object = None, source: Callable[[], Pixels] | None = None
    ) -> moderngl.Texture:
        """`source` makes a picture to draw in place of the shot's, which depends on `terms`."""
        target, last = self.target(role), self._kept.get(role)

        def draw() -> None:
            request = self.shot.request(chain, source and source())
            pipeline = self._main if role == MAIN else self._other
            if role != MAIN or (last and last.shot.scene is not self.shot.scene):
                pipeline.reset()
            target.framebuffer.viewport = self.shot.viewport
            pipeline.render(request, target.framebuffer)

        self._keep(role, chain, (target, terms), draw)
        return target.texture

    def result(self, variant: str | None = None) -> Pixels:
        """At the game's size, before any effect at output size."""
        chain, main = in_variant(self._bench.chain, variant), self._kept.get(MAIN)

        def read() -> Pixels:
            if main and main.is_of(self.shot, chain) and (pixels := self._main.read_unscaled()) is not None:
                return pixels
            return self._through(up_to(chain, chain.upscale_position))

        return self._pixels("result", chain, read)

    def unmapped(self) -> Pixels:
        """As it reaches the colour table."""
        chain = before_table(self._bench.chain)
        return self._pixels("unmapped", chain, lambda: self._through(chain))

    def capture(self, window: Size) -> Pixels:
        """The whole scene, as a screenshot shows it."""
        chain, scene, time = self._bench.look.shown, self._bench.scene, self._bench.time
        size = picture_size(scene.size, window, chain.scale, chain.pixel_size)
        self._kept.pop(MAIN, None)
        return self._main.to_pixels(Request(chain, scene.frame(time), time, **scene.layers(time)), size)

    def _through(self, chain: Chain) -> Pixels:
        if not chain.steps and chain.pixel_size == 1:
            return as_pixels(self.shot.source)
        self._other.reset()
        return self._other.to_pixels(self.shot.request(chain), self.shot.game_size(chain))

    def _pixels(self, role: str, chain: Chain, make: Callable[[], Pixels]) -> Pixels:
        pixels: Pixels | None = self._keep(role, chain, None, make)
        return self._through(up_to(chain, 0)) if pixels is None else pixels

    def _keep(self, role: Hashable, chain: Chain, terms: object, make: Callable[[], Any]) -> Any:
        kept = self._kept.get(role)
        if kept is None or kept.terms != terms or not kept.is_of(self.shot, chain):
            # Noted first, so that a failure is not tried again until something changes.
            kept = self._kept[role] = _Kept(self.shot, chain.copy(), terms)
            with self._bench.reporting():
                kept.made = make()
        return kept.made
