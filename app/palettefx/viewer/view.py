"""Zoom and pan: where the picture lies in a pane, and which part of a large one must be drawn."""

import math
from typing import NamedTuple

from pygame import Rect, Vector2

from palettefx.color import Size
from palettefx.render.layout import Layout

# Window pixels for one of the picture's.
_SCALES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
DITHER_GRID = 8  # a sheet's pictures lie on it, so that an ordered dither falls as it does on a file alone
_LEAST_STEP = 1.15
_PANE_GAP = 4
_SMALLEST_CROP, _CROP_MARGIN = 1 << 16, 6  # in pixels, and in times the area in view
_CROP_GRID = 64  # keeps every dither's pattern in its place


class View:
    """`whole` is always the picture's layout in a pane, with no zoom."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._scale = 0.0
        # The point of the picture at the middle of the pane, from 0 to 1.
        self._focus = Vector2(0.5, 0.5)

    def is_zoomed(self, whole: Layout) -> bool:
        return self._scale > _scale_of(whole)

    def picture(self, whole: Layout) -> Rect:
        """From the pane's top left. It reaches past the pane's edges when zoomed in."""
        if not self.is_zoomed(whole):
            return Rect(whole.corner, whole.size)
        stretch = whole.size[1] / whole.extent[1] / _scale_of(whole) if whole.size == whole.output else 1
        size = round(whole.extent[0] * self._scale), round(whole.extent[1] * self._scale * stretch)
        corner = []
        for room, side, focus in zip(whole.output, size, self._focus, strict=True):
            low, high = sorted((0, room - side))
            corner.append(min(max(round(room / 2 - focus * side), low), high))
        return Rect(corner, size)

    def zoom_by(self, steps: int, about: Size, whole: Layout) -> None:
        """The point of the picture at `about` stays there."""
        before = self.picture(whole)
        point = (Vector2(about) - before.topleft).elementwise() / Vector2(before.size)
        scales = [0.0, *(scale for scale in _SCALES if scale > _LEAST_STEP * _scale_of(whole))]
        place = sum(scale <= self._scale for scale in scales) - 1 + steps
        self._scale = scales[min(max(place, 0), len(scales) - 1)]
        self._look(point, Vector2(about), whole)

    def pan(self, moved: Size, whole: Layout) -> None:
        self._look(Vector2(), Vector2(self.picture(whole).topleft) + moved, whole)

    def frame(self, part: Rect, whole: Layout) -> None:
        """Fill the pane with a part of the source."""
        most = min(room * whole.pixel_size / side for room, side in zip(whole.output, part.size, strict=True))
        self._scale = max((scale for scale in _SCALES if scale <= min(most, 12)), default=0.0)
        self._focus = (Vector2(part.topleft) + Vector2(part.size) / 2).elementwise() / Vector2(whole.source)

    def _look(self, point: Vector2, place: Vector2, whole: Layout) -> None:
        size = Vector2(self.picture(whole).size)
        self._focus = point + (Vector2(whole.output) / 2 - place).elementwise() / size


def _scale_of(whole: Layout) -> float:
    return whole.size[0] / whole.extent[0]


def panes(area: Rect, count: int, picture: Size, caption: int) -> list[Rect]:
    """Equal ones, each below room for a caption, in the grid that shows such a picture largest."""

    def size_with(columns: int) -> Size:
        width, height = (area.width + _PANE_GAP) // columns, area.height // math.ceil(count / columns)
        return max(width - _PANE_GAP, 1), max(height - caption, 1)

    def scale_with(columns: int) -> float:
        return min(room / side for room, side in zip(size_with(columns), picture, strict=True))

    width, height = size_with(columns := max(range(1, count + 1), key=scale_with))
    return [
        Rect(column * (width + _PANE_GAP), row * (height + caption) + caption, width, height).move(
            area.topleft
        )
        for row, column in (divmod(number, columns) for number in range(count))
    ]


class Crop(NamedTuple):
    """A part of the source, of which every `step`th row and column is drawn."""

    rect: tuple[int, int, int, int]
    step: int = 1

    @property
    def size(self) -> Size:
        return -(-self.rect[2] // self.step), -(-self.rect[3] // self.step)


def crop_round(seen: Rect, source: Size, most_pixels: int, grid: int, earlier: Crop | None) -> Crop:
    """What is in view, with a margin so that most pans draw nothing anew. `grid` is the pixel size."""
    area, whole = max(seen.width * seen.height, 1), Rect((0, 0), source)
    step = 2 ** max(math.ceil(math.log(area / most_pixels, 4)), 0)
    wanted = min(max(area * _CROP_MARGIN, _SMALLEST_CROP), most_pixels * step**2)
    if earlier and earlier.step == step:
        kept = Rect(earlier.rect)
        if kept.contains(seen) and whole.contains(kept) and kept.width * kept.height <= 3 * wanted:
            return earlier
    unit, growth = _CROP_GRID * step * grid, math.sqrt(wanted / area)
    rect = Rect(0, 0, *((math.ceil(side * growth / unit) + 2) * unit for side in seen.size))
    rect.center = seen.center
    rect = rect.clamp(Rect(0, 0, *(max(pair) + unit for pair in zip(rect.size, source, strict=True))))
    rect.topleft = rect.left // unit * unit, rect.top // unit * unit
    left, top, width, height = rect.clip(whole)
    return Crop((left, top, width, height), step)
