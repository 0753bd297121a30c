"""Palettes that are plain tables of bytes: RIFF, raw and Adobe Color Table."""

from itertools import count

import numpy as np

from palettefx.errors import Error
from palettefx.palette.formats.cursor import Cursor
from palettefx.palette.formats.entries import PaletteFile, check_part_count

ACT_COLORS = 256
_ACT_TABLE_BYTES = 3 * ACT_COLORS
_RAW_SIZES = (192, 768, 1536)


def read_riff(content: bytes) -> PaletteFile:
    # The size in the header is passed over, since some writers get it wrong.
    file = Cursor(content, "<", 12)
    for chunks in count():
        check_part_count(chunks, "chunks")
        kind, size = file.read("4sI")
        if kind == b"data":
            break
        file.skip(size + size % 2)
    _version, colors = file.read("2H")
    return _table(file.read(f"{4 * colors}s")[0], entry_bytes=4)


def read_raw(content: bytes) -> PaletteFile:
    if len(content) not in _RAW_SIZES:
        raise Error(
            f"this is no JASC or RIFF palette, and a raw one has 192, 768 or 1536 bytes, not {len(content)};"
            " is it cut short?"
        )
    return _table(bytes(map(widened, content)) if max(content) < 64 else content)


def read_act(content: bytes) -> PaletteFile:
    file = Cursor(content, ">")
    (table,) = file.read(f"{_ACT_TABLE_BYTES}s")
    # A transparent index follows the count. Writers disagree on its meaning, and some write half of it.
    colors = file.read("Hx")[0] if file.remaining else ACT_COLORS
    if colors in (0, 0xFFFF):
        colors = ACT_COLORS
    if colors > ACT_COLORS:
        raise file.error(f"this is no Adobe Color Table: it counts {colors} colours, and has room for 256")
    return _table(table[: 3 * colors])


def widened(six_bits: int) -> int:
    """A VGA channel, 0 to 63, as a byte."""
    return (six_bits << 2 | six_bits >> 4) & 255


def _table(entries: bytes, entry_bytes: int = 3) -> PaletteFile:
    rgb = np.frombuffer(entries, np.uint8).reshape(-1, entry_bytes)[:, :3]
    return PaletteFile(np.insert(rgb, 3, 255, axis=1))
