"""`Palette`: an ordered list of RGBA colours that remembers where it came from."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Union

import numpy as np

from palettefx import limits, values
from palettefx.color import Pixels, Rgba, packed_rgb, parse_color, to_hex, unpacked_rgb, without_key
from palettefx.errors import Error, brief, printable, unknown
from palettefx.files import PathLike, absolute, exists, is_bare_name, typed_path
from palettefx.palette.derive import OPERATIONS, Operation, derive, parse_operations
from palettefx.palette.formats import PaletteFile, read_palette, write_palette
from palettefx.palette.library import builtin_file, palette_names

PaletteLike = Union["Palette", PathLike, Sequence[Any], Mapping[str, Any], Pixels]

_COLOR_LIST = re.compile(r"[\s\[]*(?:(?:#|0x)?[0-9a-f]{6}(?:[0-9a-f]{2})?\b[,\s]*)+\]?", re.IGNORECASE)
BASES = ("name", "file", "colors")
KEYS = (*BASES, "row", "table", *OPERATIONS)


class Palette:
    """Colours in order, duplicates and transparent entries included. A palette never changes."""

    def __init__(self, colors: Sequence[Any] | Pixels, name: str = "", author: str = "") -> None:
        self._bytes = _to_bytes(colors)
        self.colors: Pixels = np.frombuffer(self._bytes, np.uint8).reshape(-1, 4)
        self.name = name
        self.author = author
        # How a chain file would ask for it again; empty when only its colours can say.
        self._recipe: dict[str, Any] = {}

    @classmethod
    def load(cls, source: PaletteLike, folder: Path = Path()) -> "Palette":
        """A palette from a built-in name, a path relative to `folder`, colours or a mapping."""
        if isinstance(source, Palette):
            return source
        with values.at(source):
            if isinstance(source, str) and (builtin := builtin_file(source.strip())):
                return _builtin(builtin)
            if (
                isinstance(source, str)
                and _COLOR_LIST.fullmatch(source)
                and not os.path.exists(folder / source)
            ):
                return cls(re.findall(r"[#\w]+", source))
            if isinstance(source, str | os.PathLike):
                return _from_file(source, folder)
            if isinstance(source, Mapping):
                return _from_mapping(values.entries("palette setting", source, KEYS), folder)
            return cls(source)

    @staticmethod
    def names() -> list[str]:
        """Those of the built-in palettes."""
        return palette_names()

    def save(self, path: PathLike) -> None:
        """Write the format that the extension names, or raise if it cannot hold this palette."""
        write_palette(Path(path), PaletteFile(self.colors, self.name, self.author))

    def reversed(self) -> "Palette":
        return self.derived(("reverse", True))

    def sorted(self) -> "Palette":
        """From dark to light."""
        return self.derived(("sort", "lightness"))

    def rotated(self, steps: int) -> "Palette":
        """Each entry moved `steps` places later, wrapping round."""
        return self.derived(("rotate", values.integer("steps", steps)))

    def shifted(self, steps: int) -> "Palette":
        """Each entry replaced by the one `steps` lighter, or darker if negative."""
        return self.derived(("shift", values.integer("steps", steps)))

    def derived(self, *operations: Operation) -> "Palette":
        result = self
        for name, amount in operations:
            recipe = result._recipe
            result = Palette(derive(result.colors, (name, amount)), self.name, self.author)
            if recipe and name not in recipe:
                result._recipe = {**recipe, name: amount}
        return result

    @property
    def file(self) -> Path | None:
        """The user's file that it was read from."""
        return self._recipe.get("file")

    @cached_property
    def hex(self) -> tuple[str, ...]:
        return tuple(to_hex(color) for color in self.colors.tolist())

    @cached_property
    def visible(self) -> "Palette":
        """The entries that are not fully transparent."""
        return Palette(self.colors[self.require_color().colors[:, 3] > 0])

    @cached_property
    def shades(self) -> "Palette":
        """Each visible colour once, from dark to light."""
        return Palette(unpacked_rgb(np.unique(packed_rgb(self.visible.colors)))).sorted()

    def without(self, key: Rgba | None) -> "Palette":
        """With any entry of the colour key made transparent, so that no pixel is given it."""
        return self if key is None else _without(self, key)

    def require_color(self) -> "Palette":
        if not self.colors[:, 3].any():
            raise Error("every entry of the palette is transparent, so there is no colour to choose")
        return self

    def to_data(self) -> Any:
        """What a chain file says for this palette."""
        if not self._recipe:
            return [f"#{digits}" for digits in self.hex]
        return next(iter(self._recipe.values())) if len(self._recipe) == 1 else dict(self._recipe)

    def __len__(self) -> int:
        return len(self.colors)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Palette) and self._bytes == other._bytes

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __repr__(self) -> str:
        return f"<Palette {self.name!r}, {len(self)} colours>"


def _to_bytes(colors: Sequence[Any] | Pixels) -> bytes:
    if not values.is_list(colors):
        raise Error(f"a palette is a name, a path or a list of colours, not {brief(colors)}")
    if not 1 <= len(colors) <= limits.PALETTE_COLORS:
        raise Error(f"a palette has 1 to {limits.PALETTE_COLORS:,} colours, not {len(colors):,}")
    if isinstance(colors, np.ndarray) and colors.dtype == np.uint8 and colors.shape[1:] in ((3,), (4,)):
        return np.column_stack([colors, np.full(len(colors), 255, np.uint8)])[:, :4].tobytes()
    if len(colors) in (3, 4) and all(isinstance(part, int) and 0 <= part <= 255 for part in colors):
        raise Error(f"{brief(colors)} is one colour; a palette is a list of them")
    packed = bytearray()
    for color in colors:
        with values.at(color):
            packed.extend(parse_color(color))
    return bytes(packed)


@lru_cache(maxsize=64)
def _without(palette: Palette, key: Rgba) -> Palette:
    return Palette(without_key(palette.colors, key), palette.name, palette.author)


@cache
def _builtin(path: Path) -> Palette:
    content = read_palette(path)
    palette = Palette(content.colors, content.name, content.author)
    palette._recipe = {"name": path.stem}
    return palette


def _from_file(text: PathLike, folder: Path, **part: Any) -> Palette:
    """`part` is the `row` or the `table` of an image."""
    path = absolute(typed_path(text, folder))
    if not exists(path):
        if is_bare_name(text):
            raise unknown("palette", text, palette_names())
        raise Error(f"there is no palette file {path}")
    content = read_palette(path, **part)
    palette = Palette(content.colors, content.name or printable(path.stem), content.author)
    palette._recipe = {"file": path, **part}
    return palette


def _from_mapping(settings: dict[str, Any], folder: Path) -> Palette:
    bases = [key for key in BASES if key in settings]
    if len(bases) != 1:
        raise Error("a palette needs exactly one of name, file and colors")
    source = settings[bases[0]]
    part: dict[str, Any] = {"row": values.integer("row", settings["row"], 0)} if "row" in settings else {}
    part |= {"table": True} if values.switch("table", settings.get("table", False)) else {}
    if part and bases != ["file"]:
        raise Error(f"{next(iter(part))} goes with file: it picks a part of an image")
    if bases == ["file"] and isinstance(source, str | os.PathLike):
        base = _from_file(source, folder, **part)
    else:
        base = Palette.load(source, folder)
    return base.derived(*parse_operations(settings))
