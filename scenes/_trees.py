"""The demo's trees, and the inks and breeze that they share with the rest of the near bank."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import pygame

from ._art import Cells, grid, noise, parse, wave
from ._daylight import WIDTH, Daylight, Sheet, on_screen

_Point = tuple[int, int]

BANK_WIDTH = 720
INKS = {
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
LEGEND = "".join(INKS)
_BARK, EARTH, SAND = (LEGEND.index(key) + 1 for key in "bBp")
_TREE_SIZE = (150, 160)


@dataclass(frozen=True)
class _Tree:
    x: int
    boughs: tuple[tuple[int, int, int], ...]
    """Centre x, centre y and radius of each mass of leaves, from the back to the front."""
    limbs: tuple[tuple[_Point, _Point, _Point, float, float], ...]
    """The three points of a quadratic curve, then the radii at its ends."""


_OLD_TREE = _Tree(
    x=14,
    boughs=(
        (46, 52, 22),
        (92, 36, 21),
        (66, 24, 25),
        (116, 52, 15),
        (36, 74, 17),
        (70, 54, 20),
        (100, 76, 13),
    ),
    limbs=(
        ((72, 158), (80, 110), (66, 50), 6.0, 3.0),
        ((75, 116), (82, 92), (102, 78), 3.0, 1.2),
        ((73, 104), (56, 94), (40, 74), 3.0, 1.4),
        ((72, 84), (84, 62), (116, 54), 2.4, 1.0),
        ((74, 144), (76, 155), (87, 158), 4.0, 1.5),
        ((73, 144), (69, 155), (59, 158), 4.0, 1.5),
    ),
)
# It passes at night, so it stays low enough to leave the moon in view.
_YOUNG_TREE = _Tree(
    x=580,
    boughs=((76, 80, 16), (58, 98, 13), (94, 96, 12), (76, 96, 11)),
    limbs=(
        ((70, 159), (66, 130), (78, 92), 4.0, 1.5),
        ((70, 132), (60, 118), (58, 100), 2.0, 1.0),
        ((72, 122), (88, 114), (94, 98), 2.0, 1.0),
    ),
)


def foliage(radius: int, seed: int) -> Cells:
    """A dome of small leaf sprays, each toned by how squarely it faces the light."""
    random = np.random.default_rng(seed)
    x, y = grid(radius * 3 + 8, radius * 2 + 8)
    middle_x, middle_y = x.size // 2, y.size // 2
    cells: Cells = (np.hypot((x - middle_x) / 1.25, (y - middle_y) / 0.7) < radius * 0.9).astype(np.uint8)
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
def _trunk(tree: _Tree) -> Sheet:
    wood = pygame.Surface(_TREE_SIZE, depth=32)
    for start, bend, end, start_radius, end_radius in tree.limbs:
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
    cells[~np.roll(solid, -3, axis=1) & (grain < 0.3)] = EARTH
    cells[~np.roll(solid, -1, axis=1) & (y > 92)] = SAND
    return Sheet((cells * solid).astype(np.uint8), INKS)


@cache
def _bough(radius: int) -> Sheet:
    return Sheet(foliage(radius, seed=radius), INKS)


def breeze(time: float, x: float) -> float:
    return 0.7 * wave(time, 3, x * 0.04) + 0.3 * wave(time, 1.2, x * 0.11)


def draw_trees(surface: pygame.Surface, light: Daylight, time: float) -> None:
    for tree in (_OLD_TREE, _YOUNG_TREE):
        left = on_screen(tree.x, BANK_WIDTH, time) - _TREE_SIZE[0] // 2
        if left < WIDTH:
            surface.blit(_trunk(tree).lit(light), (left, 0))
            for x, y, radius in tree.boughs:
                leaves = _bough(radius).lit(light)
                surface.blit(leaves, leaves.get_rect(center=(left + x + round(1.6 * breeze(time, x + y)), y)))
