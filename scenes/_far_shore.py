"""What the demo shows across the lake: mountains, forested hills and a village."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import pygame

from ._art import Cells, colour, glow, grid, noise, parse, rgb, stamp, wave
from ._daylight import WATERLINE, WIDTH, Daylight, Sheet, on_screen, scroll

VALLEY_X = 205
_MOUNTAIN_INKS = {
    "rock in shade": "6484c0 605094 121c4c",
    "rock in light": "8ca8d0 a86c94 223474",
    "snow in shade": "a8c4ec a888c0 4868a8",
    "snow in light": "ffffff ffdcb8 a8ccec",
}
# Summit x, summit y, slope and extra mist, from the back to the front.
_PEAKS = (
    (176, 84, 0.55, 0.5),
    (236, 86, 0.5, 0.5),
    (142, 64, 0.75, 0.22),
    (262, 68, 0.75, 0.22),
    (28, 50, 0.8, 0.1),
    (98, 36, 0.98, 0.0),
    (68, 56, 0.9, 0.0),
    (298, 50, 0.88, 0.0),
    (122, 77, 0.7, 0.0),
)
_HILL_INKS = {"shade": "3c7890 54488c 101c48", "light": "589898 7c5894 24407c"}
_VILLAGE_INKS = {
    "d": "205058 2c2c58 0c1434",
    "l": "408860 604868 182c54",
    "g": "78b058 a87860 244468",
    "r": "983c40 68305c 1c1840",
    "R": "d86848 d86458 3c3464",
    "w": "b0a8b0 8c6888 2c3868",
    "W": "fcf0d8 f8b890 50649c",
    "*": "384868 fff0a0 ffe080",
}
_COTTAGE = """
    ....dd..........
    ....dd.....R....
    ..rrrrrrrrRRR...
    ..rrrrrrrRRWRR..
    .rrrrrrrRRWWWRR.
    .rrrrrrRRWW*WWRR
    rrrrrrrRWWWWWWWR
    .ddddddwWWWWWWW.
    .w**w*wwW**WddW.
    .w**w*wwW**WddW.
    .wwwwwwwWWWWddW.
    .ddddddddllllll.
"""
_HUT = """
    .....R.....
    ....rRR....
    ...rrWRR...
    ..rrwWWRR..
    .rrww*WWRR.
    rrwwwWWWWRR
    .wwwwWWWWW.
    .w**wWW**W.
    .w**wWW**W.
    .wwwwWWWWW.
    .ddddlllll.
"""
_MILL = """
    .....rR.....
    ....rrRR....
    ...rrrRRR...
    ..rrrrrRRR..
    ..rrrrrRRR..
    ...dddwww...
    ...wwwWWW...
    ...wwwWWW...
    ...wwwWWW...
    ..www**WWW..
    ..www**WWW..
    ..wwwwwWWW..
    ..wwwwwWWW..
    ..wwwwwWWW..
    .wwwwwwWWWW.
    .w*wwwwWW*W.
    .wwwwddWWWW.
    .wwwwddWWWW.
    .wwwwddWWWW.
    dddddddlllll
