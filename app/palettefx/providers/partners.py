"""For each entry of one palette, the entry of another that replaces it."""

import numpy as np

from palettefx.kinds import Kind
from palettefx.palette import derive
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Entries, Input, Prepared, provider

_PALETTES = {
    "from": Input(Kind.PALETTE),
    "to": Input(Kind.PALETTE),
    "pair": Input(Kind.CHOICE, "auto", ("auto", "index", "lightness", "nearest")),
}


@provider(_PALETTES, {"partners": Kind.LIST})
def partners(first: Palette, second: Palette, pair: str) -> Prepared:
    return {"partners": Entries(derive.partners(first.colors, second.colors, pair))}


@provider(
    {**_PALETTES, "pairs": Input(Kind.PAIRS), "pins": Input(Kind.PAIRS), "fitted": Input(Kind.BOOL, False)},
    {"sources": Kind.PALETTE, "targets": Kind.LIST},
)
def table(
    first: Palette, second: Palette, pair: str, pairs: Pairs | None, pins: Pairs | None, fitted: bool
) -> Prepared:
    """The earliest of equal sources is the one that is matched, so pins come first."""
    palettes = Pairs.of(first.colors, derive.partners(first.colors, second.colors, pair))
    pairs = pairs.within(second) if pairs and fitted else pairs
    parts = [part for part in (pins, pairs, palettes) if part]
    return {
        "sources": Palette(np.vstack([part.sources for part in parts])),
        "targets": Entries(np.vstack([part.targets for part in parts])),
    }
