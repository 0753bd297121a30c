"""The demo's lake, which mirrors whatever has been drawn above it."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from ._art import colour, rgb, wave
from ._daylight import WATERLINE, WIDTH, Daylight, on_screen
from ._far_shore import VALLEY_X
from ._sky import moon_position, sun_position

_DEPTH = 50


@cache
def _ripples() -> list[tuple[int, int, float]]:
    random = np.random.default_rng(11)
    return [(int(x * 800), int(y * _DEPTH), phase * 7) for x, y, phase in random.random((70, 3)).tolist()]


def _draw_reflection(surface: pygame.Surface, light: Daylight, time: float) -> None:
    shore = surface.subsurface((0, 0, WIDTH, WATERLINE)).copy()
    for row in range(_DEPTH):
        # Foreshortening brings the bright sky in behind the walker.
        source = WATERLINE - 1 - row * (1 + row * 0.008) + wave(time, 3, row * 0.9) * min(row / 12, 1.5)
        sway = (0.6 + row * 0.06) * (wave(time, 2, row * 1.7) + 0.5 * wave(time, 3, -row * 0.6))
        strip = (0, min(round(source), WATERLINE - 1), WIDTH, 1)
        # The unshifted strip fills the gap that the shifted one leaves at the edge.
        surface.blit(shore, (0, WATERLINE + row), strip)
        surface.blit(shore, (round(sway), WATERLINE + row), strip)
    water = pygame.Surface((WIDTH, _DEPTH), depth=32)
    water.fill(colour(light.mix(rgb("48a0d0 c87c8c 5890d0"))))
    water.set_alpha(70)
    surface.blit(water, (0, WATERLINE))


def _draw_glitter(surface: pygame.Surface, source: tuple[int, int], tint: str, time: float) -> None:
    skyline = 104 - 0.45 * abs(source[0] - VALLEY_X)
    strength = min(1.0, (skyline - source[1]) / 14)
    if strength <= 0:
        return
    for row in range(1, _DEPTH):
        swell = wave(time, 1.5, row * 2.4) + 0.6 * wave(time, 2.4, row * row * 0.7)
        half = round((3 + row * 0.2) * swell * strength)
        if half > 0:
            x = source[0] + round((2 + row * 0.22) * wave(time, 3, row * row * 1.3))
            pygame.draw.line(surface, tint, (x - half, WATERLINE + row), (x + half, WATERLINE + row))


def draw_lake(surface: pygame.Surface, light: Daylight, time: float) -> None:
    _draw_reflection(surface, light, time)
    sheen = colour(light.sky[4])
    surface.fill(colour(light.mist * 0.92), (0, WATERLINE, WIDTH, 1))
    for start, row, phase in _ripples():
        length = round((5 + row * 0.2) * wave(time, 4, phase))
        x, y = on_screen(start, 400 + row * 4, time, margin=10), WATERLINE + row
        if length > 1 and 0 <= x < WIDTH:
            ripple = surface.get_at((x, y)).lerp(sheen, 0.45)
            pygame.draw.line(surface, ripple, (x - length // 2, y), (x + length // 2, y))
    _draw_glitter(surface, sun_position(time), "#fff4c8", time)
    _draw_glitter(surface, moon_position(time), "#cce4f4", time)
