"""Small drawing helpers that the scenes share. None of them needs a display."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]
Cells = NDArray[np.uint8]
"""A picture of small numbers, indexed [y, x]; 0 is empty."""


def rgb(hex_colours: str) -> Floats:
    """One row of 0..255 channels for each space-separated hex colour."""
    channels = np.frombuffer(bytes.fromhex(hex_colours.replace("#", "")), np.uint8)
    return channels.reshape(-1, 3).astype(float)


def colour(channels: Floats) -> tuple[int, int, int]:
    red, green, blue = (min(255, max(0, int(channel))) for channel in channels.tolist())
    return red, green, blue


def grid(width: int, height: int) -> tuple[Floats, Floats]:
    """A row of x and a column of y, which broadcast to a picture."""
    return np.arange(width, dtype=float)[None, :], np.arange(height, dtype=float)[:, None]


def to_surface(pixels: Floats) -> pygame.Surface:
    """An opaque surface from 0..255 channels indexed [y, x, channel]."""
    surface = pygame.Surface((pixels.shape[1], pixels.shape[0]), depth=32)
    pygame.surfarray.blit_array(surface, (pixels + 0.5).clip(0, 255).astype(np.uint8).swapaxes(0, 1))
    return surface


def parse(art: str, legend: str) -> Cells:
    """Number the characters of `art` by their place in `legend`, from 1; dots are empty."""
    rows = art.split()
    width = max(map(len, rows))
    return np.array([[("." + legend).index(key) for key in row.ljust(width, ".")] for row in rows], np.uint8)


def stamp(canvas: Cells, cells: Cells, left: int, top: int) -> None:
    """Paint the non-empty cells, wrapping sideways so that a scrolling layer has no seam."""
    rows, columns = np.nonzero(cells)
    inside = (rows + top >= 0) & (rows + top < len(canvas))
    rows, columns = rows[inside], columns[inside]
    canvas[rows + top, (columns + left) % canvas.shape[1]] = cells[rows, columns]


def noise(position: ArrayLike, seed: int, period: int = 64) -> Floats:
    """Piecewise linear noise in -1..1 with a corner at every whole position."""
    corners = np.random.default_rng(seed).uniform(-1, 1, period)
    wrapped = np.asarray(position, float) % period
    return np.asarray(np.interp(wrapped, np.arange(period + 1), np.append(corners, corners[0])))


def wave(time: float, period: float, phase: float = 0.0) -> float:
    return math.sin(math.tau * time / period + phase)


@cache
def _falloff(radius_x: int, radius_y: int) -> pygame.Surface:
    x, y = grid(2 * radius_x + 1, 2 * radius_y + 1)
    nearness = (1 - np.hypot(x / radius_x - 1, y / radius_y - 1)).clip(0, 1)
    return to_surface((255 * nearness**2)[..., None].repeat(3, axis=2))


def glow(
    surface: pygame.Surface,
    centre: tuple[int, int],
    radii: tuple[int, int],
    tint: Floats,
    *,
    reveal: int = 0,
) -> None:
    """Add a soft light: as haze in the air or, `reveal` times over, as light on what is there."""
    if tint.max() < 1:
        return
    falloff = _falloff(*radii)
    area = falloff.get_rect(center=centre)
    light = pygame.Surface(area.size, depth=32)
    light.fill(colour(tint))
    light.blit(falloff, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    if reveal:
        light.blit(surface, (-area.x, -area.y), special_flags=pygame.BLEND_RGB_MULT)
    for _ in range(max(1, reveal)):
        surface.blit(light, area, special_flags=pygame.BLEND_RGB_ADD)
