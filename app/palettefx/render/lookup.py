"""Answers about colours: solved for a picture's pixels at first, then read from a table of them all.

A new palette must show on the next frame, and a table is many frames' work. So the pass is first drawn
only as far as its question, the solver answers that picture, and each later frame also fills a slice
of the table. One program does both, so no pixel changes when the table takes over.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import moderngl
import numpy as np
from numpy.typing import NDArray

from palettefx import limits
from palettefx.chain.glsl import Line
from palettefx.color import METRICS, Pixels, Size, packed_rgb, to_linear
from palettefx.palette.palette import Palette
from palettefx.render.candidates import BOUNDS, DEEPEST, CandidateGrid
from palettefx.render.compose import generated, library
from palettefx.render.program import Program
from palettefx.render.store import Store, Target, largest_side, list_texture, uneven

TABLE, BY_PIXEL, TAP = range(3)  # as in data.glsl

# Costs are counted in distances that the solver works out, about a nanosecond each on a software driver.
_PIXEL_COST = 6
_PRUNING_COST = 200
_SLICE_COST = 3_000_000
_DRAW_COST = 500_000_000  # a draw call that runs for seconds gets the driver reset
_SMALLEST_PICTURE = 4096
_SMALL_TABLE = 1 << 15
_MOST_PRUNING = 6_000_000  # pixels to prune for at once; more would save time overall, but stall a frame
_MIX_CANDIDATES = 64
_MIX_ROUNDS = 4
_MIX_TRADES = 6
_MIX_TWEAKS = 24


class Filling(Enum):
    """When a table is made, apart from one that is smaller than the picture, which always is."""

    GRADUALLY = auto()  # a slice a frame, where frames have deadlines
    AT_ONCE = auto()  # whole, when enough pixels have gone by that more are likely
    NOW = auto()  # whole, on first use, where the work ahead is known to be long
    NEVER = auto()  # where palettes come and go too fast


@dataclass(frozen=True)
class Question:
    """Which entry of `palette` is nearest or, given a dither's `levels`, which mix looks alike."""

    palette: Palette
    metric: str = "oklab"
    levels: int = 0
    bits: int = 8

    @property
    def size(self) -> Size:
        """Of its table, as fx_cube_texel lays it out."""
        return 16 << self.bits, 1 << 2 * (self.bits - 2)

    @property
    def texels(self) -> int:
        return 1 << 3 * self.bits

    @property
    def format(self) -> tuple[int, str]:
        return (4, "u4") if self.levels else (1, "u1" if len(self.palette) <= 256 else "u2")


class Table(Target):
    def __init__(self, ctx: moderngl.Context, question: Question) -> None:
        super().__init__(ctx, padded(ctx, question.size), *question.format)
        self.rows_left = question.size[1]


class Solver:
    """A palette's pruned candidates, as the solver's program reads them."""

    nbytes = limits.MEGABYTE // 4

    def __init__(self, store: Store, question: Question) -> None:
        self._store = store
        self._question = question
        self._textures: tuple[moderngl.Texture, ...] = ()
        self.pixels_solved = 0
        colors = question.palette.colors
        visible = np.flatnonzero(colors[:, 3])
        distinct = visible[np.sort(np.unique(packed_rgb(colors[visible]), return_index=True)[1])]
        points = METRICS[question.metric](colors[distinct])
        answers = packed_rgb(colors[distinct]) if question.levels else distinct
        self._entries = np.column_stack([points, answers]).astype(np.float32)
        self._grid = CandidateGrid(points, question.metric, reach=1.5 if question.levels else 1.0)
        # A mix depends on its candidates, so their grid is fixed from the start.
        while question.levels and self._grid.typical_length > _MIX_CANDIDATES and self._grid.depth < 5:
            self._grid.refine()
        self.nbytes += 300 * len(distinct)

    @property
    def cost(self) -> float:
        """Of one answer."""
        return _PIXEL_COST + self._grid.typical_length * (_MIX_ROUNDS + 1 if self._question.levels else 1)

    def prepare_for(self, pixels: int) -> None:
        """Prune further, as long as that saves more over `pixels` than it costs."""
        grid = self._grid
        while not self._question.levels and grid.depth < DEEPEST:
            if (grid.typical_length - 2) * pixels * 0.5 < (len(grid.members) + 1000) * _PRUNING_COST:
                break
            grid.refine()
            self.release()

    def solve(self, questions: Target, answers: Target, width: int, rows: range, by_pixel: bool) -> None:
        store, grid, program = self._store, self._grid, self._program()
        if not self._textures:
            lists = (grid.spans(), self._entries[grid.members])
            self._textures = tuple(list_texture(store.ctx, entries) for entries in lists)
        program.bind("cells", self._textures[0], store.sharp)
        program.bind("candidates", self._textures[1], store.sharp)
        program.bind("questions", questions.texture, store.sharp)
        program.bind("decoded", store.listed("decoded", _decoded), store.sharp)
        program.set("by_pixel", by_pixel)
        program.set("grid_depth", grid.depth)
        program.set("levels", float(self._question.levels))
        program.set("rounds", _MIX_ROUNDS)
        program.set("trades", _MIX_TRADES)
        program.set("tweaks", _MIX_TWEAKS)
        band = max(int(_DRAW_COST / self.cost / width), 1)
        for top in rows[::band]:
            program.draw(answers.framebuffer, (0, top, width, min(band, rows.stop - top)))
            if len(rows) > band:
                store.ctx.finish()

    def _program(self) -> Program:
        question = self._question
        name = "solve_mix" if question.levels else "solve_nearest"
        return self._store.programs.get(
            (name, question.metric, question.bits),
            lambda: Program(self._store.ctx, solver_lines(name, question.metric, question.bits)),
        )

    def release(self) -> None:
        for texture in self._textures:
            texture.release()
        self._textures = ()


