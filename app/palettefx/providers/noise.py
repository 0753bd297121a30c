"""A tile of blue noise, by Ulichney's void-and-cluster method."""

from functools import cache

import numpy as np

from palettefx.kinds import Kind
from palettefx.providers.mixing import LEVELS
from palettefx.providers.provider import Entries, Input, Prepared, provider

SIDE = 64  # as in dither.glsl


@provider({"dither": Input(Kind.CHOICE, "none", LEVELS)}, {"blue_noise": Kind.LIST})
def noise(dither: str) -> Prepared:
    return {"blue_noise": _blue_noise()} if dither == "blue-noise" else {}


@cache
def _blue_noise() -> Entries:
    """Thresholds from 0 to 255, each equally often. Whole numbers keep it the same on every machine."""
    gap = np.minimum(np.arange(SIDE), SIDE - np.arange(SIDE))
    squared = gap[:, None] ** 2 + gap**2
    # The long tail ranks voids that the Gaussian no longer reaches.
    bell = np.tile((1e6 * np.exp(-squared / 4.5)).astype(np.int64) + 20_000 // (1 + squared), (2, 2))
    crowding = np.zeros((SIDE, SIDE), np.int64)
    taken = 1 << 40

    def mark(cell: int, sign: int) -> None:
        y, x = divmod(cell, SIDE)
        crowding[:] += sign * bell[SIDE - y : 2 * SIDE - y, SIDE - x : 2 * SIDE - x]
        crowding[y, x] += sign * taken

    seeds = SIDE * SIDE // 10
    for cell in np.random.RandomState(0).permutation(SIDE * SIDE)[:seeds]:
        mark(cell, 1)
    for _ in range(seeds):
        mark(int(crowding.argmax()), -1)
        mark(int(crowding.argmin()), 1)
    relaxed, ranks = crowding.copy(), np.zeros(SIDE * SIDE, np.int64)
    for rank in reversed(range(seeds)):
        ranks[cell := int(crowding.argmax())] = rank
        mark(cell, -1)
    crowding[:] = relaxed
    for rank in range(seeds, SIDE * SIDE):
        ranks[cell := int(crowding.argmin())] = rank
        mark(cell, 1)
    return Entries((ranks * 256 // ranks.size).astype(np.uint8)[:, None])
