"""A contact sheet: many picture files as one picture, which follows changes to them."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from time import monotonic

import numpy as np
from pygame import Rect

from palettefx import limits
from palettefx.batch.inputs import Job, search_inputs
from palettefx.color import Pixels, Size
from palettefx.errors import Error, counted, printable
from palettefx.files import Stamps
from palettefx.folders import Search
from palettefx.palette.drawing import Drawing
from palettefx.pictures import PICTURE_SUFFIXES
from palettefx.pictures.read import read_picture
from palettefx.viewer.view import DITHER_GRID

_LEAST_GAP = 4
_SHAPE = 4 / 3
_WIDTHS_TRIED = 12
_FILES_SAMPLED = 21
_MOST_GROWTH = 1.25  # of a side of the sheet, for the sake of keeping groups together


@dataclass
class Cell:
    name: str
    # The sheet shows the first. The others count when a table is fitted.
    frames: list[Pixels]
    rect: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0))


class Sheet:
    """`inputs` are files, folders and globs, as `convert` takes them."""

    def __init__(self, inputs: Sequence[Path], pixel_size: int = 1) -> None:
        self.inputs = list(inputs)
        self.cells: dict[Path, Cell] = {}
        self.problems: dict[Path, Error] = {}
        self.pixels: Pixels = np.zeros((1, 1, 4), np.uint8)
        self._grid = DITHER_GRID * pixel_size
        self._stamps = Stamps()
        self._read: set[Path] = set()  # the files that `cells` and `problems` are up to date with
        self._rects: list[Rect] = []
        self._take_in(set())

    @property
    def summary(self) -> str:
        text = counted(len(self.cells), "picture")
        if not self.problems:
            return text
        first, more = next(iter(self.problems.values())), len(self.problems) - 1
        return f"{text}. Left out: {first}" + f", and {more} more" * bool(more)

    @property
    def is_pixel_art(self) -> bool:
        """By most of its files, since packs come with a painted preview or two."""
        sample = list(self.cells.values())[:: len(self.cells) // _FILES_SAMPLED + 1]
        return 2 * sum(Drawing.of(cell.frames[:1]).is_pixel_art for cell in sample) > len(sample)

    @property
    def art(self) -> list[Pixels]:
        """Each row of pictures is one, since a few large arrays are quicker than thousands of small."""
        rows = np.split(self.pixels, sorted({rect.top for rect in self._rects})[1:])
        return [*rows, *(frame for cell in self.cells.values() for frame in cell.frames[1:])]

    def cell_at(self, point: Size) -> Cell | None:
        place = Rect(point, (1, 1)).collidelist(self._rects)
        return None if place < 0 else list(self.cells.values())[place]

    def follow(self) -> bool:
        """Whether files have been saved, added or removed. Cheap enough for every frame."""
        if changed := self._stamps.changed_in_turn(monotonic()):
            return self._take_in(changed)
        return False

    def _take_in(self, changed: set[Path]) -> bool:
        """A file that no longer reads, as in the middle of a save, keeps its picture."""
        self._read -= changed
        jobs = self._search()
        unchanged = self._read = self._read & {job.source for job in jobs}
        cells, problems, pixels, fresh = {}, {}, 0, []
        for job in jobs:
            path, cell = job.source, self.cells.get(job.source)
            problem = job.problem or (self.problems.get(path) if path in unchanged else None)
            if not problem and (cell is None or path not in unchanged):
                try:
                    fresh.append(cell := Cell(printable(job.relative), read_picture(path).frames))
                except Error as error:
                    problem = error
            if problem:
                problems[path] = problem
            if cell:
                cells[path], pixels = cell, pixels + len(cell.frames) * cell.frames[0].size // 4
            if pixels > limits.SHEET_PIXELS:
                raise Error(f"these pictures pass the limit of {limits.SHEET_PIXELS:,} pixels; open fewer")
        if not cells:
            raise next(iter(problems.values()))
        is_new = bool(fresh) or cells.keys() != self.cells.keys() or problems.keys() != self.problems.keys()
        if is_new:
            self._lay_out(cells, fresh)
        self.cells, self.problems, self._read = cells, problems, {job.source for job in jobs}
        return is_new

    def _search(self) -> list[Job]:
        """Stamps are taken before files are read, so that no save is missed."""
        jobs = search_inputs(list(map(str, self.inputs)), search := Search(PICTURE_SUFFIXES))
        if len(jobs) > limits.SHEET_PICTURES:
            raise Error(f"there are {len(jobs):,} pictures; open up to {limits.SHEET_PICTURES:,} at once")
        self._stamps.follow([*search.entered, *(job.source for job in jobs)])
        return jobs

    def _lay_out(self, cells: dict[Path, Cell], fresh: Iterable[Cell]) -> None:
        sizes = [(cell.frames[0].shape[1], cell.frames[0].shape[0]) for cell in cells.values()]
        if sizes != [rect.size for rect in self._rects] or list(cells) != list(self.cells):
            rects, (width, height) = pack(sizes, self._grid, [_pack_of(cell) for cell in cells.values()])
            if width * height > 2 * limits.SHEET_PIXELS:
                raise Error("these pictures are too unlike in shape to share a sheet; open fewer")
            self.pixels, self._rects, fresh = np.zeros((height, width, 4), np.uint8), rects, cells.values()
        for cell, rect in zip(cells.values(), self._rects, strict=True):
            cell.rect = rect
        for cell in fresh:
            place = self.pixels[cell.rect.top : cell.rect.bottom, cell.rect.left : cell.rect.right]
            place[:] = cell.frames[0]
            cell.frames[0] = place  # so that no picture is held twice


def _pack_of(cell: Cell) -> Hashable:
    """The first folder in its name."""
    return PurePath(cell.name).parts[:-1][:1]


def pack(sizes: list[Size], grid: int, groups: Sequence[Hashable]) -> tuple[list[Rect], Size]:
    """On a sheet about the shape of a window. Each group has rows of its own, unless that wastes much."""
    rooms = [(_padded(width, grid), _padded(height, grid)) for width, height in sizes]
    ideal = math.sqrt(sum(map(math.prod, rooms)) * _SHAPE)

    def extent(tried: tuple[list[Size], Size]) -> float:
        return max(tried[1][0], tried[1][1] * _SHAPE)

    def best(groups: Sequence[Hashable]) -> tuple[list[Size], Size]:
        members: dict[Hashable, list[int]] = {group: [] for group in groups}
        for number in sorted(range(len(rooms)), key=lambda number: -rooms[number][1]):
            members[groups[number]].append(number)
        widths = (ideal * (0.9 + 0.06 * step) for step in range(_WIDTHS_TRIED))
        return min((_in_rows(rooms, members.values(), width, grid) for width in widths), key=extent)

    grouped, mixed = best(groups), best([None] * len(rooms))
    corners, size = grouped if extent(grouped) <= _MOST_GROWTH * extent(mixed) else mixed
    return [Rect(*place) for place in zip(corners, sizes, strict=True)], size


def _padded(side: int, grid: int) -> int:
    return -(-(side + _LEAST_GAP) // grid) * grid


def _in_rows(
    rooms: list[Size], groups: Iterable[list[int]], most: float, grid: int
) -> tuple[list[Size], Size]:
    """Each one's corner, and the size of the whole."""
    corners, right, bottom = [(0, 0)] * len(rooms), 0, 0
    for group in groups:
        left, top = 0, bottom + 2 * grid * (bottom > 0)
        for number in group:
            width, height = rooms[number]
            if left and left + width > most:
                left, top = 0, bottom
            corners[number], left = (left + grid, top + grid), left + width
            right, bottom = max(right, left), max(bottom, top + height)
    return corners, (right + grid, bottom + grid)