def solver_lines(name: str, metric: str, bits: int) -> list[Line]:
    low, high = (f"vec3{tuple(map(float, corner))}" for corner in BOUNDS[metric])
    settings = {"SPACE": list(METRICS).index(metric), "BITS": bits, "GRID_LOW": low, "GRID_HIGH": high}
    return [*generated(*(f"#define {name} {value}" for name, value in settings.items())), *library(name)]


@cache
def _decoded() -> NDArray[np.float32]:
    codes: Pixels = np.arange(256, dtype=np.uint8)[:, None]
    return to_linear(codes).astype(np.float32)


def padded(ctx: moderngl.Context, size: Size) -> Size:
    return min(uneven(size[0]), largest_side(ctx)), min(uneven(size[1]), largest_side(ctx))


class Lookup:
    """One frame's answers to a question, for a picture of `size`."""

    def __init__(self, store: Store, question: Question, size: Size, slot: object, filling: Filling) -> None:
        self._store, self._question, self._size = store, question, size
        self._table: Table | None = store.tables.find(question)
        self._slice = self._expected = 0
        self.is_ready = self._table is not None and not self._table.rows_left
        if not self.is_ready:
            self._solver = store.textures.get(question, lambda: Solver(store, question))
            self._plan_slice(filling)
        self.by_pixel = self._table is None or self._table.rows_left > self._slice
        if self._table is None or self.by_pixel:
            self.answers = store.target(("answers", slot), padded(store.ctx, size), *question.format)
        else:
            self.answers = self._table

    def _plan_slice(self, filling: Filling) -> None:
        store, question, pixels = self._store, self._question, self._size[0] * self._size[1]
        solved = self._solver.pixels_solved
        if filling is Filling.AT_ONCE:  # its table comes late, so prune for what is likely to follow
            self._expected = min(4 * solved, _MOST_PRUNING)
        is_due = filling is Filling.AT_ONCE and solved >= question.texels // 5
        # A picture's colours crowd where the lists are longest, so a small table is cheaper than it looks.
        is_cheaper = pixels * (4 if question.texels <= _SMALL_TABLE else 1) >= question.texels
        is_whole = is_due or is_cheaper or filling is Filling.NOW
        # A one-off picture or a sprite would never repay a table.
        is_sliced = (
            filling is Filling.GRADUALLY and solved >= question.texels // 64 and pixels >= _SMALLEST_PICTURE
        )
        if not (is_whole or is_sliced) or max(question.size) >= largest_side(store.ctx):
            return
        (components, dtype), (width, height) = question.format, padded(store.ctx, question.size)
        if self._table is None and store.tables.trim(room=width * height * components * int(dtype[1])):
            self._table = store.tables.get(question, lambda: Table(store.ctx, question))
        if self._table is not None:
            self._solver.prepare_for(question.texels if is_whole else min(question.texels, _MOST_PRUNING))
            wanted = (
                question.texels
                if is_whole
                else max(pixels / 2, min(5 * pixels, _SLICE_COST / self._solver.cost))
            )
            self._slice = min(int(wanted / question.size[0]) + 1, self._table.rows_left)

    def solve(self, questions: Target) -> None:
        """`questions` holds the picture's colours, if `by_pixel`."""
        (width, height), table = self._size, self._table
        if self.by_pixel:
            self._solver.prepare_for(width * height + self._expected)
            self._solver.solve(questions, self.answers, width, range(height), by_pixel=True)
            self._solver.pixels_solved += width * height
        if table is not None and self._slice:
            rows = range(table.rows_left - self._slice, table.rows_left)
            self._solver.solve(questions, table, self._question.size[0], rows, by_pixel=False)
            table.rows_left = rows.start
