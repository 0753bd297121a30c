"""A palette's colours from dark to light."""

from palettefx.kinds import Kind
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Input, Prepared, provider


@provider({"palette": Input(Kind.PALETTE)}, {"shades": Kind.PALETTE, "shade_count": Kind.INT})
def shades(palette: Palette) -> Prepared:
    return {"shades": palette.shades, "shade_count": len(palette.shades)}
