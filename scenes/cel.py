"""A smoothly lit still life that the regions effect turns into cel shading."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from ._art import Cells, Floats, grid, rgb, to_surface

SIZE = (320, 180)

_WALL, _TABLE, _TABLE_EDGE, _CHINA, _GOLD, _APPLE, _PEAR, _LEAF, _STALK, _RING = range(1, 11)
_PALETTES = {
    _WALL: ["#241c44", "#342a5c", "#483a78"],
    _TABLE: ["#6c3c50", "#b87058", "#d89468"],
    _TABLE_EDGE: ["#38203c", "#542c44", "#6c3c50"],
    _CHINA: ["#1c5478", "#34a4b0", "#c8f8e8"],
    _GOLD: ["#a85c30", "#f0b840", "#fff4c0"],
    _APPLE: ["#781c48", "#dc3c48", "#ffc0a0"],
    _PEAR: ["#58783c", "#b4cc48", "#f8fcc0"],
    _LEAF: ["#1c5848", "#409850", "#a0dc70"],
    _STALK: ["#38202c", "#6c4030", "#a87048"],
    _RING: ["#8c3884", "#f07cb0", "#ffe4ec"],
}
CHAIN = {"effects": [{"regions": {"palettes": _PALETTES}}]}

_LIGHT_PERIOD = 8.0
_SHADES = 256
_TUBE_SAMPLES = 160
_TABLE_TOP, _TABLE_FRONT = 118, 168
# Centre x, base y and half width of each object's shadow.
_FOOTPRINTS = ((160, 139, 38), (52, 146, 22), (98, 155, 20), (266, 141, 24), (216, 157, 17))


def _bezier(controls: ArrayLike, samples: int) -> Floats:
    """Points along a Bezier curve, on the last axis."""
    along = np.linspace(0, 1, samples)
    points = np.asarray(controls, float)[..., None]
    while len(points) > 1:
        points = points[:-1] * (1 - along) + points[1:] * along
    return np.asarray(points[0])


@dataclass(frozen=True)
class _Model:
    regions: Cells
    normals: Floats
    """Indexed [axis, y, x]; x points right, y down and z at the viewer."""

    def add(self, region: int, across: Floats, down: Floats) -> None:
        """Add a rounded form. It covers the pixels where these two normal components are possible."""
        across, down = np.broadcast_arrays(across, down)
        inside = across**2 + down**2 < 1
        across, down = across[inside], down[inside]
        self.regions[inside] = region
        self.normals[:, inside] = across, down, np.sqrt(1 - across**2 - down**2)

    def ball(
        self, region: int, centre: tuple[int, int], radii: tuple[float, float], shear: float = 0
    ) -> None:
        x, y = grid(*SIZE)
        across = x - centre[0]
        self.add(region, across / radii[0], (y - centre[1] - shear * across) / radii[1])

    def ring(self, region: int, centre: tuple[int, int], radius: float, thickness: float) -> None:
        x, y = grid(*SIZE)
        across, down = x - centre[0] + 0.5, y - centre[1] + 0.5
        outward = (1 - radius / np.hypot(across, down)) / thickness
        self.add(region, across * outward, down * outward)

    def turned(self, region: int, centre_x: int, top: int, height: int, radii: tuple[float, ...]) -> None:
        """Add a form turned on a lathe, whose outline is the Bezier curve of `radii`."""
        outline = _bezier(radii, height)
        across = (grid(*SIZE)[0] - centre_x) / outline[:, None]
        flare = -np.gradient(outline)[:, None]
        normals = np.stack(np.broadcast_arrays(across, flare, np.sqrt((1 - across**2).clip(0))))
        inside = abs(across) < 1
        self.regions[top : top + height][inside] = region
        self.normals[:, top : top + height][:, inside] = (normals / np.hypot(1, flare))[:, inside]

    def tube(self, region: int, points: tuple[tuple[int, int], ...], radii: tuple[float, float]) -> None:
        """Add a tapering tube along the Bezier curve of `points`."""
        spine = _bezier(points, _TUBE_SAMPLES)
        left, top = (spine.min(axis=1) - max(radii)).astype(int)
        right, bottom = (spine.max(axis=1) + max(radii) + 2).astype(int)
        pixels = np.mgrid[top:bottom, left:right][::-1]
        offsets = (pixels[..., None] - spine[:, None, None]) / _bezier(radii, _TUBE_SAMPLES)
        nearest = (offsets**2).sum(axis=0).argmin(axis=-1)
        across, down = np.take_along_axis(offsets, nearest[None, ..., None], axis=-1)[..., 0]
        patch = _Model(self.regions[top:bottom, left:right], self.normals[:, top:bottom, left:right])
        patch.add(region, across, down)


@cache
def _still_life() -> _Model:
    model = _Model(np.full(SIZE[::-1], _WALL, np.uint8), np.zeros((3, *SIZE[::-1]), np.float32))
    model.regions[_TABLE_TOP:] = _TABLE
    model.regions[_TABLE_FRONT:] = _TABLE_EDGE

    model.ring(_GOLD, (202, 96), 22, 4.5)
    model.tube(_CHINA, ((128, 116), (96, 116), (114, 80), (90, 72)), (10, 4))
    model.ball(_GOLD, (160, 137), (29, 6))
    model.ball(_CHINA, (160, 102), (45, 37))
    model.ball(_GOLD, (160, 69), (26, 5))
    model.turned(_CHINA, 160, 57, 12, (4, 17, 21, 22))
    model.ball(_GOLD, (160, 52), (6.5, 6.5))

    model.tube(_STALK, ((52, 90), (51, 82), (56, 77)), (1.6, 1.9))
    model.turned(_PEAR, 52, 88, 40, (4, 17, 3, 14, 22, 23.5))
    model.turned(_PEAR, 52, 128, 20, (23.5, 24, 22, 22, 10))
    model.ball(_LEAF, (43, 82), (9, 3.6), shear=0.4)

    model.tube(_STALK, ((98, 128), (98, 119), (95, 115)), (1.5, 1.8))
    model.ball(_APPLE, (98, 140), (20.5, 18.5))
    model.ball(_LEAF, (107, 117), (8.5, 3.4), shear=-0.4)

    model.ring(_RING, (266, 114), 19.5, 10)
    model.ball(_GOLD, (216, 144), (15.5, 15.5))
    return model


@cache
def _ramps() -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """Smooth ramps through every region's three colours, and where each pixel's ramp starts."""
    ramps = np.full((max(_PALETTES) + 1, _SHADES, 4), 255, np.uint8)
    for region, colours in _PALETTES.items():
        shadow, main, highlight = rgb(" ".join(colours))
        for channel, stops in enumerate(np.stack([shadow * 0.7, shadow, main, highlight], axis=1)):
            ramps[region, :, channel] = np.interp(np.linspace(0, 1, _SHADES), (0, 0.2, 0.6, 1), stops)
    return ramps.reshape(-1, 4), _still_life().regions.astype(np.intp) * _SHADES


def _backdrop_brightness(light: Floats) -> Floats:
    x, y = (axis.astype(np.float32) for axis in grid(*SIZE))
    sideways = float(light[0])
    brightness = 1.05 - np.sqrt((x - 160 - 70 * sideways) ** 2 + (y - 84) ** 2) / 190
    pool = 0.76 - np.sqrt((x - 160 - 50 * sideways) ** 2 + (4 * (y[_TABLE_TOP:] - 146)) ** 2) / 900
    brightness[_TABLE_TOP:] = pool
    # A strip of light along the front edge gives the table its thickness.
    brightness[_TABLE_FRONT - 2 : _TABLE_FRONT] = 1
    table = slice(_TABLE_TOP, _TABLE_FRONT - 2)
    for centre, base, half in _FOOTPRINTS:
        across = (x - centre + sideways * half * 0.8) / (half * (1.1 + 0.3 * abs(sideways)))
        distance = across**2 + ((y[table] - base) / (half * 0.28)) ** 2
        brightness[table] *= (distance * 0.55).clip(0.2, 1)
    return np.asarray(brightness)


def draw(surface: pygame.Surface, time: float) -> None:
    model = _still_life()
    turn = math.tau * time / _LIGHT_PERIOD
    light = np.array((-0.85 * math.cos(turn), -0.6 + 0.25 * math.sin(turn), 0.62), np.float32)
    light /= np.linalg.norm(light)
    halfway = light + np.array((0, 0, 1), np.float32)
    halfway /= np.linalg.norm(halfway)

    diffuse = np.einsum("a,ayx->yx", light, model.normals)
    gloss = (np.einsum("a,ayx->yx", halfway, model.normals) * 10 - 9).clip(0, 1) ** 2
    shaded = 0.28 + 0.38 * diffuse + 0.36 * gloss
    brightness = np.where(model.regions > _TABLE_EDGE, shaded, _backdrop_brightness(light))

    ramps, starts = _ramps()
    pixels = ramps.take(starts + (brightness.clip(0, 1) * (_SHADES - 1)).astype(np.uint8), axis=0)
    surface.blit(pygame.image.frombuffer(pixels.tobytes(), SIZE, "RGBX"), (0, 0))


@cache
def _mask() -> pygame.Surface:
    return to_surface(_still_life().regions[..., None].repeat(3, axis=2).astype(float))


def draw_mask(mask: pygame.Surface, time: float) -> None:
    mask.blit(_mask(), (0, 0))
