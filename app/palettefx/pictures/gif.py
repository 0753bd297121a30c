"""GIF files, taken apart into one-frame GIFs and put together from frames."""

import struct
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import GifImagePlugin

from palettefx.color import Packed, Pixels, Size, is_opaque, packed, unpacked
from palettefx.pictures import stills
from palettefx.pictures.animations import Disposal, StoredFrame, composed, patches, ticks
from palettefx.pictures.indexed import TABLE_COLORS, distinct_colors
from palettefx.pictures.picture import Picture

_SIGNATURE, _EXTENSION, _IMAGE, _END = b"GIF89a", b"!", b",", b";"
_CONTROL = b"!\xf9\x04"  # then flags, delay and transparent index
_NO_CONTROL = _CONTROL + bytes(5)
_KEEP, _CLEAR, _RESTORE = 1, 2, 3
_DISPOSALS: dict[int, Disposal] = {_CLEAR: "clear", _RESTORE: "restore"}
_TICK = 10  # milliseconds


def decode(content: bytes, size: Size, repeats: int | None) -> Picture:
    # A GIF counts the repeats after the first play, with 0 for forever, and has none unless it says so.
    plays = 1 if repeats is None else repeats and repeats + 1
    picture = composed(_stored_frames(BytesIO(content)), size, plays)
    return picture if len(picture.frames) > 1 else Picture(picture.frames, [], 0, picture.opaque)


def encode(picture: Picture, order: Pixels | None) -> bytes:
    opaque = is_opaque(picture.frames)
    frames = picture.frames if opaque else [_one_transparent(frame) for frame in picture.frames]
    order = None if order is None else _one_transparent(order)
    shared = _table(frames, order, opaque)
    height, width = frames[0].shape[:2]
    parts = [_SIGNATURE, struct.pack("<2H", width, height), _global_table(shared)]
    if len(frames) > 1 and picture.plays != 1:
        parts.append(b"!\xff\x0bNETSCAPE2.0" + struct.pack("<2BHx", 3, 1, max(0, picture.plays - 1)))
    # A GIF's transparent pixels show the frame before, so with any of them each frame starts afresh.
    pieces = patches(frames) if opaque else ((0, 0, frame) for frame in frames)
    for (left, top, patch), delay in zip(pieces, ticks(picture, _TICK), strict=True):
        table = _table([patch], order, opaque) if shared is None else shared
        assert table is not None  # `obstacle` has been asked
        clear = {"transparency": int(table.argmin())} if table.min() == 0 else {}
        parts += GifImagePlugin.getdata(
            stills.indexed_image(patch, table),
            (left, top),
            duration=delay * _TICK,
            disposal=_KEEP if opaque else _CLEAR,
            include_color_table=shared is None,
            **clear,
        )
    return b"".join([*parts, _END])


def obstacle(frame: Pixels) -> str | None:
    """What a GIF cannot hold of the frame, if anything."""
    colors = distinct_colors([_one_transparent(frame)])
    if colors is None:
        return f"a frame of more than {TABLE_COLORS} colours"
    return "partly transparent pixels" if ((colors >> 24) % 255).any() else None


def _stored_frames(file: BytesIO) -> Iterator[StoredFrame]:
    screen = file.read(13)[10:]  # past the signature and the size
    screen += file.read(_table_bytes(screen[0]))
    control = _NO_CONTROL
    while (kind := file.read(1)) != _END:
        if kind == _EXTENSION:
            extension = kind + file.read(1) + _blocks(file)
            control = extension if extension.startswith(_CONTROL) else control
        elif kind == _IMAGE:
            left, top, size, flags = struct.unpack("<2H4sB", file.read(9))
            data = bytes([flags]) + file.read(_table_bytes(flags) + 1) + _blocks(file)
            still = b"".join([_SIGNATURE, size, screen, control, _IMAGE, bytes(4), size, data, _END])
            flags, delay = struct.unpack_from("<BH", control, len(_CONTROL))
            yield StoredFrame(
                still, left, top, float(delay * _TICK), True, _DISPOSALS.get(flags >> 2 & 7, "keep")
            )
            control = _NO_CONTROL
        elif not kind:
            raise EOFError("it has no end mark")


def _blocks(file: BytesIO) -> bytes:
    """A run of blocks, each led by its size, up to the empty one that ends it."""
    run = bytearray()
    while (size := file.read(1)) not in (b"", b"\0"):
        run += size + file.read(size[0])
    return bytes(run) + b"\0"


def _table_bytes(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _one_transparent(pixels: Pixels) -> Pixels:
    """The pixels with one value for all that are fully transparent, as a GIF has one index for them."""
    return unpacked(packed(pixels) * (pixels[..., 3] > 0))


def _table(frames: list[Pixels], order: Pixels | None, opaque: bool) -> Packed | None:
    table = stills.png_table(frames, order)
    if table is None or opaque or table.min() == 0 or len(table) == TABLE_COLORS:
        return table
    # Some readers clear a frame to a solid colour unless it has a transparent index.
    return np.append(table, np.uint32(0))


def _global_table(table: Packed | None) -> bytes:
    if table is None:
        return bytes(3)
    flags = 0xF0 | max(1, (len(table) - 1).bit_length()) - 1
    return bytes([flags, 0, 0]) + unpacked(table)[:, :3].tobytes().ljust(_table_bytes(flags), b"\0")
