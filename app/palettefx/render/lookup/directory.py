"""The distinct colours that a lookup has been asked about, whatever the palette."""

from collections.abc import Iterator

import moderngl
import numpy as np

from palettefx.color import Packed, Size
from palettefx.render.gl.program import Rect
from palettefx.render.gl.textures import LIST_WIDTH
from palettefx.render.lookup.bands import band_rects

_CELLS = 64**3
_MOST_CELLS = 1 << 15
_WIDTH, _BAND = 256, 1024  # as fx_listed_texel in data.glsl


class Directory:
    """Numbers the cells of a 64x64x64 grid as they come up. `numbers` finds a cell's, and `cells` lists them.

    For a question of more than 6 bits a cell is 4x4x4 colours, which are answered together.
    Number 0 stands for a cell that is not listed.
    """

    def __init__(self, ctx: moderngl.Context, bits: int) -> None:
        self.in_blocks = bits > 6
        self.answers_each = 64 if self.in_blocks else 1
        self._numbers = np.zeros((_CELLS // LIST_WIDTH + 1, LIST_WIDTH + 1), np.uint32)
        self._cells = np.zeros(_list_size(_MOST_CELLS)[::-1], np.uint32)
        self.numbers = ctx.texture(self._numbers.shape[::-1], 1, self._numbers, dtype="u4")
        self.cells = ctx.texture(self._cells.shape[::-1], 4)
        self.nbytes = 2 * (self._numbers.nbytes + self._cells.nbytes)
        self._begin()

    def _begin(self) -> None:
        self._room = 0
        self._set_count(1)
        # A new one each time that the numbers change, so that answers under the old ones are not used.
        self.edition = object()
        # How many cells the first picture brought, and how many later questions have had to catch up on.
        self._first_count = self._caught_up = 0

    def _set_count(self, count: int) -> None:
        self.count = count
        if count > self._room:
            self._room = count + max(count // 4, 256)
            # Of a list with room for every answer.
            self.answers_size = _list_size(self._room * self.answers_each)

    def keep_for(self, behind: int, pixels: int) -> bool:
        """For a question that is so many cells behind. If most may have left the picture, it starts again."""
        self._caught_up += behind
        if behind > min(pixels, 2 * self._first_count + 256) or self._caught_up > 128 * self.count:
            self._clear()
            return False
        return True

    def _clear(self) -> None:
        self._numbers.fill(0)
        self.numbers.write(self._numbers)
        self._begin()

    def add(self, colors: Packed, pixels: int) -> bool:
        """Takes colours as 0x??BBGGRR, from a picture of so many pixels, and tells whether any was new.

        Raises OverflowError if there is no room for them, or if answering each pixel would be far less work.
        """
        cells = _distinct(colors >> np.uint32(2 * self.in_blocks) & np.uint32(0x3F3F3F))
        rows, columns = np.divmod(cells & 63 | cells >> 2 & 63 << 6 | cells >> 4 & 63 << 12, LIST_WIDTH)
        is_new = self._numbers[rows, columns] == 0
        cells, rows, columns = cells[is_new], rows[is_new], columns[is_new]
        if not len(cells):
            return False
        count = self.count + len(cells)
        if count > _MOST_CELLS or len(cells) * self.answers_each > 16 * pixels + _MOST_CELLS:
            self._clear()
            raise OverflowError
        self._numbers[rows, columns] = numbers = np.arange(self.count, count)
        self._cells[numbers // _BAND * 4 + (numbers & 3), numbers >> 2 & 255] = cells
        _write(self.numbers, self._numbers, rows[0], rows[-1] + 1)
        _write(self.cells, self._cells, self.count // _BAND * 4, -(-count // _BAND) * 4)
        self._set_count(count)
        self._first_count = self._first_count or count
        return True

    def answer_rects(self, first: int) -> Iterator[Rect]:
        """The parts of such a list for the cell of that number and all later ones."""
        return band_rects(first * self.answers_each, self.count * self.answers_each, _WIDTH)

    def release(self) -> None:
        self.numbers.release()
        self.cells.release()


def _list_size(length: int) -> Size:
    """Uneven, like every texture that may take its place."""
    return _WIDTH + 1, -(-length // _BAND) * 4 + 1


def _distinct(numbers: Packed) -> Packed:
    """In order. Quicker than `np.unique`, above all where equal numbers come in runs."""
    return _without_runs(np.sort(_without_runs(numbers)))


def _without_runs(numbers: Packed) -> Packed:
    is_first = np.ones(len(numbers), bool)
    np.not_equal(numbers[1:], numbers[:-1], out=is_first[1:])
    return numbers[is_first]


def _write(texture: moderngl.Texture, content: Packed, top: int, bottom: int) -> None:
    texture.write(content[top:bottom], (0, int(top), content.shape[1], int(bottom - top)))
