"""Draws any chain in one context. `Renderer`, `Display`, `apply` and the viewer are all callers of this."""

from collections.abc import Hashable, Iterator
from contextlib import nullcontext
from typing import Any

import moderngl
import numpy as np

from palettefx import values
from palettefx.chain.effect_files import is_as_shipped
from palettefx.chain.recipe import Recipe
from palettefx.chain.step import Step
from palettefx.color import Pixels, Size
from palettefx.errors import Error
from palettefx.kinds import Layer
from palettefx.render.compose import Resampling, Shader
from palettefx.render.execute import execute
from palettefx.render.frame import Frame, Place
from palettefx.render.gl.host import DITHER, Borrowed
from palettefx.render.gl.program import NOWHERE
from palettefx.render.gl.textures import Target
from palettefx.render.gl.upload import is_attached, may_be_attached, upload
from palettefx.render.graph import Plan, Setting, plan_frame
from palettefx.render.layout import Layout, Part, lay_out
from palettefx.render.lookup.keeper import Filling, Keeper
from palettefx.render.nodes import Clear
from palettefx.render.passes import hud_effect
from palettefx.render.resources import Resources


class Pipeline:
    """`layers` are the `hud` and the `mask`. docs/embedding.md lists the GL state that a frame changes."""

    def __init__(
        self, ctx: moderngl.Context, filling: Filling = Filling.GRADUALLY, is_offscreen: bool = False
    ) -> None:
        """Offscreen, nothing else draws with `ctx`, and no frame has a deadline."""
        self.ctx, self.filling, self._has_deadlines = ctx, filling, not is_offscreen
        self._borrowed = nullcontext() if is_offscreen else Borrowed(ctx)
        if is_offscreen:
            ctx.disable_direct(DITHER)
        self.resources = Resources(ctx)
        self.keeper = Keeper(self.resources, self._has_deadlines and filling is not Filling.NEVER)
        self._hud = Step(hud_effect())
        self._last: tuple[Plan, Frame, Layout] | None = None
        self.reset()

    def reset(self) -> None:
        """Forget earlier frames."""
        self._memory: dict[Hashable, Any] = {}
        self._frame_number = 0

    def check(self, chain: Recipe) -> None:
        """Compile the user's effects in `chain`, enabled or not, and raise if one fails."""
        for step in chain:
            if not is_as_shipped(step.effect):
                for function in (None, *step.effect.picture_functions):
                    shader = Shader(Resampling.COPY, ((step.effect, step.variant),), function)
                    self.resources.program(shader, shader.lines)

    def render(
        self,
        chain: Recipe,
        source: Any,
        target: moderngl.Framebuffer,
        time: float = 0.0,
        bottom_up: bool = True,
        **layers: Any,
    ) -> None:
        if _has_room(target):
            self.resources.begin_frame()
            self._draw(chain, {"source": source, **layers}, Place(target, target.viewport), time, bottom_up)

    def to_pixels(
        self,
        chain: Recipe,
        source: Any,
        size: Size,
        time: float = 0.0,
        components: int = 4,
        part: Part | None = None,
        **layers: Any,
    ) -> Pixels:
        """As `render`, into a new array with its top row first."""
        self.resources.begin_frame()
        target = self.resources.target("output", size)
        output = Place(target.framebuffer, (0, 0, *size), target)
        pixels = self._draw(chain, {"source": source, **layers}, output, time, False, part)
        is_whole = pixels is not None and pixels.shape == (size[1], size[0], components)
        return pixels if pixels is not None and is_whole else target.read(size, components)

    def rehearse(
        self,
        chain: Recipe,
        source: Any,
        target: moderngl.Framebuffer,
        filling: Filling,
        bottom_up: bool = True,
        **layers: Any,
    ) -> None:
        """Do all that a first frame of `chain` would, but leave `target` and the history as they are."""
        for _ in self.rehearsal(chain, source, target, filling, bottom_up, False, **layers):
            pass

    def rehearsal(
        self,
        chain: Recipe,
        source: Any,
        target: moderngl.Framebuffer,
        filling: Filling,
        bottom_up: bool,
        in_steps: bool,
        **layers: Any,
    ) -> Iterator[None]:
        """With `in_steps` it gets one node further each time, so that each has one compile at most."""
        # It keeps clear of the textures of the last frame, which may yet be read.
        scope = "rehearsal" if self._last else "shown"
        pictures, count = {"source": source, **layers}, 0
        while _has_room(target):
            with self._borrowed:
                plan, frame, _ = self._set_up(
                    chain, pictures, Place(target, target.viewport), bottom_up, scope
                )
                frame.filling, frame.output, frame.bars = filling, Place(target, NOWHERE), NOWHERE
                count = count + 1 if in_steps else len(plan.nodes)
                execute(plan.nodes[:count], frame)
                self.ctx.finish()
            if count >= len(plan.nodes):
                return
            yield

    def read(self) -> Pixels:
        """The last frame, bars included, as RGBA with its top row first. Its last node is drawn again."""
        if self._last is None:
            raise Error("no frame has been drawn yet")
        plan, frame, layout = self._last
        with self._borrowed:
            target = Target(self.ctx, layout.output)
            try:
                target.framebuffer.clear(
                    alpha=sum(node.alpha for node in plan.nodes if isinstance(node, Clear))
                )
                frame.bindings[plan.last].draw(
                    target.framebuffer, (*layout.corner, *layout.size), fx_bottom_up=False
                )
                return target.read()
            finally:
                target.release()

    def read_unscaled(self) -> Pixels | None:
        """The last frame before its upscale, or None if no pass ran at the game's size."""
        if self._last is None:
            return None
        plan, frame, layout = self._last
        if layout.is_unscaled:
            (left, top), (width, height) = layout.corner, layout.size
            return np.ascontiguousarray(self.read()[top : top + height, left : left + width])
        return frame.target(plan.unscaled).read() if plan.unscaled else None

    def release(self) -> None:
        self.resources.release()
        self._last = None

    def _draw(
        self,
        chain: Recipe,
        pictures: dict[str, Any],
        output: Place,
        time: float,
        bottom_up: bool,
        part: Part | None = None,
    ) -> Pixels | None:
        """Returns the picture, if it happens to have been read back."""
        time, self._last = values.number("time", time), None
        with self._borrowed:
            plan, frame, _ = made = self._set_up(chain, pictures, output, bottom_up, "shown", part)
            frame.time, frame.number, frame.past = time, self._frame_number, self._memory
            execute(plan.nodes, frame)
            self.resources.end_frame()
        self._last, self._memory, self._frame_number = made, frame.future, self._frame_number + 1
        pixels = frame.drawn.get(plan.last)
        frame.drawn.clear()
        return pixels

    def _set_up(
        self,
        chain: Recipe,
        pictures: dict[str, Any],
        output: Place,
        bottom_up: bool,
        scope: str,
        part: Part | None = None,
    ) -> tuple[Plan, Frame, Layout]:
        """Upload the pictures, and plan a first frame that fills `output`."""
        resources, (left, bottom, width, height) = self.resources, output.rect
        source = upload(self.ctx, resources.textures, (scope, "source"), pictures["source"])
        layers = {Layer.SOURCE: source.texture}
        for name, picture in pictures.items():
            if name != "source" and picture is not None:
                if is_attached(picture, output.framebuffer):
                    raise Error(f"the {name} is the texture that is being drawn to; give it a copy")
                layers[Layer(name)] = upload(self.ctx, resources.textures, (scope, name), picture).texture
        layout = lay_out(source.texture.size, (width, height), chain.scale, chain.pixel_size)
        in_place = may_be_attached(pictures["source"], output.framebuffer)
        setting = Setting(
            layout, source.opaque, Layer.HUD in layers, source.bottom_up, bottom_up, in_place, part
        )
        steps = [step for step in chain.steps if step.enabled]
        plan = plan_frame(steps, setting)
        above = height - layout.size[1] - layout.corner[1] if bottom_up else layout.corner[1]
        place = Place(
            output.framebuffer, (left + layout.corner[0], bottom + above, *layout.size), output.target
        )
        frame = Frame(
            resources,
            self.keeper,
            self.filling,
            self._has_deadlines,
            scope,
            [*steps, self._hud],
            chain.palette,
            0.0,
            0,
            layers,
            place,
            output.rect,
            {},
        )
        return plan, frame, layout


def _has_room(target: object) -> bool:
    """False for a minimised window."""
    if not isinstance(target, moderngl.Framebuffer):
        raise Error(f"the target is a Framebuffer, not {type(target).__name__}")
    return min(target.viewport[2:]) >= 1
