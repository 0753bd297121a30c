"""Which entries of a palette a picture uses, and which of its pixels are strays."""

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Indices, Pixels, packed_rgb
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


def entries_of(colors: Pixels, palette: Palette) -> Indices:
    """For each of a list of colours, the first visible entry that has it, or else -1."""
    if not len(visible := np.flatnonzero(palette.colors[:, 3])):
        return np.full(len(colors), -1)
    known, firsts = np.unique(packed_rgb(palette.colors[visible]), return_index=True)
    places = np.minimum(known.searchsorted(packed_rgb(colors)), len(known) - 1)
    return np.where(known[places] == packed_rgb(colors), visible[firsts[places]], -1)
