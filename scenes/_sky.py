"""The demo's sky: gradient, stars, sun, moon, clouds and birds."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import pygame

from ._art import Cells, colour, glow, grid, noise, parse, rgb, stamp, to_surface, wave
from ._daylight import LOOP, WATERLINE, WIDTH, Daylight, Sheet, scroll

_GRADIENT_ROWS = (0, 24, 50, 74, 98)
_CLOUD_INKS = {
    "shade": "a4c4ec 8c62a4 1c2858",
    "body": "cce0f6 c87498 283c78",
    "warm": "eef6fc f89c88 3c5c98",
    "edge": "ffffff ffdca0 7ca0cc",
}
_MOON_INKS = {"o": "ffffff fff4dc f8f8e4", "-": "e0ecf8 f0d8c8 c4d0d8"}
_MOON = """
    .....ooooo.....
    ...ooooooooo...
    ..ooo--oooooo..
    .ooo----oo-ooo.
    .oo-----oooooo.
    ooo----oooooooo
    oooo--oooo--ooo
    -oooooooo----oo
    -oo-ooooo----oo
    -ooooooooo--ooo
    .-oooo--oooooo.
    .--ooo--oooooo.
    ..--ooooooooo..
    ...---oooooo...
    .....-----.....
"""
_WING_TIP_HEIGHTS = (-2, -1, 1, 0)


def sun_position(time: float) -> tuple[int, int]:
    angle = math.pi * ((time - 13.2) % LOOP) / 14.0
    return round(166 - 52 * math.cos(angle)), round(112 - 84 * math.sin(angle))


def moon_position(time: float) -> tuple[int, int]:
    angle = math.pi * ((time - 3.4) % LOOP) / 11.4
    return round(170 - 56 * math.cos(angle)), round(112 - 84 * math.sin(angle))


def _cloud(width: int, height: int, seed: int) -> Cells:
    """Round puffs on a flat base, edged with light from a low sun."""
    random = np.random.default_rng(seed)
    x, y = grid(width, height + 4)
    cells = np.zeros((height + 4, width), np.uint8)
    base = height + 1.4 * noise(x / 13, seed)
    for rise in (1.0, 0.6, 0.25):
        for along in random.permutation(np.linspace(0.14, 0.86, width // 9)):
            swell = math.sin(math.pi * along) ** 3 * random.uniform(0.55, 1)
            radius = 2.2 + swell * height * 0.3
            across, down = (x - along * width) / 1.5, y - height + swell * height * 0.62 * rise + 1
            puff = (np.hypot(across, down) < radius) & (y < base)
            rim = np.hypot(across + 0.9, down - 1.6) > radius
            cells[puff] = np.where(rim, 2, 1)[puff] + (rise < 0.5)
    for row, start, end, ink in ((-1, 0.0, 0.8, 3), (0, 0.08, 1.0, 4), (1, 0.3, 0.86, 4), (3, 0.5, 0.95, 3)):
        cells[height + row, int(start * width) : int(end * width)] = ink
    cells[(cells > 0) & (np.roll(cells, (-1, -2), (0, 1)) == 0)] = 4
    return cells


@cache
def _clouds() -> Sheet:
    cells = np.zeros((80, 360), np.uint8)
    for seed, (left, top, width, height) in enumerate(
        ((84, 10, 104, 22), (226, 22, 96, 17), (166, 46, 52, 7), (338, 16, 60, 10), (208, 8, 40, 5))
    ):
        stamp(cells, _cloud(width, height, seed), left, top)
    return Sheet(cells, _CLOUD_INKS)


@cache
def _moon() -> Sheet:
    return Sheet(parse(_MOON, "".join(_MOON_INKS)), _MOON_INKS)


@cache
def _stars() -> list[tuple[int, int, float]]:
    random = np.random.default_rng(3)
    return [(int(x * WIDTH), int(y**1.4 * 84), size**2) for x, y, size in random.random((110, 3)).tolist()]


def _draw_stars(surface: pygame.Surface, light: Daylight, time: float) -> None:
    darkness = (light.night - 0.3) / 0.7
    if darkness <= 0:
        return
    for x, y, size in _stars():
        shine = darkness * (0.3 + 0.7 * size) * (0.8 + 0.2 * wave(time, 1.5, x))
        sky = surface.get_at((x, y))
        if size > 0.88:
            surface.fill(sky.lerp((190, 210, 255), shine / 2), (x - 1, y, 3, 1))
            surface.fill(sky.lerp((190, 210, 255), shine / 2), (x, y - 1, 1, 3))
        surface.set_at((x, y), sky.lerp((255, 250, 235), shine))


def _draw_birds(surface: pygame.Surface, light: Daylight, time: float) -> None:
    flight = (time + LOOP / 2) % LOOP - LOOP / 2
    ink = colour(light.mix(rgb("38507c 5c3868 141c40")))
    for index, (left, top) in enumerate(((0, 0), (-11, -4), (-17, 4), (-28, -1))):
        x, y = round(172 + left + 40 * flight), round(62 + top - 3 * flight)
        tip = y + _WING_TIP_HEIGHTS[int(time * 7 + index * 1.4) % 4]
        pygame.draw.lines(
            surface, ink, False, ((x - 3, tip), (x - 1, y - 1), (x, y), (x + 1, y - 1), (x + 3, tip))
        )


def draw_sky(surface: pygame.Surface, light: Daylight, time: float) -> None:
    rows = np.arange(WATERLINE)
    gradient = np.stack([np.interp(rows, _GRADIENT_ROWS, channel) for channel in light.sky.T], axis=1)
    surface.blit(pygame.transform.scale(to_surface(gradient[:, None]), (WIDTH, WATERLINE)), (0, 0))
    _draw_stars(surface, light, time)

    sun = sun_position(time)
    glow(surface, sun, (84, 56), light.sun_glow * 0.8)
    pygame.draw.circle(surface, colour(rgb("ffffec")[0] * light.tint ** (0, 0.6, 2.5)), sun, 10)

    moon = moon_position(time)
    glow(surface, moon, (44, 44), rgb("507090")[0] * light.night)
    surface.blit(_moon().lit(light), (moon[0] - 7, moon[1] - 7))

    scroll(surface, _clouds().lit(light), 0, time)
    _draw_birds(surface, light, time)
