"""The palette of a running picture: steady while the scene drifts, and quick to follow a cut."""

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Floats, Pixels, unpacked_rgb
from palettefx.palette.matching import nearest
from palettefx.palette.palette import Palette
from palettefx.palette.quantize import (
    Bits,
    Histogram,
    at_depth,
    choose_colors,
    employ_all,
    lab,
    mean_error,
    medians,
)

_SAMPLED_COLORS = 4096
# A cut is a jump in the error, or this much of the picture changing entry, from one frame to the next.
_CUT_ERROR = 1.5
_CUT_SHARE = 0.4
# An entry moves only for this much of an average entry's error, so that noise cannot make it waver.
_WORTH_MOVING = 0.6
# A colour this far from its entry in Oklab, and this many times the mean error, looks wrong however rare.
_GLARING, _GLARING_TIMES = 0.04, 4
_MOST_MOVES = 8


class Tracker:
    def __init__(self, count: int, bits: Bits) -> None:
        self.palette = Palette([(0, 0, 0)])
        self._count, self._bits = count, bits
        self._histogram: Histogram | None = None
        self._error = 0.0
        self._shares = np.zeros(1)

    def follow(self, frame: Histogram) -> None:
        """Take in a frame whose colours are already at the depth."""
        histogram, before = frame.sample(_SAMPLED_COLORS), self._histogram
        if not len(histogram.keys) or (before is not None and _same(histogram, before)):
            return
        gaps: Floats
        if len(histogram.keys) <= self._count:
            colors = unpacked_rgb(histogram.keys)
            owners, gaps = np.arange(len(colors)), np.zeros(len(colors))
        else:
            colors, owners, gaps = employ_all(histogram, self._next_colors(histogram, before is None))
            if (moved := _reassigned(histogram, colors, owners, gaps)) is not None:
                colors, owners, gaps = employ_all(histogram, moved)
        self._histogram, self._error = histogram, mean_error(histogram, gaps)
        self._shares = np.bincount(owners, histogram.weights, len(colors)) / histogram.weights.sum()
        self.palette = Palette(colors)

    def _next_colors(self, histogram: Histogram, is_first: bool) -> Pixels:
        colors = self.palette.colors[:, :3]
        entries = lab(colors)
        owners, gaps = nearest(histogram.points, entries)
        weights = histogram.weights / histogram.weights.sum()
        errors = np.bincount(owners, weights * np.sqrt(gaps), len(colors))
        shares = np.bincount(owners, weights, len(colors))
        has_jumped = errors.sum() > self._error * _CUT_ERROR + 0.002
        if is_first or has_jumped or abs(shares - self._shares).sum() / 2 > _CUT_SHARE:
            return choose_colors(histogram, self._count, self._bits)
        if len(colors) < self._count or not shares.all():
            return np.resize(colors, (self._count, 3))  # the repeats are idle, so they get new work

        # Otherwise one entry at most is centred on its colours.
        centred = at_depth(medians(histogram, entries, owners, gaps), self._bits)
        centred_gaps = np.linalg.norm(histogram.points - lab(centred)[owners], axis=1)
        gains = errors - np.bincount(owners, weights * centred_gaps, len(colors))
        colors = colors.copy()
        if gains.max() > _WORTH_MOVING * errors.mean():
            colors[gains.argmax()] = centred[gains.argmax()]
        return colors


def _reassigned(
    histogram: Histogram, colors: Pixels, owners: NDArray[np.intp], gaps: Floats
) -> Pixels | None:
    """`colors` with the least needed given to any that are badly served, such as a new sprite's.

    Errors count squared here, since a few very wrong pixels show more than many slightly wrong ones.
    """
    weights, moved = histogram.weights, colors.copy()
    glaring = max(_GLARING, _GLARING_TIMES * mean_error(histogram, gaps)) ** 2
    if gaps.max() < glaring or len(colors) == 1:
        return None
    entries = lab(colors)
    norms = np.einsum("ij,ij->i", entries, entries)
    apart = norms[:, None] + norms - 2 * entries @ entries.T
    np.fill_diagonal(apart, np.inf)
    losses = apart.min(1) * np.bincount(owners, weights, len(colors))
    for _ in range(_MOST_MOVES):
        wanted, spare = int((weights * gaps * (gaps >= glaring)).argmax()), int(losses.argmin())
        offered = np.minimum(((histogram.points - histogram.points[wanted]) ** 2).sum(1), gaps)
        # Twice the loss, so that two colours cannot take an entry back and forth.
        if gaps[wanted] < glaring or weights @ (gaps - offered) < 2 * losses[spare]:
            break
        moved[spare], gaps = unpacked_rgb(histogram.keys[wanted : wanted + 1]), offered
        losses[[spare, apart[spare].argmin()]] = np.inf
    return None if np.array_equal(moved, colors) else moved


def _same(first: Histogram, second: Histogram) -> bool:
    return np.array_equal(first.keys, second.keys) and np.array_equal(first.weights, second.weights)
