"""The palette wall: the open art under many palettes at once."""

from collections.abc import Hashable

import moderngl
import pygame

from palettefx.chain.chain import Chain
from palettefx.palette.palette import Palette
from palettefx.render.gl.textures import Target
from palettefx.render.surfaces import surface_pixels
from palettefx.viewer import wall_drawing as drawing
from palettefx.viewer.canvas import BACKGROUND, is_animated
from palettefx.viewer.history import is_same
from palettefx.viewer.overlay import DIM, palette_name
from palettefx.viewer.painter import Painter
from palettefx.viewer.scenes import Source
from palettefx.viewer.wall_grid import Grid
from palettefx.viewer.wall_list import SIZES, Ranking, of_size
from palettefx.viewer.wall_thumbnail import size_of, thumbnail_size
from palettefx.viewer.wall_tiles import Tile, Tiles
from palettefx.viewer.workbench import Workbench


class Wall:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.is_ranked, self.size = False, "All"
        self.palettes: list[Palette] = []
        self.grid, self.tiles = Grid(), Tiles(ctx)
        self._is_open = self._is_scrolling = self._is_ranking_outdated = False
        self._ranking: Ranking | None = None
        self._unscored = 0
        # What the tiles, the list and the sheet of cells were last made from.
        self._subject: tuple[Chain, object, object] | None = None
        self._listed: Hashable = None
        self._painted: Hashable = None
        self._header: pygame.Surface | None = None
        self._corner = (0, 0)

    @property
    def is_open(self) -> bool:
        return self._is_open

    @is_open.setter
    def is_open(self, value: bool) -> None:
        self._is_open, self._listed, self._is_scrolling = value, None, False
        self.tiles.cancel()
        if self._ranking:
            self._ranking.cancel()

    @property
    def is_busy(self) -> bool:
        return self.is_open and (self._listed is None or self.tiles.is_busy or self._unscored > 0)

    @property
    def is_drawing(self) -> bool:
        return self.is_open and self.tiles.is_drawing

    def toggle(self) -> None:
        self.is_open = not self.is_open

    # Events

    def take(self, event: pygame.event.Event, bench: Workbench) -> bool:
        """Whether the event was the wall's."""
        if event.type == pygame.KEYDOWN:
            return not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and self._press(event, bench)
        if event.type == pygame.MOUSEWHEEL:
            self.grid.scroll(-event.y)
        elif event.type == pygame.MOUSEMOTION:
            self._is_scrolling &= bool(event.buttons[0])
            self._point(event, bench, is_click=False)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._point(event, bench, is_click=True)
        else:
            return False
        return True

    def _press(self, event: pygame.event.Event, bench: Workbench) -> bool:
        grid, sizes = self.grid, list(SIZES)
        moves = {pygame.K_RIGHT: 1, pygame.K_DOWN: grid.columns, pygame.K_END: grid.count}
        moves |= {pygame.K_LEFT: -1, pygame.K_UP: -grid.columns, pygame.K_HOME: -grid.count}
        moves |= {pygame.K_PAGEUP: -grid.columns * grid.rows, pygame.K_PAGEDOWN: grid.columns * grid.rows}
        if event.key in moves:
            grid.select(grid.selected + moves[event.key])
        elif event.key == pygame.K_c:
            self.size = sizes[
                (sizes.index(self.size) + (-1 if event.mod & pygame.KMOD_SHIFT else 1)) % len(sizes)
            ]
        elif event.key == pygame.K_s:
            self.is_ranked = not self.is_ranked
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._choose(bench)
        elif event.key == pygame.K_ESCAPE:
            self.is_open = False
        else:
            return False
        return True

    def _point(self, event: pygame.event.Event, bench: Workbench, is_click: bool) -> None:
        place = event.pos[0] - self._corner[0], event.pos[1] - self._corner[1]
        if is_click:
            self._is_scrolling = self.grid.track.collidepoint(place)
            self.is_ranked ^= drawing.RANK_BUTTON.collidepoint(place)
            sizes = (name for name, button in drawing.SIZE_BUTTONS.items() if button.collidepoint(place))
            self.size = next(sizes, self.size)
        if self._is_scrolling:
            self.grid.drag_thumb(place[1])
        elif (index := self.grid.at(place)) is not None:
            self.grid.select(index)
            if is_click:
                self._choose(bench)

    def _choose(self, bench: Workbench) -> None:
        if self.palettes:
            self.is_open = False
            bench.run(lambda: bench.choose_palette(self.palettes[self.grid.selected]))

    # Drawing

    def draw(self, bench: Workbench, painter: Painter, area: pygame.Rect, source: Source) -> None:
        grid, self._corner = self.grid, area.topleft
        self._follow(bench, source)
        selected = self._list(bench)
        below = pygame.Rect(0, drawing.HEADER, area.width, max(area.height - drawing.HEADER, 1))
        grid.arrange(below, len(self.palettes), size_of(source))
        if selected is not None:
            grid.top_row = 0
            grid.select(selected)
        size = thumbnail_size(size_of(source), bench.chain.pixel_size, grid.room)
        is_moving = not bench.scene.is_still or is_animated(bench.chain)
        in_view = self.palettes[grid.visible.start : grid.visible.stop]
        fresh = self.tiles.draw(bench, in_view, source, size, is_moving, self._unscored > 0)
        sheet = painter.resources.target("wall", area.size)
        self._paint(sheet, bench.chain.palette, fresh)
        painter.texture(sheet.texture, area.topleft, area)
        if self.palettes:
            cell = grid.cell(grid.selected).move(area.topleft)
            painter.surface("selection", drawing.selection(cell.size), center=cell.center)
        if thumb := grid.thumb:
            painter.fill(DIM, thumb.move(area.topleft))

    def _follow(self, bench: Workbench, source: Source) -> None:
        """Start again if the chain or the art has changed."""
        chain, still = bench.shown(bench.chain), source if bench.scene.is_still else None
        if old := self._subject:
            is_same_art = old[1] is bench.scene and old[2] is still
            if is_same_art and is_same(old[0], chain) and old[0].variant == chain.variant:
                return
        self._subject = chain.copy(), bench.scene, still
        self.tiles.outdate()
        self._is_ranking_outdated = True

    def _list(self, bench: Workbench) -> int | None:
        """If the list is new, returns what to select. It keeps its order until the whole ranking is known."""
        if self._listed is None:
            bench.look.palette_position()  # which lists the chain's own
        palettes = of_size(bench.look.palettes, self.size)
        is_dragging = self._ranking and any(pygame.mouse.get_pressed())  # a slider's every step is too many
        if self.is_ranked and self._is_ranking_outdated and not is_dragging:
            if self._ranking:
                self._ranking.cancel()
            self._ranking, self._is_ranking_outdated = (
                Ranking(bench.tables, bench.chain, bench.scene.is_pixel_art),
                False,
            )
        ranking = self._ranking if self.is_ranked else None
        self._unscored = ranking.work_on(palettes) if ranking else 0
        listed = tuple(map(id, palettes)), None if self._unscored else ranking
        if listed == self._listed:
            return None
        self._listed, self.palettes = listed, palettes
        if ranking and not self._unscored:
            self.palettes = ranking.best_first(palettes)
            return 0
        return next((index for index, palette in enumerate(palettes) if palette is bench.chain.palette), 0)

    def _paint(self, sheet: Target, current: Palette, fresh: list[Tile]) -> None:
        """Only the cells that have changed."""
        grid, has_ranks = self.grid, self.is_ranked and not self._unscored
        is_new = self._painted != (painted := (sheet, self._listed, grid.visible, grid.room, id(current)))
        if is_new:
            self._painted = painted
            red, green, blue = (channel / 255 for channel in BACKGROUND)
            sheet.framebuffer.clear(red, green, blue, 1.0)
        for index in grid.visible:
            palette, place = self.palettes[index], grid.cell(index)
            if (tile := self.tiles[palette]) in fresh or is_new:
                name = f"{index + 1}. " * has_ranks + palette_name(palette)
                cell = drawing.cell(
                    place.size, palette, name, palette is current, tile.pixels, bool(tile.problem)
                )
                _write(sheet, cell, place)
        count = f"{grid.visible.start + 1}-{grid.visible.stop} of {grid.count:,}" * bool(grid.count)
        header = drawing.header(sheet.size[0], self.size, self.is_ranked, count, self._remark())
        if is_new or header is not self._header:
            self._header = header
            _write(sheet, header, header.get_rect())

    def _remark(self) -> str:
        if not self.palettes:
            return "No palette has that many colours. Drop a folder of palettes on the window to add more."
        if self._unscored:
            return f"Ranking: {self._unscored:,} to go."
        palette = self.palettes[self.grid.selected]
        if problem := self.tiles[palette].problem:
            return f"{palette_name(palette)}: {problem}"
        if self.is_ranked and self._ranking and (score := self._ranking.scores.get(palette)):
            edges = "{:.0f}% of edges lost, {:.0f}% flipped, {:.0f}% harsh; ".format(*score)
            edges *= self._ranking.is_pixel_art
            return f"{palette_name(palette)}: {edges}colour error {score.error:.1f}."
        return f"{palette_name(palette)}. Click to choose it, or press Esc to go back."


def _write(sheet: Target, surface: pygame.Surface, place: pygame.Rect) -> None:
    if pygame.Rect((0, 0), sheet.size).contains(place):
        sheet.texture.write(surface_pixels(surface), (place.x, place.y, place.width, place.height))
