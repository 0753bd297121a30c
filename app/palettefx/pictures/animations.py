"""What the animated formats share: frames as patches on a canvas, and their timing.

Pillow encodes and decodes each patch. Its own animation code is not used for this, because it merges
equal frames when writing, and loses transparency when it composes GIF and APNG frames.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np
from PIL import Image

from palettefx import limits
from palettefx.color import Pixels, Size, is_opaque, packed
from palettefx.errors import Error
from palettefx.pictures.opening import opened
from palettefx.pictures.picture import Picture, image_pixels, pixels_image

Disposal = Literal["keep", "clear", "restore"]


@dataclass(frozen=True)
class StoredFrame:
    still: bytes  # the patch as a picture file of its own
    left: int
    top: int
    duration: float
    blends: bool  # whether the canvas shows through the patch
    disposal: Disposal  # what becomes of the patch's area before the next frame


def check_length(frames: int, size: Size) -> None:
    if frames > limits.ANIMATION_FRAMES:
        raise Error(f"the animation has more than the limit of {limits.ANIMATION_FRAMES:,} frames")
    if frames * size[0] * size[1] > limits.ANIMATION_PIXELS:
        raise Error(f"the animation's frames pass the limit of {limits.ANIMATION_PIXELS:,} pixels in all")


def composed(stored_frames: Iterable[StoredFrame], size: Size, plays: int) -> Picture:
    stored: list[StoredFrame] = []
    for entry in stored_frames:
        stored.append(entry)
        check_length(len(stored), size)
    if not stored:
        raise ValueError("it has no frames")
    width, height = size
    canvas = np.zeros((height, width, 4), np.uint8)
    frames: list[Pixels] = []
    for entry in stored:
        with opened(BytesIO(entry.still), limits.IMAGE_PIXELS) as image:
            area = np.s_[entry.top : entry.top + image.height, entry.left : entry.left + image.width]
            under = canvas[area]
            patch = image_pixels(image)[: under.shape[0], : under.shape[1]]
        frame = canvas.copy()
        frame[area] = _over(patch, under) if entry.blends and frames and patch.size else patch
        frames.append(frame)
        if entry.disposal != "restore":
            canvas[area] = frame[area] if entry.disposal == "keep" else 0
    return Picture(frames, [entry.duration for entry in stored], plays, is_opaque(frames))


def _over(patch: Pixels, under: Pixels) -> Pixels:
    return np.asarray(Image.alpha_composite(pixels_image(under), pixels_image(patch)))


def patches(frames: list[Pixels]) -> Iterator[tuple[int, int, Pixels]]:
    """The left, top and pixels of the part of each frame that differs from the frame before."""
    yield 0, 0, frames[0]
    for before, frame in pairwise(frames):
        changed = packed(before) != packed(frame)
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
        left, top = int(columns[0]) & ~1, int(rows[0]) & ~1  # WebP has only even offsets
        yield left, top, frame[top : rows[-1] + 1, left : columns[-1] + 1]


def ticks(picture: Picture, milliseconds: int) -> list[int]:
    """Durations in whole ticks. Rounding the frames' end times keeps the total right."""
    ends = [int(end / milliseconds + 0.5) for end in accumulate(picture.durations or [0], initial=0.0)]
    return [end - start for start, end in pairwise(ends)]
