"""Encoding one frame."""

import struct
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from palettefx.color import Packed, Pixels, is_opaque, unpacked
from palettefx.pictures.indexed import color_table, distinct_colors, indices
from palettefx.pictures.picture import pixels_image

_SIGNED = PngImagePlugin.PngInfo()
_SIGNED.add_text("Software", "palettefx")


def is_ours(path: Path) -> bool:
    """Whether it is a PNG as we wrote it. Editors drop the mark."""
    try:
        with path.open("rb") as file:
            return b"Software\0palettefx" in file.read(2048)
    except OSError:
        return False


def indexed_image(pixels: Pixels, table: Packed) -> Image.Image:
    image = Image.fromarray(indices(pixels, table))
    image.putpalette(unpacked(table)[:, :3].tobytes())
    return image


def png_table(frames: list[Pixels], order: Pixels | None) -> Packed | None:
    """The one colour table for all the frames, if their colours fit in one."""
    colors = distinct_colors(frames)
    return None if colors is None else color_table(colors, order)


def png(pixels: Pixels, table: Packed | None, opaque: bool) -> bytes:
    if table is None:
        image = pixels_image(pixels)
        return _encoded(image.convert("RGB") if opaque else image, "PNG", compress_level=2, pnginfo=_SIGNED)
    alphas = unpacked(table)[:, 3].tobytes().rstrip(b"\xff")
    options = {"transparency": alphas} if alphas else {}
    return _encoded(indexed_image(pixels, table), "PNG", compress_level=2, pnginfo=_SIGNED, **options)


def webp(pixels: Pixels) -> bytes:
    # `exact` keeps the colours under transparent pixels; in lossless mode `quality` is effort.
    return _encoded(pixels_image(pixels), "WEBP", lossless=True, exact=True, quality=25, method=2)


def jpeg(pixels: Pixels) -> bytes:
    return _encoded(pixels_image(pixels).convert("RGB"), "JPEG", quality=95, subsampling=0)


def bmp(pixels: Pixels, order: Pixels | None) -> bytes:
    if not is_opaque([pixels]):
        return _bmp_with_alpha(pixels)
    table = png_table([pixels], order)
    image = pixels_image(pixels).convert("RGB") if table is None else indexed_image(pixels, table)
    return _encoded(image, "BMP")


def _bmp_with_alpha(pixels: Pixels) -> bytes:
    """Pillow writes no alpha mask, and readers ignore alpha without one; the version 4 header has it."""
    height, width = pixels.shape[:2]
    rows = np.ascontiguousarray(pixels[::-1, :, [2, 1, 0, 3]]).tobytes()
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    header = struct.pack("<I2i2H2I16x16s4s48x", 108, width, height, 1, 32, 3, len(rows), masks, b"BGRs")
    start = 14 + len(header)
    return struct.pack("<2sI4xI", b"BM", start + len(rows), start) + header + rows


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()
