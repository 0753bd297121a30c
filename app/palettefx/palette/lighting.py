"""What each colour of a palette becomes in less light, and in coloured light.

Less light moves a colour down its ramp. Coloured light first moves it across to the ramp that looks most
like its own under that light. Entries are distinct and go from dark to light, so a lower index is darker.
"""

import numpy as np
from numpy.typing import NDArray

from palettefx import limits
from palettefx.color import Floats, Indices, Pixels, to_oklab
from palettefx.errors import Error
from palettefx.palette.histogram import FLARE
from palettefx.palette.ramps import ramp_steps

LEVELS = 16  # from dark to full light; as in light.glsl
TINT_STEPS = 4  # from white to a pure colour; as in light.glsl

_WHITE = (2 * TINT_STEPS + 1) ** 2 // 2  # among the tints
_GRADES = 128  # of brightness, at which each ramp is sampled
_VIVIDNESS = 0.6  # a vivid colour looks brighter than its lightness, by this much of its chroma
_SAG = 0.5  # bright colours lose this much more than their share of light, or shadows would look lit
_LIFTS = 1.25, 1.5  # how many times too bright a colour may stay, so as not to merge with its own shade
_CEILING = np.linspace(0.25, 1, LEVELS + 1)  # the most of its brightness that it keeps even so, by level
_COMPARED = [5, 8, 11, 13, 15]  # the levels at which a ramp must suit a tint
_CANDIDATES = 96  # a colour tries the ramps of so many entries of about its own lightness
_LOYALTY = 0.85  # a colour leaves its own ramp only for one that misses by less than this share
_MERGING = np.float32(0.02)  # the price of a ramp on which a colour and its own shade look the same
_HALF_STAIN = 0.25  # a light of this saturation takes away half of a colour's own hue
_CAST, _BLUE_CAST = 0.23, 0.34  # the most saturation that a light gives
_SAME_HUE = 0.6  # the cosine of about 50 degrees
_VIVID = 0.17  # a colour of this saturation begins to resist that


def tints() -> Pixels:
    """The colours that a light can have, by red less green and then by blue less green."""
    red, blue = np.mgrid[-TINT_STEPS : TINT_STEPS + 1, -TINT_STEPS : TINT_STEPS + 1].reshape(2, -1)
    channels = np.column_stack([red, 0 * red, blue]) / TINT_STEPS
    return np.asarray(np.rint((channels + 1 - channels.max(1, keepdims=True)).clip(0) * 255), np.uint8)


def lit_shades(shades: Pixels) -> Indices:
    """The index that each entry becomes, by tint and by level. Less light never gives a lighter one."""
    if len(shades) > limits.LIT_COLORS:
        raise Error(f"light works on up to {limits.LIT_COLORS:,} colours, not {len(shades):,}")
    ramps = _Ramps(shades)
    table = np.zeros((len(shades), len(tints()), LEVELS + 1), np.intp)
    for entry in range(1, len(shades)):
        grades, shade = ramps.grades[entry], table[ramps.darker[entry]]
        starts = ramps.likest(entry, shade)[:, None]
        table[entry] = ramps.stops(starts, grades, entry)
        for lift in _LIFTS:
            lifted = ramps.stops(
                starts, np.minimum(grades * lift, grades[-1] * _CEILING).astype(np.intp), entry
            )
            np.copyto(table[entry], lifted, where=table[entry] <= shade)
    table[..., 0] = 0
    np.copyto(table[..., LEVELS], np.arange(len(shades))[:, None], where=ramps.is_revealed)
    return np.minimum.accumulate(table[..., ::-1], -1)[..., ::-1]


