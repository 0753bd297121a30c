"""The demo's sky: gradient, stars, sun, moon, clouds and birds."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import pygame

from ._art import Cells, colour, glow, grid, parse, rgb, stamp, to_surface, wave
from ._daylight import LOOP, WATERLINE, WIDTH, Daylight, Sheet, scroll

_GRADIENT_ROWS = (0, 24, 50, 74, 98)
_CLOUD_INKS = {
    "shade": "b4d0f0 a468a4 243470",
    "body": "d8e8f8 d87c98 30488c",
    "warm": "eef6fc ffa888 4c70b0",
    "edge": "ffffff ffdca0 7ca0cc",
}
# Left, top, width and height.
_CLOUDS = ((92, 4, 108, 26), (224, 14, 100, 22), (218, 44, 58, 10), (334, 14, 64, 14))
# Drop below a cloud's base, middle and reach as shares of its width, and ink.
_WISPS = ((-1.3, 0.3, 0.3, 2), (-0.7, 0.62, 0.38, 3), (0.7, 0.6, 0.24, 4), (4, 0.36, 0.16, 3))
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


def _arc(time: float, rises: float, seconds_up: float, reach: int, height: int) -> tuple[int, int]:
    # Time wraps half a day from the zenith, where the jump is far below the horizon.
    from_zenith = (time - rises - seconds_up / 2 + LOOP / 2) % LOOP - LOOP / 2
    angle = math.pi * from_zenith / seconds_up
    return round(182 + reach * math.sin(angle)), round(118 - height * math.cos(angle))


def sun_position(time: float) -> tuple[int, int]:
    return _arc(time, rises=13.4, seconds_up=13.2, reach=33, height=90)


def moon_position(time: float) -> tuple[int, int]:
    return _arc(time, rises=3.2, seconds_up=11.0, reach=40, height=68)


def _cloud(width: int, height: int, seed: int) -> Cells:
    """A heap of round puffs that trails off in wisps, edged with light from a low sun."""
    random = np.random.default_rng(seed)
    x, y = grid(width, height + 6)
    cells = np.zeros((height + 6, width), np.uint8)
    for ink, rise, summit in ((2, 1.0, 0.42), (3, 0.5, 0.6)):
        tallest = height * rise
        # The mound fills the hollows between the puffs that sit along its outline.
        mound = tallest * 0.7 * np.exp(-(((x / width - summit) / 0.24) ** 2))
        heap = (y > height - mound) & (mound > 1)
        centre = width * (summit - 0.28)
        while centre < width * (summit + 0.3):
            swell = float(mound[0, int(centre)])
            radius = 2 + swell * random.uniform(0.2, 0.42)
            heap |= np.hypot((x - centre) / 1.25, y - height + swell - radius * 0.2) < radius
            centre += radius * 2
        heap &= y < height
        cells[heap] = ink - 1
        cells[heap & ~np.roll(heap, (2, -3), (0, 1))] = ink
        cells[heap & ~np.roll(heap, (1, -1), (0, 1)) & (x > summit * width)] = ink + 1
    for drop, middle, reach, ink in _WISPS:
        lens = ((x / width - middle) / reach) ** 2 + ((y - height - drop) / 1.3) ** 2 < 1
        cells[lens] = ink
    return cells


@cache
def _clouds() -> Sheet:
    cells = np.zeros((80, 360), np.uint8)
    for seed, (left, top, width, height) in enumerate(_CLOUDS):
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


def draw_birds(surface: pygame.Surface, light: Daylight, time: float) -> None:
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
