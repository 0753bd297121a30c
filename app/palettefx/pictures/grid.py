"""Finding the real pixels of a picture that has been enlarged."""

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Pixels, Size, packed

_FEWEST_EDGES = 6  # with fewer, flat shapes would pass for large pixels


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


def enlargement(pixels: Pixels) -> tuple[int, Size]:
    """How many times a screenshot was enlarged, and where its first whole pixel starts if it was cropped."""
    lefts, tops = _edges(pixels)
    if min(len(lefts), len(tops)) < _FEWEST_EDGES:
        return 1, (0, 0)
    side = int(np.gcd.reduce(np.concatenate([np.diff(lefts), np.diff(tops)])))
    return side, (int(lefts[0] % side), int(tops[0] % side))
