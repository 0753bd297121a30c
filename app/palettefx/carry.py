"""Taking pins and variants along to another palette, since both are written in the old one's colours."""

from collections import Counter
from collections.abc import Hashable

from palettefx.chain.chain import Chain
from palettefx.chain.variants import NamedPairs
from palettefx.color import to_hex
from palettefx.fitting import pins_of, target_palette
from palettefx.palette.drawing import Drawing
from palettefx.palette.lights import is_light, relit
from palettefx.palette.pairs import Pairs
from palettefx.palette.usage import strays
from palettefx.remap import ColorTable


class Source:
    """The chain in which the user last changed something that is carried.

    Each palette starts from that, so nothing drifts as many are tried, and the first gets back what it had.
    """

    def __init__(self, chain: Chain, value: Hashable) -> None:
        self.chain = chain.copy()
        # The value, and all that have been made from it.
        self.values = {value}

    def renewed(self, chain: Chain, value: Hashable) -> "Source":
        return self if value in self.values else Source(chain, value)


def carried_pins(old: Chain, new: Chain) -> Pairs:
    """Each leads to the entry nearest its old target. One that led out of the palette on purpose stays."""
    pins = pins_of(old)
    targets = Pairs.to_nearest(pins.targets, target_palette(new)).targets.copy()
    stays = pins.leave(target_palette(old))
    targets[stays] = pins.targets[stays]
    return Pairs.of(pins.sources, targets)


def carried_variants(old: Chain, new: Chain, drawing: Drawing) -> NamedPairs:
    """A team replaces the entries that its pixels have now, and a light falls on the whole new palette."""
    before, after = old.output_palette, new.output_palette
    if before == after or not (old.variant_pairs and old.palettes_in_use):
        return old.variant_pairs
    nearest = Pairs.to_nearest(before.shades.colors, after).hex
    heirs = nearest | _heirs(ColorTable.of(drawing, old), ColorTable.of(drawing, new))

    def carried(pairs: Pairs) -> Pairs:
        if is_light(pairs, before):
            return relit(pairs, before, after)
        return Pairs.parse(
            {heirs.get(one, one): nearest.get(other, other) for one, other in pairs.hex.items()}
        )

    return tuple((name, carried(pairs)) for name, pairs in old.variant_pairs)


def strayed(chain: Chain, variant: str) -> int:
    """How many of the colours that it replaces are not in the palette that the chain draws in."""
    sources = dict(chain.variant_pairs)[variant].sources
    return int(strays(sources, chain.output_palette).sum()) if chain.palettes_in_use else 0


def _heirs(old: ColorTable, new: ColorTable) -> dict[str, str]:
    """For each old target, the new one that has most of its pixels."""
    areas: Counter[tuple[str, str]] = Counter()
    for before, after, share in zip(old.targets, new.targets, old.shares, strict=True):
        areas[to_hex(before[:3]), to_hex(after[:3])] += share
    return dict(pair for pair, _ in reversed(areas.most_common()))
