"""Reading a still or animated picture file."""

import struct
from dataclasses import replace
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image

from palettefx import limits
from palettefx.color import Pixels, is_opaque, unpacked
from palettefx.errors import located
from palettefx.pictures import gif, png, webp
from palettefx.pictures.chunks import Extras
from palettefx.pictures.opening import opened
from palettefx.pictures.picture import Indexed, Picture, covering, image_pixels, image_table

__all__ = ["Picture", "image_pixels", "read_picture"]

_PNG_DEPTH = 24  # where a PNG's header has its bits a sample
_HAS_SPNG = find_spec("pyspng") is not None  # it has no wheels for some platforms

# EXIF orientation: whether to mirror left to right, and then how many quarter turns anticlockwise.
_ORIENTATIONS = {
    2: (True, 0),
    3: (False, 2),
    4: (True, 2),
    5: (True, 1),
    6: (False, 3),
    7: (True, 3),
    8: (False, 1),
}


def read_picture(path: Path) -> Picture:
    with located(path), path.open("rb") as file, opened(file, limits.IMAGE_PIXELS) as image:
        if image.format == "GIF":
            return gif.decode(_whole(file), image.size)
        if image.format == "PNG":
            return _png(image, _whole(file))
        is_animated = image.format == "WEBP" and getattr(image, "is_animated", False)
        return _upright(webp.decode_animation(image) if is_animated else _still(image), image)


def _whole(file: BinaryIO) -> bytes:
    file.seek(0)
    return file.read()


def _png(image: Image.Image, content: bytes) -> Picture:
    extras = Extras.of(content)
    if getattr(image, "is_animated", False):
        picture = png.decode_animation(content, image.size, image_table(image))
    elif (pixels := _plain_png(image, content, extras)) is not None:
        return Picture([pixels], [], 0, image.mode == "RGB" or is_opaque([pixels]), extras=extras)
    else:
        picture = _still(image)
    indexed = picture.indexed and replace(picture.indexed, least_depth=content[_PNG_DEPTH])
    return _upright(replace(picture, indexed=indexed, extras=extras), image)


def _plain_png(image: Image.Image, content: bytes, extras: Extras) -> Pixels | None:
    """The pixels of an ordinary 8-bit PNG, through libspng, which takes two thirds of Pillow's time."""
    is_plain = image.mode in ("RGB", "RGBA") and content[_PNG_DEPTH] == 8 and "transparency" not in image.info
    if not is_plain or extras.may_state_orientation or not _HAS_SPNG:
        return None
    import pyspng

    try:
        return np.asarray(pyspng.load(content, "RGBA"))
    except RuntimeError:
        return None  # Pillow words what is wrong with it


def _still(image: Image.Image) -> Picture:
    if (table := image_table(image)) is None:
        frames = [image_pixels(_in_srgb(image) if image.format == "JPEG" else image)]
        return Picture(frames, [], 0, not image.has_transparency_data or is_opaque(frames))
    numbers = np.asarray(image).astype(np.uint8)
    table = covering(table, int(numbers.max()))
    frames = [unpacked(table[numbers])]
    return Picture(frames, [], 0, is_opaque(frames), Indexed(table, [numbers]))


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if not profile:
        return image
    from PIL import ImageCms

    image.load()
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    except ImageCms.PyCMSError:
        return image  # as in browsers, a profile that is broken or for another mode is passed over


def _upright(picture: Picture, image: Image.Image) -> Picture:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, struct.error):
        return picture  # broken EXIF data does the pixels no harm
    if orientation not in _ORIENTATIONS:
        return picture
    mirrored, turns = _ORIENTATIONS[orientation]

    def turned(frames: list[Pixels]) -> list[Pixels]:
        return [
            np.ascontiguousarray(np.rot90(frame[:, ::-1] if mirrored else frame, turns)) for frame in frames
        ]

    indexed = picture.indexed and replace(picture.indexed, frames=turned(picture.indexed.frames))
    return replace(picture, frames=turned(picture.frames), indexed=indexed, extras=picture.extras.turned())
