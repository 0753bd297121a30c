"""`Renderer`: runs a chain in a moderngl context."""

from collections.abc import Hashable
from typing import Any

import moderngl
import numpy as np

from palettefx import values
from palettefx.chain.chain import Chain, ChainLike
from palettefx.chain.step import Step
from palettefx.color import Pixels, Size
from palettefx.errors import Error
from palettefx.render.host import borrowed
from palettefx.render.layout import Layout, Part, lay_out
from palettefx.render.lookup import Filling
from palettefx.render.passes import program_for, run_passes
from palettefx.render.plan import Pass, plan_passes, with_hud
from palettefx.render.stage import Frame, Stage
from palettefx.render.store import Store, Target
from palettefx.render.upload import upload

_WARMED_EFFECTS = 9  # those on the number row


class Renderer:
    """Owns its GL objects until `release`. docs/embedding.md lists the GL state that it changes."""

    def __init__(self, chain: ChainLike, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.filling = Filling.GRADUALLY
        self._memory: dict[Hashable, Any] = {}
        self._frame_number = 0
        self._planned_for: object = None
        self._steps: list[Step] = []
        self._plan: list[Pass] = []
        self._last: tuple[Stage, Layout, bool] | None = None
        self._unscaled: Target | None = None
        self._output: Target | None = None
        loaded = Chain.load(chain)
        self._store: Store | None = Store(ctx)
        try:
            self.chain = loaded
        except Error:
            self.release()
            raise

    @property
    def chain(self) -> Chain:
        return self._chain

    @chain.setter
    def chain(self, source: ChainLike) -> None:
        chain = Chain.load(source)
        self.check(chain)
        self._chain = chain

    def use(self, checked: Chain) -> None:
        """As assigning `chain`, for one that has been through `check` already."""
        self._chain = checked

    def check(self, chain: Chain) -> None:
        """Compile the user's effects in `chain`, enabled or not, and raise if one fails."""
        for step in chain:
            if not step.effect.is_as_shipped:
                for buffer in (None, *(buffer.name for buffer in step.effect.buffers)):
                    program_for(self._open_store(), "fx_copy", [step], buffer)

    def render(
        self,
        source: Any,
        target: moderngl.Framebuffer,
        time: float = 0.0,
        *,
        hud: Any = None,
        mask: Any = None,
        bottom_up: bool = True,
        _part: Part | None = None,
    ) -> None:
        """Draw a Texture, Surface or array into `target`'s viewport, upright by GL's convention.

        `hud` is laid over the colour effects, and `mask` holds the region numbers for `regions`.
        With `bottom_up=False` row 0 of `target` is the top, as an array read from it should have it.
        """
        store, chain = self._open_store(), self._chain
        time = values.number("time", time)
        if not isinstance(target, moderngl.Framebuffer):
            raise Error(f"the target is a Framebuffer, not {type(target).__name__}")
        if min(target.viewport[2:]) < 1:  # as in a minimised window
            return
        store.begin_frame()
        self._last = self._unscaled = None
        with borrowed(self.ctx):
            picture = upload(store, "source", source)
            layers = {
                name: upload(store, name, layer).texture
                for name, layer in (("hud", hud), ("mask", mask))
                if layer is not None
            }
            layout = lay_out(picture.texture.size, target.viewport[2:], chain.scale, chain.pixel_size)
            frame = Frame(
                store, chain.palette, time, self._frame_number, layers, self.filling, _part, self._memory
            )
            passes = self._passes(layout, picture.opaque, hud is not None)
            stage, self._unscaled = run_passes(frame, passes, picture, layout)
            self._last = stage, layout, picture.opaque
            self._finish(target, bottom_up)
            self._memory = frame.future
            self._frame_number += 1
            store.end_frame()

    def to_pixels(
        self, source: Any, size: Size, time: float = 0.0, components: int = 4, **layers: Any
    ) -> Pixels:
        """As `render`, into a new array with its top row first."""
        if self._output is None or self._output.texture.size != size:
            earlier, self._output = self._output, Target(self.ctx, size)
            if earlier is not None:
                earlier.release()
        self.render(source, self._output.framebuffer, time, bottom_up=False, **layers)
        return self._output.read(size, components)

    def warm_up(self, source: Any, target: moderngl.Framebuffer, **layers: Any) -> None:
        """Draw once with each effect toggled, since a compile on first use would stall play."""
        chain, filling = self._chain, self.filling
        self.filling = Filling.NEVER
        try:
            for index in range(min(len(chain), _WARMED_EFFECTS)):
                self._chain = chain.copy()
                self._chain[index].enabled = not chain[index].enabled
                self.render(source, target, **layers)
        finally:
            self._chain, self.filling = chain, filling
        self.reset()

    def read(self) -> Pixels:
        """The last frame, bars included, as RGBA with its top row first. Its last pass is drawn again."""
        if self._last is None:
            raise Error("no frame has been drawn yet")
        size = self._last[1].output
        with borrowed(self.ctx):
            target = Target(self.ctx, size)
            try:
                self._finish(target.framebuffer, bottom_up=False)
                return target.read(size)
            finally:
                target.release()

    def read_unscaled(self) -> Pixels | None:
        """The last frame before its upscale, or None if no pass ran at the game's size."""
        if self._last and (layout := self._last[1]).is_unscaled:
            (left, top), (width, height) = layout.corner, layout.size
            return np.ascontiguousarray(self.read()[top : top + height, left : left + width])
        return self._unscaled.read(self._unscaled.texture.size) if self._unscaled else None

    def reset(self) -> None:
        """Forget earlier frames: ghosts, and the colours that `reduce` chose."""
        self._memory, self._frame_number = {}, 0

    def release(self) -> None:
        for held in (self._store, self._output):
            if held is not None:
                held.release()
        self._store = self._output = self._last = self._unscaled = None

    def __enter__(self) -> "Renderer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _open_store(self) -> Store:
        if self._store is None:
            raise Error("this Renderer has been released")
        return self._store

    def _passes(self, layout: Layout, opaque: bool, has_hud: bool) -> list[Pass]:
        steps = [step for step in self._chain.steps if step.enabled]
        key = [(step, step.effect, step.name) for step in steps], layout, opaque, has_hud
        if key != self._planned_for:
            self._steps = with_hud(steps, layout) if has_hud else steps
            self._planned_for, self._plan = key, plan_passes(self._steps, layout, opaque)
        curvature = 0.0
        for step in self._steps if has_hud else ():
            if "hud" in step.effect.prepares:
                step.values["curvature"] = curvature
            curvature += step.values[step.effect.curvature] if step.effect.curvature else 0
        return self._plan

    def _finish(self, target: moderngl.Framebuffer, bottom_up: bool) -> None:
        assert self._last is not None
        stage, layout, opaque = self._last
        x, y, width, height = target.viewport
        if layout.size != (width, height):
            writes_depth, target.depth_mask = target.depth_mask, False
            target.clear(0, 0, 0, float(opaque), viewport=target.viewport)
            target.depth_mask = writes_depth
        above = height - layout.size[1] - layout.corner[1] if bottom_up else layout.corner[1]
        stage.draw(target, (x + layout.corner[0], y + above), bottom_up)
