"""Reading a still or animated picture file."""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageFile

from palettefx import limits
from palettefx.color import Pixels
from palettefx.errors import Error, located
from palettefx.pictures.opening import check_size, opened
from palettefx.pictures.picture import Picture, image_pixels, is_opaque

__all__ = ["PICTURE_SUFFIXES", "Picture", "image_pixels", "read_picture"]

PICTURE_SUFFIXES = frozenset({".png", ".apng", ".jpg", ".jpeg", ".jfif", ".mpo", ".bmp", ".webp", ".gif"})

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
            picture = _animation(image) if getattr(image, "is_animated", False) else _still(image)
            picture.frames = _upright(picture.frames, image)
            return picture
    except OSError as error:
        raise Error(f"cannot read it: {error.strerror}", path) from None


def _still(image: Image.Image) -> Picture:
    frames = [image_pixels(_in_srgb(image) if image.format == "JPEG" else image)]
    return Picture(frames, [], 0, not image.has_transparency_data or is_opaque(frames))


def _animation(image: ImageFile.ImageFile) -> Picture:
    repeats = image.info.get("loop")
    # A GIF counts the repeats after the first play, and has none unless it says so.
    plays = 1 if repeats is None else repeats + (image.format == "GIF" and repeats > 0)
    first = int(image.info.get("default_image", False))  # an APNG's stand-in for viewers of stills
    count = getattr(image, "n_frames", 1) - first
    if count > limits.ANIMATION_FRAMES:
        raise Error(f"the animation has {count:,} frames, past the limit of {limits.ANIMATION_FRAMES:,}")
    if count * image.width * image.height > limits.ANIMATION_PIXELS:
        raise Error(f"the animation's frames pass the limit of {limits.ANIMATION_PIXELS:,} pixels in all")
    frames, durations = [], []
    for number in range(first, first + count):
        image.seek(number)
        frames.append(image_pixels(image))
        durations.append(float(image.info.get("duration", 0)))
    return Picture(frames, durations, plays, is_opaque(frames))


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
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation not in _ORIENTATIONS:
        return frames
    mirrored, turns = _ORIENTATIONS[orientation]
    return [np.ascontiguousarray(np.rot90(frame[:, ::-1] if mirrored else frame, turns)) for frame in frames]
