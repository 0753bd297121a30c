"""Animated PNG files, taken apart into still PNGs and put together from them."""

import struct
import zlib
from collections.abc import Iterator
from fractions import Fraction

from palettefx.color import Pixels, Size, is_opaque
from palettefx.pictures import stills
from palettefx.pictures.animations import Disposal, StoredFrame, check_length, composed, patches
from palettefx.pictures.picture import Picture

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Sequence number, width, height, left, top, delay as a fraction of a second, disposal, blending.
_CONTROL = struct.Struct(">5I2H2B")
_DISPOSALS: tuple[Disposal, ...] = ("keep", "clear", "restore")


def decode(content: bytes, size: Size) -> Picture:
    shared: dict[bytes, bytes] = {}
    frames: list[tuple[bytes, list[bytes]]] = []
    for kind, data in _chunks(content):
        if kind == b"fcTL":
            frames.append((data, []))
            check_length(len(frames), size)
        elif kind in (b"IHDR", b"PLTE", b"tRNS", b"acTL"):
            shared[kind] = data
        elif kind in (b"IDAT", b"fdAT") and frames:  # pixels before any frame are for viewers of stills
            frames[-1][1].append(data if kind == b"IDAT" else data[4:])
    _, plays = struct.unpack(">2I", shared[b"acTL"])
    return composed((_stored(control, b"".join(runs), shared) for control, runs in frames), size, plays)


def encode(picture: Picture, order: Pixels | None) -> bytes:
    table, opaque = stills.png_table(picture.frames, order), is_opaque(picture.frames)
    chunks: list[tuple[bytes, bytes]] = []
    for number, (left, top, patch) in enumerate(patches(picture.frames)):
        still = list(_chunks(stills.png(patch, table, opaque)))
        data = b"".join(data for kind, data in still if kind == b"IDAT")
        if number == 0:
            chunks += [(kind, data) for kind, data in still if kind != b"IDAT"]
            chunks.append((b"acTL", struct.pack(">2I", len(picture.frames), picture.plays)))
        height, width = patch.shape[:2]
        delay = _delay(picture.durations[number])
        chunks.append(
            (b"fcTL", _CONTROL.pack(max(0, 2 * number - 1), width, height, left, top, *delay, 0, 0))
        )
        chunks.append((b"fdAT", struct.pack(">I", 2 * number) + data) if number else (b"IDAT", data))
    return _joined(chunks)


def _stored(control: bytes, data: bytes, shared: dict[bytes, bytes]) -> StoredFrame:
    _, width, height, left, top, seconds, divisor, disposal, blends = _CONTROL.unpack(control)
    header = struct.pack(">2I", width, height) + shared[b"IHDR"][8:]
    tables = [(kind, shared[kind]) for kind in (b"PLTE", b"tRNS") if kind in shared]
    still = _joined([(b"IHDR", header), *tables, (b"IDAT", data)])
    return StoredFrame(
        still, left, top, 1000 * seconds / (divisor or 100), bool(blends), _DISPOSALS[disposal]
    )


def _delay(milliseconds: float) -> tuple[int, int]:
    """Seconds as a fraction of two 16-bit numbers."""
    seconds = Fraction(milliseconds) / 1000
    return seconds.limit_denominator(int(0xFFFF / max(Fraction(1), seconds))).as_integer_ratio()


def _chunks(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    offset = len(_SIGNATURE)
    while offset + 8 <= len(content):
        size, kind = struct.unpack_from(">I4s", content, offset)
        if kind == b"IEND":
            return
        yield kind, content[offset + 8 : offset + 8 + size]
        offset += size + 12
    raise EOFError("it has no end mark")


def _joined(chunks: list[tuple[bytes, bytes]]) -> bytes:
    return _SIGNATURE + b"".join(
        struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in [*chunks, (b"IEND", b"")]
    )
