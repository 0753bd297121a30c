"""Choosing the few colours that serve a picture best.

The least mean distance in Oklab would give every entry to the large areas. So a palette is also judged by its
*detail error*, in which small areas, vivid colours and wrong hues count for much more. What is minimised is
`mean error * detail error ** care`, so that a part saved of one is worth the same part of the other, on any
picture and with any number of colours.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Floats, Pixels, from_oklab, packed, to_oklab, unpacked_rgb
from palettefx.palette.matching import nearest

Bits = tuple[int, ...]
Indices = NDArray[np.intp]
FULL_DEPTH = (8, 8, 8)

_MID_GREY = np.array([0.55, 0, 0], np.float32)
FLARE = 0.004  # the light that a screen adds to black, which hides Oklab's great steps between near blacks
_UNSEEN = 0.01  # the largest difference that nobody misses
_TINTED = 0.06  # the chroma from which a colour plainly has a hue
_VIVID, _MOST_VIVID = 0.15, 0.22  # the chromas at which a detail starts and stops counting for more
_DETAIL_AXES = np.array([0.1, 1, 1], np.float32)  # a detail may change its lightness sooner than its hue
_LEAST_CARE = 0.15  # enough to give a sprite on a photograph its entry
# The part of the full care that is taken: with one try, and in each of several.
_ZEAL, _ZEALS = 0.7, (1, 0, 0.5, 1, 0.25, 0.7)
_OVERSPENDING = 8  # a power so high that only a glaring loss is worth trailing an ordinary quantizer
_FINE_DETAIL = 0.01**2  # a detail error that is not worth lowering
_DETAIL_PULL = 0.2  # less than their due, so that details win entries of their own and do not tint others
_OFFERED_PAIRS = 1 << 12
_PAIRS_AT_ONCE = 1 << 15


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

    @cached_property
    def seen(self) -> Floats:
        return _as_seen(self.points)

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.weights / self.weights.sum(), np.float32)

    @cached_property
    def flatness(self) -> float:
        """1 for pixel art, whose area is in a few dozen colours, and towards 0 for a photograph."""
        return min(8 / float(np.sqrt(self.shares).sum()), 1)

    @cached_property
    def salience(self) -> Floats:
        """Each colour's part in the detail error: the root of its area, more if vivid or rare in hue."""
        families, areas = self._families()
        chroma = np.minimum(np.hypot(self.seen[:, 1], self.seen[:, 2]), _MOST_VIVID)
        salience = self.shares / np.sqrt(areas[families]) * (1 + (chroma / _VIVID) ** 6)
        hues = (np.arctan2(self.seen[:, 2], self.seen[:, 1]) * (6 / np.pi) + 12).astype(np.intp) % 12
        tint = np.minimum(chroma / _TINTED, 1)
        rarity = (np.bincount(hues, self.shares * tint) + 0.005) ** -0.2
        salience *= 1 + tint * (rarity[hues] - 1)
        return np.asarray(salience / salience.sum(), np.float32)

    def _families(self) -> tuple[Indices, Floats]:
        """Each colour's cell in a coarse grid, and the part of the picture that is in each cell."""
        families = (self.keys >> 5 & 0o7 | self.keys >> 10 & 0o70 | self.keys >> 15 & 0o700).astype(np.intp)
        areas = np.bincount(families, self.weights)
        return families, areas / areas.sum()

    def sample(self, most: int) -> "Histogram":
        """A fair sample that keeps common colours and unusual ones, and picks alike for like pictures."""
        if len(self.keys) <= most:
            return self
        families, areas = self._families()
        favour = (1 + 0.002 / (areas + 1e-12)).astype(np.float32).take(families)
        # A sample of a sample is fair only if it draws again.
        priority = self.weights.astype(np.float32) * favour / _luck(self.keys, most)
        cutoff = np.partition(priority, -most)[-most]
        kept = np.flatnonzero(priority >= cutoff)
        return Histogram(self.keys[kept], np.maximum(self.weights[kept], cutoff / favour[kept]))


