"""Writing a picture in the format that its file name asks for, or saying why that cannot be."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from palettefx.color import Pixels, is_opaque
from palettefx.errors import Error
from palettefx.files import write_bytes
from palettefx.pictures import gif, png, stills, webp
from palettefx.pictures.picture import Picture

Encoder = Callable[[Picture, Pixels | None], bytes]


@dataclass(frozen=True)
class _Format:
    name: str
    encode: Encoder
    longest_side: int = 2**31 - 1
    longest_frame: int = 0  # milliseconds; 0 in a format without animation
    most_plays: int = 0


_PNG = _Format("PNG", png.encode, longest_frame=0xFFFF * 1000, most_plays=2**31 - 1)
_WEBP = _Format("WebP", webp.encode, longest_side=16383, longest_frame=0xFFFFFF, most_plays=0xFFFF)
_GIF = _Format("GIF", gif.encode, longest_side=0xFFFF, longest_frame=0xFFFF * 10, most_plays=0x10000)
_BMP = _Format("BMP", stills.bmp)
_JPEG = _Format("JPEG", stills.jpeg, longest_side=65500)
_FORMATS = {
    ".png": _PNG,
    ".apng": _PNG,
    ".gif": _GIF,
    ".webp": _WEBP,
    ".bmp": _BMP,
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
}

WRITE_SUFFIXES = frozenset(_FORMATS)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise Error(f"a picture's name must end in one of {', '.join(_FORMATS)}", path)


def picture_bytes(path: Path, picture: Picture, order: Pixels | None = None) -> bytes:
    """What a file of that name would hold. Indexed formats number their colours as `order` does."""
    check_name(path)
    kind = _FORMATS[path.suffix.lower()]
    if obstacle := _obstacle(kind, picture):
        advice = "" if _obstacle(_PNG, picture) else "; write a .png, which can"
        raise Error(f"{kind.name} cannot hold {obstacle}{advice}", path)
    return kind.encode(picture, order)


def still_bytes(path: Path, pixels: Pixels, order: Pixels | None = None) -> bytes:
    return picture_bytes(path, Picture([pixels], [], 0, False), order)


def write_picture(path: Path, picture: Picture, order: Pixels | None = None) -> None:
    """For a name that is known to be free. A command's results go through `Outputs`."""
    write_bytes(path, picture_bytes(path, picture, order))


def holds(suffix: str, picture: Picture) -> bool:
    """Whether `write_picture` accepts the picture for a file whose name ends in `suffix`."""
    kind = _FORMATS.get(suffix.lower())
    return kind is not None and not _obstacle(kind, picture)


def has_table(suffix: str, picture: Picture) -> bool:
    """Whether such a file would be indexed, given few enough colours."""
    kind = _FORMATS.get(suffix.lower())
    return kind in (_PNG, _GIF) or (kind is _BMP and is_opaque(picture.frames))


def _obstacle(kind: _Format, picture: Picture) -> str | None:
    if max(picture.frames[0].shape[:2]) > kind.longest_side:
        return f"a picture more than {kind.longest_side:,} pixels wide or high"
    if len(picture.frames) > 1 and not kind.longest_frame:
        return "an animation"
    if kind.longest_frame and max(picture.durations, default=0) > kind.longest_frame:
        return f"a frame that lasts more than {kind.longest_frame // 1000:,} seconds"
    if len(picture.frames) > 1 and picture.plays > kind.most_plays:
        return f"more than {kind.most_plays:,} plays"
    if kind is _JPEG and not is_opaque(picture.frames):
        return "transparency"
    if kind is _GIF:
        return next(filter(None, map(gif.obstacle, picture.frames)), None)
    return None
