"""Pictures with some of their pixels marked: lit ones, lost edges and strays."""

from collections.abc import Collection

import numpy as np

from palettefx.color import OPAQUE, Packed, Pixels, packed, packed_rgb, to_oklab, unpacked, unpacked_rgb
from palettefx.palette.drawing import VISIBLE, Marks

_PINK, _RING = np.uint32(0xFFC800FF), np.uint32(0xFFFFFFFF)  # as 0xAABBGGRR
_LEAST_VISIBLE = 1 << 24


def having(pixels: Pixels, colors: Collection[tuple[int, ...]]) -> Marks:
    """The visible pixels of those colours."""
    wanted = [int.from_bytes(bytes(color[:3]), "little") for color in colors]
    is_wanted = np.isin(packed_rgb(pixels), np.array(wanted, np.uint32), kind="sort")
    return is_wanted & (packed(pixels) >= _LEAST_VISIBLE)


def lost_edges(before: Pixels, after: Pixels) -> Marks:
    """Where two colours that plainly differed became one. The rarer is marked, as the lost detail."""
    old, new, shows = packed_rgb(before), packed(after), packed(before) >= _LEAST_VISIBLE
    colors, counts = np.unique(old[shows], return_counts=True)
    points, is_lost = to_oklab(unpacked_rgb(colors)), np.zeros(old.shape, bool)
    for one, other in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[1:], np.s_[:-1])):
        merged = (old[one] != old[other]) & (new[one] == new[other]) & shows[one] & shows[other]
        first, second = (colors.searchsorted(old[side][merged]) for side in (one, other))
        is_plain = np.linalg.norm(points[first] - points[second], axis=1) >= VISIBLE
        is_rarer = counts[first] <= counts[second]
        is_lost[one][merged] |= is_plain & is_rarer
        is_lost[other][merged] |= is_plain & ~is_rarer
    return is_lost


def thinned(pixels: Pixels, marked: Marks, stride: int) -> tuple[Pixels, Marks]:
    """Every so many rows and columns. A marked pixel between them takes the place of the one before it."""
    words, places = packed(pixels), np.flatnonzero(marked)
    few, (rows, columns) = words[::stride, ::stride].copy(), np.divmod(places, marked.shape[1])
    is_marked, place = np.zeros(few.shape, bool), (rows // stride, columns // stride)
    few[place], is_marked[place] = words.ravel()[places], True
    return unpacked(few), is_marked


def in_pink(pixels: Pixels, marked: Marks) -> Pixels:
    return unpacked(np.where(marked, _PINK, _dimmed(packed(pixels), 1)))


def lit(pixels: Pixels, marked: Marks, ring: int) -> Pixels:
    """The marked pixels as they are, and all else dim. A white ring so wide shows a few dark ones too."""
    words = packed(pixels)
    result, near = _dimmed(words, 2), marked.copy()
    for _ in range(ring):
        for view in (near, near.T):
            view[1:] |= view[:-1].copy()
            view[:-1] |= view[1:].copy()
    np.copyto(result, _RING, where=near)
    np.copyto(result, words, where=marked)
    return unpacked(result)


def _dimmed(words: Packed, halvings: int) -> Packed:
    kept = np.uint32(0x010101 * (255 >> halvings))
    return np.asarray(words >> halvings & kept | words & np.uint32(OPAQUE), np.uint32)
