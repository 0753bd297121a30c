"""For each cell of a grid over a metric's space, the palette entries that can be nearest in it."""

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


class CandidateGrid:
    """Starts as one cell that holds every entry. Each `refine` halves the cells and prunes their lists.

    Pruning never drops an entry that could win or tie, so the answer is the same at every depth.
    With `reach` above 1 a cell also keeps the winners that many half-widths from its centre.
    """

    def __init__(self, points: Floats, metric: str, reach: float = 1.0) -> None:
        self.corner, far_corner = np.array(BOUNDS[metric], np.float64)
        self.extent = far_corner - self.corner
        self.depth = 0
        self.members: NDArray[np.intp] = np.arange(len(points))
        self._counts = np.array([len(points)])
        self._cells = np.zeros((1, 3), np.int32)
        self._axes = np.ascontiguousarray(points.T, np.float32)
        self._reach = reach
        self._wraps = metric == "hsl"

    @property
    def typical_length(self) -> float:
        """Weighted towards long lists, which lie where the palette's colours, and so the picture's, are."""
        return float(self._counts @ self._counts / len(self.members))

    def spans(self) -> NDArray[np.uint32]:
        """Where each cell's list starts and ends in `members`, by x, then y, then z."""
        ends = np.cumsum(self._counts)
        x, y, z = self._cells.T
        spans = np.empty((len(ends), 2), np.uint32)
        spans[((x << self.depth) + y << self.depth) + z] = np.column_stack([ends - self._counts, ends])
        return spans

    def refine(self) -> None:
        self.depth += 1
        width = self.extent / (1 << self.depth)
        half = (width / 2 * self._reach + self.extent * _MARGIN).astype(np.float32)
        owner = np.repeat(np.arange(len(self._counts)), self._counts)
        starts = np.cumsum(self._counts) - self._counts
        # Along each axis, every entry's offset from the centre of the lower and of the upper child.
        offsets = []
        for axis in range(3):
            centres = self.corner[axis] + (self._cells[:, axis] * 2 + 0.5) * width[axis]
            lower = self._axes[axis][self.members] - centres.astype(np.float32)[owner]
            offsets.append([lower, lower - np.float32(width[axis])])
        if self._wraps:
            offsets[0] = [hue - np.rint(hue / HSL_UNIT) * HSL_UNIT for hue in offsets[0]]
        children = list(np.ndindex(2, 2, 2))
        kept = [
            self._survivors([offsets[axis][side] for axis, side in enumerate(child)], half, owner, starts)
            for child in children
        ]
        self.members = self.members[np.concatenate(kept)]
        self._counts = np.concatenate([np.bincount(owner[pairs], minlength=len(starts)) for pairs in kept])
        self._cells = np.concatenate([self._cells * 2 + np.array(child, np.int32) for child in children])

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
