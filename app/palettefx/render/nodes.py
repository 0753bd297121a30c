"""What a frame is made of. `graph.py` lists these, and `execute.py` runs them. None holds a GL object."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from palettefx.chain.effect import Effect
from palettefx.chain.preparation import Preparation
from palettefx.chain.step import CompiledIn, Identity
from palettefx.color import Size
from palettefx.kinds import Filter, Format, Layer, Wrap
from palettefx.render.compose import ScopedNames, Shader
from palettefx.render.layout import Point


@dataclass(frozen=True, eq=False)
class Call:
    """One step's place in a shader. Its values are looked up on each frame."""

    position: int  # among the frame's steps
    index: int  # among the shader's calls
    identity: Identity  # history is kept under this, so that it survives a reload
    effect: Effect
    compiled_in: CompiledIn

    @cached_property
    def uniforms(self) -> Mapping[str, str]:
        """From a name in the effect's file to its name in the program."""
        return ScopedNames(self.effect, self.index)


@dataclass(frozen=True, eq=False)
class Picture:
    """What a draw makes."""

    name: str
    size: Size
    format: Format = Format.RGBA8
    # Pictures with the same storage and size share a texture. The frame's result has none.
    storage: Hashable = None
    bottom_up: bool = False
    earlier_frames: int = 0  # how many of its earlier versions are kept


@dataclass(frozen=True)
class Read:
    """A sampler of a draw, and what it is given."""

    uniform: str
    picture: Picture | Layer
    filter: Filter = Filter.NEAREST
    wrap: Wrap = Wrap.CLAMP
    frames_ago: int = 0
    # A bool uniform, which is true while there is no frame that long ago.
    missing_flag: str | None = None


@dataclass(frozen=True, eq=False)
class Draw:
    """Runs a shader over a whole picture."""

    picture: Picture
    shader: Shader
    calls: tuple[Call, ...]
    reads: tuple[Read, ...]
    constants: Mapping[str, Any]
    # Those of them that change when a smooth camera shifts the view.
    shifted: Callable[[Point], Mapping[str, Any]]
    # The position and the curvature parameter of each earlier step that bends the picture.
    bends: tuple[tuple[int, str], ...] = ()
    # Names in its first effect for what later nodes make, which it must not use.
    unready: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Compute:
    """Runs a provider on the CPU, which may read pictures back."""

    call: Call
    preparation: Preparation
    pictures: Mapping[str, Picture]


@dataclass(frozen=True, eq=False)
class Solve:
    """Finds the answers that a draw will look up. A lookup is a call and an output of its provider."""

    draw: Draw
    lookups: tuple[tuple[Call, str], ...]
    # Its questions depend on the picture, so the next may bring others.
    is_fleeting: bool


@dataclass(frozen=True, eq=False)
class Clear:
    """Fills the output, for the bars beside the picture."""

    alpha: float


Node = Draw | Compute | Solve | Clear
