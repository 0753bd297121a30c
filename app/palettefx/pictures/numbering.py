"""Choosing an indexed file's table, and each pixel's entry in it. Engines read these numbers as data."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palettefx.color import OPAQUE, Packed, Pixels, is_opaque, packed, unpacked
from palettefx.pictures.indexed import TABLE_COLORS, distinct_colors, indices
from palettefx.pictures.picture import Indexed

_LEAST_VISIBLE = 1 << 24


def numbered(frames: list[Pixels], order: Pixels | None, earlier: Indexed | None = None) -> Indexed | None:
    """One table for all the frames, or None if their colours do not fit in one.

    The table is the palette `order` where that suits the result, or else the one of `earlier`, which is how
    the source was numbered. Either way, a pixel keeps its earlier entry if that shows its colour.
    """
    if earlier and earlier.is_final:
        return earlier
    colors = distinct_colors(frames)
    if colors is None and (order is not None or earlier) and not is_opaque(frames):
        frames = [without_hidden_colors(frame) for frame in frames]
        colors = distinct_colors(frames)
    if colors is None:
        return None
    table = None if order is None else _palette_table(packed(order), colors)
    if earlier and (kept := _renumbered(frames, colors, table, earlier)):
        return kept
    if table is None or (placed := _extended(table, colors, set())) is None:
        return Indexed(colors, [indices(frame, colors) for frame in frames])
    return Indexed(placed[0], [indices(frame, colors, placed[1]) for frame in frames])


def numbered_alike(first: Indexed, others: Iterable[list[Pixels]], tables: list[Packed]) -> list[Indexed]:
    """Versions of one picture with the first one's indices, or none if they need too many entries.

    `tables` gives each of the `others` the entries that no pixel uses. An entry whose pixels differ in a
    version is divided, in all of them.
    """
    frames = first.frames
    entries: list[list[int]] = np.column_stack([first.table, *tables]).tolist()  # a colour for each version
    for version, other in enumerate(others, 1):
        if (own := numbered([without_hidden_colors(frame) for frame in other], None)) is None:
            return []
        colors = own.table.tolist()
        pairs, counts = _paired(frames, own.frames, (len(entries), len(colors)))
        spare, commonest = np.flatnonzero(~counts.any(1)).tolist(), counts.argmax(1).tolist()
        lookup = np.zeros(counts.shape, np.uint8)
        for entry, color in np.argwhere(counts).tolist():
            place = entry
            if color != commonest[entry]:
                if len(entries) == TABLE_COLORS and not spare:
                    return []
                place = len(entries) if len(entries) < TABLE_COLORS else spare.pop()
                entries[place : place + 1] = [entries[entry].copy()]
            entries[place][version], lookup[entry, color] = colors[color], place
        frames = [lookup.ravel()[pair] for pair in pairs]
    return [Indexed(table, frames, first.least_depth) for table in np.array(entries, np.uint32).T.copy()]


def _paired(
    firsts: list[Pixels], seconds: Iterable[Pixels], shape: tuple[int, int]
) -> tuple[list[NDArray[Any]], NDArray[np.int64]]:
    """Each pixel's two indices as one number, and how many pixels have each two."""
    pairs = [first * np.uint16(shape[1]) + second for first, second in zip(firsts, seconds, strict=True)]
    counts = np.zeros(shape, np.int64)
    for pair in pairs:
        counts += np.bincount(pair.ravel(), minlength=counts.size).reshape(shape)
    return pairs, counts


def without_hidden_colors(pixels: Pixels) -> Pixels:
    return unpacked(_shown(packed(pixels)))


def _shown(colors: Packed) -> Packed:
    """Equal for colours that look the same, which all those under an alpha of 0 do."""
    return colors * (colors >= _LEAST_VISIBLE)


def _hues(colors: Packed) -> set[int]:
    """The visible colours, without regard to their alpha."""
    return {color | OPAQUE for color in colors.tolist() if color >= _LEAST_VISIBLE}


def _palette_table(palette: Packed, colors: Packed) -> Packed | None:
    """None if the picture has none of the palette's colours. Of a very long palette, the entries in use."""
    if (hues := _hues(colors)) and hues.isdisjoint(_hues(palette)):
        return None
    if len(palette) <= TABLE_COLORS:
        return palette
    used = set(_shown(colors).tolist())
    return np.array([entry for entry in dict.fromkeys(_shown(palette).tolist()) if entry in used], np.uint32)


def _renumbered(
    frames: list[Pixels], colors: Packed, table: Packed | None, earlier: Indexed
) -> Indexed | None:
    """None if the entries that pixels would keep leave no room for the new colours."""
    # How many pixels of each earlier entry now have each colour.
    places = (indices(frame, colors) for frame in frames)
    pairs, counts = _paired(earlier.frames, places, (len(earlier.table), len(colors)))

    def kept(table: Packed) -> NDArray[np.bool_]:
        is_right = np.zeros(counts.shape, bool)
        is_right[: len(table)] = _shown(table[: len(counts), None]) == _shown(colors)
        return is_right & (counts > 0)

    unchanged = kept(earlier.table)
    # Colours that stayed as they were, outside the palette, show that it did not redraw the picture.
    if table is None or _hues(colors[unchanged.any(0)]) - _hues(table):
        is_stale = counts.any(1) & ~unchanged.any(1)  # such an entry follows its pixels
        table = np.where(is_stale, colors[counts.argmax(1)], earlier.table)
    elif 2 * kept(table).any(1).sum() > (counts.any(1) & (earlier.table >= _LEAST_VISIBLE)).sum():
        # The palette is laid out like the source's table. Few palette files can say which entry is clear.
        table = table.copy()
        table[np.flatnonzero(earlier.table[: len(table)] < _LEAST_VISIBLE)] &= np.uint32(0xFFFFFF)
    if (placed := _extended(table, colors, set(np.flatnonzero(kept(table).any(1)).tolist()))) is None:
        return None
    table, first_entries = placed
    entries = np.where(kept(table), np.arange(len(counts))[:, None], first_entries)
    lookup = entries.astype(np.uint8).ravel()
    return Indexed(table, [lookup[pair] for pair in pairs], earlier.least_depth)


def _extended(table: Packed, colors: Packed, reserved: set[int]) -> tuple[Packed, list[int]] | None:
    """The table with all of `colors`, and the first entry that shows each.

    New ones go after it or, failing room there, in place of its last unused entries.
    """
    entries: list[int] = table.tolist()
    wanted: list[int] = _shown(colors).tolist()
    places = dict(zip(_shown(table)[::-1].tolist(), reversed(range(len(table))), strict=True))
    taken = reserved | {places.get(shown) for shown in wanted}
    spare = [index for index in range(len(entries)) if index not in taken]
    missing = [
        pair for pair in dict(zip(wanted, colors.tolist(), strict=True)).items() if pair[0] not in places
    ]
    while len(entries) + len(missing) > TABLE_COLORS:
        if not spare:
            return None
        shown, entries[spare[-1]] = missing.pop()
        places[shown] = spare.pop()
    for shown, color in missing:
        places[shown] = len(entries)
        entries.append(color)
    return np.array(entries, np.uint32), [places[shown] for shown in wanted]
