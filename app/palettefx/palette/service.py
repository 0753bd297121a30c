"""How well a palette serves a picture, and which changes would help.

The least mean distance in Oklab would give every entry to the large areas. So a palette is also judged by its
*detail error*, in which small areas, vivid colours and wrong hues count for much more. What is minimised is
`mean error * detail error ** care`, so that a part saved of one is worth the same part of the other, on any
picture and with any number of colours.
"""

import numpy as np

from palettefx.color import Floats, Indices
from palettefx.palette.histogram import Histogram, as_seen, luck
from palettefx.palette.matching import PAIRS_AT_ONCE, nearest

_UNSEEN = 0.01  # the largest difference that nobody misses
_DETAIL_AXES = np.array([0.1, 1, 1], np.float32)  # a detail may change its lightness sooner than its hue
_LEAST_CARE = 0.15  # enough to give a sprite on a photograph its entry
ZEAL = 0.7  # the part of the full care that is taken
_FINE_DETAIL = 0.01**2  # a detail error that is not worth lowering
_DETAIL_PULL = 0.2  # less than their due, so that details win entries of their own and do not tint others
_OFFERED_PAIRS = 1 << 12


def squared_gaps(first: Floats, second: Floats, axes: Floats | float = 1) -> Floats:
    """From each of `first`, in rows, to each of `second`."""
    gaps = (-2 * axes * first) @ second.T
    gaps += np.einsum("ij,ij->i", first * axes, first)[:, None]
    gaps += np.einsum("ij,ij->i", second * axes, second)
    return np.asarray(np.abs(gaps, out=gaps))


def owned_means(points: Floats, weights: Floats, owners: Indices, entries: Floats) -> Floats:
    """The mean of each entry's points, or the entry itself if it has none."""
    totals = np.bincount(owners, weights, len(entries))[:, None]
    sums = np.column_stack([np.bincount(owners, weights * axis, len(entries)) for axis in points.T])
    return np.where(totals > 0, sums / np.maximum(totals, 1e-30), entries).astype(entries.dtype)


class Service:
    """How well some entries serve a picture. Each colour's *owner* is its nearest entry, as on the screen."""

    def __init__(self, histogram: Histogram, entries: Floats, zeal: float = ZEAL) -> None:
        self.histogram, self.entries = histogram, entries
        self.owners, self.gaps = nearest(histogram.points, entries)
        self._seen = as_seen(entries)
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
        return self.by_entry(self.costs - self._costs(*self._errors(as_seen(entries), self.owners)))

    def centred(self) -> Floats:
        """Each entry, one Weiszfeld step nearer to the median of the colours that it serves."""
        pull = self.histogram.shares / np.sqrt(self.gaps + 1e-7) + 2 * _DETAIL_PULL * self._salience
        return owned_means(self.histogram.points, pull, self.owners, self.entries)

    def trades(self, least: float, turn: int = 0) -> dict[int, int]:
        """Entries that would save over `least` by going to some other colour, and that colour's place.

        No two of them concern the same colours, so all can be made at once. Each `turn` tries other colours.
        """
        histogram, count = self.histogram, len(self.entries)
        if count == 1:
            return {}
        need = self.costs / luck(histogram.keys, turn)
        offers = np.argsort(-need)[: max(_OFFERED_PAIRS // len(need), min(count // 8, 32), 8)]
        gaps = squared_gaps(histogram.points[offers], histogram.points)
        offered = self._costs(
            np.sqrt(squared_gaps(histogram.seen[offers], histogram.seen)),
            squared_gaps(histogram.seen[offers], histogram.seen, _DETAIL_AXES),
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
        points, rows = self.histogram.points, max(PAIRS_AT_ONCE // len(self.entries), 1)
        norms, heirs = np.einsum("ij,ij->i", self.entries, self.entries), np.empty_like(self.owners)
        for top in range(0, len(points), rows):
            ranks = points[top : top + rows] @ (-2 * self.entries.T) + norms
            ranks[np.arange(len(ranks)), self.owners[top : top + rows]] = np.inf
            heirs[top : top + rows] = ranks.argmin(1)
        offsets = points - self.entries.take(heirs, 0)
        return heirs, np.einsum("ij,ij->i", offsets, offsets)
