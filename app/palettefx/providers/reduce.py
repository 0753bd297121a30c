"""The best few colours for a running picture."""

from typing import Any

from palettefx import limits
from palettefx.kinds import Kind
from palettefx.palette.tracker import Tracker
from palettefx.providers.mixing import LEVELS
from palettefx.providers.provider import Input, Picture, Prepared, provider


@provider(
    {
        "picture": Input(Kind.PICTURE),
        "colors": Input(Kind.INT),
        "bits": Input(Kind.BITS, (8, 8, 8)),
        "dither": Input(Kind.CHOICE, "none", LEVELS),
    },
    {"chosen": Kind.PALETTE, "nearest_bits": Kind.INT},
)
def reduce(
    picture: Picture, count: int, bits: tuple[int, ...], dither: str, memory: dict[str, Any]
) -> Prepared:
    """The colours of `picture` are already cut to `bits`."""
    count, bits = min(max(count or 1, 1), limits.PALETTE_IMAGE_COLORS), bits[:3]
    if memory.get("settings") != (count, bits):
        memory.update(settings=(count, bits), tracker=Tracker(count, bits))
    memory["tracker"].follow(picture.histogram(count))
    # Without a dither only colours of that depth are looked up, so a smaller table will do.
    is_cut = min(bits) == max(bits) > 1 and not LEVELS[dither]
    return {"chosen": memory["tracker"].palette, "nearest_bits": bits[0] if is_cut else 8}
