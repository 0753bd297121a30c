"""Fitting a chain's table again to the picture on show, as palettes are tried."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress

from palettefx.chain.chain import Chain
from palettefx.chain.origin import file_of
from palettefx.color import Pixels
from palettefx.errors import Error
from palettefx.fitting import fit, fitted_step
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette

_MOST_TABLES = 256


class Refitter:
    def __init__(self) -> None:
        self.art: Callable[[], Sequence[Pixels]] = tuple
        # Each palette gets back the table that it had, which may have been made for more art than this.
        self._tables: dict[Hashable, Pairs] = {}

    def set_palette(self, chain: Chain, palette: Palette) -> bool:
        """Whether a new table was made. It still lists the colours that only the old one had."""
        step, before = fitted_step(chain), chain.palette
        chain.palette = palette
        if step is None or step.values["to"] is not None:
            return False
        place, old = chain.steps.index(step), step.values["pairs"] or Pairs()
        terms = file_of(chain) or self.art, step.values["pins"], repr(chain.steps[:place])
        self._tables[before, terms] = old
        if len(self._tables) > _MOST_TABLES:
            del self._tables[list(self._tables)[1]]  # the first is the one that a chain came with
        if known := self._tables.get((palette, terms)):
            step["pairs"] = known
            return False
        with suppress(Error):  # without a new fit, the old table gives the nearest colours
            new = fit(self.art(), chain=chain).chain[place]["pairs"]
            step["pairs"] = new | old.within(palette).hex | new  # in the new table's order
        return step.values["pairs"] is not old
