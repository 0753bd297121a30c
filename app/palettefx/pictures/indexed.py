"""Finding the colours of RGBA pixels, and each pixel's place among them, exactly."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Packed, Pixels, packed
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


def indices(pixels: Pixels, colors: Packed, numbers: list[int] | None = None) -> NDArray[Any]:
    """Each pixel's place in `colors`, which holds each just once, or else that place's one of `numbers`.

    They are bytes, for up to 256 colours.
    """
    multiplier, shift = _perfect_hash(colors)
    places = np.zeros(1 << (32 - shift), np.uint8 if len(colors) <= TABLE_COLORS else np.uint16)
    places[colors * multiplier >> shift] = np.arange(len(colors)) if numbers is None else numbers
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
