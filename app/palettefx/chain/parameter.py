"""A parameter: read from its uniform's line, and the judge of every value given for it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from palettefx import limits, values
from palettefx.color import check_pixels, parse_color, to_hex
from palettefx.errors import Error, brief
from palettefx.files import typed_path
from palettefx.palette.derive import OPERATIONS, Operation, parse_operations
from palettefx.palette.palette import Palette

_DECLARATION = re.compile(r"uniform (?:\w+p )?(\w+) (\w+) ?(?:= ?([^;]+))?; ?(?://(.*))?")
_HINT = re.compile(r"\[([^\]]*)\]|\{([^}]*)\}")
_LENGTHS = {f"{prefix}vec{length}": length for prefix in ("", "i") for length in (2, 3, 4)}
_PLAIN_KINDS = {"float": "float", "int": "int", "bool": "bool", "sampler2D": "image"}
_MARKED_KINDS = {
    "color": ("vec3", "vec4"),
    "bits": ("ivec4",),
    **dict.fromkeys(("image", "palette", "ranges", "regions"), ("sampler2D",)),
}
STEP_KEYS = ("enabled", "key", "name")


@dataclass(frozen=True)
class Derivation:
    """The chain's palette, whichever that is at the time, after some operations."""

    operations: tuple[Operation, ...]


@dataclass(frozen=True, eq=False)
class Image:
    """The pixels of an image parameter: an array, a Surface or a Texture."""

    pixels: Any = field(repr=False)
    file: Path | None = None


@dataclass(frozen=True)
class Parameter:
    name: str
    glsl_type: str
    kind: str
    doc: str = ""
    default: Any = None
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False

    @property
    def is_whole(self) -> bool:
        return self.glsl_type.startswith("i")

    @property
    def length(self) -> int:
        return _LENGTHS.get(self.glsl_type, 1)

    def parse(self, value: Any, folder: Path = Path()) -> Any:
        if value is None and self.default is None:
            return None
        match self.kind:
            case "float" | "int":
                return self._number(value)
            case "bool":
                return values.switch(self.name, value)
            case "choice":
                return values.choice(self.name, value, self.choices)
            case "color":
                return parse_color(value)
            case "vector":
                return tuple(self._number(part) for part in self._parts(value, (self.length,), self.length))
            case "bits":
                return tuple(values.integer(self.name, part, 1, 8) for part in self._parts(value, (3, 4), 3))
            case "palette":
                return _palette(value, folder)
            case "ranges":
                return _ranges(value)
            case "regions":
                return _regions(value, folder)
        return _image(value, folder)

    def to_data(self, value: Any) -> Any:
        """`value` as a chain file says it."""
        if isinstance(value, Palette):
            return value.to_data()
        if isinstance(value, Derivation):
            return dict(value.operations)
        if isinstance(value, Image):
            return value.file or value
        if value is None:
            return None
        match self.kind:
            case "color":
                return f"#{to_hex(value)}"
            case "bits" if value == value[:1] * 3:
                return value[0]
            case "vector" | "bits":
                return list(value)
            case "ranges":
                return [list(span) for span in value]
            case "regions":
                return {region: palette.to_data() for region, palette in value}
        return value

    def _number(self, value: Any) -> float:
        return (values.integer if self.is_whole else values.number)(self.name, value, self.low, self.high)

    def _parts(self, value: Any, lengths: tuple[int, ...], repeat: int) -> list[Any]:
        if not values.is_list(value):
            return [value] * repeat
        if len(value) not in lengths:
            counts = " or ".join(map(str, lengths))
            raise Error(f"{self.name} takes one number or a list of {counts}, not of {len(value)}")
        return list(value)


def _palette(value: Any, folder: Path) -> Palette | Derivation:
    if isinstance(value, Derivation):
        return value
    if isinstance(value, Mapping) and value and all(values.canonical(key) in OPERATIONS for key in value):
        return Derivation(parse_operations(values.entries("palette setting", value, OPERATIONS)))
    return Palette.load(value, folder)


def _ranges(value: Any) -> tuple[tuple[int, int], ...]:
    if values.is_list(value) and len(value) == 2 and not any(map(values.is_list, value)):
        value = [value]
    if not values.is_list(value) or not all(values.is_list(span) and len(span) == 2 for span in value):
        raise Error(
            f"ranges are pairs of first and last entry, such as [[0, 3], [8, 11]], not {brief(value)}"
        )
    last = limits.PALETTE_COLORS - 1
    spans = tuple(
        (values.integer("an entry", start, 0, last), values.integer("an entry", end, 0, last))
        for start, end in value
    )
    ordered = sorted(sorted(span) for span in spans)
    for earlier, later in pairwise(ordered):
        if later[0] <= earlier[1]:
            raise Error(f"the ranges {earlier} and {later} overlap")
    return spans


