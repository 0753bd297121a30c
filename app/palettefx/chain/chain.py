"""`Chain`: effects in order with their settings, a palette and a scaling rule."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Union

from palettefx import limits, values
from palettefx.chain.document import parse_document
from palettefx.chain.effect import load_effect
from palettefx.chain.step import Step, identities
from palettefx.errors import Error, brief, located, unknown
from palettefx.files import PathLike, data_folder, decode, read_bytes, typed_path
from palettefx.palette.palette import Palette, PaletteLike

ChainLike = Union["Chain", PathLike, Mapping[str, Any]]

SCALES = ("integer", "fit", "stretch")
SETTINGS = ("palette", "scale", "pixel_size")
LARGEST_PIXEL_SIZE = 256


@dataclass(frozen=True)
class Origin:
    """The file that a chain was read from, as it was then."""

    path: Path
    text: str
    data: dict[str, Any]
    steps: list[tuple[str, int]]
    parent: "Chain | None"

    @property
    def is_current(self) -> bool:
        """Whether the file still holds that text."""
        try:
            return _text_of(self.path) == self.text
        except Error:
            return False


class Chain:
    __slots__ = ("_palette", "_pixel_size", "_scale", "check", "origin", "steps")

    def __init__(self) -> None:
        self._palette = Palette.load("pico-8")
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
        if isinstance(source, str | os.PathLike):
            return _read(_locate(source, Path()), ())
        return _build(source, Path(), ())[0]

    def save(self, path: PathLike) -> None:
        """Write it as YAML, keeping the comments and layout of the file that it came from."""
        from palettefx.chain.save import save_chain

        target = Path(os.path.abspath(path))
        save_chain(self, target)
        self.origin = _read(target, ()).origin

    @property
    def palette(self) -> Palette:
        return self._palette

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
        self._insert(step, len(self.steps) if index is None else values.integer("index", index))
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
        own = dict(zip(identities(self.steps), self.steps, strict=True))
        self.steps = [
            own[identity].become(step) if identity in own else step.copy()
            for identity, step in zip(identities(other.steps), other.steps, strict=True)
        ]
        self.origin = other.origin
        return self

    def looks_like(self, other: "Chain") -> bool:
        """Whether the two hold the same effects, values and keys."""
        settings = all(getattr(self, name) == getattr(other, name) for name in SETTINGS)
        return settings and [step.state for step in self] == [step.state for step in other]

    @property
    def is_as_read(self) -> bool:
        """Whether it still says what its file did. On a preset, `pixel_size` is the picture's."""
        if self.origin is None:
            return False
        is_preset = self.origin.path.parent == preset_folder()
        return self.to_data() | ({"pixel_size": 1} if is_preset else {}) == self.origin.data

    @property
    def uses_palette(self) -> bool:
        """Whether changing `palette` would show."""
        return any(step.enabled and step.uses_chain_palette for step in self.steps)

    @property
    def input_palette(self) -> Palette:
        """The one that the first palette effect matches pixels against."""
        return next(iter(self._palettes_in_use()), self.palette)

    @property
    def output_palette(self) -> Palette:
        """The one that the last palette effect draws in."""
        return next(reversed(self._palettes_in_use()), self.palette)

    def _palettes_in_use(self) -> list[Palette]:
        return [
            step.palette(name, self.palette) for step in self if step.enabled for name in step.effect.palettes
        ]

    @property
    def chain_files(self) -> list[Path]:
        """Its own file and those that it extends."""
        if not self.origin:
            return []
        return [self.origin.path, *(self.origin.parent.chain_files if self.origin.parent is not None else [])]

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

    def _insert(self, step: Step, index: int) -> None:
        if len(self.steps) >= limits.CHAIN_EFFECTS:
            raise Error(f"a chain holds up to {limits.CHAIN_EFFECTS} effects")
        if step.name != step.effect.name and step.name in self:
            raise Error(f"two effects are named {brief(step.name)}")
        self.steps.insert(index, step)

    def __repr__(self) -> str:
        return f"<Chain {', '.join(step.name for step in self.steps) or 'with no effects'}>"


