"""For each entry of a palette: the start of its range, the range's length, and its direction."""

import numpy as np

from palettefx.kinds import Kind
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Entries, Input, Prepared, provider


@provider({"palette": Input(Kind.PALETTE), "ranges": Input(Kind.RANGES)}, {"orbits": Kind.LIST})
def orbits(palette: Palette, ranges: tuple[tuple[int, int], ...] | None) -> Prepared:
    count = len(palette)
    entries = np.column_stack([np.arange(count), np.ones(count), np.zeros((count, 2))])
    for first, last in ((0, count - 1),) if ranges is None else ranges:
        low, high = min(first, last), min(max(first, last) + 1, count)
        entries[low:high] = low, high - low, np.sign(last - first), 0
    return {"orbits": Entries(entries.astype(np.float32))}
