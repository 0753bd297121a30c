"""The mouse over the picture: zooming, panning, dragging the split, pointing and clicking."""

from enum import Enum, auto
from time import perf_counter

import pygame

from palettefx.color import Size
from palettefx.viewer.canvas import Canvas
from palettefx.viewer.workbench import Workbench

_POINTING_SECONDS = 4
_DOUBLE_CLICK_SECONDS = 0.4
_GRIP = 14
_SLIP = 4  # a hand that moves less than this is still clicking


class _Drag(Enum):
    CLICK = auto()
    PAN = auto()
    SPLIT = auto()


class Mouse:
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        self._bench, self._canvas = bench, canvas
        self._drag: _Drag | None = None
        self._pressed_at: Size = (0, 0)
        self._pointed: float | None = None
        self._last_click = -1.0, (0, 0)
        self._click: Size | None = None
        self._has_zoomed = False

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    @property
    def is_pointing(self) -> bool:
        """Over a moving picture, the readout goes away after a while."""
        if self._pointed is None or self._drag in (_Drag.PAN, _Drag.SPLIT) or not pygame.mouse.get_focused():
            return False
        is_still = self._bench.paused or self._bench.scene.is_still
        return is_still or perf_counter() < self._pointed + _POINTING_SECONDS

    def leave(self) -> None:
        self._pointed = None

    def handle(self, event: pygame.event.Event) -> None:
        canvas = self._canvas
        if event.type == pygame.MOUSEWHEEL:
            canvas.zoom_by(event.y, pygame.mouse.get_pos())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at = event.pos
            self._drag = _Drag.CLICK if event.button == pygame.BUTTON_LEFT else _Drag.PAN
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            if self._drag is _Drag.CLICK:
                self._clicked(self._pressed_at)
            self._drag = None
        elif event.type == pygame.MOUSEMOTION:
            self._moved(event.pos, event.rel)

    def _moved(self, place: Size, by: Size) -> None:
        canvas, self._pointed = self._canvas, perf_counter()
        if self._drag is _Drag.CLICK and _is_far(place, self._pressed_at):
            is_on_split = abs(self._pressed_at[0] - canvas.split_x) <= _GRIP
            moves_split = canvas.is_split and (is_on_split or not canvas.view.is_zoomed(canvas.whole))
            self._drag = _Drag.SPLIT if moves_split else _Drag.PAN
            by = place[0] - self._pressed_at[0], place[1] - self._pressed_at[1]
        if self._drag is _Drag.PAN:
            canvas.view.pan(by, canvas.whole)
        elif self._drag is _Drag.SPLIT:
            canvas.split = min(max(place[0] / canvas.area.width, 0), 1)

    def _clicked(self, place: Size) -> None:
        """A double click on a sheet zooms to that picture, and one between the pictures zooms out."""
        (earlier, earlier_place), self._last_click = self._last_click, (perf_counter(), place)
        canvas, sheet = self._canvas, self._bench.scene.sheet
        if not sheet or perf_counter() > earlier + _DOUBLE_CLICK_SECONDS or _is_far(place, earlier_place):
            self._click = place
        elif (point := canvas.point_at(place)) and (cell := sheet.cell_at(point)):
            canvas.view.frame(cell.rect, canvas.whole)
            self._has_zoomed = True
        else:
            canvas.view.reset()

    def read(self) -> None:
        """Tell the panel about the picture as it has just been drawn."""
        pointing, click, self._click = self._bench.pointing, self._click, None
        pointing.is_click_taken_back, self._has_zoomed = self._has_zoomed, False
        click = None if pointing.is_click_taken_back else click
        pointing.reading = self._canvas.inspect(pygame.mouse.get_pos()) if self.is_pointing else None
        pointing.clicked_pane = click and self._canvas.variant_at(click)
        clicked = click and self._canvas.inspect(click)
        pointing.clicked = clicked if clicked and clicked.source[3] else None


def _is_far(first: Size, second: Size) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) >= _SLIP
