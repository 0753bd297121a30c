"""The one program that answers a question, for a list, a picture or a table, so that they cannot differ."""

import math
from functools import partial

import moderngl
import numpy as np

from palettefx.chain.glsl import Line
from palettefx.color import METRICS, packed_rgb, to_linear
from palettefx.kinds import Format
from palettefx.providers.provider import Question
from palettefx.render.compose import generated, library
from palettefx.render.gl.program import Binding, Rect
from palettefx.render.gl.textures import Target, list_texture
from palettefx.render.lookup.candidates import BOUNDS, DEEPEST, CandidateGrid
from palettefx.render.resources import Resources

# Work, in the distances that `Pace` counts: of an answer besides its candidates, and of a pruned list.
_NEAREST_WORK, _MIX_WORK, _PRUNED_LENGTH = 6, 250, 4
_PRUNING_SECONDS = 200e-9  # on the CPU, for each candidate that is handed down to a cell's eight children
_LONGEST_DRAW = 0.25  # seconds; a draw call that runs for several gets the driver reset
_MIX_CANDIDATES = 64
_MIX_COUNTS = {"rounds": 4, "trades": 6, "tweaks": 24}
_DECODED = to_linear(np.arange(256, dtype=np.uint8)[:, None]).astype(np.float32)


def answer_format(question: Question) -> Format:
    """A small table is always wide, so that a palette which grows past 256 needs no new compile."""
    if question.levels:
        return Format.RGBA32UI
    return Format.R8UI if len(question.palette) <= 256 and question.bits == 8 else Format.R16UI


class Solver:
    def __init__(self, resources: Resources, question: Question) -> None:
        self._resources, self.question = resources, question
        self._textures: dict[str, moderngl.Texture] = {}
        colors = question.palette.colors
        visible = np.flatnonzero(colors[:, 3])
        distinct = visible[np.sort(np.unique(packed_rgb(colors[visible]), return_index=True)[1])]
        points = METRICS[question.metric](colors[distinct])
        answers = packed_rgb(colors[distinct]) if question.levels else distinct
        self._entries = np.column_stack([points, answers]).astype(np.float32)
        self._grid = CandidateGrid(points, question.metric, reach=1.5 if question.levels else 1.0)
        # A mix depends on its candidates, so their grid is fixed from the start.
        while question.levels and self._grid.typical_length > _MIX_CANDIDATES and self._grid.depth < 5:
            self._grid.refine_part()

    @property
    def nbytes(self) -> int:
        """About, with its textures."""
        return 5000 + 60 * len(self._grid.members)

    @property
    def _work(self) -> float:
        """Of one answer."""
        length = self._grid.typical_length
        return (
            _MIX_WORK + length * (_MIX_COUNTS["rounds"] + 1)
            if self.question.levels
            else _NEAREST_WORK + length
        )

    def seconds(self, answers: int) -> float:
        """About how long that many take, with any pruning that would pay."""
        pace = self._resources.pace
        as_it_is = pace.seconds(answers * self._work)
        if not self._is_worth_pruning(answers):
            return as_it_is
        pruning = _PRUNING_SECONDS * (5000 + 100 * len(self._entries))
        return min(as_it_is, pruning + pace.seconds(answers * (_NEAREST_WORK + _PRUNED_LENGTH)))

    def _is_worth_pruning(self, answers: int) -> bool:
        grid = self._grid
        saved = self._resources.pace.seconds((grid.typical_length - 2) * answers / 2)
        is_fixed = self.question.levels or grid.depth == DEEPEST
        return not is_fixed and saved > (len(grid.members) + 1000) * _PRUNING_SECONDS

    def prune(self, answers: int, seconds: float = math.inf) -> float:
        """While that pays over so many `answers`, and for at most `seconds`. Returns those spent."""
        spent, depth = 0.0, self._grid.depth
        while spent < seconds and self._is_worth_pruning(answers):
            spent += (self._grid.refine_part() + 1000) * _PRUNING_SECONDS
        if self._grid.depth != depth:
            self.release()
        return spent

    def solve(
        self, colors: moderngl.Texture | None, answers: Target, rect: Rect, in_blocks: bool = False
    ) -> None:
        """Answer for the texels of `colors`, as solver.glsl says. With no colours, `answers` is a table."""
        resources, (left, top, width, height) = self._resources, rect
        binding = self._binding(colors)
        binding.uniforms["in_blocks"] = in_blocks
        band = max(int(_LONGEST_DRAW / resources.pace.seconds(self._work * width)), 1)
        for row in range(top, top + height, band):
            rows = min(band, top + height - row)
            draw = partial(binding.draw, answers.framebuffer, (left, row, width, rows))
            resources.pace.run(self._work * width * rows, draw)
            if height > band:
                resources.ctx.finish()

    def _binding(self, colors: moderngl.Texture | None) -> Binding:
        resources, question, grid = self._resources, self.question, self._grid
        if not self._textures:
            lists = {"cells": grid.spans(), "candidates": self._entries[grid.members]}
            self._textures = {name: list_texture(resources.ctx, entries) for name, entries in lists.items()}
        key = "solve_mix" if question.levels else "solve_nearest", question.metric, question.bits
        textures = {
            **self._textures,
            "decoded": resources.listed("decoded", _DECODED),
            "questions": colors or resources.target("no colours", (3, 3)).texture,
        }
        return Binding(
            resources.program(key, lambda: solver_lines(*key)),
            {
                "is_table": colors is None,
                "grid_depth": grid.depth,
                "levels": float(question.levels),
                **_MIX_COUNTS,
            },
            {name: (texture, resources.sharp) for name, texture in textures.items()},
        )

    def release(self) -> None:
        for texture in self._textures.values():
            texture.release()
        self._textures = {}


def solver_lines(name: str, metric: str, bits: int) -> list[Line]:
    low, high = (f"vec3{tuple(map(float, corner))}" for corner in BOUNDS[metric])
    settings = {"SPACE": list(METRICS).index(metric), "BITS": bits, "GRID_LOW": low, "GRID_HIGH": high}
    return [*generated(*(f"#define {name} {value}" for name, value in settings.items())), *library(name)]
