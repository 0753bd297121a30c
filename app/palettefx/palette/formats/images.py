"""Palettes that are pictures: strips, sheets and any other image."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from PIL import Image

from palettefx import limits
from palettefx.color import Packed, Pixels, packed, unpacked
from palettefx.errors import Error
from palettefx.palette.formats.entries import PaletteFile, check_color_count, check_part_count
from palettefx.pictures.chunks import png_file
from palettefx.pictures.grid import square_side
from palettefx.pictures.indexed import TABLE_COLORS, distinct_colors, indices
from palettefx.pictures.opening import opened
from palettefx.pictures.picture import Indexed, Picture, image_pixels, image_table
from palettefx.pictures.png import picture_chunks

_RUN_PIXELS = 1 << 16
_ADVICE = "make a palette from it with `palettefx palette extract`"
# Each of these costs the decoder a pass over a megabyte or more, for a few bytes of file.
_PASS_MARKS = {b"\x89PNG": (b"iCCP", b"zTXt", b"iTXt"), b"\xff\xd8": (b"\xff\xda\0",)}


class _CountedReads(BytesIO):
    """Stops Pillow in a file that is made of millions of empty chunks."""

    reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self.reads += 1
        check_part_count(self.reads, "pieces")
        return super().read(size)


def read_image(content: bytes, row: int | None = None) -> PaletteFile:
    with _opened(content) as image:
        pixels = image_pixels(image)
    if min(pixels.shape[:2]) > 1:  # a plain strip keeps even the colours of its transparent entries
        packed(pixels)[pixels[..., 3] == 0] = 0
    colors = distinct_colors([pixels], limits.PALETTE_IMAGE_COLORS)
    if colors is None:
        raise Error(f"the image has more than {limits.PALETTE_IMAGE_COLORS:,} colours; {_ADVICE}")
    side = square_side(pixels)
    cells = pixels[::side, ::side]
    if row is not None:
        if not 0 <= row < len(cells):
            raise Error(f"there is no row {row}: the sheet has rows 0 to {len(cells) - 1}")
        cells = cells[row : row + 1]
    if min(cells.shape[:2]) > 1:
        return PaletteFile(_in_reading_order(cells, colors))
    check_color_count(max(cells.shape[:2]))
    return PaletteFile(cells.reshape(-1, 4).copy())


def read_table(content: bytes) -> PaletteFile:
    with _opened(content) as image:
        table = image_table(image)
    if table is None:
        raise Error(
            "the image is not indexed, so it has no table; leave out `table` for the colours that it uses"
        )
    return PaletteFile(unpacked(table))


def write_strip(palette: PaletteFile) -> bytes:
    strip = palette.colors[np.newaxis]
    if distinct_colors([strip], limits.PALETTE_IMAGE_COLORS) is None:
        raise Error(
            f"a palette image cannot hold more than {limits.PALETTE_IMAGE_COLORS:,} colours; use .gpl"
        )
    fits = len(palette.colors) <= TABLE_COLORS
    indexed = (
        Indexed(packed(palette.colors), [np.arange(strip.shape[1], dtype=np.uint8)[None]]) if fits else None
    )
    return png_file(picture_chunks(Picture([strip], [], 0, False), indexed))


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    for signature, marks in _PASS_MARKS.items():
        if content.startswith(signature) and sum(map(content.count, marks)) > limits.PALETTE_IMAGE_PASSES:
            raise Error(f"the image passes the limit of {limits.PALETTE_IMAGE_PASSES} scans or text chunks")
    with opened(_CountedReads(content), limits.IMAGE_PIXELS) as image:
        # These two decoders need about twice the memory of the others.
        limit = limits.PALETTE_IMAGE_PIXELS // (2 if image.format in ("JPEG", "WEBP") else 1)
        if image.width * image.height > limit or max(image.size) > limits.PALETTE_IMAGE_SIDE:
            raise Error(f"the image is {image.width}x{image.height}, too large to read whole; {_ADVICE}")
        yield image


def _in_reading_order(pixels: Pixels, colors: Packed) -> Pixels:
    numbers = indices(pixels, colors).reshape(-1)
    first_seen = np.full(len(colors), len(numbers))
    for start in range(0, len(numbers), _RUN_PIXELS):
        run = numbers[start : start + _RUN_PIXELS]
        np.minimum.at(first_seen, run, np.arange(start, start + len(run)))
        if first_seen.max() < len(numbers):
            break
    return unpacked(colors[first_seen.argsort()])
