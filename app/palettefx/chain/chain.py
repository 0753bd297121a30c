"""`Chain`: effects in order with their settings, a palette and a scaling rule."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Union

from palettefx import limits, values
from palettefx.chain.effect import load_effect
from palettefx.chain.presets import preset_folder
from palettefx.chain.step import Identity, Step, by_identity, identities
from palettefx.color import Pixels
from palettefx.errors import Error, brief, say, unknown
from palettefx.files import PathLike, absolute, read_text
from palettefx.palette.palette import Palette, PaletteLike

ChainLike = Union["Chain", PathLike, Mapping[str, Any]]

SCALES = ("integer", "fit", "stretch")
SETTINGS = ("palette", "scale", "pixel_size")
LARGEST_PIXEL_SIZE = 256


@cache
def _default_palette() -> Palette:
    return Palette.load("pico-8")


@dataclass(frozen=True)
class Origin:
    """The file that a chain was read from, as it was then."""

    path: Path
    text: str
    data: dict[str, Any] = field(default_factory=dict)
    steps: list[Identity] = field(default_factory=list)
    # The step that each item of its `effects` made or changed.
    items: list[Identity] = field(default_factory=list)
    # The palettes that it linked to, each with its file.
    palettes: set[tuple[Path, Palette]] = field(default_factory=set)
    parent: "Chain | None" = None

    @classmethod
    def of(
        cls, chain: "Chain", path: Path, text: str, items: list[Identity], parent: "Chain | None"
    ) -> "Origin":
        held = [chain.palette, *(value for step in chain for value in step.values.values())]
        linked = {(value.file, value) for value in held if isinstance(value, Palette) and value.file}
        return cls(path, text, chain.to_data(), identities(chain), items, linked, parent)

    @property
    def is_current(self) -> bool:
        """Whether the file still holds that text."""
        try:
            return read_text(self.path) == self.text
        except Error:
            return False


class Chain:
    __slots__ = ("_palette", "_pixel_size", "_scale", "check", "origin", "steps")

    def __init__(self) -> None:
        self._palette: Palette | None = None
        self._scale = "integer"
        self._pixel_size = 1
        self.steps: list[Step] = []
        self.origin: Origin | None = None
        # Set by whatever shows it, so that a shader that does not compile is refused by `add`.
        self.check: Callable[[Chain], None] | None = None

    @classmethod
    def load(cls, source: ChainLike) -> "Chain":
        """A chain from a preset's name, a path, or a mapping laid out like a chain file."""
        if isinstance(source, Chain):
            return source
        from palettefx.chain.load import load_chain

        return load_chain(source)

    def save(self, path: PathLike) -> Path:
        """Write it as YAML, keeping the links, anchors and comments of the file that it came from.

        If that very file would lose any of them, this writes a new one beside it and prints a line.
        Returns the file that was written.
        """
        from palettefx.chain.save import save_chain

        self.origin = save_chain(self, wanted := absolute(path))
        if self.origin.path != wanted:
            say(f"saved as {self.origin.path}, since {wanted.name} would lose a link, an anchor or a layout")
        return self.origin.path

    @property
    def palette(self) -> Palette:
        return _default_palette() if self._palette is None else self._palette

    @palette.setter
    def palette(self, source: PaletteLike) -> None:
        self._palette = Palette.load(source).require_color()

    @property
    def scale(self) -> str:
        return self._scale

    @scale.setter
    def scale(self, value: str) -> None:
        self._scale = values.choice("scale", value, SCALES)

    @property
    def pixel_size(self) -> int:
        return self._pixel_size

    @pixel_size.setter
    def pixel_size(self, value: int) -> None:
        self._pixel_size = values.integer("pixel_size", value, 1, LARGEST_PIXEL_SIZE)

    def __getitem__(self, name: str | int) -> Step:
        """A step by its name or its position."""
        if isinstance(name, int):
            if not -len(self.steps) <= name < len(self.steps):
                raise Error(f"the chain has {len(self.steps)} effects, so none at position {name}")
            return self.steps[name]
        found = [step for step in self.steps if step.name == name] or self._named(name)
        if not found:
            raise unknown("effect in this chain", name, [step.name for step in self.steps])
        if len(found) > 1:
            raise Error(f"{name} is in the chain {len(found)} times; give each a name, or use its position")
        return found[0]

    def __contains__(self, name: object) -> bool:
        return bool(self._named(name))

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def add(self, effect: PathLike, settings: Any = None, *, index: int | None = None, **more: Any) -> Step:
        """Put an effect at `index`, or last: `chain.add("snap", dither="bayer4")`."""
        step = Step(load_effect(effect))
        for given in (settings, more):
            if given is not None:
                step.update(given)
        self.insert(step, len(self.steps) if index is None else values.integer("index", index))
        try:
            if self.check:
                self.check(self)
        except Error:
            self.steps.remove(step)
            raise
        return step

    def remove(self, name: str | int) -> None:
        self.steps.remove(self[name])

    def move(self, name: str | int, index: int) -> None:
        step, index = self[name], values.integer("index", index)
        self.steps.remove(step)
        self.steps.insert(index, step)

    def copy(self) -> "Chain":
        return Chain().become(self)

    def become(self, other: "Chain") -> "Chain":
        """Take on `other`'s contents, so that code which holds this chain or its steps sees them."""
        self._palette, self._scale, self._pixel_size = other._palette, other._scale, other._pixel_size
        own = by_identity(self.steps)
        self.steps = [
            own[identity].become(step) if identity in own else step.copy()
            for identity, step in by_identity(other.steps).items()
        ]
        self.origin = other.origin
        return self

    def looks_like(self, other: "Chain") -> bool:
        """Whether the two hold the same effects, values and keys."""
        settings = all(getattr(self, name) == getattr(other, name) for name in SETTINGS)
        return settings and [step.state for step in self] == [step.state for step in other]

    def without_effects(self) -> "Chain":
        """Its scaling alone."""
        return Chain.load({"scale": self.scale, "pixel_size": self.pixel_size})

    @property
    def preset(self) -> str | None:
        """The name of the preset that it was read from, whatever has been changed since."""
        return self.origin.path.stem if self.origin and self.origin.path.parent == preset_folder() else None

    @property
    def is_as_read(self) -> bool:
        """Whether it still says what its file did. On a preset, `pixel_size` is the picture's."""
        if self.origin is None:
            return False
        return self.to_data() | ({"pixel_size": 1} if self.preset else {}) == self.origin.data

    @property
    def uses_palette(self) -> bool:
        """Whether changing `palette` would show."""
        return any(step.enabled and step.uses_chain_palette for step in self.steps)

    @property
    def has_palette(self) -> bool:
        """Whether it was given one, or an effect uses one."""
        return self._palette is not None or bool(self.palettes_in_use)

    @property
    def input_palette(self) -> Palette:
        """The one that the first palette effect matches pixels against."""
        return next(iter(self.palettes_in_use), self.palette)

    @property
    def output_palette(self) -> Palette:
        """The one that the last palette effect draws in."""
        return next(reversed(self.palettes_in_use), self.palette)

    @property
    def index_order(self) -> Pixels | None:
        """How an indexed file of its result numbers the colours."""
        return self.output_palette.colors if self.has_palette else None

    @property
    def palettes_in_use(self) -> list[Palette]:
        return [
            step.palette(name, self.palette) for step in self if step.enabled for name in step.effect.palettes
        ]

    @property
    def chain_files(self) -> list[Path]:
        """Its own file and those that it extends."""
        return [origin.path for origin in self._origins]

    @property
    def changed_files(self) -> list[Path]:
        """Those of `chain_files` that no longer hold what was read from them."""
        return [origin.path for origin in self._origins if not origin.is_current]

    @property
    def _origins(self) -> list[Origin]:
        if not self.origin:
            return []
        return [self.origin, *([] if self.origin.parent is None else self.origin.parent._origins)]

    @property
    def files(self) -> set[Path]:
        """Every file that went into it."""
        used = {*self.chain_files, *(path for step in self.steps for path in step.files)}
        return used | ({self.palette.file} if self.palette.file else set())

    def to_data(self) -> dict[str, Any]:
        """A mapping that `load` turns back into this chain. Paths are absolute."""
        effects = [{step.source: step.settings()} for step in self]
        palette = self.palette.to_data()
        return {"palette": palette, "scale": self.scale, "pixel_size": self.pixel_size, "effects": effects}

    def _named(self, name: object) -> list[Step]:
        return [step for step in self.steps if values.canonical(step.name) == values.canonical(name)]

    def insert(self, step: Step, index: int) -> None:
        if len(self.steps) >= limits.CHAIN_EFFECTS:
            raise Error(f"a chain holds up to {limits.CHAIN_EFFECTS} effects")
        if step.name != step.effect.name and step.name in self:
            raise Error(f"two effects are named {brief(step.name)}")
        self.steps.insert(index, step)

    def __repr__(self) -> str:
        return f"<Chain {', '.join(step.name for step in self.steps) or 'with no effects'}>"
