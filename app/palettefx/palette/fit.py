"""Choosing where all of a drawing's colours go together, so that its ramps stay distinct and in order."""

from functools import lru_cache

import numpy as np

from palettefx import limits
from palettefx.color import (
    OPAQUE,
    Floats,
    Indices,
    Packed,
    Pixels,
    packed_rgb,
    to_oklab,
    unpacked,
    unpacked_rgb,
)
from palettefx.palette.drawing import Drawing, Score, harm
from palettefx.palette.histogram import Histogram
from palettefx.palette.labelling import Labelling
from palettefx.palette.matching import nearest, several_nearest
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.palette.quantize import choose_colors

_CANDIDATES = 12
_PHOTOGRAPH_COLORS = 256
_MOST_EDGES = 8192  # the longest; the rest are a few pixels each
_DETAIL = 0.75  # areas and lengths are raised to this, so that small details count

# Prices, in squared Oklab distance. They give the fewest wrong hues that the benchmark's goals allow.
_AXES = np.array([1, 2, 2])  # of L, a and b
_STEP = 0.25  # of a change in the step across an edge
# Of each part of a `Score`: all edges lost, flipped and made harsh, and the mean error.
_PRICES, _RISES = np.array([0.08, 0.2, 0.043, 0.24]), np.array([3, 3, 3, 1.6])
_MOST_ERROR = 1.25  # beside the nearest colours'
_WRONG_HUE, _WORSE_HUE, _GAUDY = 0.04, 0.015, 10
_MOST_TURN = 0.45  # no edge is worth a hue that is this much worse, as blue would be for grass
_TRIES = 6


@lru_cache(maxsize=64)  # the viewer ranks, previews and then chooses the same fit
def fit_pairs(drawing: Drawing, palette: Palette, pins: Pairs) -> Pairs:
    """For the colours that are not pinned, grouped by their targets. The palette's own stay as they are."""
    entries = palette.shades.colors
    # Where these go is settled. A photograph's colours gather round them too, as they will in `swap`.
    settled, settled_targets = (np.vstack([part, entries]) for part in (pins.sources, pins.targets))
    sources = np.concatenate([packed_rgb(settled), _representatives(drawing)])
    drawing = drawing.recolored(sources[_nearest_among(drawing.points, sources)])

    candidates = entries[several_nearest(drawing.points, to_oklab(entries), _CANDIDATES).T]
    _, numbers, places = np.intersect1d(drawing.colors, packed_rgb(settled), return_indices=True)
    candidates[:, numbers] = settled_targets[places]
    targets = candidates[_choose(drawing, to_oklab(candidates)), np.arange(len(drawing.colors))]

    entry_numbers = _nearest_among(to_oklab(targets), packed_rgb(palette.visible.colors))
    order = np.lexsort([drawing.points[:, 0], entry_numbers])
    order = order[~np.isin(drawing.colors[order], packed_rgb(pins.sources))]
    return Pairs.of(unpacked(drawing.colors[order] | np.uint32(OPAQUE)), targets[order])


def swapped(points: Floats, table: Pairs) -> Pixels:
    """For each colour in Oklab, the target of the visible source that is nearest to it."""
    shows = table.sources[:, 3] > 0
    if not len(points):
        return table.targets[:0]
    return table.targets[shows][_nearest_among(points, packed_rgb(table.sources[shows]))]


def score_swap(drawing: Drawing, table: Pairs) -> Score:
    return drawing.score(to_oklab(swapped(drawing.points, table)))


def _nearest_among(points: Floats, colors: Packed) -> Indices:
    """The first of equal colours wins, which rounding alone would not promise."""
    distinct, firsts = np.unique(colors, return_index=True)
    return firsts[nearest(points, to_oklab(unpacked_rgb(distinct)))[0]]


