"""For each entry of one palette, the entry of another that replaces it."""

from palettefx.kinds import Kind
from palettefx.palette import derive
from palettefx.palette.pairs import Pairs, whole_table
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
    whole = whole_table(first, second, pair, pairs, pins, fitted)
    return {"sources": Palette(whole.sources), "targets": Entries(whole.targets.copy())}
