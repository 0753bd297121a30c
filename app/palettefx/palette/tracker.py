"""The palette of a running picture: steady while the scene drifts, and quick to follow a cut."""

from typing import Any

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
    worst_served,
)

_SAMPLED_PIXELS = 1 << 16
_SAMPLED_COLORS = 2048
# A cut is a jump in the error, or this much of the picture changing entry, from one frame to the next.
_CUT_ERROR = 1.5
_CUT_SHARE = 0.4
# An entry moves only for this much of the whole error, so that noise cannot make it waver.
_WORTH_MOVING = 0.02
_SETTLED_FRAMES = 30


class Tracker:
    def __init__(self, count: int, bits: Bits) -> None:
        self.palette = Palette([(0, 0, 0)])
        self.passed: list[Palette] = []
        self._count, self._bits = count, bits
        self._histogram: Histogram | None = None
        self._error = 0.0
        self._shares = np.zeros(1)
        self._steady_frames = 0

    @property
    def is_settled(self) -> bool:
        return self._steady_frames >= _SETTLED_FRAMES

    def follow(self, pixels: Pixels) -> None:
        """Take in a frame whose colours are already at the depth."""
        histogram, before = self._measure(pixels), self._histogram
        self._steady_frames += 1
        if not len(histogram.keys) or (before is not None and _same(histogram, before)):
            return
        gaps: Floats
        if len(histogram.keys) <= self._count:
            colors = unpacked_rgb(histogram.keys)
            owners, gaps = np.arange(len(colors)), np.zeros(len(colors))
        else:
            colors, owners, gaps = employ_all(histogram, self._next_colors(histogram, before is None))
        self._histogram, self._error = histogram, mean_error(histogram, gaps)
        self._shares = np.bincount(owners, histogram.weights, len(colors)) / histogram.weights.sum()
        if (palette := Palette(colors)) != self.palette:
            self.passed.append(self.palette)
            self.palette, self._steady_frames = palette, 0

    def _measure(self, pixels: Pixels) -> Histogram:
        stride = int((pixels.shape[0] * pixels.shape[1] / _SAMPLED_PIXELS) ** 0.5) | 1
        histogram = Histogram.of(pixels[::stride, ::stride])
        if stride > 1 and len(histogram.keys) <= self._count:
            histogram = Histogram.of(pixels)  # there is room for the rare colours that a sample misses
        return histogram.sample(_SAMPLED_COLORS)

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

        # Otherwise change one entry at most: centre it on its colours, or give the least needed a new job.
        centred = at_depth(medians(histogram, entries, owners, gaps), self._bits)
        centred_gaps = np.linalg.norm(histogram.points - lab(centred)[owners], axis=1)
        gains = errors - np.bincount(owners, weights * centred_gaps, len(colors))
        entry, color, gain = int(gains.argmax()), centred[gains.argmax()], gains.max()
        if len(colors) > 1:
            wanted = worst_served(histogram, gaps, 1)[0]
            offered = np.linalg.norm(histogram.points - histogram.points[wanted], axis=1)
            spare, loss = _least_needed(entries, shares)
            if (moved_gain := weights @ np.maximum(np.sqrt(gaps) - offered, 0) - loss) > gain:
                entry, color, gain = spare, unpacked_rgb(histogram.keys[wanted]), moved_gain
        colors = colors.copy()
        if gain > _WORTH_MOVING * errors.sum():
            colors[entry] = color
        return colors


def _least_needed(entries: Floats, shares: NDArray[Any]) -> tuple[int, float]:
    """Among the least used entries, the one whose pixels lose least by going to its neighbour."""
    rare = np.argsort(shares)[:16]
    apart = np.linalg.norm(entries[rare, None] - entries, axis=2)
    losses = np.partition(apart, 1, axis=1)[:, 1] * shares[rare]
    return int(rare[losses.argmin()]), float(losses.min())


def _same(first: Histogram, second: Histogram) -> bool:
    return np.array_equal(first.keys, second.keys) and np.array_equal(first.weights, second.weights)