@lru_cache(maxsize=1)
def _representatives(drawing: Drawing) -> Packed:
    if len(drawing.colors) <= limits.FITTED_COLORS:
        return drawing.colors
    # Packs of pixel art come with painted previews, whose faint edges would pass for a photograph's.
    is_drawn = drawing.is_pixel_art or len(drawing.colors) <= 4 * limits.FITTED_COLORS
    count = limits.FITTED_COLORS if is_drawn else _PHOTOGRAPH_COLORS
    shows = drawing.areas > 0
    return packed_rgb(
        Palette(choose_colors(Histogram(drawing.colors[shows], drawing.areas[shows]), count)).colors
    )


def _choose(drawing: Drawing, candidates: Floats) -> Indices:
    """From (candidates, colours, 3). It harms no more edges, in any way, than the first candidates would."""
    colors = np.arange(len(drawing.colors))
    edges = np.argsort(-drawing.lengths, kind="stable")[:_MOST_EDGES]
    first, second = drawing.first[edges], drawing.second[edges]
    places = np.ascontiguousarray(np.moveaxis(candidates, -1, 0), np.float32)
    before = drawing.steps[:, None, None, edges].astype(np.float32)
    after = places[:, :, None, first] - places[:, None, :, second]
    weights = _shares(drawing.lengths**_DETAIL)
    changes = np.tensordot(_AXES.astype(np.float32), (after - before) ** 2, 1) * (_STEP * weights[edges])
    own, harmed = _color_costs(drawing, candidates, weights), np.array(harm(before, after))

    errors = _shares(drawing.areas) * np.linalg.norm(candidates - drawing.points, axis=-1)

    # Whatever ends above its bound is priced higher in the next try. Only the error may stay above it.
    bounds = np.array(drawing.score(candidates[0])) * (1, 1, 1, _MOST_ERROR)
    best, prices = np.zeros_like(colors), _PRICES
    for _ in range(_TRIES):
        shared = changes + np.einsum("habe,he->abe", harmed, prices[:3, None] * drawing.at_risk[:, edges])
        choices = Labelling(own + prices[3] * errors, shared.astype(np.float32), first, second).solve()
        is_over = np.array(drawing.score(candidates[choices, colors])) > bounds
        best = best if is_over[:3].any() else choices
        if not is_over.any():
            break
        prices = prices * np.where(is_over, _RISES, 1)
    return best


def _color_costs(drawing: Drawing, candidates: Floats, edge_weights: Floats) -> Floats:
    weights = _shares(drawing.areas**_DETAIL)
    costs = weights * ((candidates - drawing.points) ** 2 @ _AXES)
    # A thin line is all edges, so its hue must weigh as much as they do, or it would be sold for them.
    for ends in (drawing.first, drawing.second):
        weights = weights + np.bincount(ends, edge_weights / 2, len(weights))
    return np.asarray(costs + weights * _strangeness(drawing.points, candidates))


def _strangeness(points: Floats, candidates: Floats) -> Floats:
    """What plain distance misses: another hue, or a louder colour, above all beyond the nearest entry's."""
    turn = np.linalg.norm(_hues(candidates) - _hues(points), axis=-1)
    gain = np.linalg.norm(candidates[..., 1:], axis=-1) - np.linalg.norm(points[:, 1:], axis=-1)
    worse = np.maximum(turn - np.maximum(turn[0], 0.25), 0)
    return np.asarray(
        _WRONG_HUE * np.maximum(turn - 0.2, 0) ** 2
        + _WORSE_HUE * worse
        + 100 * (worse > _MOST_TURN)
        + _GAUDY * np.maximum(gain - np.maximum(gain[0], 0.025), 0) ** 2
    )


def _hues(points: Floats) -> Floats:
    """Directions, which shrink towards grey and black.

    The a axis is stretched, since its sign tells yellow from green, and blue from purple.
    """
    tints = points[..., 1:] * (1.6, 1) * np.minimum(points[..., :1] / 0.4, 1)
    return np.asarray(tints / np.sqrt((tints**2).sum(-1, keepdims=True) + 0.06**2))


def _shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / max(amounts.sum(), 1))