def _luck(keys: NDArray[np.uint32], draw: int) -> Floats:
    """A number above 0 and up to 1 for each colour, that looks random and is the same in the same draw."""
    mixed = (keys ^ np.uint32(draw * 0x632BE5AB & 0xFFFFFFFF)) * np.uint32(0x9E3779B1)
    return (np.asarray((mixed ^ mixed >> 15) * np.uint32(0x85EBCA6B), np.float32) + 1) * np.float32(2**-32)


def lab(colors: Pixels) -> Floats:
    """Oklab about mid grey, where float32 products lose least."""
    return (to_oklab(colors) - _MID_GREY).astype(np.float32)


def at_depth(points: Floats, bits: Bits) -> Pixels:
    steps = (1 << np.array(bits)) - 1
    levels = np.rint(from_oklab(points + _MID_GREY) * (steps / 255))
    return np.asarray(np.rint(levels * 255 / steps), np.uint8)


def _as_seen(points: Floats) -> Floats:
    """With the flare added to their light."""
    lightness = points[:, 0] + _MID_GREY[0]
    lifted = np.cbrt(lightness * lightness * lightness + FLARE)
    seen = points * ((lightness / lifted) ** 2)[:, None]
    seen[:, 0] = lifted - _MID_GREY[0]
    return np.asarray(seen)


def _squared_gaps(first: Floats, second: Floats, axes: Floats | float = 1) -> Floats:
    """From each of `first`, in rows, to each of `second`."""
    gaps = (-2 * axes * first) @ second.T
    gaps += np.einsum("ij,ij->i", first * axes, first)[:, None]
    gaps += np.einsum("ij,ij->i", second * axes, second)
    return np.asarray(np.abs(gaps, out=gaps))


def _means(points: Floats, weights: Floats, owners: Indices, entries: Floats) -> Floats:
    """The mean of each entry's points, or the entry itself if it has none."""
    totals = np.bincount(owners, weights, len(entries))[:, None]
    sums = np.column_stack([np.bincount(owners, weights * axis, len(entries)) for axis in points.T])
    return np.where(totals > 0, sums / np.maximum(totals, 1e-30), entries).astype(entries.dtype)


