"""A test chart: grey and colour ramps, a hue wheel, skin tones and fine detail."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from ._art import Floats, grid, rgb, to_surface
from ._font import lettering

SIZE = (320, 180)

_BACKDROP, _CAPTION = rgb("181818 e0e0e0")
_RAMP_HUES = rgb("ff0000 ff8000 ffff00 00ff00 00ffff 0000ff ff00ff")
_SKIN_TONES = rgb("3a2218 5c3826 80502f a46c44 c48c60 dcac84 f0c8a8 fce4d0")
_LEFT, _LEFT_WIDTH = 8, 192
_RIGHT, _RIGHT_WIDTH = 208, 104


def _ramp(stops: Floats, width: int) -> Floats:
    along = np.linspace(0, len(stops) - 1, width)
    return np.stack([np.interp(along, np.arange(len(stops)), channel) for channel in stops.T], axis=1)


def _strips(rows: list[Floats], height: int) -> Floats:
    return np.stack(rows).repeat(height, axis=0)


def _greys() -> Floats:
    ends = rgb("000000 ffffff")
    return _strips([_ramp(ends, _LEFT_WIDTH), _ramp(ends, 16).repeat(_LEFT_WIDTH // 16, axis=0)], 12)


def _colour_ramps() -> Floats:
    return _strips([_ramp(np.stack([hue * 0, hue, hue * 0 + 255]), _LEFT_WIDTH) for hue in _RAMP_HUES], 10)


def _skin() -> Floats:
    swatches = _SKIN_TONES.repeat(_RIGHT_WIDTH // len(_SKIN_TONES), axis=0)
    return _strips([_ramp(_SKIN_TONES, _RIGHT_WIDTH), swatches], 16)


def _hue_wheel() -> Floats:
    x, y = grid(_RIGHT_WIDTH, 108)
    x, y = x - x.mean(), y - y.mean()
    sixths = np.arctan2(x, -y)[..., None] / np.pi * 3
    pure = 255 * (abs((sixths + np.array((0, 4, 2))) % 6 - 3) - 1).clip(0, 1)
    saturation = np.hypot(x, y)[..., None] / (_RIGHT_WIDTH / 2)
    wheel: Floats = np.where(saturation <= 1, 255 + (pure - 255) * saturation, _BACKDROP)
    return wheel


def _fine_detail() -> Floats:
    y, x = np.indices((32, 22))
    rings = np.hypot(x - 10.5, y - 15.5) // 2
    patterns = (x, y, x + y, x // 2, x // 2 + y // 2, x // 4 + y // 4, (x + y) // 2, rings)
    tiles: Floats = np.zeros((32, _LEFT_WIDTH, 3)) + _BACKDROP
    for index, pattern in enumerate(patterns):
        tiles[:, index * 24 + 1 : index * 24 + 23] = pattern[..., None] % 2 * 255
    return tiles


@cache
def _chart() -> pygame.Surface:
    pixels = np.zeros((SIZE[1], SIZE[0], 3)) + _BACKDROP
    for caption, left, top, panel in (
        ("GREYS", _LEFT, 14, _greys()),
        ("COLOUR RAMPS", _LEFT, 54, _colour_ramps()),
        ("LINES AND CHECKERS", _LEFT, 140, _fine_detail()),
        ("HUE AND SATURATION", _RIGHT, 14, _hue_wheel()),
        ("SKIN TONES", _RIGHT, 140, _skin()),
    ):
        pixels[top : top + panel.shape[0], left : left + panel.shape[1]] = panel
        rows, columns = np.nonzero(lettering(caption))
        pixels[rows + top - 8, columns + left] = _CAPTION
    return to_surface(pixels)


def draw(surface: pygame.Surface, time: float) -> None:
    surface.blit(_chart(), (0, 0))
