"""What may be wrong with a palette: entries that are alike, unused, or hard for some to tell apart."""

import numpy as np

from palettefx import limits
from palettefx.color import Floats, Pixels, to_oklab, unpacked
from palettefx.palette.drawing import VISIBLE, Drawing
from palettefx.palette.palette import Palette
from palettefx.palette.usage import entries_of

Couple = tuple[int, int]

# Oklab distances. Neighbours merge if they were at least the first apart, and end within the second.
_CLEAR, _MERGED = 0.08, 0.04
_GLARE = 20  # levels; no screen in a lit room shows the large steps that Oklab has next to black


def shares(art: Drawing, palette: Palette) -> Floats:
    """The part of the art that has each entry's colour. A repeated entry gets none."""
    entries = entries_of(unpacked(art.colors), palette)
    return np.bincount(entries + 1, art.areas, len(palette) + 1)[1:] / max(art.areas.sum(), 1)


def near_duplicates(palette: Palette) -> list[Couple]:
    """Each entry that looks the same as an earlier one, after the nearest such."""
    visible = np.flatnonzero(palette.colors[:, 3])
    if not 1 < len(visible) <= limits.COMPARED_COLORS:
        earlier = entries_of(palette.colors[visible], palette)
        is_alike = earlier < visible
    else:
        points = _points(palette.colors[visible])
        gaps = sum((axis[:, None] - axis) ** 2 for axis in points.T) + ~np.tri(len(points), k=-1, dtype=bool)
        earlier, is_alike = visible[gaps.argmin(1)], gaps.min(1) < VISIBLE**2
    return list(zip(earlier[is_alike].tolist(), visible[is_alike].tolist(), strict=True))


def merging(art: Drawing, palette: Palette, seen: Pixels) -> list[Couple]:
    """Entries that touch in the art and differ clearly, but not as `seen`. The longest edge is first."""
    entries = entries_of(unpacked(art.colors), palette)
    ends = np.sort([entries[art.first], entries[art.second]], axis=0)
    before, after = (
        np.linalg.norm(np.subtract(*_points(colors[ends])), axis=-1) for colors in (palette.colors, seen)
    )
    found = np.flatnonzero((ends[0] >= 0) & (before >= _CLEAR) & (after < _MERGED))
    found = found[np.argsort(-art.lengths[found], kind="stable")]
    return [(first, second) for first, second in ends.T[found].tolist()]


def _points(colors: Pixels) -> Floats:
    return to_oklab(np.rint(colors * (1 - _GLARE / 255) + _GLARE).astype(np.uint8))
