"""An effect: one GLSL file, and what its declarations say about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from pathlib import Path

from palettefx import limits, values
from palettefx.chain.clock import Clock
from palettefx.chain.declaration import parse_declaration
from palettefx.chain.glsl import Line, global_names, read_lines
from palettefx.chain.parameter import Parameter
from palettefx.errors import Error, located, printable, unknown
from palettefx.files import PathLike, absolute, data_folder, exists, is_bare_name, typed_path

_ENTRY = re.compile(r"\bvec4\s+effect\s*\(\s*(?:in\s+|const\s+)*(vec[24])\b")
_SHADERTOY_ENTRY = re.compile(r"\bvoid\s+mainImage\s*\(()")
_SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}")
_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_PRAGMA = re.compile(r"#\s*pragma\s+(\w+)(.*)")
_SUPPLIED = re.compile(
    r"uniform\s+\w+\s+(time|game_size|output_size|iResolution|iTime|iTimeDelta|iFrame|iFrameRate|iDate|iMouse"
    r"|iChannel0|iChannelTime\[4\]|iChannelResolution\[4\])\s*;"
)
_DRIVER_PRAGMAS = ("optimize", "debug", "STDGL")
_first_read: dict[Path, tuple[Line, ...]] = {}


@dataclass(frozen=True)
class Buffer:
    """A picture that the effect draws before its own pass, at a fraction of the game's size."""

    name: str
    scale: float
    remembers: bool


@dataclass(frozen=True, eq=False)
class Effect:
    path: Path
    summary: str
    # "pixel" sees only its own pixel, "sampling" reads any, and "shadertoy" is a `mainImage`.
    form: str
    # "game", "output", or "upscale" for one that enlarges the game's pixels itself.
    size: str
    lines: tuple[Line, ...] = field(repr=False)
    names: tuple[str, ...] = field(repr=False)
    parameters: Mapping[str, Parameter] = field(repr=False)
    buffers: tuple[Buffer, ...] = ()
    clocks: tuple[Clock, ...] = ()
    prepares: tuple[str, ...] = ()
    is_screen: bool = False
    # It returns 8-bit values, which need no rounding.
    is_exact: bool = False
    curvature: str | None = None

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @cached_property
    def is_builtin(self) -> bool:
        return self.path.is_relative_to(data_folder("shaders"))

    @cached_property
    def is_as_shipped(self) -> bool:
        """Built in, and not edited since this process first read it, so known to compile."""
        return self.is_builtin and _first_read.get(self.path) == self.lines

    @cached_property
    def files(self) -> frozenset[Path]:
        return frozenset({self.path, *(line.file for line in self.lines)})

    @cached_property
    def is_isolated(self) -> bool:
        """Whether it needs a pass to itself, because the preprocessor cannot safely rename its globals."""
        own = (line.code for line in self.lines if not line.file.is_relative_to(data_folder("shaders")))
        has_conditions = any(re.match(r"#\s*if", code) for code in own)
        return self.form == "shadertoy" or has_conditions or any(map(_SWIZZLE.fullmatch, self.names))

    @cached_property
    def is_animated(self) -> bool:
        """Whether a still picture can change under it from frame to frame."""
        clocks = re.compile(r"\b(time|iTime|iFrame|iDate|iChannelTime|previous_\w+)\b")
        return bool(self.clocks) or any(clocks.search(line.code) for line in self.lines)

    @cached_property
    def reads_source(self) -> bool:
        """Whether it can see other pixels than its own."""
        readers = re.compile(r"\b(source|source_smooth|source_pixel|dFdx|dFdy|fwidth)\s*\(")
        return (
            self.form != "pixel"
            or bool(self.buffers)
            or any(readers.search(line.code) for line in self.lines)
        )

    @cached_property
    def palettes(self) -> tuple[str, ...]:
        return tuple(name for name, parameter in self.parameters.items() if parameter.kind == "palette")


@cache
def effect_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in data_folder("shaders").glob("*.glsl")))


@cache
def builtin_effect(name: str) -> Effect:
    effect = read_effect(data_folder("shaders") / f"{name}.glsl")
    _first_read.setdefault(effect.path, effect.lines)
    return effect


def load_effect(source: PathLike, folder: Path = Path()) -> Effect:
    """A built-in effect by name, or a user's by its path from `folder`."""
    if is_bare_name(source):
        if (name := values.canonical(source)) not in effect_names():
            raise unknown("effect", source, effect_names())
        return builtin_effect(name)
    path = absolute(typed_path(source, folder))
    if not exists(path):
        raise Error(f"there is no effect file {path}")
    return read_effect(path)


