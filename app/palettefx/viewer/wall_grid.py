"""Where the wall's cells lie, which of them are in view, and which is selected."""

import math

from pygame import Rect

from palettefx.color import Size

CAPTION = 25
_GAP, _GUTTER = 6, 12
_CELL_AREA = 25_000  # pixels; the built-in palettes just fit in the default window
_NARROWEST, _FEWEST_CELLS = 150, 6


class Grid:
    def __init__(self) -> None:
        self.count = self.selected = self.top_row = 0
        self.columns = self.rows = 1
        self._area = Rect(0, 0, 1, 1)

    def arrange(self, area: Rect, count: int, picture: Size) -> None:
        """In the shape that shows such a picture largest."""
        wanted = max(min(max(count, _FEWEST_CELLS), area.width * area.height // _CELL_AREA), 1)

        def scale(shape: Size) -> float:
            width, height = _cell_size(area, *shape)
            return min(width / picture[0], (height - CAPTION) / picture[1])

        most = min(max(area.width // _NARROWEST, 1), wanted)
        shape = max(((columns, math.ceil(wanted / columns)) for columns in range(1, most + 1)), key=scale)
        if (area, count, shape) != (self._area, self.count, (self.columns, self.rows)):
            self._area, self.count, (self.columns, self.rows) = area, count, shape
            self.select(self.selected)

    @property
    def room(self) -> Size:
        """For a cell's picture."""
        width, height = _cell_size(self._area, self.columns, self.rows)
        return width, height - CAPTION

    @property
    def visible(self) -> range:
        return range(self.top_row * self.columns, min((self.top_row + self.rows) * self.columns, self.count))

    @property
    def track(self) -> Rect:
        """Of the scroll bar."""
        return Rect(self._area.right - _GUTTER, self._area.top, _GUTTER, self._area.height - _GAP)

    @property
    def thumb(self) -> Rect | None:
        if self._last_top == 0:
            return None
        thumb = self.track.inflate(-6, 0)
        thumb.height = max(thumb.height * self.rows // (self._last_top + self.rows), 24)
        return thumb.move(0, (self.track.height - thumb.height) * self.top_row // self._last_top)

    def cell(self, index: int) -> Rect:
        width, height = _cell_size(self._area, self.columns, self.rows)
        row, column = divmod(index - self.visible.start, self.columns)
        left, top = self._area.left + _GAP + column * (width + _GAP), self._area.top + row * (height + _GAP)
        return Rect(left, top, width, height)

    def at(self, position: Size) -> int | None:
        return next((index for index in self.visible if self.cell(index).collidepoint(position)), None)

    def scroll(self, rows: int) -> None:
        self.top_row = max(min(self.top_row + rows, self._last_top), 0)
        if self.count:  # Enter must never choose a palette that is out of view
            row, column = divmod(self.selected, self.columns)
            row = min(max(row, self.top_row), self.top_row + self.rows - 1)
            self.selected = min(row * self.columns + column, self.count - 1)

    def drag_thumb(self, y: int) -> None:
        share = (y - self.track.top) / max(self.track.height, 1)
        self.scroll(round(share * (self._last_top + self.rows) - self.rows / 2) - self.top_row)

    def select(self, index: int) -> None:
        self.selected = max(min(index, self.count - 1), 0)
        row = self.selected // self.columns
        self.top_row = min(max(self.top_row, row - self.rows + 1), row, self._last_top)

    @property
    def _last_top(self) -> int:
        return max(math.ceil(self.count / self.columns) - self.rows, 0)


def _cell_size(area: Rect, columns: int, rows: int) -> Size:
    return max((area.width - _GUTTER) // columns - _GAP, 1), max(area.height // rows - _GAP, CAPTION + 1)