def preset_folder() -> Path:
    return data_folder("shaders") / "presets"


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in preset_folder().glob("*.yaml")))


def _locate(source: PathLike, folder: Path) -> Path:
    if isinstance(source, str) and (name := values.canonical(source).replace("_", "-")) in preset_names():
        return preset_folder() / f"{name}.yaml"
    path = Path(os.path.abspath(typed_path(source, folder)))
    if os.path.exists(path):
        return path
    if isinstance(source, str) and not set(source) & set("./\\"):
        raise unknown("preset", source, preset_names())
    raise Error(f"there is no chain file {path}")


def _text_of(path: Path) -> str:
    return decode(read_bytes(path, limits.TEXT_FILE_BYTES))


def _read(path: Path, extending: tuple[Path, ...]) -> Chain:
    with located(path):
        return parse_chain(_text_of(path), path, extending)


def parse_chain(text: str, path: Path, extending: tuple[Path, ...] = ()) -> Chain:
    """The chain that `text` would give if it were in the file at `path`."""
    if (data := parse_document(text)) is None:
        raise Error("the file is empty; for a chain with no effects, write effects: []", line=1)
    chain, parent = _build(data, path.parent, (*extending, path))
    chain.origin = Origin(path, text, chain.to_data(), identities(chain), parent)
    return chain


def _build(data: Any, folder: Path, extending: tuple[Path, ...]) -> tuple[Chain, Chain | None]:
    if not isinstance(data, Mapping):
        with values.at(data):
            raise Error(f"a chain has keys such as palette: and effects:, but this is {brief(data)}")
    # `effects:` with every item commented out is an ordinary thing to write.
    data = {
        key: [] if values.canonical(key) == "effects" and item is None else item for key, item in data.items()
    }
    settings = values.entries("key", data, ("extends", *SETTINGS, "effects"))
    parent = _parent(settings["extends"], folder, extending) if "extends" in settings else None
    chain = Chain() if parent is None else parent.copy()
    chain.origin = None
    for name in SETTINGS:
        if name in settings:
            with values.at(value := settings[name]):
                setattr(chain, name, Palette.load(value, folder) if name == "palette" else value)
    with values.at(items := settings.get("effects", [])):
        if not values.is_list(items):
            raise Error("effects is a list: start each effect's line with a hyphen and a space")
        inherited = list(chain.steps)
        for item in items:
            with values.at(item):
                _place(chain, item, folder, inherited)
    return chain, parent


def _parent(source: Any, folder: Path, extending: tuple[Path, ...]) -> Chain:
    with values.at(source):
        if not isinstance(source, str | os.PathLike):
            raise Error(f"extends takes a preset's name or a path, not {brief(source)}")
        if (path := _locate(source, folder)) in extending:
            raise Error(f"{path.name} extends itself, directly or through another file")
        if len(extending) > limits.INCLUDE_DEPTH:
            raise Error(f"extends goes deeper than the limit of {limits.INCLUDE_DEPTH}")
        return _read(path, extending)


def _place(chain: Chain, item: Any, folder: Path, inherited: list[Step]) -> None:
    """Add an item of `effects`, or apply it to the inherited step of the same name."""
    if isinstance(item, Mapping) and len(item) > 1:
        first, second = list(item)[:2]
        with values.at(second):
            raise Error(f"indent {brief(second)} further to make it a setting of {brief(first)}")
    source, settings = next(iter(item.items())) if isinstance(item, Mapping) and item else (item, None)
    if not isinstance(source, str | os.PathLike):
        raise Error(f"an effect is a name or a path, with optional settings, not {brief(item)}")
    step = Step(load_effect(source, folder))
    settings = {} if settings is None else settings
    with values.at(settings):
        step.update(settings, folder)
    for earlier in inherited:
        if (earlier.name, earlier.effect.path) == (step.name, step.effect.path):
            earlier.update(settings, folder)
            inherited.remove(earlier)
            return
    chain._insert(step, len(chain))
