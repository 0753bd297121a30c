"""Keeping a fitted table right while palettes are tried."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from palettefx.chain.chain import Chain
from palettefx.color import Pixels
from palettefx.errors import Error
from palettefx.fitting import fit, fitted_step
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette

_MOST_TABLES = 256


class Refitter:
    """With no art to fit, as in a game, a table is emptied, which leaves the nearest colours."""

    def __init__(self, art: Callable[[], Sequence[Pixels]] = tuple) -> None:
        self._art = art
        # Each palette gets back the table that it had, which may have been made for more art than this.
        self._tables: dict[tuple[Palette, object], Pairs] = {}

    def forget(self) -> None:
        self._tables.clear()

    def set_palette(self, chain: Chain, palette: Palette) -> None:
        step, before = fitted_step(chain), chain.palette
        chain.palette = palette
        if step is None:
            return
        place = chain.steps.index(step)
        terms = step.values["pins"], repr(chain.steps[:place])
        self._tables[before, terms] = step.values["pairs"]
        if (pairs := self._tables.get((palette, terms))) is None and (art := self._art()):
            with suppress(Error):  # art that cannot be fitted is as good as none
                pairs = fit(art, chain=chain).chain[place].values["pairs"]
        step["pairs"] = pairs or Pairs()
        if len(self._tables) > _MOST_TABLES:
            del self._tables[list(self._tables)[1]]  # the first is the one that the chain came with
