"""Each region's entries in Oklab, with the colour, or -1 for a region that has no palette."""

import numpy as np

from palettefx.color import packed_rgb, to_oklab
from palettefx.kinds import Kind
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Entries, Input, Prepared, provider


@provider({"palettes": Input(Kind.REGIONS)}, {"entries": Kind.LIST, "entry_count": Kind.INT})
def regions(palettes: tuple[tuple[int, Palette], ...] | None) -> Prepared:
    longest = max((len(palette.visible) for _, palette in palettes or ()), default=1)
    table = np.full((256, longest, 4), -1, np.float32)
    for region, palette in palettes or ():
        colors = np.resize(palette.visible.colors, (longest, 4))
        table[region] = np.column_stack([to_oklab(colors), packed_rgb(colors)])
    return {"entries": Entries(table.reshape(-1, 4)), "entry_count": longest}
