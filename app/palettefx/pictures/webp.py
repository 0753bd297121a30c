"""Animated WebP files. libwebp composes their frames, and is given each to encode as a still."""

import struct

from PIL import Image

from palettefx.color import is_opaque
from palettefx.pictures import stills
from palettefx.pictures.animations import check_length, patches, ticks
from palettefx.pictures.picture import Picture, image_pixels

_RIFF_HEADER_BYTES = 12
_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_NO_BLENDING = b"\x02"


def decode(image: Image.Image) -> Picture:
    count = getattr(image, "n_frames", 1)
    check_length(count, image.size)
    frames, durations = [], []
    for number in range(count):
        image.seek(number)
        frames.append(image_pixels(image))
        durations.append(float(image.info["duration"]))
    return Picture(frames, durations, image.info["loop"], is_opaque(frames))


def encode(picture: Picture) -> bytes:
    flags = _ANIMATED | (0 if is_opaque(picture.frames) else _HAS_ALPHA)
    height, width = picture.frames[0].shape[:2]
    parts = [
        _chunk(b"VP8X", struct.pack("<I", flags) + _three_bytes_each(width - 1, height - 1)),
        _chunk(b"ANIM", struct.pack("<4xH", picture.plays)),
    ]
    for (left, top, patch), delay in zip(patches(picture.frames), ticks(picture, 1), strict=True):
        place = _three_bytes_each(left // 2, top // 2, patch.shape[1] - 1, patch.shape[0] - 1, delay)
        parts.append(_chunk(b"ANMF", place + _NO_BLENDING + stills.webp(patch)[_RIFF_HEADER_BYTES:]))
    return _chunk(b"RIFF", b"".join([b"WEBP", *parts]))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(data)) + data + bytes(len(data) % 2)


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
