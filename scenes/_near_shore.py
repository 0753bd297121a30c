"""The demo's near bank: path, bushes, reeds, foreground plants and fireflies."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from ._art import colour, glow, grid, noise, parse, rgb, stamp, wave
from ._daylight import HEIGHT, WIDTH, Daylight, Sheet, on_screen, scroll
from ._trees import BANK_WIDTH, EARTH, INKS, LEGEND, SAND, breeze, draw_trees, foliage

PATH_Y = 161
_BANK_TOP = 140
_FOREGROUND_WIDTH = 960
_BOULDER = """
    .....sSSSS.....
    ...ssssSSSSS...
    ..sssssssSSSS..
    .bsssssssssSS..
    .bbssssssbsssS.
    bbbbssssbssssSS
    bb3bbbbbbbss4ss
    2332b2bbb3bb343
"""
_FLOWERS = (".f. f5f .f. .3. .3.", "FF FF 3. 3.", "f 3 3", "4.4 343", "5..4 4.43 3332")


@cache
def _bank() -> Sheet:
    random = np.random.default_rng(21)
    x, y = grid(BANK_WIDTH, HEIGHT - _BANK_TOP)
    y = y + _BANK_TOP
    blades = random.random((3, BANK_WIDTH)) ** 3
    edge = PATH_Y - 4 + 1.5 * noise(x / 20, 1, 36) - 3 * blades[0]
    verge = PATH_Y + 5 + 1.5 * noise(x / 12, 2, 60) - 3 * blades[1]
    cells = np.zeros((y.size, x.size), np.uint8)
    for left, radius in ((40, 10), (58, 7), (300, 9), (318, 12), (450, 9), (562, 7), (624, 8)):
        stamp(cells, foliage(radius, left), left - radius * 2, 12 - radius)
    bands = (
        (edge, 5),
        (edge + 1, 4),
        (edge + 3, 3),
        (PATH_Y - 1 + noise(x / 4, 3, 180), SAND),
        (PATH_Y + 2.5 + 1.6 * noise(x / 6, 4, 120), EARTH),
        (verge, 4),
        (verge + 1.5, 3),
        (verge + 6 + 2 * noise(x / 9, 5, 80) - 4 * blades[2], 2),
        (verge + 12 + 2 * noise(x / 8, 6, 90) - 4 * blades[0], 1),
    )
    for top, ink in bands:
        cells[y >= top] = ink
    for left in (168, 262, 380, 540, 660):
        stamp(cells, parse(_BOULDER, LEGEND), left, PATH_Y - 9 - _BANK_TOP)
    flowers = [parse(art, LEGEND) for art in _FLOWERS]
    for index, left in enumerate(random.integers(BANK_WIDTH, size=110).tolist()):
        top = PATH_Y - 8 if index % 4 == 0 else PATH_Y + int(random.integers(4, 12))
        stamp(cells, flowers[index % len(flowers)], left, top - _BANK_TOP)
    return Sheet(cells, INKS)


@cache
def _stalks(centres: tuple[int, ...], count: int, tallest: int) -> list[tuple[int, int, float]]:
    """Position, height and lean of stalks that fan out in clumps."""
    random = np.random.default_rng(count)
    return [
        (
            centre + int(spread * count),
            int(tallest * random.uniform(0.6, 1) * (1 - abs(spread) / 2)),
            spread * 7,
        )
        for centre in centres
        for spread in np.linspace(-1, 1, count).tolist()
    ]


def draw_bank(surface: pygame.Surface, light: Daylight, time: float) -> None:
    stem, head = (colour(light.mix(rgb(INKS[key]))) for key in "2b")
    for start, height, lean in _stalks((66, 246, 284, 366, 410, 510, 690), 7, 25):
        x = on_screen(start, BANK_WIDTH, time)
        bend = round(lean * 0.6 + 2 * breeze(time, start))
        tip = (x + bend, PATH_Y - 3 - height)
        pygame.draw.lines(surface, stem, False, ((x, PATH_Y), (x + bend // 3, PATH_Y - 3 - height // 2), tip))
        if height > 15:
            pygame.draw.rect(surface, head, (tip[0], tip[1] + 1, 2, 4))
    scroll(surface, _bank().lit(light), _BANK_TOP, time)
    draw_trees(surface, light, time)


def draw_foreground(surface: pygame.Surface, light: Daylight, time: float) -> None:
    shadow = colour(light.mix(rgb("0c2028 0e0c20 040614")))
    for start, height, lean in _stalks((8, 60, 236, 300, 420, 560, 610, 740, 850), 10, 28):
        x = on_screen(start, _FOREGROUND_WIDTH, time)
        if x < WIDTH + 20:
            bend = round(lean * 1.6 + 2.5 * breeze(time, start))
            knee_x, knee_y = x + bend // 3, HEIGHT - height * 3 // 5
            outline = (
                (x - 1, HEIGHT),
                (knee_x, knee_y),
                (x + bend, HEIGHT - height),
                (knee_x + 1, knee_y),
                (x + 1, HEIGHT),
            )
            pygame.draw.polygon(surface, shadow, outline)


def draw_fireflies(surface: pygame.Surface, light: Daylight, time: float) -> None:
    shine = rgb("c8f060")[0] * light.lamps
    for index in range(34):
        x = on_screen(index * 191 + round(9 * wave(time, 6, index)), BANK_WIDTH, time)
        y = 130 + index * 23 % 42 + round(5 * wave(time, 4, index * 2.3))
        blink = wave(time, 3, index * 1.9) + 0.4
        if blink > 0 and -6 < x < WIDTH + 6:
            glow(surface, (x, y), (6, 6), shine * min(blink, 1) * 0.6)
            glow(surface, (x, y), (1, 1), shine * blink * 2)
