"""Joining encoded frames into APNG, WebP and GIF files.

Pillow compresses each frame, but its own animation writers merge equal frames and alter colours.
"""

import struct
import zlib
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
from PIL import GifImagePlugin

from palettefx.color import Pixels
from palettefx.pictures import stills
from palettefx.pictures.indexed import TABLE_COLORS
from palettefx.pictures.picture import OPAQUE, Packed, Picture, is_opaque, packed, unpacked

_PNG_SIGNATURE_BYTES = 8
_RIFF_HEADER_BYTES = 12
_WEBP_ANIMATED, _WEBP_HAS_ALPHA, _WEBP_NO_BLENDING = 0x02, 0x10, b"\x02"
_GIF_KEEP_FRAME, _GIF_CLEAR_FRAME = 1, 2


def apng(picture: Picture, order: Pixels | None) -> bytes:
    table, opaque = stills.png_table(picture.frames, order), is_opaque(picture.frames)
    parts: list[bytes] = []
    for number, (left, top, patch) in enumerate(_patches(picture.frames)):
        still = stills.png(patch, table, opaque)
        header, data = _split_png(still)
        delay = _apng_delay(picture.durations[number])
        height, width = patch.shape[:2]
        # The two zero bytes at the end: the patch replaces what is under it, and stays.
        control = struct.pack(">5I2H2x", max(0, 2 * number - 1), width, height, left, top, *delay)
        if number == 0:
            parts += header, _png_chunk(b"acTL", struct.pack(">2I", len(picture.frames), picture.plays))
        parts.append(_png_chunk(b"fcTL", control))
        sequence = struct.pack(">I", 2 * number)
        parts.append(_png_chunk(b"fdAT", sequence + data) if number else _png_chunk(b"IDAT", data))
    return b"".join([*parts, _png_chunk(b"IEND", b"")])


def webp(picture: Picture) -> bytes:
    flags = _WEBP_ANIMATED | (0 if is_opaque(picture.frames) else _WEBP_HAS_ALPHA)
    height, width = picture.frames[0].shape[:2]
    parts = [
        _riff_chunk(b"VP8X", struct.pack("<I", flags) + _three_bytes_each(width - 1, height - 1)),
        _riff_chunk(b"ANIM", struct.pack("<4xH", picture.plays)),
    ]
    for (left, top, patch), delay in zip(_patches(picture.frames), _ticks(picture, 1), strict=True):
        place = _three_bytes_each(left // 2, top // 2, patch.shape[1] - 1, patch.shape[0] - 1, delay)
        parts.append(
            _riff_chunk(b"ANMF", place + _WEBP_NO_BLENDING + stills.webp(patch)[_RIFF_HEADER_BYTES:])
        )
    return _riff_chunk(b"RIFF", b"".join([b"WEBP", *parts]))


def gif_frame(pixels: Pixels) -> Pixels:
    """The frame with one value for all fully transparent pixels, as a GIF has one index for them."""
    return unpacked(packed(pixels) * (pixels[..., 3] > 0))


def gif(picture: Picture, order: Pixels | None) -> bytes:
    opaque = is_opaque(picture.frames)
    frames = picture.frames if opaque else [gif_frame(frame) for frame in picture.frames]
    order = None if order is None else gif_frame(order)
    shared = _gif_table(frames, order, opaque)
    height, width = frames[0].shape[:2]
    parts = [b"GIF89a", struct.pack("<2H", width, height), _gif_global_table(shared)]
    if len(frames) > 1 and picture.plays != 1:
        parts.append(b"!\xff\x0bNETSCAPE2.0" + struct.pack("<2BHx", 3, 1, max(0, picture.plays - 1)))
    # A GIF's transparent pixels show the frame before, so with any of them each frame starts afresh.
    patches = _patches(frames) if opaque else ((0, 0, frame) for frame in frames)
    for (left, top, patch), delay in zip(patches, _ticks(picture, 10), strict=True):
        table = _gif_table([patch], order, opaque) if shared is None else shared
        assert table is not None  # write.py refuses a frame with too many colours
        clear = {"transparency": int(table.argmin())} if table.min() == 0 else {}
        parts += GifImagePlugin.getdata(
            stills.indexed_image(patch, table),
            (left, top),
            duration=delay * 10,
            disposal=_GIF_KEEP_FRAME if opaque else _GIF_CLEAR_FRAME,
            include_color_table=shared is None,
            **clear,
        )
    return b"".join([*parts, b";"])


def _gif_table(frames: list[Pixels], order: Pixels | None, opaque: bool) -> Packed | None:
    table = stills.png_table(frames, order)
    if table is None or opaque or table.min() == 0 or len(table) == TABLE_COLORS:
        return table
    # Some readers clear a frame to a solid colour unless it has a transparent index.
    return np.append(table, np.uint32(0))


def _gif_global_table(table: Packed | None) -> bytes:
    if table is None:
        return bytes(3)
    bits = max(1, (len(table) - 1).bit_length())
    return bytes([0xF0 | bits - 1, 0, 0]) + unpacked(table | OPAQUE)[:, :3].tobytes().ljust(3 << bits, b"\0")


def _patches(frames: list[Pixels]) -> Iterator[tuple[int, int, Pixels]]:
    """The left, top and pixels of the part of each frame that differs from the frame before."""
    yield 0, 0, frames[0]
    for before, frame in pairwise(frames):
        changed = packed(before) != packed(frame)
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
        left, top = int(columns[0]) & ~1, int(rows[0]) & ~1  # WebP has only even offsets
        yield left, top, frame[top : rows[-1] + 1, left : columns[-1] + 1]


def _ticks(picture: Picture, milliseconds: int) -> list[int]:
    """Durations in whole ticks. Rounding the frames' end times keeps the total right."""
    ends = [int(end / milliseconds + 0.5) for end in accumulate(picture.durations or [0], initial=0.0)]
    return [end - start for start, end in pairwise(ends)]


def _apng_delay(milliseconds: float) -> tuple[int, int]:
    """Seconds as a fraction of two 16-bit numbers."""
    seconds = Fraction(milliseconds) / 1000
    return seconds.limit_denominator(int(0xFFFF / max(1, seconds))).as_integer_ratio()


def _split_png(content: bytes) -> tuple[bytes, bytes]:
    """All that comes before a PNG's compressed pixels, and those."""
    offset, runs = _PNG_SIGNATURE_BYTES, {}
    while offset < len(content):
        size, kind = struct.unpack_from(">I4s", content, offset)
        if kind == b"IDAT":
            runs[offset] = content[offset + 8 : offset + 8 + size]
        offset += size + 12
    return content[: min(runs)], b"".join(runs.values())


def _png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))


def _riff_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(data)) + data + bytes(len(data) % 2)


def _three_bytes_each(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
