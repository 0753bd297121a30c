"""A picture in memory, and its pixels as Pillow and numpy each want them."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from palettefx.color import Pixels

_BAND_PIXELS = 1 << 16  # few enough that a band's copies stay in the processor's cache


@dataclass
class Picture:
    frames: list[Pixels]  # each (height, width, 4), whole, with straight alpha
    durations: list[float]  # milliseconds; empty for a still
    plays: int  # 0 is forever
    opaque: bool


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
