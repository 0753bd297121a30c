"""A picture in memory, and its pixels as Pillow and numpy each want them."""

from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

from palettefx.color import OPAQUE, Packed, Pixels, packed, unpacked
from palettefx.pictures.chunks import Extras

GREYS: Packed = np.arange(256, dtype=np.uint32) * np.uint32(0x010101) | np.uint32(OPAQUE)
_BAND_PIXELS = 1 << 16  # few enough that a band's copies stay in the processor's cache


@dataclass(frozen=True)
class Indexed:
    """A colour table, and each frame as (height, width) indices into it."""

    table: Packed
    frames: list[Pixels]
    least_depth: int = 1
    # It shows the picture as it is now, and is to be written without any renumbering.
    is_final: bool = False

    @property
    def pixels(self) -> list[Pixels]:
        return [unpacked(self.table[frame]) for frame in self.frames]

    @property
    def depth(self) -> int:
        """Bits a pixel."""
        return next(
            bits for bits in (1, 2, 4, 8) if bits >= self.least_depth and len(self.table) <= 1 << bits
        )


@dataclass
class Picture:
    frames: list[Pixels]  # each (height, width, 4), whole, with straight alpha
    durations: list[float]  # milliseconds; empty for a still
    plays: int  # 0 is forever
    opaque: bool
    # How its file numbered the pixels. Effects may have changed their colours since.
    indexed: Indexed | None = None
    extras: Extras = field(default_factory=Extras)
    # Its delays are a GIF's own, so in another GIF they play as they always did, however short.
    has_gif_timing: bool = False
    # What was odd about its file, for the user to know.
    remarks: list[str] = field(default_factory=list)

    def with_frames(self, frames: list[Pixels]) -> "Picture":
        """The same picture after effects, which may have enlarged it a whole number of times."""
        times, indexed = len(frames[0]) // len(self.frames[0]), self.indexed
        if indexed and times > 1:
            indexed = replace(
                indexed, frames=[old.repeat(times, 1).repeat(times, 0) for old in indexed.frames]
            )
        return replace(self, frames=frames, indexed=indexed, extras=self.extras.enlarged(times))


def covering(table: Packed, highest: int) -> Packed:
    """A copy that reaches the index `highest`, with black past its end, as other readers have."""
    return np.append(table, np.full(max(highest + 1 - len(table), 0), OPAQUE, np.uint32))


def image_table(image: Image.Image) -> Packed | None:
    """The file's own colour table, if it has one."""
    if image.mode in ("1", "L") and image.format in ("GIF", "PCX"):  # Pillow drops a table of plain greys
        return GREYS[::255] if image.mode == "1" else GREYS
    if image.mode != "P":
        return None
    colors = np.array(image.getpalette("RGBA"), np.uint8).reshape(-1, 4)
    clear = image.info.get("transparency", b"")
    alphas = (b"\xff" * clear + b"\0" if isinstance(clear, int) else clear)[: len(colors)]
    colors[: len(alphas), 3] = list(alphas)
    return packed(colors)


def indexed_image(numbers: Pixels, table: Packed) -> Image.Image:
    image = Image.fromarray(np.ascontiguousarray(numbers))
    image.putpalette(unpacked(table)[:, :3].tobytes())
    return image


def pixels_image(pixels: Pixels) -> Image.Image:
    """An RGBA image that shares the array's memory."""
    return Image.fromarray(np.ascontiguousarray(pixels))


def image_pixels(image: Image.Image) -> Pixels:
    """The RGBA pixels of an image of any mode, in a new array."""
    width, height = image.size
    pixels = np.empty((height, width, 4), np.uint8)
    white = _deep_white(image)
    rows = max(1, _BAND_PIXELS // max(1, width))
    for top in range(0, height, rows):
        band = image.crop((0, top, width, min(top + rows, height)))
        pixels[top : top + rows] = _deep_pixels(band, white) if white else _byte_pixels(band)
    return pixels


def _byte_pixels(image: Image.Image) -> Pixels:
    if image.mode == "La":
        image = image.convert("LA")
    return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))


def _deep_white(image: Image.Image) -> int | None:
    """The value of white in a grey image of more than 8 bits, which Pillow would clip at 255."""
    if image.mode.startswith("I;16"):
        return 65535
    if image.mode not in ("I", "F"):
        return None
    # These two modes state no range, so take the smallest usual one that holds the values.
    highest = np.nan_to_num(np.asarray(image)).max(initial=0)
    return 1 if image.mode == "F" and highest <= 1 else 255 if highest <= 255 else 65535


def _deep_pixels(image: Image.Image, white: int) -> Pixels:
    values = np.asarray(image)
    grey = np.rint(np.nan_to_num(values.astype(np.float32)).clip(0, white) * (255 / white))
    alpha = (values != image.info.get("transparency", np.nan)) * np.uint8(255)
    return np.stack([*[grey.astype(np.uint8)] * 3, alpha], -1)
