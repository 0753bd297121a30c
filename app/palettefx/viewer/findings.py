"""The flags of the chain's palette, kept up to date as it and the art change. Nothing here draws."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from palettefx.color import Floats, Pixels
from palettefx.palette import review
from palettefx.palette.drawing import Drawing
from palettefx.palette.palette import Palette
from palettefx.palette.review import Couple
from palettefx.vision import seen_colors, visions


class Findings:
    def __init__(self) -> None:
        self.shares: Floats = np.zeros(0)
        self.unused: list[int] = []
        self.alike: list[Couple] = []
        # For each vision, the neighbours that merge, and how the palette looks.
        self.merging: dict[str, list[Couple]] = {}
        self.seen: dict[str, Pixels] = {}
        self._art: Drawing | None = None
        self._palette: Palette | None = None
        self._worker = ThreadPoolExecutor(1, "palettefx-vision")
        self._simulated: Future[dict[str, Pixels]] | None = None

    def update(self, art: Drawing, palette: Palette) -> None:
        is_new = art is not self._art or palette != self._palette
        if palette != self._palette:
            self.alike, self.seen, self.merging = review.near_duplicates(palette), {}, {}
            if self._simulated:
                self._simulated.cancel()
            self._simulated = self._worker.submit(_simulate, palette.colors)
        if is_new:
            self._art, self._palette = art, palette
            self.shares = review.shares(art, palette)
            is_unused = (self.shares == 0) & (palette.colors[:, 3] > 0) & self.shares.any()
            self.unused = np.flatnonzero(is_unused).tolist()
        if self._simulated and self._simulated.done():
            finished, self._simulated, is_new = self._simulated, None, True
            self.seen = finished.result()
        if is_new:
            self.merging = {name: review.merging(art, palette, seen) for name, seen in self.seen.items()}


def _simulate(colors: Pixels) -> dict[str, Pixels]:
    return {name: seen_colors(colors, name) for name in visions()}
