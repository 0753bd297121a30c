"""Writing PNG files, and taking animated ones apart into stills."""

import struct
import zlib
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from palettefx.color import Packed, Pixels, Size, is_opaque, unpacked
from palettefx.pictures.animations import Disposal, StoredFrame, check_length, composed, patches
from palettefx.pictures.chunks import Chunk, chunks_in, png_file
from palettefx.pictures.numbering import numbered
from palettefx.pictures.picture import Indexed, Picture, pixels_image
from palettefx.pictures.stills import encoded

# Sequence number, width, height, left, top, delay as a fraction of a second, disposal, blending.
_CONTROL = struct.Struct(">5I2H2B")
_DISPOSALS: tuple[Disposal, ...] = ("keep", "clear", "restore")
_INDEXED = 3  # the colour type
_EFFORT = 2  # of 9


def decode_animation(content: bytes, size: Size, table: Packed | None) -> Picture:
    shared: dict[bytes, bytes] = {}
    frames: list[tuple[bytes, list[bytes]]] = []
    for kind, data in chunks_in(content):
        if kind == b"fcTL":
            frames.append((data, []))
            check_length(len(frames), size)
        elif kind in (b"IHDR", b"PLTE", b"tRNS", b"acTL"):
            shared[kind] = data
        elif kind in (b"IDAT", b"fdAT") and frames:  # pixels before any frame are for viewers of stills
            frames[-1][1].append(data if kind == b"IDAT" else data[4:])
    count, plays = struct.unpack(">2I", shared[b"acTL"])
    if len(frames) < count:
        raise EOFError(f"it promises {count} frames and holds {len(frames)}")
    stored = (_stored(control, b"".join(runs), shared, table) for control, runs in frames)
    return composed(stored, size, plays)


def _stored(control: bytes, data: bytes, shared: dict[bytes, bytes], table: Packed | None) -> StoredFrame:
    _, width, height, left, top, seconds, divisor, disposal, blends = _CONTROL.unpack(control)
    header = struct.pack(">2I", width, height) + shared[b"IHDR"][8:]
    tables = [(kind, shared[kind]) for kind in (b"PLTE", b"tRNS") if kind in shared]
    still = png_file([(b"IHDR", header), *tables, (b"IDAT", data)])
    duration = 1000 * seconds / (divisor or 100)
    return StoredFrame(still, table, left, top, duration, bool(blends), _DISPOSALS[disposal])


def encode(picture: Picture, order: Pixels | None) -> bytes:
    return png_file(picture_chunks(picture, numbered(picture.frames, order, picture.indexed)), is_sealed=True)


def picture_chunks(picture: Picture, indexed: Indexed | None) -> Iterator[Chunk]:
    is_animated, opaque = len(picture.frames) > 1, indexed is None and is_opaque(picture.frames)
    # ffmpeg 5 misreads the later frames of an animation with fewer than 8 bits a pixel.
    depth = 8 if indexed is None or is_animated else indexed.depth
    for number, (left, top, patch) in enumerate(patches(indexed.frames if indexed else picture.frames)):
        header, data = _compressed_indices(patch, depth) if indexed else _compressed_pixels(patch, opaque)
        if number == 0:
            yield b"IHDR", header
            yield from _table_chunks(indexed.table) if indexed else ()
            yield from picture.extras.before
        if is_animated:
            if number == 0:
                yield b"acTL", struct.pack(">2I", len(picture.frames), picture.plays)
            place = (*patch.shape[1::-1], left, top)
            delay = _delay(picture.durations[number])
            yield b"fcTL", _CONTROL.pack(max(0, 2 * number - 1), *place, *delay, 0, 0)
        yield (b"fdAT", struct.pack(">I", 2 * number) + data) if number else (b"IDAT", data)
    yield from picture.extras.after


def _compressed_pixels(pixels: Pixels, opaque: bool) -> tuple[bytes, bytes]:
    """The header and the data. Pillow chooses each row's filter."""
    image = pixels_image(pixels).convert("RGB") if opaque else pixels_image(pixels)
    chunks = list(chunks_in(encoded(image, "PNG", compress_level=_EFFORT)))
    return chunks[0][1], b"".join(data for kind, data in chunks if kind == b"IDAT")


def _compressed_indices(numbers: Pixels, depth: int) -> tuple[bytes, bytes]:
    """The header and the data. Pillow would choose the depth itself, and indices need no filter."""
    (height, width), per_byte = numbers.shape, 8 // depth
    rows = np.zeros((height, 1 + -(-width // per_byte)), np.uint8)  # each begins with its filter, 0
    for place in range(per_byte):
        column = numbers[:, place::per_byte]
        rows[:, 1 : 1 + column.shape[1]] |= column << 8 - depth * (place + 1)
    return struct.pack(">2I2B3x", width, height, depth, _INDEXED), zlib.compress(rows.data, _EFFORT)


def _table_chunks(table: Packed) -> Iterator[Chunk]:
    yield b"PLTE", unpacked(table)[:, :3].tobytes()
    if alphas := unpacked(table)[:, 3].tobytes().rstrip(b"\xff"):
        yield b"tRNS", alphas


def _delay(milliseconds: float) -> tuple[int, int]:
    """Seconds as a fraction of two 16-bit numbers."""
    seconds = Fraction(milliseconds) / 1000
    return seconds.limit_denominator(int(0xFFFF / max(Fraction(1), seconds))).as_integer_ratio()
