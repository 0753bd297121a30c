"""Choosing the reader for a palette file: by signature, and failing that by suffix."""

import re
from collections.abc import Callable
from pathlib import Path

from palettefx import limits
from palettefx.errors import Error, located
from palettefx.files import read_bytes
from palettefx.palette.formats import adobe, aseprite, json_lists, tables, text
from palettefx.palette.formats.entries import PaletteFile, one_line
from palettefx.pictures import PICTURE_SUFFIXES

Reader = Callable[[bytes], PaletteFile]

_HEAD_BYTES = 4096


def _read_image(content: bytes, row: int | None = None, table: bool = False) -> PaletteFile:
    from palettefx.palette.formats.images import read_image, read_table  # Pillow is slow to import

    return read_table(content) if table else read_image(content, row)


def _read_kpl(content: bytes) -> PaletteFile:
    from palettefx.palette.formats.krita import read_kpl  # so are zipfile and XML

    return read_kpl(content)


_LINE_START = rb"(?:\xef\xbb\xbf|.*[\r\n])?[ \t]*"
_SIGNATURES: dict[bytes, Reader] = {
    rb"\x89PNG|GIF8[79]a|RIFF....WEBP": _read_image,
    rb"RIFF....PAL ": tables.read_riff,
    rb"ASEF": adobe.read_ase,
    rb"....\xe0\xa5.{126}\xfa\xf1": aseprite.read_aseprite,
    rb"PK\x03\x04": _read_kpl,
    _LINE_START + rb"(?i:GIMP[ \t]+Palette)": text.read_gpl,
    _LINE_START + rb"(?i:JASC-PAL)": text.read_jasc,
    rb"(?:\xef\xbb\xbf)?\s*(?:;[^\r\n]*[\r\n]\s*)*(?i:;[ \t]*paint\.net[ -]*palet)": text.read_paint_net,
}
# These are so short that the first colour in a table of bytes can match them.
_SHORT_SIGNATURES: dict[bytes, Reader] = {
    rb"\xff\xd8\xff|BM.{13}\0\0\0": _read_image,
    rb"....\xe0\xa5": aseprite.read_aseprite,
    rb"(?:\xef\xbb\xbf)?\s*[{[]": json_lists.read_json,
}
_UNSIGNED_BINARY: dict[str, Reader] = {
    ".act": tables.read_act,
    ".pal": tables.read_raw,
    ".aco": adobe.read_aco,
}
# With no signature to go by, the suffix's reader can best say what is wrong with the file.
_BY_SUFFIX: dict[str, Reader] = {
    ".gpl": text.read_gpl,
    ".hex": text.read_hex,
    ".txt": text.read_txt,
    ".psppalette": text.read_jasc,
    ".ase": aseprite.read_aseprite,
    ".aseprite": aseprite.read_aseprite,
    ".kpl": _read_kpl,
    ".json": json_lists.read_json,
    **dict.fromkeys(PICTURE_SUFFIXES, _read_image),
}

READ_SUFFIXES = frozenset(_UNSIGNED_BINARY | _BY_SUFFIX)


def read_palette(path: Path, row: int | None = None, table: bool = False) -> PaletteFile:
    """Read a palette file of any format. Of an image, `row` picks one row and `table` its own table."""
    with located(path):
        return parse_palette(read_bytes(path, limits.PALETTE_FILE_BYTES), path.suffix.lower(), row, table)


def parse_palette(content: bytes, suffix: str, row: int | None = None, table: bool = False) -> PaletteFile:
    if not content:
        raise Error("the file is empty")
    reader = _reader(content[:_HEAD_BYTES], suffix)
    if row is not None and table:
        raise Error("give `row` or `table`, not both")
    if (row is not None or table) and reader is not _read_image:
        raise Error(
            f"`{'table' if table else 'row'}` picks a part of an image, and this file is not an image"
        )
    palette = _read_image(content, row, table) if reader is _read_image else reader(content)
    if not len(palette.colors):
        raise Error("the file holds no colours")
    return PaletteFile(palette.colors, one_line(palette.name), one_line(palette.author))


def _reader(head: bytes, suffix: str) -> Reader:
    if reader := _signed(head, _SIGNATURES):
        return reader
    is_text = re.fullmatch(rb"(?:\xef\xbb\xbf|\xff\xfe(?=.\0.\0.\0).*)?[\t\r\n -~]*", head, re.DOTALL)
    if suffix in _UNSIGNED_BINARY and not (is_text and b"\n" in head):
        return _UNSIGNED_BINARY[suffix]
    if reader := _signed(head, _SHORT_SIGNATURES) or _BY_SUFFIX.get(suffix):
        return reader
    if is_text:
        return text.read_hex
    raise Error(f"this is not a palette file; those end in {', '.join(sorted(READ_SUFFIXES))}")


def _signed(head: bytes, signatures: dict[bytes, Reader]) -> Reader | None:
    return next((read for pattern, read in signatures.items() if re.match(pattern, head, re.DOTALL)), None)
