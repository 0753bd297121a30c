"""Encoding one frame as JPEG or BMP."""

import struct
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from palettefx.color import Pixels, is_opaque
from palettefx.outputs import SEAL_BYTES, seal
from palettefx.pictures.numbering import numbered
from palettefx.pictures.picture import Picture, indexed_image, pixels_image

_JPEG_COMMENT, _JPEG_END = b"\xff\xfe", b"\xff\xd9"


def jpeg(picture: Picture, _: Pixels | None) -> bytes:
    content = encoded(pixels_image(picture.frames[0]).convert("RGB"), "JPEG", quality=95, subsampling=0)
    content = content.removesuffix(_JPEG_END) + _JPEG_COMMENT + struct.pack(">H", 2 + SEAL_BYTES)
    return content + seal(content, len(_JPEG_END)) + _JPEG_END


def bmp(picture: Picture, order: Pixels | None) -> bytes:
    if not is_opaque(picture.frames):
        return _bmp_with_alpha(picture.frames[0])
    if indexed := numbered(picture.frames, order, picture.indexed):
        return encoded(indexed_image(indexed.frames[0], indexed.table), "BMP")
    return encoded(pixels_image(picture.frames[0]).convert("RGB"), "BMP")


def _bmp_with_alpha(pixels: Pixels) -> bytes:
    """Pillow writes no alpha mask, and readers ignore alpha without one; the version 4 header has it."""
    height, width = pixels.shape[:2]
    rows = np.ascontiguousarray(pixels[::-1, :, [2, 1, 0, 3]]).tobytes()
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    header = struct.pack("<I2i2H2I16x16s4s48x", 108, width, height, 1, 32, 3, len(rows), masks, b"BGRs")
    start = 14 + len(header)
    return struct.pack("<2sI4xI", b"BM", start + len(rows), start) + header + rows


def encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()