def read_effect(path: Path) -> Effect:
    return _parse(path, tuple(read_lines(path)))


# An unchanged file gives the same object, so its compiled programs are found again.
@lru_cache(maxsize=128)
def _parse(path: Path, lines: tuple[Line, ...]) -> Effect:
    code = "\n".join(line.code for line in lines)
    if not (entry := _SHADERTOY_ENTRY.search(code) or _ENTRY.search(code)):
        wanted = "vec4 effect(vec4 color), vec4 effect(vec2 uv) or mainImage"
        raise Error(f"the file ends without defining {wanted}", path, lines[-1].number if lines else 1)
    form = {"vec4": "pixel", "vec2": "sampling"}.get(entry[1], "shadertoy")
    own_lines = (line.text.strip() for line in lines if line.file == path)
    heading = takewhile(lambda text: text.startswith("//"), own_lines)
    summary = " ".join(text.lstrip("/").strip() for text in heading)
    effect = Effect(path, summary, form, "output" if form == "shadertoy" else "game", (), (), {})
    parameters: dict[str, Parameter] = {}
    body = []
    for line in lines:
        with located(line.file, line.number):
            if pragma := _PRAGMA.fullmatch(line.code):
                effect = _with_pragma(effect, pragma[1], pragma[2].split(), line.file, code)
            elif re.match(r"uniform\b", line.code) and not _SUPPLIED.fullmatch(line.code):
                comment = line.text.partition("//")[2]
                parameter = parse_declaration(f"{line.code} //{comment}")
                if parameter.name in parameters:
                    raise Error(f"{parameter.name} is declared twice")
                if len(parameters) >= limits.EFFECT_PARAMETERS:
                    raise Error(f"more than the limit of {limits.EFFECT_PARAMETERS} parameters")
                parameters[parameter.name] = parameter
                body.append(replace(line, code=f"uniform {parameter.glsl_type} {parameter.name};"))
            elif line.code and not re.match(r"#\s*version\b|uniform\b|precision\b", line.code):
                body.append(line)
    named = [name for clock in effect.clocks for _, name in clock.inputs]
    for name in [*named, effect.curvature] if effect.curvature else named:
        if name not in parameters or parameters[name].kind != "float":
            raise Error(f"a #pragma names '{name}', which is not a float parameter", path)
    # The file's own come first, so that an include cannot change which one a bare value sets.
    own = {line.code.split()[-1][:-1] for line in body if line.file == path}
    ordered = sorted(parameters.values(), key=lambda parameter: parameter.name not in own)
    settable = {parameter.name: parameter for parameter in ordered if parameter.kind != "prepared"}
    return replace(effect, lines=tuple(body), names=tuple(global_names(body)), parameters=settable)


def _with_pragma(effect: Effect, name: str, words: list[str], file: Path, code: str) -> Effect:
    match name, words:
        case "size", [size]:
            size = values.choice("size", size, ("game", "output", "upscale"))
            if size == "upscale" and effect.form != "sampling":
                raise Error("#pragma size upscale needs vec4 effect(vec2 uv)")
            return replace(effect, size=size)
        case "screen", []:
            return replace(effect, is_screen=True)
        case "exact", []:
            return replace(effect, is_exact=True)
        case "curvature", [parameter]:
            return replace(effect, curvature=parameter)
        case "clock", [clock, *inputs] if _NAME.fullmatch(clock):
            return replace(effect, clocks=(*effect.clocks, Clock.parse(clock, inputs)))
        case "prepare", [data]:
            # The data depends on parameters that only its own file is sure to declare.
            if not file.is_relative_to(data_folder("shaders")):
                raise Error('#pragma prepare is for built-in files; #include "choose.glsl" or "nearest.glsl"')
            return replace(effect, prepares=(*effect.prepares, data))
        case "buffer", [buffer, scale] if _NAME.fullmatch(buffer):
            if len(effect.buffers) >= 6 or not re.search(rf"\bdraw_{buffer}\b", code):
                raise Error(f"an effect has up to 6 buffers, and this one needs vec4 draw_{buffer}(vec2 uv)")
            remembers = bool(re.search(rf"\bprevious_{buffer}\b", code))
            added = Buffer(buffer, values.number("the buffer's scale", scale, 0.01, 1), remembers)
            return replace(effect, buffers=(*effect.buffers, added))
    if name in _DRIVER_PRAGMAS:
        return effect
    raise Error(
        "a #pragma is one of: size game|output|upscale, screen, exact, buffer NAME SCALE, curvature NAME, "
        "clock NAME rate=PARAMETER"
    )
