"""The palette of a running picture: steady while the scene drifts, and quick to follow a cut."""

import numpy as np

from palettefx.color import Floats, Pixels, unpacked_rgb
from palettefx.palette.histogram import Bits, Histogram, at_depth, lab
from palettefx.palette.palette import Palette
from palettefx.palette.quantize import choose_colors, employ_all, mean_error
from palettefx.palette.service import Service

_SAMPLED_COLORS = 4096
# A cut is a jump in the error, or this much of the picture changing entry, from one frame to the next.
_CUT_ERROR = 1.5
_CUT_SHARE = 0.4
# An entry moves only to save this much of an average entry's cost, so that noise cannot make it waver.
_WORTH_MOVING = 0.6
_FINEST = 128  # past this many entries, an average one's cost is itself noise
# Looking for trades is slow, so it waits until the score has changed by this much.
_NEWS = 0.02


class Tracker:
    def __init__(self, count: int, bits: Bits) -> None:
        self.palette = Palette([(0, 0, 0)])
        self._count, self._bits = count, bits
        self._histogram: Histogram | None = None
        self._error = self._traded_score = 0.0
        self._shares: Floats = np.zeros(1)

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
            colors = self.palette.colors[:, :3]
            service = Service(histogram, lab(colors))
            owners, gaps = service.owners, service.gaps
            if (moved := self._moved(service, before is None)) is not None:
                colors, owners, gaps = employ_all(histogram, moved)
        self._histogram, self._error = histogram, mean_error(histogram, gaps)
        self._shares = np.asarray(np.bincount(owners, histogram.shares, len(colors)), np.float64)
        self.palette = Palette(colors)

    def _moved(self, service: Service, is_first: bool) -> Pixels | None:
        """The next colours, unless the present ones will do."""
        histogram, colors = service.histogram, self.palette.colors[:, :3].copy()
        shares = service.by_entry(histogram.shares)
        has_jumped = mean_error(histogram, service.gaps) > self._error * _CUT_ERROR + 0.002
        if is_first or has_jumped or abs(shares - self._shares).sum() / 2 > _CUT_SHARE:
            return choose_colors(histogram, self._count, self._bits)
        if len(colors) < self._count:
            return np.resize(colors, (self._count, 3))  # the repeats are idle, so they get new work

        least = _WORTH_MOVING * float(service.costs.sum()) / min(len(colors), _FINEST)
        if abs(service.score - self._traded_score) > _NEWS * service.score:
            self._traded_score = service.score
            if trades := service.trades(least):
                colors[list(trades)] = unpacked_rgb(histogram.keys[list(trades.values())])
                return colors
        if not shares.all():
            return colors
        centred = at_depth(service.centred(), self._bits)
        savings = service.savings(lab(centred))
        colors[savings.argmax()] = centred[savings.argmax()]
        return colors if savings.max() > least else None


def _same(first: Histogram, second: Histogram) -> bool:
    return np.array_equal(first.keys, second.keys) and np.array_equal(first.weights, second.weights)