"""
_VILLAGE_WIDTH = 400
_MILL_AT = (268, 84)
_BUILDINGS = (
    (_MILL, *_MILL_AT),
    (_COTTAGE, 246, 97),
    (_HUT, 283, 96),
    (_COTTAGE, 296, 98),
    (_HUT, 233, 99),
    (_COTTAGE, 96, 98),
)


def _pine(height: int) -> Cells:
    half = height // 3 + 1
    x, y = grid(2 * half + 1, height)
    reach = y * 0.27 + (y % 3 - 1) * 0.6 * (y > 3) + 0.6
    lit = x - half > reach * 0.2 + (y % 3 == 0)
    return np.asarray((abs(x - half) <= reach) * (1 + lit), np.uint8)


@cache
def _mountains() -> Sheet:
    x, y = grid(WIDTH, WATERLINE)
    cells = np.zeros((WATERLINE, WIDTH), np.uint8)
    mist = np.zeros(cells.shape)
    for seed, (summit_x, summit_y, slope, distance) in enumerate(_PEAKS):
        # Mirror the peaks so that every one is lit on the side that faces the sun's valley.
        sunward = (x - summit_x) * (1 if summit_x < VALLEY_X else -1)
        crags = 3.5 * noise(x / 11, seed) + 1.2 * noise(x / 3.5, seed + 20)
        inside = y >= summit_y + abs(sunward) * slope + crags * (abs(sunward) / 12).clip(0, 1)
        depth = np.broadcast_to(y - summit_y, cells.shape)[inside]
        across = np.broadcast_to(sunward, cells.shape)[inside]
        across = across + noise(depth / 5, seed + 40) * np.minimum(depth / 4, 3.5)
        fan = across / (depth + 9)
        gullies = noise(fan * 7, seed + 60)
        lit = fan + 0.12 + gullies * np.minimum(depth / 34, 0.75) > 0
        snow = depth + summit_y < 60 + 8 * noise(fan * 11, seed + 80) + (summit_y - 40) * 0.35
        cells[inside] = 1 + lit + 2 * snow
        mist[inside] = distance
    return Sheet(cells, _MOUNTAIN_INKS, mist + (1 - mist) * ((y - 64) / 50).clip(0, 1) ** 1.5)


@cache
def _hills() -> Sheet:
    width, height = 200, 32
    x, y = grid(width, height)
    turn = x * math.tau / width
    crest = 21 + 4 * np.sin(turn + 1.2) + 2.2 * np.sin(2 * turn)
    cells = (y > crest).astype(np.uint8)
    random = np.random.default_rng(5)
    for drop in (0, 5):
        for left in range(0, width, 4):
            size = int(random.integers(4, 10))
            stamp(
                cells, _pine(size), left - 2 + int(random.integers(2)), int(crest[0, left]) + drop + 2 - size
            )
    return Sheet(cells, _HILL_INKS, 0.06 + ((y - 16) / 36).clip(0, 1))


@cache
def _village() -> Sheet:
    legend = "".join(_VILLAGE_INKS)
    x, y = grid(_VILLAGE_WIDTH, WATERLINE)
    rise = np.maximum(10 * (1 - ((x - 288) / 64) ** 2), 7 * (1 - ((x - 66) / 66) ** 2))
    ground = WATERLINE - rise + noise(x / 5, 2) * (rise > 1)
    cells = np.zeros((WATERLINE, _VILLAGE_WIDTH), np.uint8)
    random = np.random.default_rng(8)
    for start, end, tallest in ((8, 20, 13), (20, 94, 25), (110, 118, 13), (300, 342, 24), (250, 262, 14)):
        for centre in range(start, end, 6):
            size = int(tallest * random.uniform(0.5, 1))
            stamp(cells, _pine(size), centre - size // 3, int(ground[0, centre]) + 2 - size)
    cells[y >= ground] = 2
    cells[(y >= ground) & (y < ground + 1.3)] = 3
    cells[(y >= ground) & (y > WATERLINE - 3 + 1.5 * noise(x / 3, 4))] = 1
    for art, left, top in _BUILDINGS:
        stamp(cells, parse(art, legend), left, top)
    return Sheet(cells, _VILLAGE_INKS)


def _draw_sails(surface: pygame.Surface, light: Daylight, time: float) -> None:
    hub = pygame.Vector2(on_screen(_MILL_AT[0] + 6, _VILLAGE_WIDTH, time, margin=30), _MILL_AT[1] + 4)
    spar, cloth = map(colour, light.mix(rgb("503838 40284c 0c1434 fcf0d8 a05870 6c84b8").reshape(2, 3, 3)))
    for quarter in range(4):
        # Twelve poses a second keep the thin spars from crawling.
        along = pygame.Vector2(13, 0).rotate(30 + 90 * quarter + int(time * 12) * 3.75)
        side = along.rotate(90) * 0.22
        root, tip = hub + along * 0.35, hub + along
        pygame.draw.polygon(surface, cloth, (root, tip, tip + side, root + side))
        pygame.draw.line(surface, spar, hub, tip)


def draw_far_shore(surface: pygame.Surface, light: Daylight, time: float) -> None:
    surface.blit(_mountains().lit(light), (0, 0))
    scroll(surface, _hills().lit(light), WATERLINE - 32, time)
    scroll(surface, _village().lit(light), 0, time)
    for art, left, top in _BUILDINGS:
        windows = (on_screen(left + 7, _VILLAGE_WIDTH, time, margin=30), top + (12 if art is _MILL else 8))
        glow(
            surface, windows, (14, 11), rgb("a86018")[0] * light.lamps * (0.92 + 0.08 * wave(time, 0.8, left))
        )
    _draw_sails(surface, light, time)
