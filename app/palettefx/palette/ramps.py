"""The ramps that an artist sees in a palette: which entry shades each one, and which lights it.

Only the colours count, and not their order. The weights were fitted to neighbours in the ramps of the
built-in palettes.
"""

import numpy as np

from palettefx import limits
from palettefx.color import Floats, Indices, Pixels, packed_rgb, to_oklab, unpacked_rgb
from palettefx.errors import Error
from palettefx.palette.histogram import FLARE
from palettefx.palette.matching import PAIRS_AT_ONCE

_STRIDE = 0.095  # the usual step in Oklab lightness
_SUNLIGHT = np.array([-0.18, 0.98], np.float32)  # yellow, the hue that ramps turn to as they get lighter
_LOYALTY = 0.5
_WEAK_CLAIM = 13  # a step as strange as this is part of no ramp
_DETOUR = 1.06  # an entry is on the way to another if going by it is at most this many times as far


def ramp_steps(colors: Pixels, steps: int) -> Indices:
    """For each RGBA entry, the index of the one `steps` lighter on its ramp, or darker if that is negative.

    A ramp that ends goes on in the likeliest other, as far as the lightest or darkest entry. Transparent
    entries stay where they are, and no step leads to one.
    """
    if len(colors) > limits.SHIFT_COLORS:
        raise Error(f"shift works on up to {limits.SHIFT_COLORS:,} colours, not {len(colors):,}")
    order, stride = np.arange(len(colors)), _one_step(colors, 1 if steps > 0 else -1)
    for bit in reversed(f"{abs(steps):b}"):
        order = stride[order] if bit == "1" else order
        stride = stride[stride]
    return order


def _one_step(colors: Pixels, direction: int) -> Indices:
    result, visible = np.arange(len(colors)), np.flatnonzero(colors[:, 3])
    keys, firsts, places = np.unique(packed_rgb(colors[visible]), return_index=True, return_inverse=True)
    lab = to_oklab(unpacked_rgb(keys))
    order = np.argsort(lab[:, 0] * direction, kind="stable")
    lab[:, 0] = np.cbrt(lab[:, 0] ** 3 + FLARE)
    following = np.arange(len(keys))
    following[order[:-1]] = order[_successors(lab[order].astype(np.float32), direction)]
    moves = following[places] != places
    result[visible[moves]] = visible[firsts[following[places[moves]]]]
    return result


def _successors(points: Floats, direction: int) -> Indices:
    """For each point but the last, the later one that follows it on its ramp."""
    count = max(len(points) - 1, 0)
    rows, successors = max(PAIRS_AT_ONCE // (count + 1), 1), np.zeros(count, np.intp)
    blocks = [slice(top, min(top + rows, count)) for top in range(0, count, rows)]

    def strangeness(block: slice) -> Floats:
        costs = _strangeness(points[block], points[block.start + 1 :], direction)
        costs[np.tril_indices(len(costs), -1)] = np.inf
        return costs

    # An entry that plainly follows another belongs to that one's ramp, so the rest are slower to go to it.
    claims = np.full(count, _WEAK_CLAIM, np.float32)
    for block in blocks:
        claims[block.start :] = np.minimum(claims[block.start :], strangeness(block).min(0))
    for block in blocks:
        goals = (strangeness(block) - _LOYALTY * claims[block.start :]).argmin(1)
        successors[block] = block.start + 1 + _first_stops(points[block], points[block.start + 1 :], goals)
    return successors


def _first_stops(starts: Floats, ends: Floats, goals: Indices) -> Indices:
    """The first of `ends` on the way from each start to its goal, so that a fine ramp loses no step."""
    gone, rows = _distances(starts, ends), np.arange(len(starts))
    whole = gone[rows, goals, None]
    is_on_the_way = gone + _distances(ends[goals], ends) <= _DETOUR * whole
    is_on_the_way[np.tril_indices(len(starts), -1)] = False
    # One that is far nearer than the other stops are to each other is a twin, and no step.
    is_on_the_way &= gone * 4 * is_on_the_way.sum(1, keepdims=True) >= whole
    return np.asarray(np.where(is_on_the_way, gone, np.inf).argmin(1))


def _distances(first: Floats, second: Floats) -> Floats:
    squares = [(here[:, None] - there) ** 2 for here, there in zip(first.T, second.T.copy(), strict=True)]
    return np.asarray(np.sqrt(sum(squares[1:], squares[0])))


def _traits(points: Floats) -> tuple[Floats, Floats, Floats]:
    """Each colour's chroma, its hue as a unit vector, and the logarithm of its saturation."""
    lightness, chroma = points[:, 0], np.hypot(points[:, 1], points[:, 2])
    # Chroma falls towards both ends of a ramp, so it is measured against that arch.
    arch = 2 * np.sqrt(lightness * (1.05 - lightness))
    return chroma, points[:, 1:] / (chroma[:, None] + 1e-6), np.log(chroma / arch + 0.04)


def _strangeness(starts: Floats, ends: Floats, direction: int) -> Floats:
    """How unlike a step of a ramp it is to go from each of `starts`, in rows, to each of `ends`."""
    (chroma, hue, saturation), (end_chroma, end_hue, end_saturation) = _traits(starts), _traits(ends)
    rise = np.maximum((ends[:, 0] - starts[:, :1]) * direction, 1e-3) / _STRIDE
    # The hue of a near grey means little.
    tint = np.outer(np.sqrt(chroma / (chroma + 0.02)), np.sqrt(end_chroma / (end_chroma + 0.02)))
    warming = (end_hue @ _SUNLIGHT - (hue @ _SUNLIGHT)[:, None]) * direction
    turn = tint * _distances(hue, end_hue)
    richer = end_saturation - saturation[:, None]
    return np.asarray(
        6.3 * (rise - np.log(rise))  # least for one stride
        + 22 * _distances(starts[:, 1:], ends[:, 1:])
        + 4 * turn
        + 14 * np.maximum(turn - 0.65, 0)  # past about 40 degrees it is another hue
        + 4 * abs(richer)
        + 6 * np.maximum(richer, 0) ** 2  # greys stay grey, and tans do not turn red
        + 72 * np.outer(np.sqrt(chroma), np.sqrt(end_chroma)) * np.maximum(-warming, 0)  # against the sun
    )
