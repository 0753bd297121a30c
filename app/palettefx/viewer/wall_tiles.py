"""The wall's pictures: which one to draw next, within a small part of each frame."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
from time import perf_counter

import moderngl

from palettefx.chain.chain import Chain
from palettefx.color import Pixels, Size
from palettefx.errors import Error
from palettefx.palette.palette import Palette
from palettefx.viewer.scenes import Source
from palettefx.viewer.wall_list import showing_palette
from palettefx.viewer.wall_thumbnail import Thumbnailer, is_slow, would_stall
from palettefx.viewer.workbench import Workbench

_SECONDS_A_FRAME = 0.007
_MOST_FITS_WAITING = 4  # a click's own fit queues behind them
_MOST_KEPT = 200  # tiles, so that scrolling back finds them ready


@dataclass(eq=False)
class Tile:
    pixels: Pixels | None = None
    problem: str = ""
    # What a click would give. None until it has been asked for.
    chain: Future[Chain] | None = None
    is_outdated: bool = True
    is_sketch: bool = False
    time: float = 0.0
    turn: int = 0


class Tiles:
    def __init__(self, ctx: moderngl.Context) -> None:
        # While it is busy but not drawing, it waits for fits.
        self.is_busy = self.is_drawing = False
        self._thumbnailer = Thumbnailer(ctx)
        self._tiles: dict[Palette, Tile] = {}
        self._size: Size = (0, 0)
        self._turns = count(1)
        self._work: tuple[Tile, Iterator[None]] | None = None

    def __getitem__(self, palette: Palette) -> Tile:
        tile = self._tiles[palette] = self._tiles.pop(palette, Tile())  # now the last to be dropped
        if len(self._tiles) > _MOST_KEPT:
            del self._tiles[next(iter(self._tiles))]
        return tile

    def outdate(self) -> None:
        """Each keeps its old picture until it has a new one."""
        self.cancel()
        for tile in self._tiles.values():
            tile.chain, tile.is_outdated = None, True

    def cancel(self, but: Sequence[Tile] = ()) -> None:
        for tile in self._tiles.values():
            if tile.chain and tile not in but and tile.chain.cancel():
                tile.chain = None
        if self._work and self._work[0] not in but:
            self._work = None

    def draw(
        self,
        bench: Workbench,
        palettes: Sequence[Palette],
        source: Source,
        size: Size,
        is_moving: bool,
        is_ranking: bool = False,
    ) -> list[Tile]:
        """Work on the tiles in view for a moment. Returns those that have a new picture."""
        if size != self._size:
            self.cancel()
            self._tiles, self._size = {}, size
        tiles = [self[palette] for palette in palettes]
        self.cancel(but=tiles)
        started = perf_counter()
        self._ask_for_chains(bench, dict(zip(tiles, palettes, strict=True)))
        time, finished, longest = bench.time if is_moving else None, [], 0.0
        waiting = [tile for tile in tiles if _urgency(tile, time)]
        ready = [tile for tile in waiting if tile.chain and tile.chain.done()]
        if is_ranking or any(tile.is_outdated for tile in tiles):  # fits need the processor more
            ready = [tile for tile in ready if tile.is_outdated or not tile.is_sketch]
        ready.sort(key=lambda tile: (-_urgency(tile, time), tile.turn))
        if self._work and ready and _urgency(ready[0], time) > _urgency(self._work[0], time):
            self._work = None  # a tile that has scrolled into view comes first
        while ready and (not longest or perf_counter() + longest < started + _SECONDS_A_FRAME):
            before = perf_counter()
            tile, steps = self._work = self._work or (ready[0], self._steps(ready[0], bench, source))
            if next(steps, True):
                self._work, ready = None, [other for other in ready if other is not tile]
                finished.append(tile)
            longest = max(longest, perf_counter() - before)
        self.is_busy = any(_urgency(tile, time) for tile in waiting)
        self.is_drawing = bool(ready)
        return finished

    def _ask_for_chains(self, bench: Workbench, palettes: dict[Tile, Palette]) -> None:
        room = _MOST_FITS_WAITING - sum(bool(tile.chain and not tile.chain.done()) for tile in palettes)
        unasked = sorted((tile for tile in palettes if not tile.chain), key=lambda tile: tile.turn)
        for tile in unasked[: max(room, 0)]:
            tile.chain = bench.tables.with_palette(bench.chain, palettes[tile])

    def _steps(self, tile: Tile, bench: Workbench, source: Source) -> Iterator[None]:
        assert tile.chain is not None
        time, wants_more = bench.time, False
        try:
            chain = bench.shown(showing_palette(tile.chain.result()))
            stalls = would_stall(chain, source)
            wants_more = tile.is_outdated and is_slow(source) and not stalls
            draw = self._thumbnailer.sketch if wants_more or stalls else self._thumbnailer.exact
            held = source if bench.scene.is_still else source.copy()  # a scene paints over its last frame
            tile.pixels = yield from draw(chain, held, self._size, time, **bench.scene.layers(time))
            tile.problem = ""
        except Error as error:
            tile.pixels, tile.problem, wants_more = None, str(error), False
        tile.is_outdated, tile.is_sketch, tile.time, tile.turn = False, wants_more, time, next(self._turns)


def _urgency(tile: Tile, time: float | None) -> int:
    """`time` is None for a picture that does not move."""
    return 2 if tile.is_outdated else int(tile.is_sketch or time not in (None, tile.time))
