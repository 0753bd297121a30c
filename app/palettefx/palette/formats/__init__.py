"""Reading and writing the palette files of paint programs."""

from palettefx.palette.formats.entries import PaletteFile
from palettefx.palette.formats.reading import READ_SUFFIXES, read_palette
from palettefx.palette.formats.writing import WRITE_SUFFIXES, palette_bytes, write_palette

__all__ = ["READ_SUFFIXES", "WRITE_SUFFIXES", "PaletteFile", "palette_bytes", "read_palette", "write_palette"]
