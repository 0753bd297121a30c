"""The palette wall: the live scene under many palettes at once."""

import math
from collections import deque
from functools import lru_cache
from time import perf_counter

import moderngl
import pygame

from palettefx.chain.chain import Chain
from palettefx.chain.presets import palette_effect
from palettefx.color import Size
from palettefx.palette.histogram import Histogram
from palettefx.palette.palette import Palette
from palettefx.palette.quantize import palette_error
from palettefx.render.frame import Request
from palettefx.render.lookup.policy import Filling
from palettefx.render.pipeline import Pipeline
from palettefx.render.surfaces import surface_pixels
from palettefx.viewer import overlay
from palettefx.viewer.canvas import BACKGROUND
from palettefx.viewer.painter import Painter
from palettefx.viewer.workbench import Workbench

_HEADER = 40
_CAPTION = 22
_GAP = 6
_CELL = (210, 126)
_SORT_BUTTON = pygame.Rect(8, 6, 190, 28)
# Tiles take turns within this much of each frame, so that pointing and scrolling stay smooth.
_SECONDS_A_FRAME = 0.008


class Wall:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.is_open = False
        self.by_fit = False
        self._pipeline = Pipeline(ctx, Filling.NEVER)
        self._entries: list[tuple[Palette, str]] = []
        self._area = pygame.Rect(0, 0, 1, 1)
        self._top_row = self._selected = 0
        self._shown: object = None
        self._listed: object = None
        self._time = 0.0
        self._waiting: deque[int] = deque()

    @property
    def is_busy(self) -> bool:
        return self.is_open and bool(self._waiting)

    def toggle(self) -> None:
        self.is_open, self._listed = not self.is_open, None

    def _list(self, bench: Workbench) -> None:
        bench.look.palette_position()
        self._entries = [(palette, palette.name or "your own") for palette in bench.look.palettes]
        if self.by_fit:
            thumbnail = pygame.transform.scale(bench.scene.frame(bench.time), (320, 240))
            histogram = Histogram.of(surface_pixels(thumbnail)).sample(2048)
            if len(histogram.keys):
                scored = [
                    (palette_error(histogram, entry[0].visible.colors), *entry) for entry in self._entries
                ]
                scored.sort(key=lambda entry: entry[0])
                self._entries = [(palette, f"{error * 100:.1f}  {name}") for error, palette, name in scored]
        current = (
            index for index, (palette, _) in enumerate(self._entries) if palette is bench.chain.palette
        )
        self._top_row, self._selected = 0, 0 if self.by_fit else next(current, 0)
        self._move(0)

    # The grid

    @property
    def _shape(self) -> Size:
        columns = min(max(self._area.width // _CELL[0], 1), 6)
        return columns, max(
            (self._area.height - _HEADER) * columns * _CELL[0] // (self._area.width * _CELL[1]), 1
        )

    def _visible(self) -> range:
        columns, rows = self._shape
        return range(self._top_row * columns, min((self._top_row + rows) * columns, len(self._entries)))

    def _cell(self, index: int) -> pygame.Rect:
        columns, rows = self._shape
        width, height = (self._area.width - _GAP) // columns, (self._area.height - _HEADER) // rows
        row, column = divmod(index - self._top_row * columns, columns)
        size = max(width - _GAP, 1), max(height - _GAP, _CAPTION + 1)
        return pygame.Rect((_GAP + column * width, _HEADER + row * height), size)

    def _scroll(self, rows: int) -> None:
        last = math.ceil(len(self._entries) / self._shape[0]) - self._shape[1]
        self._top_row = max(min(self._top_row + rows, last), 0)

    def _move(self, entries: int) -> None:
        columns, rows = self._shape
        self._selected = min(max(self._selected + entries, 0), len(self._entries) - 1)
        row = self._selected // columns
        self._top_row = min(max(self._top_row, row - rows + 1), row)

    def _at(self, position: Size) -> int | None:
        return next((index for index in self._visible() if self._cell(index).collidepoint(position)), None)

    def take(self, event: pygame.event.Event, bench: Workbench) -> bool:
        """Whether the event was the wall's."""
        columns, rows = self._shape
        moves = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -columns, pygame.K_DOWN: columns}
        moves |= {pygame.K_PAGEUP: -columns * rows, pygame.K_PAGEDOWN: columns * rows}
        key = event.key if event.type == pygame.KEYDOWN and not event.mod & pygame.KMOD_CTRL else None
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        pointed = self._at(event.pos) if is_click or event.type == pygame.MOUSEMOTION else None
        self._selected = self._selected if pointed is None else pointed
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)
        elif key is not None and key in moves:
            self._move(moves[key])
        elif key == pygame.K_ESCAPE:
            self.is_open = False
        elif key == pygame.K_s or (is_click and _SORT_BUTTON.collidepoint(event.pos)):
            self.by_fit = not self.by_fit
        elif self._entries and (key == pygame.K_RETURN or (is_click and pointed is not None)):
            bench.run(lambda: bench.choose_palette(self._entries[self._selected][0]))
            self.is_open = False
        else:
            return is_click
        return True

    # Drawing

    def draw(self, bench: Workbench, painter: Painter, area: pygame.Rect) -> None:
        self._area = area
        if self._listed != (listed := (bench.scene, self.by_fit, len(bench.look.palettes))):
            self._list(bench)
            self._listed = (*listed[:2], len(bench.look.palettes))
        sheet, visible = painter.resources.target("wall", area.size), self._visible()
        entries = tuple(self._entries[index] for index in visible)
        chain = _tile_chain(bench.chain)
        if self._shown != (shown := (sheet, entries, bench.scene, [step.state for step in chain])):
            cells = [self._cell(index) for index in visible]
            heading = f"{visible.start + 1}-{visible.stop} of {len(self._entries)}"
            sheet.texture.write(surface_pixels(_captions(area.size, cells, entries, heading, self.by_fit)))
            self._shown, self._waiting = shown, deque(visible)
        elif not self._waiting and self._time != bench.time and not bench.scene.is_still:
            self._waiting = deque(visible)
        if self._waiting:
            self._draw_tiles(bench, chain, sheet.framebuffer)
        painter.texture(sheet.texture, area.topleft, area)
        if self._selected in visible:
            cell = self._cell(self._selected)
            painter.surface("selection", _frame(cell.size), center=cell.center)

    def _draw_tiles(self, bench: Workbench, chain: Chain, sheet: moderngl.Framebuffer) -> None:
        deadline, self._time = perf_counter() + _SECONDS_A_FRAME, bench.time
        room = self._cell(self._waiting[0])
        room.height -= _CAPTION
        size = pygame.Rect((0, 0), bench.scene.size).fit(room).size
        source, size = bench.scene.frame(bench.time), (max(size[0], 1), max(size[1], 1))
        small = pygame.transform.scale(source, size)
        while self._waiting:
            cell = self._cell(index := self._waiting.popleft())
            bench.look.set_palette(chain, self._entries[index][0])
            sheet.viewport = (cell.centerx - size[0] // 2, cell.top + (room.height - size[1]) // 2, *size)
            self._pipeline.render(Request(chain, small, bench.time), sheet)
            if perf_counter() > deadline:
                break


def _tile_chain(chain: Chain) -> Chain:
    """The chain's colour effects, without the dither that a small tile could not show."""
    tile = Chain()
    tile.palette, tile.color_key = chain.palette, chain.color_key
    for step in chain:
        effect = step.effect
        has_layers = any(parameter.layer for parameter in effect.parameters.values())
        if step.enabled and effect.is_at_game_size and not (effect.reads_source or has_layers):
            tile.steps.append(copy := step.copy())
            for switch in set(effect.switches.values()) if effect.is_builtin else ():
                copy[switch] = effect.parameters[switch].off
    if not tile.uses_palette:
        tile.add(palette_effect())
    return tile


def _captions(
    size: Size, cells: list[pygame.Rect], entries: tuple[tuple[Palette, str], ...], heading: str, by_fit: bool
) -> pygame.Surface:
    sheet = pygame.Surface(size, 0, 32)
    sheet.fill(BACKGROUND)
    pygame.draw.rect(sheet, (58, 62, 92), _SORT_BUTTON, border_radius=5)
    sorting = overlay.label("Sorted by fit (S)" if by_fit else "Sort by best fit (S)", overlay.TEXT)
    sheet.blit(sorting, sorting.get_rect(center=_SORT_BUTTON.center))
    advice = (
        "Lower numbers are closer to the picture.  " * by_fit
        + "Click one to choose it. Scroll for more. F2 closes."
    )
    sheet.blit(overlay.label(f"{heading}     {advice}", overlay.DIM), (_SORT_BUTTON.right + 14, 14))
    for cell, (palette, name) in zip(cells, entries, strict=True):
        sheet.fill((28, 28, 38), cell)
        sheet.blit(overlay.swatches(palette, cell.width, 4), (cell.left, cell.bottom - _CAPTION))
        sheet.blit(
            overlay.label(name, size=12), (cell.left + 5, cell.bottom - 15), (0, 0, cell.width - 8, 16)
        )
    return sheet


@lru_cache(maxsize=1)
def _frame(size: Size) -> pygame.Surface:
    frame = pygame.Surface((size[0] + 6, size[1] + 6), pygame.SRCALPHA, 32)
    pygame.draw.rect(frame, overlay.ACCENT, frame.get_rect(), width=2, border_radius=3)
    return frame
