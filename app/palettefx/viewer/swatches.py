"""A grid of swatches, for every tab that shows colours."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from slimgui import imgui

from palettefx.color import OPAQUE, Floats, Pixels, packed

Point = tuple[float, float]

# As 0xAABBGGRR.
ACCENT, WHITE, DIM, _TRACK, _SHADOW = 0xFF60C8FF, 0xFFFFFFFF, 0xFFA69292, 0xFF3C2C2A, 0xFF120D0D
_OUTLINE = 0x28FFFFFF
_CHECKERS = 0xFF505050, 0xFF909090
_MARGIN = 2  # room for the rings of the outer swatches
# By the number of columns. Heights that followed the width would make a scroll bar come and go for ever.
_ROW_HEIGHTS = {8: 24, 16: 19, 32: 10}
_LEFT = imgui.MouseButton.LEFT


class SwatchEvents(NamedTuple):
    hovered: int | None = None
    clicked: int | None = None
    # An entry was dragged from the first position to the second.
    moved: tuple[int, int] | None = None


@dataclass
class _Press:
    index: int = 0
    is_drag: bool = False


_press = _Press()  # there is one mouse, so all grids share it


class _Grid:
    def __init__(self, count: int, has_bars: bool) -> None:
        width = imgui.get_content_region_avail()[0] - 2 * _MARGIN
        self.count, self.columns = count, 8 if count <= 16 else 16 if count <= 128 else 32
        self.across, self.gap = width / self.columns, 2 if self.columns < 32 else 1
        self.bar = 2 * self.gap * has_bars
        self.down = _ROW_HEIGHTS[self.columns] + self.bar
        self.height = self.down * -(-count // self.columns) + 2 * _MARGIN
        self.left, self.top = (start + _MARGIN for start in imgui.get_cursor_screen_pos())

    def corners(self, index: int, grown: int = 0) -> tuple[Point, Point]:
        row, column = divmod(index, self.columns)
        left, right = (round(self.left + place * self.across) for place in (column, column + 1))
        top = self.top + row * self.down
        bottom = top + self.down - self.bar - self.gap
        return (left - grown, top - grown), (right - self.gap + grown, bottom + grown)

    def index_at(self, x: float, y: float) -> int:
        column = min(max(int((x - self.left) // self.across), 0), self.columns - 1)
        return max(int((y - self.top) // self.down), 0) * self.columns + column

    def in_view(self) -> range:
        draw = imgui.get_window_draw_list()
        first, last = (self.index_at(0, y) for _, y in (draw.get_clip_rect_min(), draw.get_clip_rect_max()))
        return range(first, min(last + self.columns, self.count))


def swatch_grid(
    label: str,
    colors: Pixels,
    *,
    selected: Collection[int] = (),
    marked: Collection[int] = (),
    bars: Floats | None = None,
    flags: Mapping[int, int] | None = None,
    reorder: bool = False,
    most_height: float = 150,
) -> SwatchEvents:
    """RGBA `colors`, as wide as there is room. Past `most_height` it scrolls.

    `selected` entries get a white ring, and `marked` ones an amber one. `bars` are amounts on any scale.
    `flags` gives some entries a corner of a colour, as 0xAABBGGRR.
    """
    events = SwatchEvents()
    if len(colors):
        if imgui.begin_child(label, (0, min(_Grid(len(colors), bars is not None).height, most_height))):
            grid = _Grid(len(colors), bars is not None)  # narrower, if there is a scroll bar
            _draw(grid, colors, bars, flags or {})
            for indices, color in ((selected, WHITE), (marked, ACCENT)):
                for index in indices:
                    ring(*grid.corners(index), color)
            events = _listen(grid, colors, reorder)
        imgui.end_child()
    return events


def swatch(low: Point, high: Point, color: int) -> None:
    """One that is not opaque lies on a checker."""
    draw = imgui.get_window_draw_list()
    if color < OPAQUE:
        middle = (low[0] + high[0]) // 2, (low[1] + high[1]) // 2
        draw.add_rect_filled(low, high, _CHECKERS[0])
        draw.add_rect_filled(low, middle, _CHECKERS[1])
        draw.add_rect_filled(middle, high, _CHECKERS[1])
    draw.add_rect_filled(low, high, color)
    if not color & 0xC0C0C0:  # it would sink into the panel
        draw.add_rect(low, high, _OUTLINE)


def ring(low: Point, high: Point, color: int) -> None:
    draw = imgui.get_window_draw_list()
    draw.add_rect(low, high, _SHADOW, thickness=3)
    draw.add_rect((low[0] - 1, low[1] - 1), (high[0] + 1, high[1] + 1), color, thickness=2)


def corner_flag(corner: Point, side: float, color: int) -> None:
    """`corner` is its top right."""
    draw, (x, y) = imgui.get_window_draw_list(), corner
    for reach, paint in ((side + 1.5, _SHADOW), (side, color)):
        draw.add_triangle_filled((x - reach, y), (x, y), (x, y + reach), paint)


def _draw(grid: _Grid, colors: Pixels, bars: Floats | None, flags: Mapping[int, int]) -> None:
    draw, shown = imgui.get_window_draw_list(), grid.in_view()
    part = slice(shown.start, shown.stop)
    lengths = [] if bars is None else np.sqrt(bars[part] / max(bars.max(), 1e-9)).tolist()
    for index, color in zip(shown, packed(colors[part]).tolist(), strict=True):
        (left, top), (right, bottom) = grid.corners(index)
        swatch((left, top), (right, bottom), color)
        if index in flags:
            corner_flag((right, top), 2 + 2 * grid.gap, flags[index])
        if lengths:
            low, floor = (left, bottom + 1), bottom + max(grid.bar - 1, 2)
            draw.add_rect_filled(low, (right, floor), _TRACK)
            if length := lengths[index - shown.start]:
                draw.add_rect_filled(low, (left + max(length * (right - left), 1), floor), DIM)


def _listen(grid: _Grid, colors: Pixels, reorder: bool) -> SwatchEvents:
    is_released = imgui.invisible_button("area", (max(imgui.get_content_region_avail()[0], 1), grid.height))
    x, y = imgui.get_mouse_pos()
    index = grid.index_at(x, y)
    if imgui.is_item_activated():
        _press.index, _press.is_drag = index, False
    if reorder and _press.index < grid.count and (imgui.is_item_active() or imgui.is_item_deactivated()):
        # A hand that slips within one swatch is still clicking.
        _press.is_drag |= imgui.is_mouse_dragging(_LEFT) and index != _press.index
        if _press.is_drag:
            place = min(index, grid.count - 1)
            if imgui.is_item_deactivated():
                return SwatchEvents(moved=(_press.index, place) if place != _press.index else None)
            ring(*grid.corners(place), ACCENT)
            swatch((x - 8, y - 8), (x + 8, y + 8), int(packed(colors[_press.index])))
            ring((x - 8, y - 8), (x + 8, y + 8), WHITE)
            return SwatchEvents()
    if index >= grid.count or not imgui.is_item_hovered():
        return SwatchEvents()
    imgui.get_window_draw_list().add_rect(*grid.corners(index, 1), WHITE)
    return SwatchEvents(index, index if is_released else None)
