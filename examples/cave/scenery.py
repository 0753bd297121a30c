"""Paints a cave's rock, floor and pools from its map in caves.txt."""

import random
from pathlib import Path

import numpy as np
import pygame
from art import sprite

TILE = 16
SAND, CLAY, SHADE, DARK = (228, 166, 114), (184, 111, 80), (115, 62, 57), (62, 39, 49)
MAPS = [text.split() for text in Path(__file__).with_name("caves.txt").read_text().split("\n\n")]


class Scenery:
    """Its arrays are indexed [x, y]."""

    def __init__(self, rows: list[str]) -> None:
        self.tiles = np.array([list(row) for row in rows]).T
        self.rect = pygame.Rect(0, 0, len(rows[0]) * TILE, len(rows) * TILE)
        rock, lava, water = self._area("#t"), self._area("%"), self._area("~")
        self.blocked = rock | lava | water
        hot_air = 2 * (lava | np.roll(lava, -8, 1) | np.roll(lava, -16, 1))
        self.hot_air = pygame.surfarray.make_surface(np.dstack([hot_air] * 3))
        self._random = random.Random(1)
        ground = self._paint_floor(rock)
        self._pictures = [self._add_pools(ground, frame, lava=lava, water=water) for frame in range(8)]
        walls = self._paint_walls(rock)
        for picture in self._pictures:
            picture.blit(walls, (0, 0))

    def picture(self, time: float) -> pygame.Surface:
        return self._pictures[int(time * 6) % len(self._pictures)]

    def _area(self, letters: str) -> np.ndarray:
        """Those tiles, with round corners and wavy edges."""
        area = np.isin(self.tiles, list(letters)).repeat(TILE, 0).repeat(TILE, 1).astype(np.float32)
        for axis in (0, 1):
            area = sum(np.roll(area, shift, axis) for shift in range(-8, 9)) / 17
        x, y = np.ogrid[: self.rect.w, : self.rect.h]
        return area > 0.5 + 0.1 * np.sin(x / 4.3) + 0.1 * np.sin(y / 3.7)

    def _paint_floor(self, rock: np.ndarray) -> pygame.Surface:
        floor, pick = pygame.Surface(self.rect.size, 0, 32), self._random.randrange
        floor.fill(SAND)
        for x in range(0, self.rect.w, 14):
            for y in range(0, self.rect.h, 10):
                is_paved = np.sin(x / 37 + 2 * np.sin(y / 41)) * np.sin(y / 29) > self._random.uniform(
                    -0.3, 0.8
                )
                if is_paved or pick(5) < 3:
                    place = x + y % 20 // 2 + pick(3), y + pick(2)
                    floor.blit(sprite("slab" if is_paved else "grit", pick(99)), place)
        pixels = pygame.surfarray.pixels3d(floor)
        pixels[np.roll(rock, 10, 1) | np.roll(rock, 7, 0) | np.roll(rock, -6, 0)] = CLAY
        pixels[np.roll(rock, 6, 1) | np.roll(rock, 4, 0) | np.roll(rock, -3, 0)] = SHADE
        pixels[np.roll(rock, (-2, -2), (0, 1)) & np.roll(rock, (2, 2), (0, 1))] = DARK
        return floor

    def _add_pools(self, ground: pygame.Surface, frame: int, **pools: np.ndarray) -> pygame.Surface:
        picture = ground.copy()
        pixels = pygame.surfarray.pixels3d(picture)
        for name, pool in pools.items():
            x, y = np.nonzero(pool)
            pixels[x, y + 3] = pixels[x, y + 2] = pixels[x, y - 1] = CLAY
            pixels[x + 2, y] = pixels[x - 2, y] = SHADE
            pixels[x + 1, y] = pixels[x - 1, y] = pixels[x, y + 1] = DARK
            pixels[x, y] = pygame.surfarray.array3d(sprite(name, frame))[x % 32, y % 32]
            for depth, color in ((5, DARK), (3, SHADE)):
                is_bank = ~pool[x, y - depth]
                pixels[x[is_bank], y[is_bank]] = color
        return picture

    def _paint_walls(self, rock: np.ndarray) -> pygame.Surface:
        """Columns of basalt, from the back to the front, which get darker away from the floor."""
        walls, pick = pygame.Surface(self.rect.size, pygame.SRCALPHA), self._random.randrange
        fits = np.pad(rock & np.roll(rock, 18, 1), 64, constant_values=True)
        for row, y in enumerate(range(0, self.rect.h + 30, 8)):
            for x in range(row % 2 * 6, self.rect.w + 12, 12):
                depth = sum(
                    fits[x + 64 - far : x + 65 + far, y + 64 - far : y + 65 + far].all()
                    for far in (0, 10, 22)
                )
                if depth:
                    column = sprite(("rock", "rock_dim", "rock_dark")[depth - 1], pick(99))
                    walls.blit(column, (x - 10 + pick(3), y - 31 + pick(5)))
        return walls