def _regions(value: Any, folder: Path) -> tuple[tuple[int, Palette], ...]:
    if not isinstance(value, Mapping) and not values.is_list(value):
        raise Error(f"give a palette for each region number, such as {{1: gameboy}}, not {brief(value)}")
    regions = {}
    for region, source in value.items() if isinstance(value, Mapping) else enumerate(value, 1):
        with values.at(source):
            number = values.integer("a region number", region, 0, 255)
            regions[number] = Palette.load(source, folder)
            if len(regions[number].visible) > limits.REGION_COLORS:
                raise Error(f"region {number} has more than the limit of {limits.REGION_COLORS} colours")
    return tuple(regions.items())


def _image(value: Any, folder: Path) -> Image:
    if isinstance(value, Image):
        return value
    if isinstance(value, str | os.PathLike):
        from palettefx.pictures.read import read_picture

        path = Path(os.path.abspath(typed_path(value, folder)))
        if not os.path.exists(path):
            raise Error(f"there is no image file {path}")
        return Image(read_picture(path).frames[0], path)
    if not any(hasattr(value, mark) for mark in ("shape", "get_view", "glo")):
        raise Error(f"an image is a path, an array, a Surface or a Texture, not {brief(value)}")
    if isinstance(value, np.ndarray):
        check_pixels(value)
    return Image(value)


def parse_declaration(line: str) -> Parameter:
    """Read `uniform float strength = 0.5; // [0, 1] How dark it gets.`"""
    match = _DECLARATION.fullmatch(" ".join(line.split()))
    if not match:
        raise Error("declare one uniform a line, as in: uniform float amount = 0.5; // [0, 1] What it does.")
    glsl_type, name, initial, comment = match[1], match[2], match[3], (match[4] or "").strip()
    if values.canonical(name) in STEP_KEYS:
        raise Error(f"a parameter cannot be called {name}, which every effect in a chain already has")
    hint = _HINT.match(comment)
    if not hint and comment.startswith(("[", "{")):
        raise Error(f"the {comment[0]} in the comment on {name} is not closed")
    kind = _PLAIN_KINDS.get(glsl_type, "vector" if glsl_type in _LENGTHS else "")
    parameter = Parameter(name, glsl_type, kind, comment[hint.end() :].strip() if hint else comment)
    if hint:
        parameter = _with_hint(parameter, [word.strip() for word in hint[0][1:-1].split(",")], hint[0][0])
    if not parameter.kind:
        raise Error(f"{name} is a {glsl_type}; a parameter is a float, int, bool, vector or sampler2D")
    if parameter.optional or parameter.kind == "prepared" or glsl_type == "sampler2D":
        return parameter
    return replace(parameter, default=_default(parameter, initial))


def _with_hint(parameter: Parameter, words: list[str], bracket: str) -> Parameter:
    if bracket == "{":
        distinct = len({values.canonical(word) for word in words}) == len(words)
        if parameter.glsl_type != "int" or not distinct or not all(map(_is_choice_name, words)):
            raise Error("choices are distinct plain words on an int: uniform int mode = 0; // {soft, hard}")
        return replace(parameter, kind="choice", choices=tuple(words))
    if words == ["prepared"]:
        return replace(parameter, kind="prepared")
    if len(words) == 1:
        kind = values.choice("kind of parameter", words[0], _MARKED_KINDS)
        if parameter.glsl_type not in _MARKED_KINDS[kind]:
            raise Error(f"[{kind}] goes on a {' or '.join(_MARKED_KINDS[kind])}")
        return replace(parameter, kind=kind)
    if words[2:] not in ([], ["optional"]) or parameter.kind not in ("float", "int", "vector"):
        raise Error("a range is written [low, high], on a number or a vector")
    low = values.number("the start of the range", words[0])
    high = values.number("the end of the range", words[1], low)
    return replace(parameter, low=low, high=high, optional=len(words) == 3)


def _is_choice_name(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9]+([-_ ][A-Za-z0-9]+)*", word))


def _default(parameter: Parameter, initial: str | None) -> Any:
    name = f"the default of {parameter.name}"
    if parameter.kind == "bool":
        return values.switch(name, initial or "false")
    text = (initial or "0").strip().removeprefix(parameter.glsl_type).strip(" ()")
    parts = [values.number(name, part.strip().rstrip("fF")) for part in text.split(",")]
    if initial is None and parameter.low is not None and parameter.high is not None:
        parts = [min(max(0, parameter.low), parameter.high)]
    parts *= parameter.length if len(parts) == 1 else 1
    if len(parts) != parameter.length:
        raise Error(f"{name} needs {parameter.length} numbers, not {len(parts)}")
    if parameter.kind == "choice":
        return parameter.choices[values.integer(name, parts[0], 0, len(parameter.choices) - 1)]
    if parameter.kind == "color":
        return parse_color([round(values.number(name, part, 0, 1) * 255) for part in parts])
    if parameter.kind == "bits" and parts[3] == 0:
        parts.pop()
    return parameter.parse(parts if parameter.length > 1 else parts[0])
