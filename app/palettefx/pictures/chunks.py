"""The chunks of a PNG file, and those of them that go on into a converted picture."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from palettefx.outputs import SEAL_BYTES, seal

Chunk = tuple[bytes, bytes]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SEAL = b"pfXS"  # its capitals ask an editor that changes the pixels to drop it
# Each begins with 32-bit numbers that grow with the picture: how many, and in which unit if it names one.
_MEASURES = {
    b"pHYs": (2, b"\1"),  # pixels a metre
    b"oFFs": (2, b"\0"),  # the offset on a page, in pixels
    b"grAb": (2, b""),  # a Doom sprite's origin
    b"vpAg": (2, b"\0"),  # ImageMagick's page
    b"caNv": (4, b""),  # and its canvas
}
# These state the size and the way up in forms that we do not rewrite. The last is Android's nine-patch.
_DESCRIPTIONS = (b"eXIf", b"npTc")
_DESCRIBING_TEXTS = (b"XML:com.adobe.xmp\0", b"Raw profile type exif\0", b"Raw profile type APP1\0")


@dataclass(frozen=True)
class Extras:
    """The chunks that PNG marks as safe to copy, each on its own side of the pixels."""

    before: list[Chunk] = field(default_factory=list)
    after: list[Chunk] = field(default_factory=list)

    @classmethod
    def of(cls, content: bytes) -> "Extras":
        extras = cls()
        side = extras.before
        for kind, data in chunks_in(content):
            side = extras.after if kind == b"IDAT" else side
            if kind.isalpha() and kind[:1].islower() and kind[3:].islower():
                side.append((kind, data))
        return extras

    @property
    def may_state_orientation(self) -> bool:
        return any(_describes(*chunk) for chunk in (*self.before, *self.after))

    def enlarged(self, times: int) -> "Extras":
        if times == 1:
            return self
        before, after = (
            [grown for chunk in side if not _describes(*chunk) and (grown := _enlarged(*chunk, times))]
            for side in (self.before, self.after)
        )
        return Extras(before, after)

    def turned(self) -> "Extras":
        before, after = (
            [chunk for chunk in side if not _describes(*chunk) and chunk[0] not in _MEASURES]
            for side in (self.before, self.after)
        )
        return Extras(before, after)


def _describes(kind: bytes, data: bytes) -> bool:
    return kind in _DESCRIPTIONS or data.startswith(_DESCRIBING_TEXTS)


def _enlarged(kind: bytes, data: bytes, times: int) -> Chunk | None:
    count, unit = _MEASURES.get(kind, (0, None))
    if data[4 * count :] != unit:
        return kind, data
    try:
        numbers = [number * times for number in struct.unpack_from(f">{count}i", data)]
        return kind, struct.pack(f">{count}i", *numbers) + data[4 * count :]
    except struct.error:  # cut short, or now too large to hold
        return None


def chunks_in(content: bytes) -> Iterator[Chunk]:
    """Each whole chunk before the end mark."""
    offset = len(_SIGNATURE)
    while offset + 12 <= len(content):
        size, kind = struct.unpack_from(">I4s", content, offset)
        if kind == b"IEND" or offset + size + 12 > len(content):
            return
        yield kind, content[offset + 8 : offset + 8 + size]
        offset += size + 12


def png_file(chunks: Iterable[Chunk], is_sealed: bool = False) -> bytes:
    content, end = b"".join([_SIGNATURE, *(_framed(*chunk) for chunk in chunks)]), _framed(b"IEND", b"")
    if is_sealed:
        content += _framed(_SEAL, seal(content + struct.pack(">I4s", SEAL_BYTES, _SEAL), 4 + len(end)))
    return content + end


def _framed(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
