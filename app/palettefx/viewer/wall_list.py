"""Which palettes the wall lists, and in what order. Nothing here draws."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from palettefx import limits
from palettefx.chain.chain import Chain
from palettefx.color import to_oklab, unpacked_rgb
from palettefx.errors import Error
from palettefx.fitting import fitted_step, pins_of, table_of, target_palette
from palettefx.offscreen import apply_to_colors
from palettefx.palette.drawing import Drawing, Score
from palettefx.palette.fit import fit_pairs, score_swap
from palettefx.palette.palette import Palette
from palettefx.palette.survival import damage, sample
from palettefx.refit import Tables
from palettefx.window.look import show_palette

_MOST = limits.PALETTE_COLORS
SIZES = {
    "All": range(_MOST + 1),
    **{f"≤ {most}": range(most + 1) for most in (4, 8, 16, 32, 64)},
    "More": range(65, _MOST + 1),
}
_MOST_WAITING = 8  # enough to keep the worker busy from one frame to the next
_worker = ThreadPoolExecutor(1, "palettefx-rank")


def color_count(palette: Palette) -> int:
    return len(palette.visible)


def of_size(palettes: Sequence[Palette], size: str) -> list[Palette]:
    return [palette for palette in palettes if color_count(palette) in SIZES[size]]


def showing_palette(chain: Chain) -> Chain:
    """Where no effect uses the palette, a copy with the one that a click offers."""
    if chain.uses_palette:
        return chain
    show_palette(chain := chain.copy())
    return chain


class Ranking:
    """Palettes' scores for the open art under one chain. They are worked out in the background."""

    def __init__(self, tables: Tables, chain: Chain, is_pixel_art: bool = False) -> None:
        """Unless the caller knows that it `is_pixel_art`, the drawing decides."""
        # None for a palette that the chain cannot use.
        self.scores: dict[Palette, Score | None] = {}
        self._waiting: dict[Palette, Future[Score | None]] = {}
        earlier, self._recoloring = _split(showing_palette(chain))
        self.is_pixel_art = is_pixel_art
        self._drawing = _worker.submit(self._take_in, tables.drawing(earlier))

    def work_on(self, palettes: Sequence[Palette]) -> int:
        """Call on each frame. Returns how many are still without a score."""
        for palette in [palette for palette, future in self._waiting.items() if future.done()]:
            self.scores[palette] = self._waiting.pop(palette).result()
        left = [palette for palette in palettes if palette not in self.scores]
        for palette in left[:_MOST_WAITING]:
            if palette not in self._waiting:
                self._waiting[palette] = _worker.submit(self._score, palette)
        return len(left)

    def cancel(self) -> None:
        self._waiting = {palette: future for palette, future in self._waiting.items() if not future.cancel()}

    def best_first(self, palettes: Sequence[Palette]) -> list[Palette]:
        def key(palette: Palette) -> tuple[float, int]:
            score, count = self.scores.get(palette), color_count(palette)
            return np.inf if score is None else damage(score, count, self.is_pixel_art), count

        return sorted(palettes, key=key)

    def _take_in(self, surveyed: Future[Drawing]) -> Drawing:
        self.is_pixel_art |= surveyed.result().is_pixel_art
        return surveyed.result() if self.is_pixel_art else sample(surveyed.result())

    def _score(self, palette: Palette) -> Score | None:
        chain = self._recoloring.copy()
        try:
            chain.palette, drawing = palette, self._drawing.result()
            if not drawing.areas.any():
                return None
            if step := fitted_step(chain):
                step["pairs"] = fit_pairs(drawing, target_palette(chain), pins_of(chain))
                return score_swap(drawing, table_of(chain))
            return drawing.score(to_oklab(apply_to_colors(unpacked_rgb(drawing.colors), chain)))
        except Error:
            return None


def _split(chain: Chain) -> tuple[Chain, Chain]:
    """The effects before the first that uses the palette, and those that use it on one colour at a time."""
    earlier, recoloring = chain.copy(), Chain()
    steps = [step for step in earlier if step.enabled and step.uses_chain_palette]
    del earlier.steps[earlier.steps.index(steps[0]) :]
    recoloring.steps = [step for step in steps if not step.effect.reads_source]
    recoloring.color_key = chain.color_key
    for step in recoloring:
        for switch in set(step.effect.switches.values()) if step.effect.is_builtin else ():
            step[switch] = step.effect.parameters[switch].off  # a lone pixel cannot show a dither
    return earlier, showing_palette(recoloring)
