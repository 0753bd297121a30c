"""The palette stored with the first frame of an Aseprite sprite."""

from collections.abc import Iterator

from palettefx import limits
from palettefx.color import Rgba
from palettefx.errors import Error
from palettefx.palette.formats.cursor import Cursor
from palettefx.palette.formats.entries import PaletteFile, check_color_count, check_part_count, gathered
from palettefx.palette.formats.tables import widened

_FILE_MAGIC, _FRAME_MAGIC = 0xA5E0, 0xF1FA
_PALETTE, _OLD_PALETTE, _OLD_SIX_BIT_PALETTE = 0x2019, 0x0004, 0x0011
_HAS_NAME = 1
_UNSET = (0, 0, 0, 255)


def read_aseprite(content: bytes) -> PaletteFile:
    chunks = list(_palette_chunks(content))
    # Old chunks are there for old programs; they count only in a file that has no new one.
    newest = [chunk for kind, chunk in chunks if kind == _PALETTE]
    colors: list[Rgba] = []
    if newest:
        changes = (change for chunk in newest for change in _entries(chunk, colors))
    else:
        changes = (change for kind, chunk in chunks for change in _old_entries(chunk, kind))
    for done, (index, color) in enumerate(changes, 1):
        check_color_count(max(done, index + 1))
        _grow(colors, index + 1)
        colors[index] = color
    return PaletteFile(gathered(colors))


def _palette_chunks(content: bytes) -> Iterator[tuple[int, Cursor]]:
    file = Cursor(content, "<")
    file_size, magic = file.read("IH")
    if magic != _FILE_MAGIC:
        raise Error("this is neither an Adobe swatch exchange file nor an Aseprite sprite")
    if file_size > len(content):
        raise Error(f"the file is cut short: it has {len(content):,} of its {file_size:,} bytes")
    magic, short_count, long_count = file.read("122x4x2H4xI")
    if magic != _FRAME_MAGIC:
        raise file.error("the first frame is damaged")
    count = long_count or short_count
    check_part_count(count, "chunks")
    for _ in range(count):
        size, kind = file.read("IH")
        chunk = file.section(size - 6)
        if kind in (_PALETTE, _OLD_PALETTE, _OLD_SIX_BIT_PALETTE):
            yield kind, chunk


def _entries(chunk: Cursor, colors: list[Rgba]) -> Iterator[tuple[int, Rgba]]:
    """The entries that a chunk sets. It also gives the palette's length, so `colors` grows to that."""
    size, first, last = chunk.read("3I8x")
    check_color_count(size)
    if not first <= last < limits.PALETTE_COLORS:
        raise chunk.error(f"the palette is damaged: it runs from entry {first} to {last}")
    _grow(colors, size)
    for index in range(first, last + 1):
        flags, red, green, blue, alpha = chunk.read("H4B")
        if flags & _HAS_NAME:
            chunk.skip(chunk.read("H")[0])
        yield index, (red, green, blue, alpha)


def _old_entries(chunk: Cursor, kind: int) -> Iterator[tuple[int, Rgba]]:
    index = 0
    for _ in range(chunk.read("H")[0]):
        skipped, count = chunk.read("2B")
        index += skipped
        for _ in range(count or 256):
            rgb = chunk.read("3B")
            red, green, blue = map(widened, rgb) if kind == _OLD_SIX_BIT_PALETTE else rgb
            yield index, (red, green, blue, 255)
            index += 1


def _grow(colors: list[Rgba], size: int) -> None:
    colors += [_UNSET] * (size - len(colors))
