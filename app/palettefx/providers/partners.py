"""For each entry of one palette, the entry of another that replaces it."""

from palettefx.kinds import Kind
from palettefx.palette import derive
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Entries, Input, Prepared, provider


@provider(
    {
        "from": Input(Kind.PALETTE),
        "to": Input(Kind.PALETTE),
        "pair": Input(Kind.CHOICE, "auto", ("auto", "index", "lightness", "nearest")),
    },
    {"partners": Kind.LIST},
)
def partners(first: Palette, second: Palette, pair: str) -> Prepared:
    return {"partners": Entries(derive.partners(first.colors, second.colors, pair))}
