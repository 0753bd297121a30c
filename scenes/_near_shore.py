"""The demo's near bank: path, trees, reeds, foreground plants and fireflies."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import pygame

from ._art import Cells, colour, glow, grid, noise, parse, rgb, stamp, wave
from ._daylight import HEIGHT, WIDTH, Daylight, Sheet, on_screen, scroll

PATH_Y = 161
_BANK_WIDTH = 720
_BANK_TOP = 140
_FOREGROUND_WIDTH = 960
_INKS = {
    "1": "143038 16142c 060a1c",
    "2": "205840 242c44 0e1c34",
    "3": "3c8840 48504c 183448",
    "4": "74b848 948844 285460",
    "5": "c0e068 f0c060 4c8488",
    "b": "4c3434 34203c 141430",
    "B": "8c6444 8c4c48 2c2c4c",
    "p": "d8b478 cc8860 48507c",
    "s": "687090 504470 242c54",
    "S": "b0b8c0 c89088 506c9c",
    "f": "ffffff ffe0c0 88a8d0",
    "F": "f06880 f06878 58488c",
}
_LEGEND = "".join(_INKS)
_BARK, _EARTH, _SAND = (_LEGEND.index(key) + 1 for key in "bBp")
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
_TREE_SIZE = (150, 160)
_TREES = (14, 452)
# Centre x, centre y and radius of each mass of leaves, from the back to the front.
_BOUGHS = ((46, 52, 22), (92, 36, 21), (66, 24, 25), (116, 52, 15), (36, 74, 17), (70, 54, 20), (100, 76, 13))
# Each limb is a quadratic curve: three points, then the radii at its ends.
_LIMBS = (
    ((72, 158), (80, 110), (66, 50), 6.0, 3.0),
    ((75, 116), (82, 92), (102, 78), 3.0, 1.2),
    ((73, 104), (56, 94), (40, 74), 3.0, 1.4),
    ((72, 84), (84, 62), (116, 54), 2.4, 1.0),
    ((74, 144), (76, 155), (87, 158), 4.0, 1.5),
    ((73, 144), (69, 155), (59, 158), 4.0, 1.5),
)


def _foliage(radius: int, seed: int) -> Cells:
    """A dome of small leaf sprays, each toned by how squarely it faces the light."""
    random = np.random.default_rng(seed)
    x, y = grid(radius * 3 + 8, radius * 2 + 8)
    middle_x, middle_y = x.size // 2, y.size // 2
    cells = (np.hypot((x - middle_x) / 1.25, (y - middle_y) / 0.7) < radius * 0.9).astype(np.uint8)
    sprays = [np.nonzero(parse(art, "x")) for art in (".xxx. xxxxx xx.xx .x..x", "..xx. xxxxx .xxx. x.x..")]
    distance, angle = np.sqrt(random.random(radius**2 // 2)), random.random(radius**2 // 2) * math.tau
    across, down = distance * np.cos(angle), distance * np.sin(angle)
    facing = 0.62 * across - 0.72 * down + random.normal(0, 0.07, len(across))
    tones = 1 + np.digitize(facing, (-0.38, 0.08, 0.48, 0.76))
    left = (middle_x - 2 + across * radius * 1.25).astype(int)
    top = (middle_y - 2 + down * radius * np.where(down > 0, 0.62, 0.85)).astype(int)
    for index in np.argsort(facing):
        rows, columns = sprays[index % 2]
        cells[rows + top[index], columns + left[index]] = tones[index]
    return cells


@cache
def _trunk() -> Sheet:
    wood = pygame.Surface(_TREE_SIZE, depth=32)
    for start, bend, end, start_radius, end_radius in _LIMBS:
        for step in range(61):
            along = step / 60
            centre = (
                pygame.Vector2(start).lerp(bend, along).lerp(pygame.Vector2(bend).lerp(end, along), along)
            )
            pygame.draw.circle(wood, "white", centre, start_radius + (end_radius - start_radius) * along)
    solid = pygame.surfarray.array_red(wood).T > 0
    x, y = grid(*_TREE_SIZE)
    grain = noise(x * 0.9 + 1.3 * noise(y / 8, 1), 2)
    cells = np.where(grain > 0.3, 1, _BARK)
    cells[~np.roll(solid, -3, axis=1) & (grain < 0.3)] = _EARTH
    cells[~np.roll(solid, -1, axis=1) & (y > 92)] = _SAND
    return Sheet((cells * solid).astype(np.uint8), _INKS)


@cache
def _boughs() -> list[Sheet]:
    return [Sheet(_foliage(radius, seed), _INKS) for seed, (_, _, radius) in enumerate(_BOUGHS)]


@cache
def _bank() -> Sheet:
    random = np.random.default_rng(21)
    x, y = grid(_BANK_WIDTH, HEIGHT - _BANK_TOP)
    y = y + _BANK_TOP
    blades = random.random((3, _BANK_WIDTH)) ** 3
    edge = PATH_Y - 4 + 1.5 * noise(x / 20, 1, 36) - 3 * blades[0]
    verge = PATH_Y + 5 + 1.5 * noise(x / 12, 2, 60) - 3 * blades[1]
    cells = np.zeros((y.size, x.size), np.uint8)
    for left, radius in ((40, 10), (58, 7), (300, 9), (318, 12), (428, 9), (476, 7), (600, 8)):
        stamp(cells, _foliage(radius, left), left - radius * 2, 12 - radius)
    bands = (
        (edge, 5),
        (edge + 1, 4),
        (edge + 3, 3),
        (PATH_Y - 1 + noise(x / 4, 3, 180), _SAND),
        (PATH_Y + 2.5 + 1.6 * noise(x / 6, 4, 120), _EARTH),
        (verge, 4),
        (verge + 1.5, 3),
        (verge + 6 + 2 * noise(x / 9, 5, 80) - 4 * blades[2], 2),
        (verge + 12 + 2 * noise(x / 8, 6, 90) - 4 * blades[0], 1),
    )
    for top, ink in bands:
        cells[y >= top] = ink
    for left in (168, 262, 380, 540, 660):
        stamp(cells, parse(_BOULDER, _LEGEND), left, PATH_Y - 9 - _BANK_TOP)
    flowers = [parse(art, _LEGEND) for art in _FLOWERS]
    for index, left in enumerate(random.integers(_BANK_WIDTH, size=110).tolist()):
        top = PATH_Y - 8 if index % 4 == 0 else PATH_Y + int(random.integers(4, 12))
        stamp(cells, flowers[index % len(flowers)], left, top - _BANK_TOP)
    return Sheet(cells, _INKS)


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


def _breeze(time: float, x: float) -> float:
    return 0.7 * wave(time, 3, x * 0.04) + 0.3 * wave(time, 1.2, x * 0.11)


def draw_bank(surface: pygame.Surface, light: Daylight, time: float) -> None:
    stem, head = (colour(light.mix(rgb(_INKS[key]))) for key in "2b")
    for start, height, lean in _stalks((84, 246, 284, 366, 520, 570, 690), 7, 25):
        x = on_screen(start, _BANK_WIDTH, time)
        bend = round(lean * 0.6 + 2 * _breeze(time, start))
        tip = (x + bend, PATH_Y - 3 - height)
        pygame.draw.lines(surface, stem, False, ((x, PATH_Y), (x + bend // 3, PATH_Y - 3 - height // 2), tip))
        if height > 15:
            pygame.draw.rect(surface, head, (tip[0], tip[1] + 1, 2, 4))
    scroll(surface, _bank().lit(light), _BANK_TOP, time)
    for start in _TREES:
        left = on_screen(start, _BANK_WIDTH, time) - _TREE_SIZE[0] // 2
        if left < WIDTH:
            surface.blit(_trunk().lit(light), (left, 0))
            for (x, y, _), bough in zip(_BOUGHS, _boughs(), strict=True):
                leaves = bough.lit(light)
                surface.blit(
                    leaves, leaves.get_rect(center=(left + x + round(1.6 * _breeze(time, x + y)), y))
                )


def draw_foreground(surface: pygame.Surface, light: Daylight, time: float) -> None:
    shadow = colour(light.mix(rgb("0c2028 0e0c20 040614")))
    for start, height, lean in _stalks((8, 60, 236, 300, 420, 560, 610, 740, 850), 10, 28):
        x = on_screen(start, _FOREGROUND_WIDTH, time)
        if x < WIDTH + 20:
            bend = round(lean * 1.6 + 2.5 * _breeze(time, start))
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
        x = on_screen(index * 191 + round(9 * wave(time, 6, index)), _BANK_WIDTH, time)
        y = 130 + index * 23 % 42 + round(5 * wave(time, 4, index * 2.3))
        blink = wave(time, 3, index * 1.9) + 0.4
        if blink > 0 and -6 < x < WIDTH + 6:
            glow(surface, (x, y), (6, 6), shine * min(blink, 1) * 0.6)
            glow(surface, (x, y), (1, 1), shine * blink * 2)