class _Ramps:
    def __init__(self, shades: Pixels) -> None:
        lab, lights = to_oklab(shades).astype(np.float32), to_oklab(tints()).astype(np.float32)
        lab[:, 0] = np.cbrt(lab[:, 0] ** 3 + FLARE)
        self._all, self.darker = np.arange(len(shades)), ramp_steps(shades, -1)
        brightness = lab[:, 0] - lab[0, 0] + _VIVIDNESS * _chroma(lab[:, 1:])[:, 0] * (self._all > 0)
        brightness = brightness.clip(0) / max(brightness.max(), 1e-6)
        levels = np.linspace(0, 1, LEVELS + 1)
        wanted = np.outer(brightness, levels) * (1 - _SAG * np.outer(brightness, 1 - levels))
        # For each entry and level, how bright it should be.
        self.grades = np.rint(wanted * _GRADES).astype(np.intp)
        self._stops = _nearest_below(self.darker, brightness)
        dimmed = lab[self._stops[self._all[:, None], self.grades[:, _COMPARED]]]
        self._wanted = _features(_stained(lab, dimmed, lights)).reshape(len(lab), len(lights), -1)
        self._features, self._is_olive = _features(lab), _is_green(lab, 95)
        # For each entry and tint, whether full light shows it as drawn: white does, and so does its own hue.
        self.is_revealed = _hues(lab, 0.02) @ _hues(lights, 1e-3).T > _SAME_HUE
        self.is_revealed[:, _WHITE] = True
        # Dark yellow is olive, but sand must not turn green unless the light is.
        self._shuns_green = ~(_is_green(lab, 105)[:, None] | _is_green(lights, 115))

    def stops(self, starts: Indices, grades: Indices, lightest: int) -> Indices:
        """The entries of those brightnesses, on the way down from `starts`."""
        stops = self._stops[starts, grades]
        return np.minimum(np.where(stops > lightest, self.darker[stops], stops), lightest)

    def likest(self, entry: int, shade: Indices) -> Indices:
        """For each tint, the start of the ramp to follow. `shade` is what the next darker entry becomes."""
        first = max(min(entry - _CANDIDATES // 3, len(self._all) - _CANDIDATES), 0)
        ramps = self.stops(self._all[first : first + _CANDIDATES, None], self.grades[entry, _COMPARED], entry)
        wanted, offered = self._wanted[entry], self._features[ramps].reshape(len(ramps), -1)
        misses = (wanted**2).sum(1)[:, None] - 2 * wanted @ offered.T + (offered**2).sum(1)
        loyal = misses[:, entry - first] * _LOYALTY
        misses[np.ix_(self._shuns_green[entry], self._is_olive[ramps].any(1))] = np.inf
        misses[:, entry - first] = loyal
        middle = len(_COMPARED) // 2
        misses += _MERGING * (shade[:, _COMPARED[middle], None] == ramps[:, middle])
        starts = first + misses.argmin(1)
        starts[_WHITE] = entry
        return np.asarray(starts)


def _nearest_below(darker: Indices, brightness: Floats) -> Indices:
    """For each entry and grade, the entry nearest to that brightness on the way down from there."""
    misses = abs(brightness[:, None] - np.linspace(0, 1, _GRADES + 1))
    stops = np.zeros(misses.shape, np.intp)
    for entry, below in enumerate(darker):
        stops[entry] = np.where(misses[entry] <= misses[below], entry, stops[below])
        misses[entry] = np.minimum(misses[entry], misses[below])
    return stops


def _stained(lab: Floats, dimmed: Floats, lights: Floats) -> Floats:
    """Each entry's `dimmed` colours under each light, if there were no palette to keep to. All in Oklab."""
    casts = lights[:, None, 1:] / lights[:, None, :1]
    blueness = np.maximum(-casts[..., 1:], 0) / (_chroma(casts) + 1e-3)
    scale, lightness = 1 / (_chroma(casts) + _HALF_STAIN), dimmed[:, None, :, :1]
    # Ramps turn towards purple as they darken, which would hide a light's colour.
    hues = 0.25 * dimmed[:, None, :, 1:] / lightness + 0.75 * (lab[:, 1:] / lab[:, :1])[:, None, None]
    # Greys take any light's colour. Vivid colours resist all but blue, so grass stays green by a torch.
    openness = np.maximum(0.3 + 0.7 / (1 + (_chroma(hues) / _VIVID) ** 4), blueness)
    cast = casts * scale * openness * (_CAST + (_BLUE_CAST - _CAST) * blueness)
    hues = (hues * (_HALF_STAIN * scale) ** (1 + blueness) + cast) * lightness
    return np.concatenate([np.broadcast_to(lightness, (*hues.shape[:-1], 1)), hues], -1)


def _features(lab: Floats) -> Floats:
    """A space in which hue counts for more than lightness or chroma."""
    return np.concatenate([lab[..., :1], lab[..., 1:] * 0.6 / (_chroma(lab[..., 1:]) + 0.3)], -1)


def _hues(lab: Floats, grey: float) -> Floats:
    """Unit vectors, but shorter for colours whose chroma is near `grey`."""
    return np.asarray(lab[:, 1:] / np.hypot(_chroma(lab[:, 1:]), grey))


def _chroma(hues: Floats) -> Floats:
    return np.hypot(hues[..., :1], hues[..., 1:])


def _is_green(lab: Floats, first_hue: float) -> NDArray[np.bool_]:
    hue = np.degrees(np.arctan2(lab[..., 2], lab[..., 1])) % 360
    return np.asarray((hue > first_hue) & (hue < 215) & (_chroma(lab[..., 1:])[..., 0] > 0.03))
