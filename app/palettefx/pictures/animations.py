"""What the animated formats share: frames as patches on a canvas, and their timing.

Pillow encodes and decodes each patch. Its own animation code is not used for this, because it merges
equal frames when writing, and loses transparency when it composes GIF and APNG frames.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate, pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from palettefx import limits
from palettefx.color import OPAQUE, Packed, Pixels, Size, bounds, is_opaque, packed, unpacked
from palettefx.errors import Error
from palettefx.pictures.opening import opened
from palettefx.pictures.picture import Indexed, Picture, covering, image_pixels, pixels_image

Disposal = Literal["keep", "clear", "restore"]

DEFAULT_FRAME_MS = 100.0  # what browsers give a frame that states no duration


@dataclass(frozen=True)
class StoredFrame:
    still: bytes  # the patch as a picture file of its own
    table: Packed | None  # if the still holds indices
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
    shared = _shared_table(stored)
    pixels = _Canvas(size, np.uint32(0))
    # The indices are composed too, starting from the most transparent entry.
    numbers = None if shared is None else _Canvas(size, np.uint8((shared >> 24).argmin()))
    for entry in stored:
        with opened(BytesIO(entry.still), limits.IMAGE_PIXELS) as image:
            area = np.s_[entry.top : entry.top + image.height, entry.left : entry.left + image.width]
            height, width = pixels.kept[area].shape
            whole = image_pixels(image) if entry.table is None else np.asarray(image)
        patch = indices = whole[:height, :width]
        if entry.table is not None:
            highest = int(whole.max())
            patch = unpacked(covering(entry.table, highest)[indices])
        blends = entry.blends and pixels.frames and patch.size
        pixels.show(
            area, packed(_over(patch, unpacked(pixels.kept[area])) if blends else patch), entry.disposal
        )
        if numbers and shared is not None:
            shared = covering(shared, highest)
            numbers.show(
                area,
                np.where(patch[..., 3], indices, numbers.kept[area]) if blends else indices,
                entry.disposal,
            )
    frames = [unpacked(frame) for frame in pixels.frames]
    indexed = Indexed(shared, numbers.frames) if numbers and shared is not None else None
    return Picture(frames, [entry.duration for entry in stored], plays, is_opaque(frames), indexed)


def _shared_table(stored: list[StoredFrame]) -> Packed | None:
    """The first frame's table, if every frame has those colours. Their transparent entries may differ."""
    first = stored[0].table
    if first is None:
        return None
    tables = (entry.table for entry in stored if entry.table is not None)
    return first if all(np.array_equal(table | OPAQUE, first | OPAQUE) for table in tables) else None


class _Canvas:
    """One number for each pixel: a packed colour, or an index."""

    def __init__(self, size: Size, blank: np.unsignedinteger[Any]) -> None:
        self.kept = np.full(size[::-1], blank)
        self.frames: list[NDArray[Any]] = []
        self._blank = blank

    def show(self, area: tuple[slice, slice], patch: NDArray[Any], disposal: Disposal) -> None:
        self.frames.append(self.kept.copy())
        self.frames[-1][area] = patch
        if disposal != "restore":
            self.kept[area] = patch if disposal == "keep" else self._blank


def _over(patch: Pixels, under: Pixels) -> Pixels:
    return np.asarray(Image.alpha_composite(pixels_image(under), pixels_image(patch)))


def patches(frames: list[Pixels]) -> Iterator[tuple[int, int, Pixels]]:
    """The left, top and pixels (or indices) of the part of each frame that differs from the frame before."""
    yield 0, 0, frames[0]
    for before, frame in pairwise(frames):
        changed = before != frame if frame.ndim == 2 else packed(before) != packed(frame)
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        x, y, width, height = bounds(changed)
        left, top = x & ~1, y & ~1  # WebP has only even offsets
        yield left, top, frame[top : y + height, left : x + width]


def ticks(picture: Picture, milliseconds: int) -> list[int]:
    """Durations in whole ticks. Rounding the frames' end times keeps the total right."""
    ends = [int(end / milliseconds + 0.5) for end in accumulate(picture.durations or [0], initial=0.0)]
    return [end - start for start, end in pairwise(ends)]
