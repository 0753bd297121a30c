"""`Renderer`: runs a chain in a moderngl context."""

from collections.abc import Hashable
from functools import cache
from typing import Any

import moderngl
import numpy as np

from palettefx import values
from palettefx.chain.chain import Chain, ChainLike
from palettefx.chain.effect import builtin_effect
from palettefx.chain.step import Step
from palettefx.color import Pixels, Size
from palettefx.errors import Error
from palettefx.render.compose import pass_lines
from palettefx.render.host import borrowed
from palettefx.render.layout import Layout, lay_out
from palettefx.render.lookup import Filling
from palettefx.render.plan import Pass, hud_position, plan_passes
from palettefx.render.prepared import supply
from palettefx.render.program import Program
from palettefx.render.stage import Frame, Slot, Stage
from palettefx.render.store import Store, Target
from palettefx.render.upload import Source, upload

# A texture, with the scale and offset from the picture's uv to the texture's.
Input = tuple[moderngl.Texture, tuple[float, float, float, float]]

_WARMED_EFFECTS = 9  # those on the number row


class Renderer:
    """Owns its GL objects until `release`. docs/embedding.md lists the GL state that it changes."""

    def __init__(self, chain: ChainLike, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.filling = Filling.GRADUALLY
        self._memory: dict[Hashable, Any] = {}
        self._frame_number = 0
        self._plan: tuple[object, list[Pass]] = (None, [])
        self._last: tuple[Stage, Layout, bool] | None = None
        self._unscaled: tuple[Target, Size] | None = None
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

    def check(self, chain: Chain, builtins: bool = False) -> None:
        """Compile the user's effects in `chain`, enabled or not, and raise if one fails."""
        for step in chain:
            if builtins or not step.effect.is_builtin:
                for buffer in (None, *(buffer.name for buffer in step.effect.buffers)):
                    self._program("fx_copy", [step], buffer)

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
        """Draw a Texture, Surface or array into `target`'s viewport, upright by GL's convention.

        `hud` is laid over the colour effects, and `mask` holds the region numbers for `regions`.
        With `bottom_up=False` row 0 of `target` is the top, as an array read from it should have it.
        """
        store, chain = self._open_store(), self._chain
        time = values.number("time", time)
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
            frame = Frame(store, chain.palette, time, self._frame_number, layers, self.filling, self._memory)
            stage = self._run(frame, self._passes(layout, picture.opaque, hud is not None), picture, layout)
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
        return self._unscaled[0].read(self._unscaled[1]) if self._unscaled else None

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
        if self._plan[0] != (
            key := ([(step, step.effect, step.name) for step in steps], layout, opaque, has_hud)
        ):
            if has_hud:
                steps.insert(hud_position(steps), _hud_step())
            self._plan = key, plan_passes(steps, layout, opaque)
        return self._plan[1]

    def _program(self, head: str, steps: list[Step], buffer: str | None = None) -> Program:
        parts = tuple([(step.effect, step.variant) for step in steps])
        return self._open_store().programs.get(
            (head, parts, buffer), lambda: Program(self.ctx, pass_lines(head, parts, buffer))
        )

    def _run(self, frame: Frame, passes: list[Pass], picture: Source, layout: Layout) -> Stage:
        """Draw every pass but the last, which is returned ready to draw."""
        current = _first_input(picture, layout, passes[0].at_output_size)
        for number, planned in enumerate(passes):
            stage = self._stage(frame, planned, current, layout)
            if number + 1 < len(passes):
                target = frame.store.target(number % 2, stage.size)
                stage.draw(target.framebuffer, bottom_up=planned.bottom_up)
                is_upscale = passes[number + 1].at_output_size and not planned.at_output_size
                self._unscaled = (target, stage.size) if is_upscale else self._unscaled
                across, down = _used_part(layout) if is_upscale else (1.0, 1.0)
                current = target.texture, (across, -down, 0, 1) if planned.bottom_up else (across, down, 0, 0)
        return stage

    def _stage(self, frame: Frame, planned: Pass, source: Input, layout: Layout) -> Stage:
        """Bind a pass and draw what it depends on: its first effect's buffers, and its lookups."""
        store, steps = frame.store, planned.steps
        buffers: dict[str, moderngl.Texture] = {}
        is_first = True

        def prepare(program: Program, size: Size, at_output_size: bool, count: int) -> Stage:
            stage = Stage(frame, program, size)
            _describe(stage, source, layout, at_output_size)
            slots = [Slot(stage, steps[index], index, planned.identities[index]) for index in range(count)]
            for slot in slots:
                supply(slot)
            for name, texture in buffers.items():
                slots[0].bind(name, texture, store.smooth)
                slots[0].set("first_frame", is_first)
            for job in stage.jobs:
                job()
            return stage

        for buffer in steps[0].effect.buffers if steps else ():
            size = max(round(layout.game[0] * buffer.scale), 1), max(round(layout.game[1] * buffer.scale), 1)
            key, side = (planned.identities[0], buffer.name, size), 0
            if buffer.remembers:
                is_first = key not in frame.past
                side = frame.future[key] = 1 - frame.past.get(key, 1)
                buffers[f"previous_{buffer.name}"] = store.target((key, 1 - side), size).texture
            target = store.target((key, side), size)
            program = self._program("fx_copy", steps[:1], buffer.name)
            prepare(program, size, False, 1).draw(target.framebuffer)
            buffers[buffer.name] = target.texture
        size = layout.size if planned.at_output_size else layout.game
        return prepare(self._program(planned.head, steps), size, planned.at_output_size, len(steps))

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


@cache
def _hud_step() -> Step:
    return Step(builtin_effect("lib/hud"))


def _used_part(layout: Layout) -> tuple[float, float]:
    """How much of a texture at game size is picture, when its last pixel is a partial one."""
    return layout.extent[0] / layout.game[0], layout.extent[1] / layout.game[1]


def _first_input(picture: Source, layout: Layout, at_output_size: bool) -> Input:
    """Reads the middle of each block of an enlarged picture, never the border between two texels."""
    used = (1.0, 1.0) if at_output_size else _used_part(layout)
    nudge = 0.5 if layout.pixel_size % 2 == 0 else 0.0
    across, down, right, below = 1 / used[0], 1 / used[1], nudge / layout.source[0], nudge / layout.source[1]
    return picture.texture, (across, -down, right, 1 - below) if picture.bottom_up else (
        across,
        down,
        right,
        below,
    )


def _describe(stage: Stage, source: Input, layout: Layout, at_output_size: bool) -> None:
    """Set what frame.glsl and helpers.glsl declare."""
    program, frame, (width, height) = stage.program, stage.frame, stage.size
    game = layout.extent if at_output_size else layout.game
    program.forget_textures()
    program.bind("fx_source", source[0], frame.store.sharp)
    program.bind("fx_source_smooth", source[0], frame.store.smooth)
    program.set("fx_source_map", source[1])
    program.set("fx_buffer_map", _used_part(layout) if at_output_size else (1.0, 1.0))
    program.set("fx_per_pixel", (1 / width, 1 / height, game[0] / width, game[1] / height))
    program.set("fx_game_size", game)
    program.set("fx_output_size", stage.size)
    program.set("fx_time", frame.time)
    program.set("fx_frame", frame.number)
