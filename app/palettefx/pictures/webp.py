"""WebP files. libwebp composes an animation's frames, and is given each to encode as a still."""

import struct
from collections.abc import Iterator

from PIL import Image

from palettefx.color import Pixels, is_opaque
from palettefx.outputs import SEAL_BYTES, seal
from palettefx.pictures.animations import check_length, patches, ticks
from palettefx.pictures.picture import Picture, image_pixels, pixels_image
from palettefx.pictures.stills import encoded

_RIFF_HEADER_BYTES = 12
_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_NO_BLENDING = b"\x02"


def decode_animation(image: Image.Image) -> Picture:
    count = getattr(image, "n_frames", 1)
    check_length(count, image.size)
    frames, durations = [], []
    for number in range(count):
        image.seek(number)
        frames.append(image_pixels(image))
        durations.append(float(image.info["duration"]))
    return Picture(frames, durations, image.info["loop"], is_opaque(frames))


def encode(picture: Picture, _: Pixels | None) -> bytes:
    is_animated = len(picture.frames) > 1
    flags = _ANIMATED * is_animated | (0 if is_opaque(picture.frames) else _HAS_ALPHA)
    height, width = picture.frames[0].shape[:2]
    header = _chunk(b"VP8X", struct.pack("<I", flags) + _three_bytes_each(width - 1, height - 1))
    parts = _animation(picture) if is_animated else [_lossless(picture.frames[0])]
    blank = _chunk(b"RIFF", b"".join([b"WEBP", header, *parts, _chunk(b"PFXS", bytes(SEAL_BYTES))]))
    return (content := blank[:-SEAL_BYTES]) + seal(content, 0)


def _animation(picture: Picture) -> Iterator[bytes]:
    yield _chunk(b"ANIM", struct.pack("<4xH", picture.plays))
    for (left, top, patch), delay in zip(patches(picture.frames), ticks(picture, 1), strict=True):
        place = _three_bytes_each(left // 2, top // 2, patch.shape[1] - 1, patch.shape[0] - 1, delay)
        yield _chunk(b"ANMF", place + _NO_BLENDING + _lossless(patch))


def _lossless(pixels: Pixels) -> bytes:
    # `exact` keeps the colours under transparent pixels; in lossless mode `quality` is effort.
    still = encoded(pixels_image(pixels), "WEBP", lossless=True, exact=True, quality=25, method=2)
    return still[_RIFF_HEADER_BYTES:]


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(data)) + data + bytes(len(data) % 2)


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
