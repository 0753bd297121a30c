"""A pass on its way to being drawn, and one effect's view of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import moderngl

from palettefx.chain.effect import Effect
from palettefx.chain.step import Step
from palettefx.color import Size
from palettefx.palette.palette import Palette
from palettefx.render.compose import scoped
from palettefx.render.layout import Part
from palettefx.render.lookup import BY_PIXEL, TAP, Filling, padded
from palettefx.render.program import Program, Rect
from palettefx.render.store import Store, Target


@dataclass
class Frame:
    """What every pass of one frame shares."""

    store: Store
    palette: Palette
    time: float
    number: int
    layers: dict[str, moderngl.Texture]
    filling: Filling
    part: Part | None
    # What effects remembered from the frame before, and what they remember for the next.
    past: dict[Hashable, Any]
    future: dict[Hashable, Any] = field(default_factory=dict)


@dataclass
class Stage:
    frame: Frame
    program: Program
    size: Size
    # Work that needs the pass drawn part of the way, so it waits until every texture is bound.
    jobs: list[Callable[[], None]] = field(default_factory=list)

    def draw(self, target: moderngl.Framebuffer, corner: Size = (0, 0), bottom_up: bool = False) -> None:
        rect: Rect = (*corner, *self.size)
        self.program.set("fx_bottom_up", bottom_up)
        self.program.draw(target, rect)

    def scratch(self) -> Target:
        return self.frame.store.target("tap", padded(self.frame.store.ctx, self.size))


class _Names(dict[str, str]):
    def __init__(self, effect: Effect, index: int) -> None:
        self.effect, self.index = effect, index

    def __missing__(self, name: str) -> str:
        self[name] = scoped(self.effect, self.index, name)
        return self[name]


_names = lru_cache(maxsize=512)(_Names)


class Slot:
    """One step in a stage. Names are those in the effect's own file."""

    __slots__ = ("frame", "identity", "names", "program", "stage", "step", "store")

    def __init__(self, stage: Stage, step: Step, index: int, identity: Hashable) -> None:
        self.stage, self.step, self.identity = stage, step, identity
        self.frame, self.program, self.store = stage.frame, stage.program, stage.frame.store
        self.names = _names(step.effect, index)

    def uses(self, name: str) -> bool:
        return self.names[name] in self.program.uniforms

    def set(self, name: str, value: Any) -> None:
        self.program.set(self.names[name], value)

    def bind(self, name: str, texture: moderngl.Texture, sampler: moderngl.Sampler | None = None) -> None:
        self.program.bind(self.names[name], texture, sampler or self.store.sharp)

    def palette(self, name: str) -> Palette:
        return self.step.palette(name, self.frame.palette)

    def bind_palette(self, name: str, palette: Palette) -> None:
        if self.uses(name):
            self.bind(name, self.store.listed(palette, lambda: palette.colors))

    def tap(self, mode: str) -> Target:
        """Draw what the effect hands to `fx_tap` when that uniform asks for it."""
        target = self.stage.scratch()
        self.set(mode, TAP)
        self.stage.draw(target.framebuffer)
        self.set(mode, BY_PIXEL)
        return target
