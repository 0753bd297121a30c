"""Finding the real pixels of a picture that has been enlarged."""

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Pixels, Size, packed

_FEWEST_EDGES = 6  # with fewer, flat shapes would pass for large pixels
_AGREEING_SHARE = 0.8  # of edges; the rest may be a pointer or text at the screen's own size


def _edges(pixels: Pixels) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns and the rows that differ from the one before."""
    words = packed(pixels)
    lefts, tops = (words[:, 1:] != words[:, :-1]).any(0), (words[1:] != words[:-1]).any(1)
    return np.flatnonzero(lefts) + 1, np.flatnonzero(tops) + 1


def square_side(pixels: Pixels) -> int:
    """The side of the largest equal squares, each of one colour, that the whole picture is made of."""
    if min(pixels.shape[:2]) == 1:
        return 1
    return int(np.gcd.reduce([*pixels.shape[:2], *map(np.gcd.reduce, _edges(pixels))]))


def enlargement(frames: list[Pixels]) -> int:
    """How many times a screenshot or a recording was enlarged, even if it was cropped afterwards."""
    lefts, tops = (np.unique(np.concatenate(edges)) for edges in zip(*map(_edges, frames), strict=True))
    if min(len(lefts), len(tops)) < _FEWEST_EDGES:
        return 1
    return int(np.gcd.reduce(np.concatenate([np.diff(lefts), np.diff(tops)])))


def grid_start(frames: list[Pixels], side: int) -> Size:
    """Where the first whole pixel starts, in a picture that was enlarged `side` times and then cropped.

    It is (0, 0) where the edges do not agree on a grid, as in a photograph.
    """
    if side == 1:
        return 0, 0
    return _phase(frames, side), _phase([frame.swapaxes(0, 1) for frame in frames], side)


def _phase(frames: list[Pixels], side: int) -> int:
    edges = np.zeros(side)
    for frame in frames:
        rows = np.concatenate([frame[::side], frame[-1:]]).astype(np.float32)
        steps = rows[:, 1:] - rows[:, :-1]
        changes = np.einsum("ijk,ijk->j", steps, steps)  # squared, so that a JPEG's noise counts for little
        edges += np.bincount(np.arange(1, rows.shape[1]) % side, changes, side)
    return int(edges.argmax()) if edges.max() > _AGREEING_SHARE * edges.sum() else 0