class Service:
    """How well some entries serve a picture. Each colour's *owner* is its nearest entry, as on the screen."""

    def __init__(self, histogram: Histogram, entries: Floats, zeal: float = _ZEAL) -> None:
        self.histogram, self.entries = histogram, entries
        self.owners, self.gaps = nearest(histogram.points, entries)
        self._seen = _as_seen(entries)
        distances, details = self._errors(self._seen, self.owners)
        # An entry for a detail is dear in a short palette, and in a picture whose gradients need them all.
        care = max(zeal * histogram.flatness, _LEAST_CARE) * min(len(entries) / 16, 1) ** 1.25
        # Twins are not worth two entries, unless nothing else is much worse.
        self._unseen = min(max(float(distances.max()) - 2 * _UNSEEN, 0) / 6, _UNSEEN) * histogram.flatness**2
        error = float(histogram.shares @ distances)
        detail_error = float(histogram.salience @ details) + _FINE_DETAIL
        self._salience = histogram.salience * (care * error / detail_error)
        self.costs = self._costs(distances, details)
        self.score = error * detail_error**care

    def _errors(self, seen: Floats, owners: Indices) -> tuple[Floats, Floats]:
        squares = (self.histogram.seen - seen.take(owners, 0)) ** 2
        return np.sqrt(squares @ np.ones(3, np.float32)), squares @ _DETAIL_AXES

    def _costs(self, distances: Floats, details: Floats) -> Floats:
        """Each colour's part in the score, to a first approximation and in units of mean error."""
        plain = self.histogram.shares * np.maximum(distances, self._unseen)
        return np.asarray(plain + self._salience * details)

    def by_entry(self, amounts: Floats) -> Floats:
        return np.asarray(np.bincount(self.owners, amounts, len(self.entries)), np.float64)

    def savings(self, entries: Floats) -> Floats:
        """What each entry would save by moving a little, to its place in `entries`."""
        return self.by_entry(self.costs - self._costs(*self._errors(_as_seen(entries), self.owners)))

    def centred(self) -> Floats:
        """Each entry, one Weiszfeld step nearer to the median of the colours that it serves."""
        pull = self.histogram.shares / np.sqrt(self.gaps + 1e-7) + 2 * _DETAIL_PULL * self._salience
        return _means(self.histogram.points, pull, self.owners, self.entries)

    def trades(self, least: float, turn: int = 0) -> dict[int, int]:
        """Entries that would save over `least` by going to some other colour, and that colour's place.

        No two of them concern the same colours, so all can be made at once. Each `turn` tries other colours.
        """
        histogram, count = self.histogram, len(self.entries)
        if count == 1:
            return {}
        need = self.costs / _luck(histogram.keys, turn)
        offers = np.argsort(-need)[: max(_OFFERED_PAIRS // len(need), min(count // 8, 32), 8)]
        gaps = _squared_gaps(histogram.points[offers], histogram.points)
        offered = self._costs(
            np.sqrt(_squared_gaps(histogram.seen[offers], histogram.seen)),
            _squared_gaps(histogram.seen[offers], histogram.seen, _DETAIL_AXES),
        )
        offered[np.arange(len(offers)), offers] = histogram.shares[offers] * self._unseen  # free of rounding
        is_won = gaps < self.gaps
        beside = np.where(is_won, offered, self.costs)
        heirs, heir_gaps = self._heirs()
        instead = np.where(gaps < heir_gaps, offered, self._costs(*self._errors(self._seen, heirs)))
        places = (np.arange(len(offers))[:, None] * count + self.owners).ravel()
        losses = np.bincount(places, (instead - beside).ravel(), len(offers) * count).reshape(-1, count)
        savings = (self.costs - beside).sum(1)[:, None] - losses

        trades = {}
        while savings.max() > least:
            offer, entry = divmod(int(savings.argmax()), count)
            trades[entry] = int(offers[offer])
            is_lost = self.owners == entry
            savings[is_won[:, is_won[offer] | is_lost].any(1)] = 0
            savings[offer] = 0
            savings[:, np.concatenate([[entry], heirs[is_lost], self.owners[is_won[offer]]])] = 0
        return trades

    def _heirs(self) -> tuple[Indices, Floats]:
        """For each colour, the second nearest entry and the squared distance to it."""
        points, rows = self.histogram.points, max(_PAIRS_AT_ONCE // len(self.entries), 1)
        norms, heirs = np.einsum("ij,ij->i", self.entries, self.entries), np.empty_like(self.owners)
        for top in range(0, len(points), rows):
            ranks = points[top : top + rows] @ (-2 * self.entries.T) + norms
            ranks[np.arange(len(ranks)), self.owners[top : top + rows]] = np.inf
            heirs[top : top + rows] = ranks.argmin(1)
        offsets = points - self.entries.take(heirs, 0)
        return heirs, np.einsum("ij,ij->i", offsets, offsets)


def _worst_served(histogram: Histogram, gaps: Floats, count: int) -> list[int]:
    """The `count` colours that most need an entry of their own, given each one's squared distance."""
    axes, need = np.ascontiguousarray(histogram.points.T), histogram.weights.astype(np.float32) ** 0.5
    gaps, picks = gaps.copy(), []
    for _ in range(count):
        picks.append(pick := int((gaps * need).argmax()))
        offsets = axes - axes[:, pick : pick + 1]
        np.minimum(gaps, np.einsum("ij,ij->j", offsets, offsets), out=gaps)
    return picks


def employ_all(histogram: Histogram, colors: Pixels) -> tuple[Pixels, Indices, Floats]:
    """`colors` with each one that no pixel would get replaced, and then each colour's entry and gap."""
    colors = colors.copy()
    for _ in range(len(colors)):
        owners, gaps = nearest(histogram.points, lab(colors))
        idle = np.flatnonzero(np.bincount(owners, minlength=len(colors)) == 0)
        if not len(idle):
            break
        colors[idle] = unpacked_rgb(histogram.keys[_worst_served(histogram, gaps, len(idle))])
    return colors, owners, gaps


def mean_error(histogram: Histogram, gaps: Floats) -> float:
    return float(np.sqrt(gaps) @ histogram.weights / histogram.weights.sum())


def _seeds(histogram: Histogram, count: int, random: "np.random.Generator") -> Floats:
    """Drawn a few at a time, each in proportion to the error that the ones before leave."""
    points, weights = histogram.points, histogram.shares + histogram.flatness / 2 * histogram.salience
    gaps, picks = np.ones(len(weights), np.float32), np.zeros(0, np.intp)
    while len(picks) < count:
        running = np.cumsum(gaps**0.75 * weights)
        draws = random.random(min(len(picks) // 16 + 1, count - len(picks), 16)) * running[-1]
        drawn = np.unique(running[:-1].searchsorted(draws))
        picks = np.append(picks, drawn)
        np.minimum(gaps, _squared_gaps(points[drawn], points).min(0), out=gaps)
        gaps[drawn] = 0
    return points[picks]


def _improve(
    histogram: Histogram, entries: Floats, trading: int, centring: int, zeal: float = _ZEAL
) -> Floats:
    """After some rounds that move entries to where they are needed more, and some that only centre them."""
    for turn in range(trading):
        service = Service(histogram, entries, zeal)
        entries, trades = service.centred(), service.trades(float(service.costs.sum()) * 1e-4, turn)
        entries[list(trades)] = histogram.points[list(trades.values())]
    for _ in range(centring):
        entries = Service(histogram, entries, zeal).centred()
    return entries


def _least_squares_error(histogram: Histogram, entries: Floats) -> float:
    """The mean error of the palette that an ordinary quantizer, k-means in RGB, reaches from `entries`."""
    points, means = unpacked_rgb(histogram.keys).astype(float), at_depth(entries, FULL_DEPTH).astype(float)
    for _ in range(10):
        means = _means(points, histogram.weights, nearest(points, means)[0], means)
    return palette_error(histogram, np.rint(means).astype(np.uint8))


def _best_of(histogram: Histogram, starts: list[Floats]) -> tuple[Floats, float]:
    """The best entries, and their zeal. A mean error above an ordinary quantizer's counts heavily."""
    trials = [
        (_improve(histogram, start, 16, 4, zeal), zeal)
        for start, zeal in zip(starts, cycle(_ZEALS), strict=False)
    ]
    services = [Service(histogram, entries, 1) for entries, _ in trials]
    errors = [mean_error(histogram, service.gaps) for service in services]
    ceiling = max(min(errors), _least_squares_error(histogram, trials[int(np.argmin(errors))][0]))
    excess = np.maximum(np.array(errors) / ceiling, 1)
    return trials[np.argmin(excess**_OVERSPENDING * [service.score for service in services])]


def choose_colors(histogram: Histogram, count: int, bits: Bits = FULL_DEPTH, effort: int = 1) -> Pixels:
    """Exactly `count` colours that are all used, or the picture's own if it has no more. Repeatable.

    An `effort` of 1 is quick enough for a frame. More compares that many palettes, on more of the colours.
    """
    if len(histogram.keys) <= count:
        return unpacked_rgb(histogram.keys)
    random, rough = np.random.default_rng(0), histogram.sample(max(4 * count, 2048, 1024 * effort))
    starts = [_seeds(rough, count, random) for _ in range(effort)]
    if effort == 1:
        # Flat colours gain by trading, and gradients by centring.
        trading = round(1 + 4 * rough.flatness)
        entries = _improve(rough, starts[0], trading, 6 - trading)
    else:
        entries, zeal = _best_of(rough, starts)
        histogram = histogram.sample(max(4 * count, 8192 * effort))
        entries = _improve(histogram, entries, 0, 3 * effort, zeal)
    return employ_all(histogram, at_depth(entries, bits))[0]


def palette_error(histogram: Histogram, colors: Pixels) -> float:
    """The mean Oklab distance from the picture to `colors`."""
    return mean_error(histogram, nearest(histogram.points, lab(colors))[1])
