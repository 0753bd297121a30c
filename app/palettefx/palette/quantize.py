"""Choosing the few colours that serve a picture best: the least mean distance in Oklab."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Floats, Pixels, from_oklab, packed, to_oklab, unpacked_rgb
from palettefx.palette.matching import nearest

Bits = tuple[int, ...]
FULL_DEPTH = (8, 8, 8)


@dataclass(frozen=True)
class Histogram:
    """Distinct colours, packed and in order, and how many pixels have each."""

    keys: NDArray[np.uint32]
    weights: Floats

    @classmethod
    def of(cls, pixels: Pixels) -> "Histogram":
        """Of RGBA pixels, less the fully transparent ones."""
        words = packed(pixels).ravel()
        if words.min() <= 0xFFFFFF:
            words = words[words > 0xFFFFFF]
        keys, counts = np.unique(words & np.uint32(0xFFFFFF), return_counts=True)
        return cls(keys, counts.astype(np.float64))

    def __add__(self, other: "Histogram") -> "Histogram":
        keys, places = np.unique(np.concatenate([self.keys, other.keys]), return_inverse=True)
        return Histogram(
            keys, np.bincount(places, np.concatenate([self.weights, other.weights])).astype(float)
        )

    @cached_property
    def points(self) -> Floats:
        return lab(unpacked_rgb(self.keys))

    def sample(self, most: int) -> "Histogram":
        """A fair sample that keeps every common colour, and picks alike for pictures that are alike."""
        if len(self.keys) <= most:
            return self
        mixed = self.keys * np.uint32(0x9E3779B1)
        luck = ((mixed ^ mixed >> 15) * np.uint32(0x85EBCA6B) + 1.0) / 2**32
        priority = self.weights / luck
        cutoff = np.partition(priority, -most)[-most]
        kept = priority >= cutoff
        return Histogram(self.keys[kept], np.maximum(self.weights[kept], cutoff))


def lab(colors: Pixels) -> Floats:
    """Oklab about mid grey, where float32 products lose least."""
    return (to_oklab(colors) - (0.55, 0, 0)).astype(np.float32)


def at_depth(points: Floats, bits: Bits) -> Pixels:
    steps = (1 << np.array(bits)) - 1
    levels = np.rint(from_oklab(points + np.array([0.55, 0, 0])) * (steps / 255))
    return np.asarray(np.rint(levels * 255 / steps), np.uint8)


def medians(histogram: Histogram, entries: Floats, owners: NDArray[np.intp], gaps: Floats) -> Floats:
    """Each entry, one Weiszfeld step nearer to the median of the colours that it serves."""
    pull = histogram.weights / np.sqrt(gaps + 1e-5)
    totals = np.bincount(owners, pull, len(entries))[:, None]
    sums = np.column_stack([np.bincount(owners, pull * axis, len(entries)) for axis in histogram.points.T])
    return np.where(totals > 0, sums / np.maximum(totals, 1e-30), entries).astype(np.float32)


def worst_served(histogram: Histogram, gaps: Floats, count: int) -> list[int]:
    """The `count` colours that most need an entry of their own, given each one's squared distance."""
    axes, need = np.ascontiguousarray(histogram.points.T), histogram.weights.astype(np.float32) ** 0.5
    gaps, picks = gaps.copy(), []
    for _ in range(count):
        picks.append(pick := int((gaps * need).argmax()))
        offsets = axes - axes[:, pick : pick + 1]
        np.minimum(gaps, np.einsum("ij,ij->j", offsets, offsets), out=gaps)
    return picks


def employ_all(histogram: Histogram, colors: Pixels) -> tuple[Pixels, NDArray[np.intp], Floats]:
    """`colors` with each one that no pixel would get replaced, and then each colour's entry and gap."""
    colors = colors.copy()
    for _ in range(len(colors)):
        owners, gaps = nearest(histogram.points, lab(colors))
        idle = np.flatnonzero(np.bincount(owners, minlength=len(colors)) == 0)
        if not len(idle):
            break
        colors[idle] = unpacked_rgb(histogram.keys[worst_served(histogram, gaps, len(idle))])
    return colors, owners, gaps


def mean_error(histogram: Histogram, gaps: Floats) -> float:
    return float(np.sqrt(gaps) @ histogram.weights / histogram.weights.sum())


def _seeds(histogram: Histogram, count: int, random: "np.random.Generator") -> Floats:
    """Drawn one by one, each in proportion to the error that the ones before leave."""
    axes, weights = np.ascontiguousarray(histogram.points.T), histogram.weights.astype(np.float32)
    gaps, picks = np.ones(len(weights), np.float32), []
    for draw in random.random(count):
        running = np.cumsum(gaps * weights)
        picks.append(pick := min(int(running.searchsorted(draw * running[-1])), len(weights) - 1))
        offsets = axes - axes[:, pick : pick + 1]
        np.minimum(gaps, np.einsum("ij,ij->j", offsets, offsets) ** 0.75, out=gaps)
    return histogram.points[picks]


def _improve(histogram: Histogram, entries: Floats, rounds: int) -> tuple[float, Floats]:
    for _ in range(rounds):
        owners, gaps = nearest(histogram.points, entries)
        entries = medians(histogram, entries, owners, gaps)
    return mean_error(histogram, gaps), entries


def choose_colors(histogram: Histogram, count: int, bits: Bits = FULL_DEPTH, effort: int = 1) -> Pixels:
    """Exactly `count` colours that are all used, or the picture's own if it has no more. Repeatable."""
    if len(histogram.keys) <= count:
        return unpacked_rgb(histogram.keys)
    random, rough = np.random.default_rng(0), histogram.sample(max(4 * count, 2048 * effort))
    trials = [_improve(rough, _seeds(rough, count, random), 8) for _ in range(effort)]
    entries = min(trials, key=lambda trial: trial[0])[1]
    if effort > 1:
        histogram = histogram.sample(max(4 * count, 8192 * effort))
        entries = _improve(histogram, entries, 5 * effort)[1]
    return employ_all(histogram, at_depth(entries, bits))[0]


def palette_error(histogram: Histogram, colors: Pixels) -> float:
    """The mean Oklab distance from the picture to `colors`."""
    return mean_error(histogram, nearest(histogram.points, lab(colors))[1])
