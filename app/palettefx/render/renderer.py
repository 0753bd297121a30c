"""`Renderer`: runs a chain in a program's own moderngl context."""

from typing import Any

import moderngl
import numpy as np

from palettefx.chain.chain import Chain, ChainLike, LookLike, load_look
from palettefx.errors import Error
from palettefx.render.frame import Request
from palettefx.render.gl.upload import is_released
from palettefx.render.lookup.policy import Filling
from palettefx.render.pipeline import Pipeline

_STAND_IN = np.zeros((180, 320, 3), np.uint8)


class Renderer:
    """Draws `chain` with the context `ctx`, and owns its GL objects until `release`.

    docs/embedding.md lists the GL state that it changes.
    """

    def __init__(self, chain: ChainLike, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        loaded = Chain.load(chain)
        self._pipeline: Pipeline | None = Pipeline(ctx)
        self._last: tuple[Request, moderngl.Framebuffer] | None = None
        self._waiting: list[Chain] = []  # preloaded before there was a source and a target
        try:
            self.chain = loaded
        except Error:
            self.release()
            raise

    @property
    def chain(self) -> Chain:
        """Assign a `Chain`, a preset's name, a path or a mapping."""
        return self._chain

    @chain.setter
    def chain(self, source: ChainLike) -> None:
        self._chain = self._checked(source)

    def render(
        self,
        source: Any,
        target: moderngl.Framebuffer,
        time: float = 0.0,
        *,
        hud: Any = None,
        mask: Any = None,
        bottom_up: bool = True,
    ) -> None:
        """Draw `source`, a Texture, Surface or array, into `target`'s viewport, as it is at `time` seconds.

        `hud` is laid over the colour effects, and `mask` holds region numbers.
        With `bottom_up=False` row 0 of `target` is the top, as an array read from it should have it.
        """
        pipeline, request = self._open(), Request(self._chain, source, time, hud, mask, bottom_up)
        while self._waiting:
            pipeline.rehearse(request._replace(chain=self._waiting.pop(0)), target, Filling.NOW)
        pipeline.render(request, target)
        self._last = request, target

    def preload(self, *looks: LookLike) -> None:
        """Do now the slow work for each of `looks`, so that its first frame will be quick.

        Some of it depends on the source and the target. Before any frame, that part waits for the first.
        """
        pipeline, chains = self._open(), [self._checked(load_look(look)) for look in looks]
        if self._last and not any(map(is_released, (*self._last[0], self._last[1]))):
            request, target = self._last
        else:
            self._waiting += chains
            request, target = (
                Request(self._chain, _STAND_IN),
                pipeline.resources.target("stand-in", (640, 360)).framebuffer,
            )
        for chain in chains:
            pipeline.rehearse(request._replace(chain=chain), target, Filling.NOW)

    def reset(self) -> None:
        """Forget earlier frames, such as ghosts and the colours that were chosen for them."""
        if self._pipeline:
            self._pipeline.reset()

    def release(self) -> None:
        """Free its GL objects."""
        if self._pipeline:
            self._pipeline.release()
        self._pipeline, self._last = None, None

    def __enter__(self) -> "Renderer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _checked(self, source: ChainLike) -> Chain:
        self._open().check(chain := Chain.load(source))
        return chain

    def _open(self) -> Pipeline:
        if self._pipeline is None:
            raise Error("this Renderer has been released")
        return self._pipeline
