"""What the chain does to the colours of all the open art. Each answer stands until the next is ready."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from palettefx.chain.chain import Chain
from palettefx.errors import Error
from palettefx.fitting import before_table, table_step
from palettefx.palette.drawing import Drawing
from palettefx.refit import Tables
from palettefx.remap import ColorTable
from palettefx.viewer.history import is_same


class _Latest:
    """It asks for one at a time, so that the drag of a slider piles up no work."""

    def __init__(self, tables: Tables, ask: Callable[[Chain], Future[Drawing]]) -> None:
        self._tables, self._ask = tables, ask
        self._drawing = Drawing.of(())
        self._asked = -1, Chain()
        self.coming: Future[Drawing] | None = None

    def of(self, chain: Chain, basis: Chain) -> Drawing:
        """`basis` is the part of the chain that the answer depends on."""
        art, earlier = self._asked
        if self.coming is None and not (art == self._tables.art_number and is_same(earlier, basis)):
            self._asked, self.coming = (self._tables.art_number, basis.copy()), self._ask(chain)
        self.take()
        return self._drawing

    def take(self) -> bool:
        if self.coming is None or not self.coming.done():
            return False
        with suppress(Error):  # the canvas reports a chain that cannot be drawn
            self._drawing = self.coming.result()
        self.coming = None
        return True


class Survey:
    def __init__(self, tables: Tables) -> None:
        self._before, self._after = _Latest(tables, tables.drawing), _Latest(tables, tables.after)
        self._table: tuple[Chain, ColorTable] | None = None

    def update(self) -> bool:
        """Whether a new answer has come."""
        return self._before.take() | self._after.take()

    @property
    def is_busy(self) -> bool:
        return bool(self._before.coming or self._after.coming)

    def table(self, chain: Chain) -> ColorTable:
        drawing = self._before.of(chain, before_table(chain))
        if self._table is None or self._table[1].drawing is not drawing or not is_same(self._table[0], chain):
            self._table = chain.copy(), ColorTable.of(drawing, chain)
        return self._table[1]

    def results(self, chain: Chain) -> Drawing:
        return self.table(chain).result if table_step(chain) else self._after.of(chain, chain)
