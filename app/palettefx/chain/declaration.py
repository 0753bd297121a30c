"""Reading a parameter from its uniform's line."""

import re
from dataclasses import replace
from typing import Any

from palettefx import values
from palettefx.chain.parameter import STEP_KEYS, VECTOR_LENGTHS, Parameter
from palettefx.color import parse_color
from palettefx.errors import Error

_DECLARATION = re.compile(r"uniform (?:\w+p )?(\w+) (\w+) ?(?:= ?([^;]+))?; ?(?://(.*))?")
_HINT = re.compile(r"\[([^\]]*)\]|\{([^}]*)\}")
_PLAIN_KINDS = {"float": "float", "int": "int", "bool": "bool", "sampler2D": "image"}
_MARKED_KINDS = {
    "color": ("vec3", "vec4"),
    "bits": ("ivec4",),
    **dict.fromkeys(("image", "palette", "ranges", "regions"), ("sampler2D",)),
}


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
    kind = _PLAIN_KINDS.get(glsl_type, "vector" if glsl_type in VECTOR_LENGTHS else "")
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
