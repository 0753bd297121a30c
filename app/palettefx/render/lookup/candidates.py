"""For each cell of a grid over a metric's space, the palette entries that can be nearest in it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from palettefx.color import HSL_UNIT, Floats

# Boxes that hold every 8-bit colour.
BOUNDS = {
    "oklab": ((0, -0.24, -0.32), (1, 0.28, 0.2)),
    "cielab": ((0, -87, -108), (100.1, 99, 95)),
    "hsl": ((0, 0, 0), (HSL_UNIT,) * 3),
    "rgb": ((0, 0, 0), (255,) * 3),
    "unshaded": ((0, -0.28, -0.68), (0.25, 0.42, 0.22)),
}
DEEPEST = 6  # as in solver.glsl
# Cells overlap by this much of the box, far more than float32 can misplace a colour.
_MARGIN = 1e-4
_PART = 2048  # members to prune at once: enough to keep numpy busy, and too few to stall a frame
_CHILDREN = np.array(list(np.ndindex(2, 2, 2)), np.int32)


class CandidateGrid:
    """Starts as one cell that holds every entry. Each refinement halves the cells and prunes their lists.

    Pruning never drops an entry that could win or tie, so the answer is the same at every depth.
    With `reach` above 1 a cell also keeps the winners that many half-widths from its centre.
    """

    def __init__(self, points: Floats, metric: str, reach: float = 1.0) -> None:
        self.corner, far_corner = np.array(BOUNDS[metric], np.float64)
        self.extent = far_corner - self.corner
        self.depth = 0
        self.members: NDArray[np.intp] = np.arange(len(points))
        self._set_cells(np.zeros((1, 3), np.int32), np.array([len(points)]))
        self._axes = np.ascontiguousarray(points.T, np.float32)
        self._reach = reach
        self._wraps = metric == "hsl"

    def _set_cells(self, cells: NDArray[np.int32], counts: NDArray[np.intp]) -> None:
        self._cells, self._counts, self._ends = cells, counts, np.cumsum(counts)
        # Weighted towards long lists, which lie where the palette's colours, and so the picture's, are.
        self.typical_length = float(counts @ counts / len(self.members))
        # The cells, counts and members of the next depth, as far as it has got.
        self._parts: list[tuple[NDArray[Any], ...]] = []
        self._next_cell = 0

    def spans(self) -> NDArray[np.uint32]:
        """Where each cell's list starts and ends in `members`, by x, then y, then z."""
        ends = self._ends
        x, y, z = self._cells.T
        spans = np.empty((len(ends), 2), np.uint32)
        spans[((x << self.depth) + y << self.depth) + z] = np.column_stack([ends - self._counts, ends])
        return spans

    def refine_part(self) -> int:
        """Do some of the next depth, which takes over when it is whole. Returns how many members that was."""
        first = self._next_cell
        start = int(self._ends[first] - self._counts[first])
        self._next_cell = last = max(int(self._ends.searchsorted(start + _PART, "right")), first + 1)
        members = self.members[start : self._ends[last - 1]]
        self._parts.append(self._children(self._cells[first:last], self._counts[first:last], members))
        if last == len(self._cells):
            cells, counts, self.members = map(np.concatenate, zip(*self._parts, strict=True))
            self.depth += 1
            self._set_cells(cells, counts)
        return len(members)

    def _children(
        self, cells: NDArray[np.int32], counts: NDArray[np.intp], members: NDArray[np.intp]
    ) -> tuple[NDArray[Any], ...]:
        width = self.extent / (2 << self.depth)
        half = (width / 2 * self._reach + self.extent * _MARGIN).astype(np.float32)
        centres = (self.corner + (cells * 2 + 0.5) * width).astype(np.float32)
        # Along each axis, every entry's offset from the centre of each child in turn.
        lower = self._axes[:, members] - np.repeat(centres.T, counts, axis=1)
        shifts = (_CHILDREN * width).astype(np.float32).T
        offsets = list((lower[:, None] - shifts[..., None]).reshape(3, -1))
        if self._wraps:
            offsets[0] = offsets[0] - np.rint(offsets[0] / HSL_UNIT) * HSL_UNIT
        counts = np.tile(counts, 8)
        owner = np.repeat(np.arange(len(counts)), counts)
        kept = self._survivors(offsets, half, owner, np.cumsum(counts) - counts)
        children = (cells * 2 + _CHILDREN[:, None]).reshape(-1, 3)
        return children, np.bincount(owner[kept], minlength=len(counts)), np.tile(members, 8)[kept]

    def _survivors(
        self, offsets: list[Floats], half: Floats, owner: NDArray[np.intp], starts: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """An entry goes if the one nearest to the centre beats it throughout the cell.

        The difference of two squared distances is linear, so its least value is at a corner.
        """
        gaps = offsets[0] ** 2 + offsets[1] ** 2 + offsets[2] ** 2
        least = np.minimum.reduceat(gaps, starts)[owner]
        nearest = np.flatnonzero(gaps == least)
        rivals = np.empty_like(starts)
        rivals[owner[nearest]] = nearest
        slack = least * np.float32(1.00001)
        for axis, offset in enumerate(offsets):
            rival = offset[rivals][owner]
            gain = 2 * half[axis] * np.abs(offset - rival)
            if self._wraps and axis == 0:
                # Where a hue's opposite falls in the cell its distance has a kink, so bound each alone.
                own, other = np.abs(offset), np.abs(rival)
                kinked = np.maximum(own, other) + half[0] > HSL_UNIT / 2
                gain = np.where(kinked, 2 * half[0] * (own + other) + half[0] ** 2, gain)
            slack += gain
        return np.flatnonzero(gaps <= slack)
