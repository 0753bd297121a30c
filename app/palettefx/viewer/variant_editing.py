"""Making and changing a chain's variants. Nothing here draws."""

import re
from collections.abc import Collection, Mapping
from itertools import count

import numpy as np

from palettefx import limits
from palettefx.chain.chain import Chain
from palettefx.chain.presets import library_chain
from palettefx.chain.variants import check_variant_name, find_name
from palettefx.color import HSL_UNIT, OPAQUE, Pixels, packed_rgb, to_hex, to_hsl, to_oklab, unpacked
from palettefx.offscreen import apply_to_colors
from palettefx.palette.drawing import Drawing
from palettefx.palette.fit import fit_pairs, swapped
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.palette.ramps import ramp_steps

TEAM, LIGHTS = "team", ("night", "dusk")
_SLACK = 0.12  # of lightness, before a shade of the ramp is passed over
# Where each ends, in degrees.
_HUES = {
    "red": 14,
    "orange": 36,
    "yellow": 70,
    "green": 160,
    "teal": 192,
    "blue": 250,
    "purple": 310,
    "pink": 342,
}


def add(chain: Chain, stem: str, pairs: Mapping[str, str]) -> str:
    """Returns its name, which has a number if `stem` is taken."""
    name = _unused(stem, chain.variants)
    chain.variants = {**chain.variants, name: pairs}
    return name


def _unused(stem: str, taken: Collection[str]) -> str:
    names = (stem + f"-{number}" * (number > 1) for number in count(1))
    return next(name for name in names if not find_name(name, taken))


def rename(chain: Chain, old: str, typed: str) -> str:
    new = check_variant_name("-".join(typed.split()), (name for name in chain.variants if name != old))
    chain.variants = {new if name == old else name: pairs for name, pairs in chain.variants.items()}
    return new


def remove(chain: Chain, name: str) -> None:
    chain.variants = {other: pairs for other, pairs in chain.variants.items() if other != name}


def change(chain: Chain, name: str, pairs: Mapping[str, str]) -> None:
    """A colour that is paired with itself is no longer replaced."""
    chain.variants = {**chain.variants, name: _changes({**chain.variants[name], **pairs})}


def _changes(pairs: Mapping[str, str]) -> dict[str, str]:
    return {source: target for source, target in pairs.items() if source != target}


def onto_ramp(colors: Collection[str], palette: Palette, entry: int) -> dict[str, str]:
    """The colour nearest in lightness becomes the entry. The rest follow on its ramp, about as far apart."""
    sources, entries = Palette(list(colors)).shades.colors, palette.colors
    own, shades = to_oklab(sources)[:, 0], to_oklab(entries)[:, 0]
    anchor = int(abs(own - shades[entry]).argmin())
    wanted, places = own + shades[entry] - own[anchor], {anchor: entry}
    for direction, end in ((1, len(sources)), (-1, -1)):
        following, place = ramp_steps(entries, direction), entry
        for number in range(anchor + direction, end, direction):
            place = following[place]
            while (wanted[number] - shades[place]) * direction > _SLACK and following[place] != place:
                place = following[place]
            places[number] = place
    return {to_hex(sources[number]): to_hex(entries[places[number], :3]) for number in sorted(places)}


def name_after(chain: Chain, name: str, color: Pixels) -> str:
    """A team that the user has not named takes the name of its colour. Returns the name that it has now."""
    if not re.fullmatch(rf"(({'|'.join(_HUES)}|grey)-)?{TEAM}(-\d+)?", name):
        return name
    hue, saturation, _ = to_hsl(color) / HSL_UNIT
    word = (
        next((word for word, end in _HUES.items() if hue * 360 < end), "red") if saturation > 0.2 else "grey"
    )
    return rename(
        chain, name, _unused(f"{word}-{TEAM}", [other for other in chain.variants if other != name])
    )


def under_light(light: str, drawing: Drawing, palette: Palette, keeps_to_palette: bool) -> dict[str, str]:
    """Every colour of the palette and of the drawing, tinted, and perhaps fitted to the palette again."""
    most_used = drawing.colors[np.argsort(-drawing.areas)[: limits.FITTED_COLORS]]
    entries = packed_rgb(palette.visible.colors[: limits.FITTED_COLORS])
    sources = unpacked(np.array(list(dict.fromkeys([*entries, *most_used])), np.uint32) | np.uint32(OPAQUE))
    targets = _tinted(sources, light)
    if keeps_to_palette:
        table = Pairs.to_nearest(targets, palette)
        if drawing.areas.any():
            lit = drawing.recolored(packed_rgb(_tinted(unpacked(drawing.colors | np.uint32(OPAQUE)), light)))
            table = fit_pairs(lit, palette, Pairs()) + table
        targets = swapped(to_oklab(targets), table)
    return _changes(Pairs.of(sources, targets).hex)


def _tinted(colors: Pixels, light: str) -> Pixels:
    return apply_to_colors(colors, Chain.load(library_chain(light)))
