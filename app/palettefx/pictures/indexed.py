"""Turning RGBA pixels into a colour table and indices, exactly."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palettefx.color import OPAQUE, Packed, Pixels, packed
from palettefx.pictures.picture import pixels_image

TABLE_COLORS = 256
_RUN_PIXELS = 1 << 15  # few enough that a run's hashes stay in the processor's cache


def distinct_colors(frames: list[Pixels], limit: int = TABLE_COLORS) -> Packed | None:
    """The colours of the frames in numeric order, or None if there are more than `limit`."""
    colors: set[Any] = set()
    for frame in frames:
        counted = pixels_image(frame).getcolors(limit)
        colors.update(color for _, color in counted or ())
        if counted is None or len(colors) > limit:
            return None
    return np.sort(packed(np.array(list(colors), np.uint8)))


def color_table(colors: Packed, order: Pixels | None) -> Packed:
    """A table that holds `colors`, with each one that is in `order` at its index there if possible."""
    if order is None:
        return colors
    entries: list[int] = packed(order).tolist()
    used = set(colors.tolist())
    if {color | OPAQUE for color in used}.isdisjoint(entry | OPAQUE for entry in entries):
        return colors
    extras = sorted(used.difference(entries))
    if len(entries) > TABLE_COLORS:
        return np.array([*(entry for entry in dict.fromkeys(entries) if entry in used), *extras], np.uint32)
    # Extras that do not fit after the palette take the places of its last unused entries.
    needed = {entries.index(color) for color in used.intersection(entries)}
    spare = [index for index in range(len(entries)) if index not in needed]
    while len(entries) + len(extras) > TABLE_COLORS:
        entries[spare.pop()] = extras.pop()
    return np.array(entries + extras, np.uint32)


def indices(pixels: Pixels, table: Packed) -> NDArray[np.unsignedinteger[Any]]:
    """Each pixel's first index in `table`, which must hold them all. Bytes, for up to 256 entries."""
    colors, first_places = np.unique(table, return_index=True)
    multiplier, shift = _perfect_hash(colors)
    places = np.zeros(1 << (32 - shift), np.uint8 if len(table) <= TABLE_COLORS else np.uint16)
    places[colors * multiplier >> shift] = first_places
    flat = packed(pixels).reshape(-1)
    result = np.empty(len(flat), places.dtype)
    for start in range(0, len(flat), _RUN_PIXELS):
        run = slice(start, start + _RUN_PIXELS)
        places.take(flat[run] * multiplier >> shift, out=result[run], mode="wrap")
    return result.reshape(pixels.shape[:-1])


def _perfect_hash(colors: Packed) -> tuple[np.uint32, int]:
    """A multiplier and a shift that give each colour a slot of its own."""
    # With more slots than the square of the count, most odd multipliers will do.
    shift = 32 - (len(colors) ** 2).bit_length()
    random = Random(0)
    while True:
        multiplier = np.uint32(random.getrandbits(32) | 1)
        if len(set((colors * multiplier >> shift).tolist())) == len(colors):
            return multiplier, shift
