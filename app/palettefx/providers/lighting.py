"""Each colour of a palette under every tint and level of light."""

import numpy as np

from palettefx.kinds import Kind
from palettefx.palette.lighting import lit_shades
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Entries, Input, Prepared, provider


@provider({"palette": Input(Kind.PALETTE)}, {"unlit": Kind.PALETTE, "lit": Kind.LIST}, remembered=16)
def lighting(palette: Palette) -> Prepared:
    """The alpha of `lit` rises with its lightness. It takes 5 KB a colour, so few are remembered."""
    shades = palette.shades
    table, ranked = lit_shades(shades.colors), shades.colors.copy()
    ranked[:, 3] = np.arange(len(shades)) * 256 // len(shades)
    return {"unlit": shades, "lit": Entries(ranked[table.ravel()])}
