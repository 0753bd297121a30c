"""What recolouring should keep of some art: its colours, and the edges where two of them touch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Floats, Indices, Packed, Pixels, packed, to_oklab, unpacked_rgb

Marks = NDArray[np.bool_]
# Distinct pairs of colours, each packed in one number, and their counts. A colour with itself counts pixels.
_Tally = tuple[NDArray[np.uint64], Floats]

# Oklab distances. An edge shows from the first. One under the second is harsh if it grows past the third.
VISIBLE, SUBTLE, STRONG = 0.02, 0.06, 0.12

_BAND_PIXELS = 1 << 19
_MOST_TALLIED = 1 << 16  # only photographs have more, and a sample of theirs will do
_MOST_DRAWN_COLORS = 8192
_LEAST_AREA_A_COLOR = 1000  # many packs of art together have more


class Score(NamedTuple):
    """Lower is better."""

    lost: float  # the percentage of visible edges that became one colour
    flipped: float  # of steps in lightness, that now go the other way
    harsh: float  # of subtle edges, that became strong
    error: float  # the mean Oklab distance of a pixel from its original, times 100


@dataclass(frozen=True, eq=False)
class Drawing:
    colors: Packed
    areas: Floats
    # Each kind of edge: the numbers of its two colours, and its length in all.
    first: Indices
    second: Indices
    lengths: Floats

    @classmethod
    def of(cls, frames: Iterable[Pixels]) -> "Drawing":
        """Of RGBA pictures, less their fully transparent pixels."""
        tallies: list[_Tally] = [(np.zeros(0, np.uint64), np.zeros(0))]
        waiting = 0
        for tally in (tally for frame in frames for tally in _tallies(frame)):
            tallies.append(tally)
            if (waiting := waiting + len(tally[0])) > 4 * _MOST_TALLIED:
                tallies, waiting = [_thinned(_merged(tallies))], 0
        return cls._from_tally(*_thinned(_merged(tallies)))

    @classmethod
    def _from_tally(cls, keys: NDArray[np.uint64], counts: Floats) -> "Drawing":
        colors, numbers = np.unique(np.concatenate([keys >> 24, keys & 0xFFFFFF]), return_inverse=True)
        first, second = numbers.reshape(2, -1)
        is_edge = first != second
        areas = np.bincount(first, counts * ~is_edge, len(colors)).astype(float)
        return cls(colors.astype(np.uint32), areas, first[is_edge], second[is_edge], counts[is_edge])

    def recolored(self, colors: Packed) -> "Drawing":
        """With `colors` in place of its own. Those that are equal become one."""
        pixels = _keys(colors, colors), self.areas
        is_edge = colors[self.first] != colors[self.second]
        edges = _keys(colors[self.first], colors[self.second])[is_edge], self.lengths[is_edge]
        return self._from_tally(*_merged([pixels, edges]))

    @cached_property
    def points(self) -> Floats:
        return to_oklab(unpacked_rgb(self.colors))

    @cached_property
    def steps(self) -> Floats:
        """Across each edge, as (3, edges)."""
        return np.asarray((self.points[self.first] - self.points[self.second]).T)

    @cached_property
    def at_risk(self) -> Floats:
        """Each edge's share of those that could be lost, flipped and made harsh, as (3, edges)."""
        gaps = np.linalg.norm(self.steps, axis=0)
        lengths = self.lengths * np.array([gaps >= VISIBLE, abs(self.steps[0]) >= VISIBLE, gaps < SUBTLE])
        return np.asarray(lengths / np.maximum(lengths.sum(1, keepdims=True), 1))

    @property
    def is_pixel_art(self) -> bool:
        """It has very few colours, or else few faint edges. A photograph has one for every third pixel."""
        faint = self.lengths[np.linalg.norm(self.steps, axis=0) < 2 * VISIBLE].sum()
        area = self.areas.sum()
        most = max(_MOST_DRAWN_COLORS, area / _LEAST_AREA_A_COLOR) if faint <= 0.2 * area else 128
        return bool(len(self.colors) <= most)

    def score(self, points: Floats) -> Score:
        """Of giving each colour this place in Oklab."""
        harmed = np.array(harm(self.steps, (points[self.first] - points[self.second]).T))
        lost, flipped, harsh = (100 * (harmed * self.at_risk).sum(1)).tolist()
        error = np.linalg.norm(points - self.points, axis=1) @ self.areas / max(self.areas.sum(), 1)
        return Score(lost, flipped, harsh, 100 * float(error))


def harm(before: Floats, after: Floats) -> tuple[Marks, Marks, Marks]:
    """Whether each step is gone, turned round, and strong. L, a and b run along the first axis."""
    squared = (after * after).sum(0)
    return squared == 0, after[0] * before[0] < 0, squared > STRONG**2


def _keys(first: Packed, second: Packed) -> NDArray[np.uint64]:
    return np.asarray(np.minimum(first, second).astype(np.uint64) << 24 | np.maximum(first, second))


def _tallies(frame: Pixels) -> Iterator[_Tally]:
    rows = max(_BAND_PIXELS // max(frame.shape[1], 1), 1)
    for top in range(0, len(frame), rows):
        words = packed(frame[top : top + rows + 1])  # with the next band's first row, for the edges to it
        shows, words = words > 0xFFFFFF, words & np.uint32(0xFFFFFF)
        colors, areas = np.unique(words[:rows][shows[:rows]], return_counts=True)
        yield _keys(colors, colors), areas.astype(float)
        stride = len(colors) // _MOST_DRAWN_COLORS + 1
        for one, other in ((np.s_[:rows, 1:], np.s_[:rows, :-1]), (np.s_[1:], np.s_[:-1])):
            is_edge = (words[one] != words[other]) & shows[one] & shows[other]
            edges = _keys(words[one][is_edge][::stride], words[other][is_edge][::stride])
            keys, lengths = np.unique(edges, return_counts=True)
            yield keys, lengths * float(stride)


def _merged(tallies: list[_Tally]) -> _Tally:
    keys, counts = map(np.concatenate, zip(*tallies, strict=True))
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts).astype(float)


def _thinned(tally: _Tally) -> _Tally:
    """Rare pairs hand their counts on to their neighbours in the list."""
    keys, counts = tally
    if len(keys) <= _MOST_TALLIED:
        return tally
    unit = counts.sum() / _MOST_TALLIED
    counts = np.diff(np.cumsum(counts) // unit, prepend=0) * unit
    return keys[counts > 0], counts[counts > 0]
