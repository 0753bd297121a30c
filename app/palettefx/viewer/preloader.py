"""Gets the presets on either side of the current one ready, a little at a time, while the user is idle."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import moderngl

from palettefx.chain.chain import Chain, for_same_picture
from palettefx.errors import Error
from palettefx.render.frame import Request
from palettefx.render.lookup.policy import Filling
from palettefx.render.pipeline import Pipeline
from palettefx.viewer.workbench import Workbench


class Preloader:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._prepared_for: object = None
        self._steps: Iterator[None] = iter(())

    def step(self, bench: Workbench, target: moderngl.Framebuffer) -> bool:
        """Whether there was anything left to do."""
        names = [bench.look.preset_beside(direction) for direction in (1, -1)]
        if (
            state := (names, bench.scene, bench.chain.pixel_size, target, target.viewport[2:])
        ) != self._prepared_for:
            self._prepared_for, self._steps = (
                state,
                self._rehearsals(list(filter(None, names)), bench, target),
            )
        return next(self._steps, False) is None

    def _rehearsals(self, names: list[str], bench: Workbench, target: moderngl.Framebuffer) -> Iterator[None]:
        """Each gets one node further than the last, so that no step has much to compile."""
        for name in names:
            with suppress(Error):  # it is reported if the user goes there
                chain = for_same_picture(Chain.load(name), bench.chain)
                request = Request(chain, bench.scene.frame(bench.time), **bench.scene.layers(bench.time))
                for nodes in count(1):
                    if self._pipeline.rehearse(request, target, Filling.NEVER, nodes):
                        break
                    yield
            yield
