"""GIF files, taken apart into one-frame GIFs and put together from frames."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import accumulate, pairwise

import numpy as np
from PIL import GifImagePlugin

from palettefx.color import Packed, Pixels, Size, is_opaque, packed, unpacked
from palettefx.outputs import SEAL_BYTES, seal
from palettefx.pictures.animations import DEFAULT_FRAME_MS, Disposal, StoredFrame, composed, patches, ticks
from palettefx.pictures.indexed import TABLE_COLORS, distinct_colors
from palettefx.pictures.numbering import numbered, without_hidden_colors
from palettefx.pictures.picture import GREYS, Picture, covering, indexed_image

_SIGNATURE, _EXTENSION, _IMAGE, _END = b"GIF89a", b"!", b",", b";"
_CONTROL = b"!\xf9\x04"  # then flags, delay and transparent index
_NO_CONTROL = _CONTROL + bytes(5)
_COMMENT = b"!\xfe"
_LOOPS = (b"!\xff\x0bNETSCAPE2.0\3\1", b"!\xff\x0bANIMEXTS1.0\3\1")  # then the number of repeats
_KEEP, _CLEAR, _RESTORE = 1, 2, 3
_DISPOSALS: dict[int, Disposal] = {_CLEAR: "clear", _RESTORE: "restore"}
_INTERLACED = 0x40
_TICK = 10  # milliseconds
_FEWEST_TICKS = 2  # browsers show a shorter frame for a tenth of a second


class _Reader:
    def __init__(self, content: bytes) -> None:
        self._file = BytesIO(content)
        self.plays = 1
        self.has_end_mark = False

    def frames(self) -> Iterator[StoredFrame]:
        shared = self._table(self._file.read(13)[10], GREYS)  # the flags follow the signature and the size
        control = _NO_CONTROL
        while (kind := self._file.read(1)) not in (_END, b""):
            if kind == _IMAGE:
                yield self._image(shared, control)
                control = _NO_CONTROL
            elif kind == _EXTENSION:
                extension = kind + self._file.read(1) + self._blocks()
                if extension.startswith(_CONTROL):
                    control = extension
                elif extension.startswith(_LOOPS):  # it counts those after the first play, with 0 for forever
                    (repeats,) = struct.unpack_from("<H", extension, len(_LOOPS[0]))
                    self.plays = repeats and repeats + 1
        if not kind and control is not _NO_CONTROL:
            raise EOFError("it ends where a frame begins")
        self.has_end_mark = bool(kind)

    def _image(self, shared: Packed, control: bytes) -> StoredFrame:
        left, top, width, height, layout = struct.unpack("<4HB", self._file.read(9))
        table, data = self._table(layout, shared), self._file.read(1) + self._blocks()
        flags, delay, clear = struct.unpack_from("<BHB", control, len(_CONTROL))
        if flags & 1:
            table = covering(table, clear)
            table[clear] &= 0xFFFFFF
        # With no table, Pillow gives the indices. With one, it mistakes some tables of greys for none.
        size = struct.pack("<2H", width, height)
        still = [
            _SIGNATURE,
            size,
            bytes(3),
            _IMAGE,
            bytes(4),
            size,
            bytes([layout & _INTERLACED]),
            data,
            _END,
        ]
        disposal = _DISPOSALS.get(flags >> 2 & 7, "keep")
        return StoredFrame(b"".join(still), table, left, top, float(delay * _TICK), True, disposal)

    def _table(self, flags: int, otherwise: Packed) -> Packed:
        if not flags & 0x80:
            return otherwise
        colors = np.frombuffer(self._file.read(_table_bytes(flags)), np.uint8).reshape(-1, 3)
        return packed(np.insert(colors, 3, 255, axis=1))

    def _blocks(self) -> bytes:
        """A run of blocks, each led by its size, up to the empty one that ends it."""
        run = bytearray()
        while (size := self._file.read(1)) != b"\0":
            if not size:
                raise EOFError("it ends inside a block")
            run += size + self._file.read(size[0])
        return bytes(run) + b"\0"


def decode(content: bytes, first_frame_reach: Size) -> Picture:
    """Frames are clipped to the canvas. One that states no size is taken to fit its first frame."""
    width, height = struct.unpack_from("<2H", content, len(_SIGNATURE))
    reader = _Reader(content)
    picture = composed(reader.frames(), (width, height) if width and height else first_frame_reach, 0)
    if not reader.has_end_mark:
        picture.remarks.append("it has no end mark, so later frames may have been cut off")
    if len(picture.frames) == 1:
        return replace(picture, durations=[])
    return replace(picture, plays=reader.plays, has_gif_timing=True)


def playable(picture: Picture) -> Picture:
    """With delays that browsers honour and the same total length, which may cost some frames."""
    if picture.has_gif_timing or len(picture.frames) == 1:
        return picture
    if not any(picture.durations):
        return replace(picture, durations=[DEFAULT_FRAME_MS] * len(picture.frames))
    ends = list(accumulate(ticks(picture, _TICK)))
    starts, free = {}, 0
    for number, end in enumerate(ends):
        if free < end and free + _FEWEST_TICKS <= ends[-1]:
            starts[number], free = free, max(end, free + _FEWEST_TICKS)
    starts = starts or {0: 0}
    times = [*starts.values(), max(ends[-1], _FEWEST_TICKS)]
    indexed = picture.indexed and replace(picture.indexed, frames=[picture.indexed.frames[n] for n in starts])
    return replace(
        picture,
        frames=[picture.frames[number] for number in starts],
        durations=[float((end - start) * _TICK) for start, end in pairwise(times)],
        indexed=indexed,
    )


def encode(picture: Picture, order: Pixels | None) -> bytes:
    picture = playable(picture)
    opaque = is_opaque(picture.frames)
    frames = picture.frames if opaque else [without_hidden_colors(frame) for frame in picture.frames]
    shared = numbered(frames, order, picture.indexed)
    height, width = frames[0].shape[:2]
    parts = [
        _SIGNATURE,
        struct.pack("<2H", width, height),
        _global_table(shared.table) if shared else bytes(3),
    ]
    if len(frames) > 1 and picture.plays != 1:
        parts.append(_LOOPS[0] + struct.pack("<Hx", max(0, picture.plays - 1)))
    frames = shared.frames if shared else frames
    # A GIF's transparent pixels show the frame before, so with any of them each frame starts afresh.
    pieces = patches(frames) if opaque else ((0, 0, frame) for frame in frames)
    for (left, top, patch), delay in zip(pieces, ticks(picture, _TICK), strict=True):
        numbers, table = (patch, shared.table) if shared else _with_own_table(patch, order, opaque)
        clear = np.flatnonzero(unpacked(table)[:, 3] == 0).tolist()
        if len(clear) > 1:  # a GIF has one transparent index
            numbers = np.where(np.isin(numbers, clear), np.uint8(clear[0]), numbers)
        parts += GifImagePlugin.getdata(
            indexed_image(numbers, table),
            (left, top),
            duration=delay * _TICK,
            disposal=_KEEP if opaque else _CLEAR,
            include_color_table=shared is None,
            **({"transparency": clear[0]} if clear else {}),
        )
    content, ending = b"".join([*parts, _COMMENT, bytes([SEAL_BYTES])]), b"\0" + _END
    return content + seal(content, len(ending)) + ending


def obstacle(frame: Pixels) -> str | None:
    """What a GIF cannot hold of the frame, if anything."""
    colors = distinct_colors([without_hidden_colors(frame)])
    if colors is None:
        return f"a frame of more than {TABLE_COLORS} colours"
    return "partly transparent pixels" if ((colors >> 24) % 255).any() else None


def _with_own_table(patch: Pixels, order: Pixels | None, opaque: bool) -> tuple[Pixels, Packed]:
    own = numbered([patch], order)
    assert own is not None  # `obstacle` has been asked
    if opaque or not unpacked(own.table)[:, 3].all() or len(own.table) == TABLE_COLORS:
        return own.frames[0], own.table
    # Some readers clear a frame to a solid colour unless it has a transparent index.
    return own.frames[0], np.append(own.table, np.uint32(0))


def _table_bytes(flags: int) -> int:
    return 6 << (flags & 7)


def _global_table(table: Packed) -> bytes:
    flags = 0xF0 | max(1, (len(table) - 1).bit_length()) - 1
    return bytes([flags, 0, 0]) + unpacked(table)[:, :3].tobytes().ljust(_table_bytes(flags), b"\0")
