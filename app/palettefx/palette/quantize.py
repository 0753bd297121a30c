"""Choosing the few colours that serve a picture best, as `Service` judges them."""

from itertools import cycle

import numpy as np

from palettefx.color import Floats, Indices, Pixels, unpacked_rgb
from palettefx.palette.histogram import FULL_DEPTH, Bits, Histogram, at_depth, lab
from palettefx.palette.matching import nearest
from palettefx.palette.service import ZEAL, Service, owned_means, squared_gaps

_ZEALS = (1, 0, 0.5, 1, 0.25, 0.7)  # for each of several tries
_OVERSPENDING = 8  # a power so high that only a glaring loss is worth trailing an ordinary quantizer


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
        np.minimum(gaps, squared_gaps(points[drawn], points).min(0), out=gaps)
        gaps[drawn] = 0
    return points[picks]


def _improve(
    histogram: Histogram, entries: Floats, trading: int, centring: int, zeal: float = ZEAL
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
        means = owned_means(points, histogram.weights, nearest(points, means)[0], means)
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
