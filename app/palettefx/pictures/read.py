"""Reading a still or animated picture file."""

import struct
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image

from palettefx import limits
from palettefx.color import Pixels, is_opaque
from palettefx.errors import Error, located
from palettefx.pictures import apng, gif, webp
from palettefx.pictures.opening import opened
from palettefx.pictures.picture import Picture, image_pixels

__all__ = ["PICTURE_SUFFIXES", "Picture", "image_pixels", "read_picture"]

PICTURE_SUFFIXES = frozenset({".png", ".apng", ".jpg", ".jpeg", ".jfif", ".mpo", ".bmp", ".webp", ".gif"})

_NEED_PILLOW = frozenset({"transparency", "exif", "xmp", "Raw profile type exif"})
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
    try:
        with located(path), path.open("rb") as file, opened(file, limits.IMAGE_PIXELS) as image:
            if (pixels := _plain_png(image, file)) is not None:
                return Picture([pixels], [], 0, image.mode == "RGB" or is_opaque([pixels]))
            picture = _decoded(image, file)
            picture.frames = _upright(picture.frames, image)
            return picture
    except OSError as error:
        raise Error(f"cannot read it: {error.strerror}", path) from None


def _plain_png(image: Image.Image, file: BinaryIO) -> Pixels | None:
    """The pixels of an ordinary 8-bit PNG, through libspng, which takes two thirds of Pillow's time."""
    is_plain = (
        image.format == "PNG" and image.mode in ("RGB", "RGBA") and not getattr(image, "is_animated", False)
    )
    if not is_plain or not _NEED_PILLOW.isdisjoint(image.info) or not _HAS_SPNG:
        return None
    import pyspng

    file.seek(0)
    content = file.read()
    if content[24] != 8 or b"eXIf" in content:  # its bit depth, and EXIF data after the pixels
        return None
    try:
        return np.asarray(pyspng.load(content, "RGBA"))
    except RuntimeError:
        return None  # Pillow words what is wrong with it


def _decoded(image: Image.Image, file: BinaryIO) -> Picture:
    if image.format == "GIF":
        file.seek(0)
        return gif.decode(file.read(), image.size, image.info.get("loop"))
    if not getattr(image, "is_animated", False):
        return _still(image)
    if image.format == "WEBP":
        return webp.decode(image)
    file.seek(0)
    return apng.decode(file.read(), image.size)


def _still(image: Image.Image) -> Picture:
    frames = [image_pixels(_in_srgb(image) if image.format == "JPEG" else image)]
    return Picture(frames, [], 0, not image.has_transparency_data or is_opaque(frames))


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


def _upright(frames: list[Pixels], image: Image.Image) -> list[Pixels]:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, struct.error):
        return frames  # broken EXIF data does the pixels no harm
    if orientation not in _ORIENTATIONS:
        return frames
    mirrored, turns = _ORIENTATIONS[orientation]
    return [np.ascontiguousarray(np.rot90(frame[:, ::-1] if mirrored else frame, turns)) for frame in frames]
