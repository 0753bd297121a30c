"""The distinct colours that a lookup has been asked about, whatever the palette."""

from collections.abc import Iterator
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from palettefx.color import Packed
from palettefx.render.gl.program import Rect
from palettefx.render.gl.textures import LIST_WIDTH, texture_bytes, uneven

MOST_COLORS = 1 << 19
_MOST_BLOCKS = 1 << 15
# The list is a picture, filled in bands of four rows, because drivers shade 4x4 pixels at a time.
_WIDTH, _BAND = 256, 1024  # as fx_listed_texel in data.glsl


class Directory:
    """Numbers colours in the order of their coming. `colors` lists them, and `texture` gives each its number.

    `texture` has two levels: for each 4x4x4 cell of the colour cube a block, and in each block 64 numbers.
    Block 0 and number 0 stand for a colour that is not listed.
    """

    def __init__(self, ctx: moderngl.Context, bits: int) -> None:
        self._ctx, self._bits = ctx, bits
        self._cells = 1 << 3 * (bits - 2)
        self._make(blocks=512, colors=4 * _BAND)

    def _make(self, blocks: int, colors: int) -> None:
        self._entries = np.zeros(
            (uneven(-(-(self._cells + 64 * blocks) // LIST_WIDTH)), LIST_WIDTH), np.uint32
        )
        self._colors = np.zeros((colors // _WIDTH + 1, _WIDTH + 1), np.uint32)
        self.texture = self._texture(self._entries, 1, "u4")
        self.colors = self._texture(self._colors, 4, "f1")
        self._blocks = self.count = 1
        # A new one each time that the numbers change, so that answers under the old ones are not used.
        self.edition = object()
        # How many colours the first picture brought, and how many answers latecomers have had to make up.
        self.first_count = self.made_up = 0

    def _texture(self, content: Packed, components: int, dtype: str) -> moderngl.Texture:
        return self._ctx.texture(content.shape[::-1], components, content, dtype=dtype)

    @property
    def nbytes(self) -> int:
        return 2 * (texture_bytes(self.texture) + texture_bytes(self.colors))

    def clear(self) -> None:
        self.release()
        self._make(blocks=512, colors=4 * _BAND)

    def add(self, colors: Packed) -> bool:
        """Takes distinct colours, as 0xBBGGRR. False, with nothing added, if there are too many."""
        red, green, blue = (colors.astype(np.intp) >> shift & 255 for shift in (0, 8, 16))
        side, entries = self._bits - 2, self._entries.ravel()
        cells = ((red >> 2 << side | green >> 2) << side) | blue >> 2
        offsets = self._cells + ((red & 3) << 4 | (green & 3) << 2 | blue & 3)
        is_new = entries[entries[cells] * 64 + offsets] == 0
        colors, cells, offsets = colors[is_new], cells[is_new], offsets[is_new]
        if not len(colors):
            return True
        opened = distinct(cells[entries[cells] == 0])
        blocks, count = self._blocks + len(opened), self.count + len(colors)
        if blocks > _MOST_BLOCKS or count > MOST_COLORS:
            return False
        entries = self._grown(blocks, count)
        entries[opened] = np.arange(self._blocks, blocks)
        numbers, places = np.arange(self.count, count), entries[cells] * 64 + offsets
        entries[places] = numbers
        self._colors[numbers // _BAND * 4 + (numbers & 3), numbers >> 2 & 255] = colors
        for changed in (opened, places):
            if len(changed):
                _write(
                    self.texture, self._entries, changed.min() // LIST_WIDTH, changed.max() // LIST_WIDTH + 1
                )
        _write(self.colors, self._colors, self.count // _BAND * 4, -(-count // _BAND) * 4)
        self._blocks, self.count, self.first_count = blocks, count, self.first_count or count
        return True

    def _grown(self, blocks: int, count: int) -> Packed:
        """The entries, with room for that many."""
        if self._cells + 64 * blocks > self._entries.size:
            rows = uneven((self._cells + 64 * min(2 * blocks, _MOST_BLOCKS)) // LIST_WIDTH + 1)
            self._entries = np.pad(self._entries, ((0, rows - len(self._entries)), (0, 0)))
            self.texture.release()
            self.texture = self._texture(self._entries, 1, "u4")
        if count > (len(self._colors) - 1) * _WIDTH:
            rows = -(-min(3 * count, MOST_COLORS) // _BAND) * 4 + 1
            self._colors = np.pad(self._colors, ((0, rows - len(self._colors)), (0, 0)))
            self.colors.release()
            self.colors = self._texture(self._colors, 4, "f1")
        return self._entries.ravel()

    def rects_from(self, number: int) -> Iterator[Rect]:
        """The parts of `colors` that hold that number and all later ones."""
        while number < self.count:
            band, start = divmod(number, _BAND)
            whole_bands = 0 if start else (self.count - number) // _BAND
            end = min(self.count - band * _BAND, _BAND)
            yield start // 4, 4 * band, -(-end // 4) - start // 4, 4 * max(whole_bands, 1)
            number = (band + max(whole_bands, 1)) * _BAND

    def release(self) -> None:
        self.texture.release()
        self.colors.release()


def distinct(numbers: NDArray[Any]) -> NDArray[Any]:
    """Quicker than `np.unique`, above all where equal numbers come in runs."""
    return _without_repeats(np.sort(_without_repeats(numbers)))


def _without_repeats(numbers: NDArray[Any]) -> NDArray[Any]:
    is_first = np.ones(len(numbers), bool)
    np.not_equal(numbers[1:], numbers[:-1], out=is_first[1:])
    return numbers[is_first]


def _write(texture: moderngl.Texture, content: Packed, top: int, bottom: int) -> None:
    texture.write(content[top:bottom], (0, int(top), content.shape[1], int(bottom - top)))
