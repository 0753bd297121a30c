"""Lists and tables are filled in bands of four rows, because drivers shade 4x4 pixels at a time."""

from collections.abc import Iterator

from palettefx.render.gl.program import Rect


def band_rects(start: int, end: int, width: int) -> Iterator[Rect]:
    """What covers the texels from `start` up to `end`, counted down each column of a band and then across."""
    length = 4 * width
    while start < end:
        band, skipped = divmod(start, length)
        bands = 1 if skipped else max((end - start) // length, 1)
        left, right = skipped // 4, -(-min(end - band * length, length) // 4)
        yield left, 4 * band, right - left, 4 * bands
        start = (band + bands) * length
