"""Writing a palette in the format that its file name asks for."""

import json
import struct
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from palettefx.color import to_hex
from palettefx.errors import Error, located
from palettefx.files import write_bytes
from palettefx.palette.formats.entries import PaletteFile, check_color_count, one_line
from palettefx.palette.formats.reading import parse_palette
from palettefx.palette.formats.tables import ACT_COLORS


def _gpl(palette: PaletteFile) -> bytes:
    channels = 3 if _is_opaque(palette) else 4
    header = ["GIMP Palette"]
    header += ["Channels: RGBA"] if channels == 4 else []
    header += [f"Name: {palette.name}"] if palette.name else []
    header += [f"# Author: {palette.author}"] if palette.author else []
    row = " ".join(["{:3}"] * channels)
    return _text([*header, *(f"{row.format(*color)}\t{to_hex(color)}" for color in palette.colors.tolist())])


def _hex(palette: PaletteFile) -> bytes:
    return _text(map(to_hex, palette.colors.tolist()))


def _paint_net(palette: PaletteFile) -> bytes:
    colors = (color.tobytes().hex().upper() for color in np.roll(palette.colors, 1, axis=1))
    return _text(["; Paint.NET Palette File", *colors], "\r\n")


def _jasc(palette: PaletteFile) -> bytes:
    _refuse_transparency(palette, "a JASC palette")
    colors = (f"{red} {green} {blue}" for red, green, blue, _ in palette.colors.tolist())
    return _text(["JASC-PAL", "0100", str(len(palette.colors)), *colors], "\r\n")


def _act(palette: PaletteFile) -> bytes:
    _refuse_transparency(palette, "an Adobe Color Table")
    if len(palette.colors) > ACT_COLORS:
        raise Error(f"an Adobe Color Table cannot hold more than {ACT_COLORS} colours; use .gpl")
    no_transparent_index = 0xFFFF
    table = palette.colors[:, :3].tobytes()
    return struct.pack(f">{3 * ACT_COLORS}s2H", table, len(palette.colors), no_transparent_index)


def _lospec(palette: PaletteFile) -> bytes:
    colors = [to_hex(color) for color in palette.colors.tolist()]
    return _text([json.dumps({"name": palette.name, "author": palette.author, "colors": colors})])


def _png(palette: PaletteFile) -> bytes:
    from palettefx.palette.formats.images import write_strip  # Pillow is slow to import

    return write_strip(palette)


_WRITERS: dict[str, Callable[[PaletteFile], bytes]] = {
    ".gpl": _gpl,
    ".hex": _hex,
    ".txt": _paint_net,
    ".pal": _jasc,
    ".act": _act,
    ".png": _png,
    ".json": _lospec,
}

WRITE_SUFFIXES = frozenset(_WRITERS)


def write_palette(path: Path, palette: PaletteFile) -> None:
    write_bytes(path, palette_bytes(path, palette))


def palette_bytes(path: Path, palette: PaletteFile) -> bytes:
    """What a file of that name would hold. It reads back with the same colours, or this raises an `Error`."""
    suffix = path.suffix.lower()
    with located(path):
        if suffix not in _WRITERS:
            raise Error(f"to write a palette, end its name in one of {', '.join(_WRITERS)}")
        if not len(palette.colors):
            raise Error("a palette needs at least one colour")
        check_color_count(len(palette.colors))
        content = _WRITERS[suffix](
            PaletteFile(palette.colors, one_line(palette.name), one_line(palette.author))
        )
        if suffix == ".act":
            _check_not_mistaken(content, palette)
        return content


def _check_not_mistaken(content: bytes, palette: PaletteFile) -> None:
    """A colour table has no signature, so its colours can spell that of another format."""
    with suppress(Error):
        if np.array_equal(parse_palette(content, ".act").colors, palette.colors):
            return
    raise Error("an Adobe Color Table of these colours would be taken for another format; use .gpl")


def _is_opaque(palette: PaletteFile) -> bool:
    return bool(palette.colors[:, 3].min() == 255)


def _refuse_transparency(palette: PaletteFile, kind: str) -> None:
    if not _is_opaque(palette):
        raise Error(f"{kind} cannot hold transparency; use .gpl, .hex or .png")


def _text(lines: Iterable[str], ending: str = "\n") -> bytes:
    return "".join(line + ending for line in lines).encode()
