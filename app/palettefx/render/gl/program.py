"""A compiled full-screen program, and compile errors traced to their author's line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import moderngl

from palettefx.chain.glsl import Line
from palettefx.errors import Error
from palettefx.render.gl.context import set_scissor_box
from palettefx.render.gl.host import SCISSOR_TEST

Rect = tuple[int, int, int, int]
Textures = dict[str, tuple[moderngl.Texture, moderngl.Sampler]]
NOWHERE = (-8, -8, 4, 4)  # a driver compiles for a draw even if no pixel comes of it

# Mesa: 0:12(15): error. NVIDIA: 0(12) : error. AMD and Apple: ERROR: 0:12:
_LOG_LINE = re.compile(r"^(?:ERROR: )?\d+(?::(\d+)(?:\(\d+\))?|\((\d+)\) ?): ?(.*)$", re.MULTILINE)
_SAMPLER_TYPES = (0x8B5E, 0x8DD2)  # sampler2D and usampler2D


def source_text(lines: Sequence[Line]) -> str:
    return "\n".join(["#version 330 core", *(line.code for line in lines), ""])


def compile_error(log: str, lines: Sequence[Line]) -> Error:
    """The driver's complaints, at the lines that the author wrote."""
    complaints = []
    for match in _LOG_LINE.finditer(re.sub(r"\bfx\d+_", "", log)):
        # The source starts with #version. A fault found in generated code, such as a missing brace,
        # lies in the written code before it.
        earlier = lines[: max(int(match[1] or match[2]) - 1, 1)]
        line = next((line for line in reversed(earlier) if line.number), lines[0])
        if not match[3].startswith("warning"):
            complaints.append((line, match[3].removeprefix("error: ")))
    if not complaints:
        written = next(line for line in reversed(lines) if line.number)
        return Error(f"the driver cannot compile it: {' '.join(log.split())[:400]}", written.file)
    (first, cause), others = complaints[0], complaints[1:4]
    more = "".join(f"\n{line.file.name}:{line.number}: {text}" for line, text in others)
    return Error(f"{cause}\n    {first.text.strip()[:120]}{more}", first.file, first.number)


class Program:
    """Remembers its uniforms, so that only changes reach the driver."""

    def __init__(self, ctx: moderngl.Context, vertex: Sequence[Line], lines: Sequence[Line]) -> None:
        try:
            self._program = ctx.program(source_text(vertex), source_text(lines))
        except moderngl.Error as error:
            raise compile_error(str(error), lines) from None
        self._ctx = ctx
        self._array = ctx.vertex_array(self._program, [])
        members = ((name, self._program[name]) for name in self._program)
        self.uniforms: dict[str, Any] = {
            name: item for name, item in members if isinstance(item, moderngl.Uniform)
        }
        samplers = [name for name, item in self.uniforms.items() if item.gl_type in _SAMPLER_TYPES]
        self._units = {name: unit for unit, name in enumerate(samplers)}
        self._values: dict[str, Any] = {}
        self._set(self._units)

    def _set(self, uniforms: dict[str, Any]) -> None:
        """The driver may have dropped any of them as unused."""
        for name, value in uniforms.items():
            if name in self.uniforms and self._values.get(name) != value:
                uniform, self._values[name] = self.uniforms[name], value
                if isinstance(value, bytes):  # an array, which the driver may have cut short
                    uniform.write(value[: 4 * uniform.dimension * uniform.array_length])
                else:
                    uniform.value = value

    def draw(
        self,
        target: moderngl.Framebuffer,
        rect: Rect,
        uniforms: dict[str, Any],
        textures: Textures,
        only: Rect | None = None,
    ) -> None:
        """The picture fills `rect`. With `only`, just that part of `target` changes."""
        self._set(uniforms)
        viewport = target.viewport
        target.use()
        target.viewport = rect
        if only:
            self._ctx.enable_direct(SCISSOR_TEST)
            set_scissor_box(only)
        else:
            self._ctx.disable_direct(SCISSOR_TEST)
        for name, unit in self._units.items():
            if name in textures:
                texture, sampler = textures[name]
                texture.use(unit)
                sampler.use(unit)
        self._array.render(moderngl.TRIANGLE_STRIP, vertices=4)
        target.viewport = viewport

    def release(self) -> None:
        self._array.release()
        self._program.release()


@dataclass(slots=True)
class Binding:
    """A program with all that it reads, so that it can be drawn again whatever has used the program since."""

    program: Program
    uniforms: dict[str, Any]
    textures: Textures

    def draw(
        self, target: moderngl.Framebuffer, rect: Rect, only: Rect | None = None, **changes: Any
    ) -> None:
        uniforms = self.uniforms | changes if changes else self.uniforms
        self.program.draw(target, rect, uniforms, self.textures, only)
