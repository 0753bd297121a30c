"""The colour table: where each colour of the art goes, and pinning one by hand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from palettefx import limits
from palettefx.chain.chain import Chain
from palettefx.color import OPAQUE, Floats, Pixels, packed_rgb, to_hex, to_oklab, unpacked
from palettefx.fitting import open_table, pairs_of, pins_of, table_of, table_step, target_palette
from palettefx.palette.drawing import Drawing, Marks, Score
from palettefx.palette.fit import score_swap, swapped
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.recolor import after_edits, is_held, release


@dataclass(frozen=True)
class ColorTable:
    """A row for each colour of `drawing`, the most used first. With no table, each goes to its nearest."""

    drawing: Drawing
    sources: Pixels
    targets: Pixels
    shares: Floats
    is_pinned: Marks
    # How many of the colours a fit would list, and the chain's table does not.
    unlisted: int
    # `targets`, in the order of the drawing's colours.
    replacements: Pixels
    palette: Palette

    @classmethod
    def of(cls, drawing: Drawing, chain: Chain) -> "ColorTable":
        table, order = table_of(chain), np.argsort(-drawing.areas, kind="stable")
        targets, colors = after_edits(swapped(drawing.points, table), chain), drawing.colors[order]
        is_unlisted = np.isin(colors, packed_rgb(table.sources), invert=True)
        return cls(
            drawing,
            unpacked(colors | np.uint32(OPAQUE)),
            targets[order],
            drawing.areas[order] / max(drawing.areas.sum(), 1),
            np.isin(colors, packed_rgb(pins_of(chain).sources)),
            int(is_unlisted.sum()) if len(colors) <= limits.FITTED_COLORS else 0,
            targets,
            (chain.palette if is_held(chain) else target_palette(chain)).visible,
        )

    @cached_property
    def result(self) -> Drawing:
        return self.drawing.recolored(packed_rgb(self.replacements))

    @cached_property
    def score(self) -> Score:
        return self.drawing.score(to_oklab(self.replacements))

    @cached_property
    def nearest_score(self) -> Score:
        return score_swap(self.drawing, Pairs.of(self.palette.colors, self.palette.colors))

    def row_of(self, color: tuple[int, ...]) -> int | None:
        rows = np.flatnonzero((self.sources[:, :3] == color[:3]).all(1))
        return int(rows[0]) if len(rows) else None


def pin(chain: Chain, source: tuple[int, ...], target: tuple[int, ...], table: ColorTable) -> None:
    """No other listed colour moves. A chain with no table gets one that says what `table` does."""
    step, most = table_step(chain), limits.FITTED_COLORS
    if step is None:
        release(chain)
        step = open_table(chain)
        step["pairs"] = Pairs.of(table.sources[:most], table.targets[:most])
    step["pins"] = pins_of(chain).hex | {to_hex(source[:3]): to_hex(target)}


def unpin(chain: Chain, source: tuple[int, ...]) -> None:
    """It goes back to its fitted target, or to the nearest if a fit has since left it out."""
    step, pins = table_step(chain), pins_of(chain).hex
    if step is None or pins.pop(digits := to_hex(source[:3]), None) is None:
        return
    if digits not in pairs_of(chain).hex:
        step["pairs"] = pairs_of(chain) + Pairs.parse({digits: digits}).within(target_palette(chain))
    if pins:
        step["pins"] = pins
    else:
        step.reset("pins")
