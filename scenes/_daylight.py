"""The demo's day: the colours of each hour, and artwork that is recoloured to match."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pygame

from ._art import Cells, Floats, rgb

WIDTH, HEIGHT = 320, 180
WATERLINE = 112
LOOP = 24.0
MIST_LEVELS = 60

# Seconds; shares of the day, golden and night inks; sky from zenith to horizon, mist, sun glow, ink tint.
_NIGHT = "0a0d2c 162260 2c4ca0 5090d8 90d0f0 5890cc 000000 ffffff"
_DAY = "2f6fd0 4a98e6 7cc4f2 b8e6f6 eefaf0 c4e6ee 584828 ffffff"
_GOLDEN = "33418c 7c62ac e8848e ffb070 ffd890 fbb48c 904c34 ffffff"
_HOURS = (
    (0.0, (0, 1, 0), _GOLDEN),
    (2.4, (0, 0.85, 0.15), "262a6c 61408f cc5080 ff7c50 ffc060 ec7c70 a84820 f4ccd8"),
    (4.4, (0, 0.3, 0.7), "141648 302a74 6c3c90 c05888 f48c78 9c5c98 501810 f0d0e8"),
    (6.4, (0, 0, 1), _NIGHT),
    (11.8, (0, 0, 1), _NIGHT),
    (13.6, (0, 0.25, 0.75), "18205c 38448c 7c68b0 d890b0 ffc4a8 a890c0 502828 f0e8ff"),
    (15.2, (0.3, 0.6, 0.1), "3c60b0 7890d4 d8acd0 ffccb4 fff0c0 f8d0c8 704430 fff0ff"),
    (17.4, (1, 0, 0), _DAY),
    (20.6, (1, 0, 0), _DAY),
    (22.4, (0.45, 0.55, 0), "3258b0 6486cc bcacc0 fcd8a0 fff2c0 ecd0b0 704c30 ffffff"),
    (LOOP, (0, 1, 0), _GOLDEN),
)


@dataclass(frozen=True)
class Daylight:
    ink_shares: Floats
    sky: Floats
    mist: Floats
    sun_glow: Floats
    tint: Floats

    @property
    def night(self) -> float:
        return float(self.ink_shares[2])

    @property
    def lamps(self) -> float:
        """How strongly lamps show: a little at golden hour, fully at night."""
        return self.night + 0.25 * float(self.ink_shares[1])

    def mix(self, inks: Floats) -> Floats:
        """The present colour of inks indexed [..., day/golden/night, channel]."""
        return self.ink_shares @ inks * self.tint


def daylight(time: float) -> Daylight:
    index = max(index for index, hour in enumerate(_HOURS[:-1]) if hour[0] <= time)
    (start, old_shares, old_colours), (end, new_shares, new_colours) = _HOURS[index : index + 2]
    progress = (time - start) / (end - start)
    shares = np.multiply(old_shares, 1 - progress) + np.multiply(new_shares, progress)
    colours = rgb(old_colours) * (1 - progress) + rgb(new_colours) * progress
    return Daylight(shares, colours[:5], colours[5], colours[6], colours[7] / 255)


class Sheet:
    """Indexed artwork. Relighting it only rewrites a palette, which is what keeps the demo cheap.

    `inks` maps each legend character, in order, to its day, golden-hour and night colours.
    `mist` (0..1 per cell) fades cells towards the colour of the air.
    """

    def __init__(self, cells: Cells, inks: Mapping[str, str], mist: Floats | None = None) -> None:
        self._inks = rgb(" ".join(inks.values())).reshape(-1, 3, 3)
        self._fades = np.zeros(1)
        if mist is not None:
            self._fades = np.arange(MIST_LEVELS) / MIST_LEVELS
            level = (mist * MIST_LEVELS).clip(0, MIST_LEVELS - 1).astype(np.uint8)
            cells = np.where(cells, cells + level * len(inks), 0).astype(np.uint8)
        self._surface = pygame.surfarray.make_surface(cells.T)
        self._surface.set_colorkey(0)

    def lit(self, light: Daylight) -> pygame.Surface:
        clear = light.mix(self._inks)
        faded = clear + (light.mist - clear) * self._fades[:, None, None]
        self._surface.set_palette([(0, 0, 0), *faded.reshape(-1, 3).astype(int).tolist()])
        return self._surface


def scrolled(width: int, time: float) -> int:
    """How far a layer has moved. Each passes once per loop, so its width sets its parallax."""
    return int(width * time / LOOP + 1e-6)


def scroll(surface: pygame.Surface, layer: pygame.Surface, top: int, time: float) -> None:
    width = layer.get_width()
    for left in range(-scrolled(width, time), WIDTH, width):
        surface.blit(layer, (left, top))


def on_screen(x: int, width: int, time: float, margin: int = 100) -> int:
    """Where a point of a scrolling layer is; it wraps `margin` pixels beyond the left edge."""
    return (x - scrolled(width, time) + margin) % width - margin
