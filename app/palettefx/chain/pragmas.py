"""What an effect's `#pragma` lines say about it."""

import re
from dataclasses import replace

from palettefx import values
from palettefx.chain.clock import Clock
from palettefx.chain.effect import Buffer, Effect, Form, Resolution
from palettefx.chain.glsl import Line
from palettefx.chain.preparation import prepare
from palettefx.errors import Error, located
from palettefx.kinds import Filter, Format, Kind

PRAGMA = re.compile(r"#\s*pragma\s+(\w+)(.*)")

_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_DRIVER_PRAGMAS = ("optimize", "debug", "STDGL")
_MOST_BUFFERS = 6


def with_pragmas(effect: Effect, lines: list[Line]) -> Effect:
    code = "\n".join(line.code for line in effect.lines)
    requests = []
    for line in lines:
        if pragma := PRAGMA.fullmatch(line.code):
            if pragma[1] == "prepare":
                requests.append((line, pragma[2].strip()))
                continue
            with located(line.file, line.number):
                effect = _with_pragma(effect, pragma[1], pragma[2].split(), code)
    requests.sort(key=lambda request: request[0].file != effect.path)
    pictures = re.findall(r"\bvec4\s+draw_(\w+)", code)
    return replace(effect, preparations=prepare(requests, effect.parameters, pictures))


def _with_pragma(effect: Effect, name: str, words: list[str], code: str) -> Effect:
    match name, words:
        case "size", [size]:
            resolution = Resolution(values.choice("size", size, [each.value for each in Resolution]))
            if resolution is Resolution.UPSCALE and effect.form is not Form.SAMPLING:
                raise Error("#pragma size upscale needs vec4 effect(vec2 uv)")
            return replace(effect, resolution=resolution)
        case "screen", []:
            return replace(effect, is_screen=True)
        case "exact", []:
            return replace(effect, is_exact=True)
        case "first", []:
            return replace(effect, goes_first=True)
        case "curvature", [parameter]:
            _require(effect, [parameter], Kind.FLOAT)
            return replace(effect, curvature=parameter)
        case "clock", [clock_name, *inputs] if _NAME.fullmatch(clock_name):
            clock = Clock.parse(clock_name, inputs)
            _require(effect, [parameter for _, parameter in clock.inputs], Kind.FLOAT)
            return replace(effect, clocks=(*effect.clocks, clock))
        case "group", [switch, *members] if members:
            _require(effect, [switch], Kind.CHOICE, Kind.BOOL)
            _require(effect, members)
            return replace(effect, switches={**effect.switches, **dict.fromkeys(members, switch)})
        case "reach", [pixels, switch]:
            _require(effect, [switch], Kind.BOOL)
            return replace(
                effect, reaches={**effect.reaches, switch: values.integer("the reach", pixels, 1, 256)}
            )
        case "buffer", [buffer, scale, *options] if _NAME.fullmatch(buffer):
            if len(effect.buffers) >= _MOST_BUFFERS or not re.search(rf"\bdraw_{buffer}\b", code):
                raise Error(f"an effect has up to 6 buffers, and this one needs vec4 draw_{buffer}(vec2 uv)")
            return replace(effect, buffers=(*effect.buffers, _buffer(buffer, scale, options, code)))
    if name in _DRIVER_PRAGMAS:
        return effect
    raise Error(
        "a #pragma is one of: size game|output|upscale, screen, exact, first, buffer NAME SCALE, "
        "curvature NAME, clock NAME rate=PARAMETER, group SWITCH NAME..., reach PIXELS SWITCH, "
        "prepare PROVIDER(INPUTS)"
    )


def _buffer(name: str, scale: str, words: list[str], code: str) -> Buffer:
    options = [values.choice("buffer option", word, ("float", "nearest")) for word in words]
    return Buffer(
        name,
        values.number("the buffer's scale", scale, 0.01, 1),
        Format.RGBA16F if "float" in options else Format.RGBA8,
        Filter.NEAREST if "nearest" in options else Filter.LINEAR,
        remembers=bool(re.search(rf"\bprevious_{name}\b", code)),
    )


def _require(effect: Effect, names: list[str], *kinds: Kind) -> None:
    for name in names:
        if name not in effect.parameters or (kinds and effect.parameters[name].kind not in kinds):
            wanted = " or ".join(kind.value for kind in kinds)
            raise Error(f"a #pragma names '{name}', which is not a {f'{wanted} parameter'.strip()}")
