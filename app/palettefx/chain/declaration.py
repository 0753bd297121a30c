"""Reading a parameter from its uniform's line."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from palettefx import limits, values
from palettefx.chain.parameter import STEP_KEYS, VECTOR_LENGTHS, Parameter
from palettefx.chain.rows import Rows
from palettefx.color import parse_color
from palettefx.errors import Error
from palettefx.kinds import Kind, Layer

_DECLARATION = re.compile(r"uniform (?:\w+p )?(\w+) (\w+) ?(?:\[([^\]]*)\] ?)?(?:= ?([^;]+))?; ?(?://(.*))?")
_LENGTH_FIRST = re.compile(r"^(uniform \w+) ?(\[[^\]]*\]) ?(\w+)")
_HINT = re.compile(r"\[([^\]]*)\]|\{([^}]*)\}")
_ARRAY_INITIALISER = re.compile(r"\w+ ?\[[^\]]*\] ?\((.*)\)")
_ROW = re.compile(r"(?:[^,(]|\([^)]*\))+")
_COLUMN = re.compile(r"([A-Za-z]\w*)(?: ?= ?(.+))?")
_PLAIN_KINDS = {"float": Kind.FLOAT, "int": Kind.INT, "bool": Kind.BOOL, "sampler2D": Kind.IMAGE}
_PLAIN_KINDS |= dict.fromkeys(VECTOR_LENGTHS, Kind.VECTOR)
_MARKED_KINDS = {
    Kind.COLOR: ("vec3", "vec4"),
    Kind.BITS: ("ivec4",),
    **dict.fromkeys((Kind.IMAGE, Kind.PALETTE, Kind.PAIRS, Kind.RANGES, Kind.REGIONS), ("sampler2D",)),
}


def parse_declaration(line: str, constants: Mapping[str, str] | None = None) -> Parameter:
    """Read `uniform float strength = 0.5; // [0, 1] How dark it gets.` `constants` can be lengths."""
    match = _DECLARATION.fullmatch(_LENGTH_FIRST.sub(r"\1 \3\2", " ".join(line.split())))
    if not match:
        raise Error("declare one uniform a line, as in: uniform float amount = 0.5; // [0, 1] What it does.")
    glsl_type, name, capacity, initial = match.groups()[:4]
    comment = (match[5] or "").strip()
    if values.canonical(name) in STEP_KEYS:
        raise Error(f"a parameter cannot be called {name}, which every effect in a chain already has")
    hint = _HINT.match(comment)
    if not hint and comment.startswith(("[", "{")):
        raise Error(f"the {comment[0]} in the comment on {name} is not closed")
    doc = comment[hint.end() :].strip() if hint else comment
    words = [word.strip() for word in hint[0][1:-1].split(",")] if hint else []
    if words == [Kind.PREPARED.value] and capacity is None:
        return Parameter(name, glsl_type, Kind.PREPARED, doc)
    if glsl_type not in _PLAIN_KINDS:
        raise Error(f"{name} is a {glsl_type}; a parameter is a float, int, bool, vector or sampler2D")
    parameter = Parameter(name, glsl_type, _PLAIN_KINDS[glsl_type], doc)
    if capacity is not None:
        length = (constants or {}).get(capacity.strip(), capacity.strip())
        if length and not length.isdecimal():
            raise Error(f"the length of {name} is a whole number, or an earlier constant that is one")
        return _array(parameter, length, initial, words, hint[0][0] if hint else "")
    if hint:
        parameter = _with_hint(parameter, words, hint[0][0])
    if parameter.optional or glsl_type == "sampler2D":
        return parameter
    return replace(parameter, default=_default(parameter, initial))


def _array(item: Parameter, length: str, initial: str | None, words: list[str], bracket: str) -> Parameter:
    name = item.name
    names_columns = bracket == "[" and len(words) > 1 and all(map(_COLUMN.fullmatch, words))
    if words and not names_columns:
        item = _with_hint(item, words, bracket)
    if item.kind not in (Kind.FLOAT, Kind.INT, Kind.VECTOR, Kind.COLOR) or item.optional:
        raise Error(f"{name} is an array, which holds numbers, vectors or colours, and is never optional")
    listed = _ARRAY_INITIALISER.fullmatch((initial or "list[]()").strip())
    if not listed:
        raise Error(f"the default of {name} is written {item.glsl_type}[](first, second)")
    given = [_default(item, text) for text in _ROW.findall(listed[1].strip())]
    capacity = values.integer(f"the length of {name}", length or len(given), 1, limits.ARRAY_ROWS)
    if names_columns:
        rows = _with_columns(item, capacity, words)
    else:
        rows = Rows(replace(item, default=_default(item, "1" if item.kind is Kind.COLOR else None)), capacity)
    return Parameter(name, item.glsl_type, Kind.ARRAY, item.doc, rows.parse(given), rows=rows)


def _with_columns(item: Parameter, capacity: int, words: list[str]) -> Rows:
    """Read `[x, y, radius=8, color]`."""
    is_colored = values.canonical(words[-1]) == Kind.COLOR.value
    columns = [word.partition("=") for word in words[: len(words) - is_colored]]
    if len(columns) != item.length:
        apart = f"; its colour is kept apart, in {item.name}_color" * is_colored
        raise Error(f"a row of {item.name} has {item.length} numbers to name, not {len(columns)}{apart}")
    first_row = _default(item, ",".join(start or "0" for _, _, start in columns))
    names = tuple(name.strip() for name, _, _ in columns)
    return Rows(replace(item, default=first_row), capacity, names, is_colored)


def _with_hint(parameter: Parameter, words: list[str], bracket: str) -> Parameter:
    if bracket == "{":
        distinct = len({values.canonical(word) for word in words}) == len(words)
        if parameter.glsl_type != "int" or not distinct or not all(map(_is_choice_name, words)):
            raise Error("choices are distinct plain words on an int: uniform int mode = 0; // {soft, hard}")
        return replace(parameter, kind=Kind.CHOICE, choices=tuple(words))
    if words == [Kind.IMAGE.value, "optional"] and parameter.kind is Kind.IMAGE:
        return replace(parameter, optional=True)
    if len(words) == 2 and words[0] == Kind.IMAGE.value and parameter.kind is Kind.IMAGE:
        layer = Layer(values.choice("layer", words[1], [each.value for each in Layer]))
        return replace(
            parameter, layer=layer, optional=True
        )  # so its effect can tell an image from the layer
    if len(words) == 1:
        kind = Kind(values.choice("kind of parameter", words[0], [kind.value for kind in _MARKED_KINDS]))
        if parameter.glsl_type not in _MARKED_KINDS[kind]:
            raise Error(f"[{kind.value}] goes on a {' or '.join(_MARKED_KINDS[kind])}")
        return replace(parameter, kind=kind)
    if words[2:] not in ([], ["optional"]) or parameter.kind not in (Kind.FLOAT, Kind.INT, Kind.VECTOR):
        raise Error("a range is written [low, high], on a number or a vector")
    low = values.number("the start of the range", words[0])
    high = values.number("the end of the range", words[1], low)
    return replace(parameter, low=low, high=high, optional=len(words) == 3)


def _is_choice_name(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9]+([-_ ][A-Za-z0-9]+)*", word))


def _default(parameter: Parameter, initial: str | None) -> Any:
    name = f"the default of {parameter.name}"
    if parameter.kind is Kind.BOOL:
        return values.switch(name, initial or "false")
    text = (initial or "0").strip().removeprefix(parameter.glsl_type).strip(" ()")
    parts = [values.number(name, part.strip().rstrip("fF")) for part in text.split(",")]
    if initial is None and parameter.low is not None and parameter.high is not None:
        parts = [min(max(0, parameter.low), parameter.high)]
    parts *= parameter.length if len(parts) == 1 else 1
    if len(parts) != parameter.length:
        raise Error(f"{name} needs {parameter.length} numbers, not {len(parts)}")
    if parameter.kind is Kind.CHOICE:
        return parameter.choices[values.integer(name, parts[0], 0, len(parameter.choices) - 1)]
    if parameter.kind is Kind.COLOR:
        return parse_color([round(values.number(name, part, 0, 1) * 255) for part in parts])
    if parameter.kind is Kind.BITS and parts[3] == 0:
        parts.pop()
    return parameter.parse(parts if parameter.length > 1 else parts[0])
