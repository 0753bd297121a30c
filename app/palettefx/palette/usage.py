"""Which entries of a palette a picture uses, and which of its pixels are strays."""

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Pixels, packed_rgb
from palettefx.palette.histogram import Histogram
from palettefx.palette.palette import Palette


def strays(pixels: Pixels, palette: Palette) -> NDArray[np.bool_]:
    """True for each visible pixel whose colour is not in the palette."""
    known = np.unique(packed_rgb(palette.visible.colors))
    colors = packed_rgb(pixels)
    nearest = known.take(known.searchsorted(colors), mode="clip")
    return np.asarray((nearest != colors) & (pixels[..., 3] > 0))


def entry_of(color: Pixels, palette: Palette) -> int | None:
    matches = (palette.colors[:, :3] == color[:3]).all(1) & (palette.colors[:, 3] > 0)
    return int(matches.argmax()) if matches.any() else None


def shares(pixels: Pixels, palette: Palette) -> NDArray[np.float64]:
    """The part of the visible pixels that has each entry's colour. A repeated entry gets none."""
    histogram, result = Histogram.of(pixels), np.zeros(len(palette))
    visible = np.flatnonzero(palette.colors[:, 3])
    _, entries, places = np.intersect1d(
        packed_rgb(palette.colors[visible]), histogram.keys, return_indices=True
    )
    result[visible[entries]] = histogram.weights[places] / max(histogram.weights.sum(), 1)
    return result
