"""Replacements that change nearly every colour, as the light of a night does, and making more of them."""

import numpy as np

from palettefx import limits
from palettefx.color import Pixels, packed_rgb
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette

_LEAST_SHARE = 0.7  # of the palette; a light may leave a few entries as they are
_MOST_MISS = 40  # levels, by which a tint may miss its targets, as when they were fitted to a palette
# Against mixing the channels. The stiff one keeps a few colours, picked by hand, from passing as a tint.
_SUPPLE, _STIFF = 1e-4, 0.1


def is_light(pairs: Pairs, palette: Palette) -> bool:
    is_replaced = np.isin(packed_rgb(palette.shades.colors), packed_rgb(pairs.sources))
    if is_replaced.mean() < _LEAST_SHARE:
        return False
    misses = abs(_predicted(pairs, pairs.sources, _STIFF).astype(int) - pairs.targets)[:, :3]
    # Some tint goes through any three pairs, and near any few.
    return len(pairs) > 3 and bool(misses.mean() <= min(4 * len(pairs), _MOST_MISS))


def relit(light: Pairs, old: Palette, new: Palette) -> Pairs:
    """The same light on another palette. One that kept to the old palette keeps to the new."""
    entries = new.shades.colors[: limits.FITTED_COLORS]
    targets, keeps_to_palette = _predicted(light, entries, _SUPPLE), not light.leave(old).any()
    if keeps_to_palette:
        targets = Pairs.to_nearest(targets, new).targets
    is_valid = ~light.leave(new) if keeps_to_palette else np.ones(len(light), bool)
    known = Pairs.of(light.sources[is_valid], light.targets[is_valid]).hex
    known |= {color: color for color in set(old.shades.hex).difference(light.hex)}
    pairs = {color: known.get(color, target) for color, target in Pairs.of(entries, targets).hex.items()}
    return Pairs.parse({color: target for color, target in pairs.items() if color != target})


def _predicted(light: Pairs, colors: Pixels, stiffness: float) -> Pixels:
    """By least squares. A tint is linear in the channels, and their alpha of 1 serves for an offset."""
    sources, targets = light.sources / 255, light.targets / 255
    gains = np.diag((sources * targets).sum(0) / np.maximum((sources**2).sum(0), 1e-9))
    stiff = sources.T @ sources + stiffness * len(sources) * np.eye(4)
    mixing = np.linalg.solve(stiff, sources.T @ (targets - sources @ gains))
    return np.asarray(np.rint(colors @ (gains + mixing)).clip(0, 255), np.uint8)
