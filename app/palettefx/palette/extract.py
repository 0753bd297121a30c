"""A palette from pictures."""

from collections.abc import Iterable

import numpy as np

from palettefx import limits, values
from palettefx.color import Pixels
from palettefx.errors import Error
from palettefx.palette.histogram import Histogram
from palettefx.palette.palette import Palette
from palettefx.palette.quantize import choose_colors

_EFFORT = 8


def extract(frames: Iterable[Pixels], count: int) -> Palette:
    """The best `count` colours for RGBA pictures, or all of theirs if they have no more. Dark to light."""
    count = values.integer("the number of colours", count, 1, limits.PALETTE_IMAGE_COLORS)
    total = Histogram(np.zeros(0, np.uint32), np.zeros(0))
    for frame in frames:
        total += Histogram.of(frame)
    if not len(total.keys):
        raise Error("every pixel is transparent, so there are no colours to extract")
    return Palette(choose_colors(total, count, effort=_EFFORT if count <= 512 else 2)).sorted()
