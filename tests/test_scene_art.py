"""The built-in scenes keep the scene protocol, and their chains match their art."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterable

import numpy as np
import pygame
import pytest
from numpy.typing import NDArray

from palettefx import scenes
from palettefx.color import to_oklab
from palettefx.scenes import cel, demo, sprites

NAMES = [module.name for module in pkgutil.iter_modules(scenes.__path__) if not module.name.startswith("_")]
Pixels = NDArray[np.uint8]


def painted(draw: Callable[[pygame.Surface, float], None], time: float, over: str = "black") -> Pixels:
    surface = pygame.Surface((320, 180), depth=32)
    surface.fill(over)
    draw(surface, time)
    return pygame.surfarray.array3d(surface)


def as_pixels(hex_colours: Iterable[str]) -> Pixels:
    return np.array([tuple(pygame.Color(colour))[:3] for colour in hex_colours], np.uint8)


def nearest(pixels: Pixels, palette: Pixels) -> NDArray[np.intp]:
    return np.asarray(((to_oklab(pixels)[:, None] - to_oklab(palette)) ** 2).sum(axis=-1).argmin(axis=-1))


def distinct(pixels: Pixels) -> set[tuple[int, ...]]:
    return set(map(tuple, pixels.reshape(-1, 3).tolist()))


@pytest.mark.parametrize("name", NAMES)
def test_a_frame_depends_only_on_its_time(name: str) -> None:
    scene = importlib.import_module(f"palettefx.scenes.{name}")
    assert scene.__doc__ and scene.SIZE == (320, 180)
    first = painted(scene.draw, 1.3)
    painted(scene.draw, 9.0)
    assert np.array_equal(first, painted(scene.draw, 1.3, over="magenta"))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("time", [0.0, 9.0, -1e-20, -3.5, 1e9])
def test_a_surface_with_alpha_ends_up_opaque(name: str, time: float) -> None:
    scene = importlib.import_module(f"palettefx.scenes.{name}")
    surface = pygame.Surface(scene.SIZE, pygame.SRCALPHA, 32)
    scene.draw(surface, time)
    assert pygame.surfarray.array_alpha(surface).min() == 255


@pytest.mark.parametrize(
    ("name", "moves"), [("farm", False), ("cel", True), ("chart", False), ("demo", True), ("sprites", True)]
)
def test_only_animated_scenes_change(name: str, moves: bool) -> None:
    scene = importlib.import_module(f"palettefx.scenes.{name}")
    assert np.array_equal(painted(scene.draw, 0.0), painted(scene.draw, 0.5)) != moves


def test_the_demo_loops_without_a_jump() -> None:
    def change(before: float, after: float) -> float:
        return float(np.abs(painted(demo.draw, before).astype(int) - painted(demo.draw, after)).mean())

    assert change(0.5, 0.5 + demo.LOOP) == 0
    # At 6 seconds every scrolling layer steps at once, as it does at the seam.
    assert change(demo.LOOP - 0.001, demo.LOOP + 0.001) < 2 * change(5.999, 6.001)


def test_the_sprites_chain_lists_every_clean_colour() -> None:
    swap = sprites.CHAIN["effects"][0]["swap"]
    assert len(set(swap["from"])) == len(swap["from"]) == len(swap["to"])
    listed = distinct(as_pixels(swap["from"]))
    frame = painted(sprites.draw, 0.0)
    clean_squads, stray_squad = frame[:214], frame[214:]
    assert distinct(clean_squads) <= listed <= distinct(frame)
    assert distinct(stray_squad) - listed


def test_every_stray_snaps_back_to_the_colour_it_spoils() -> None:
    clean = as_pixels(sprites.CHAIN["effects"][0]["swap"]["from"])
    inks = sprites._SHARED | dict(zip("123", sprites._SQUADS[-1][1], strict=True))
    for key, strays in sprites._STRAYS.items():
        snapped = clean[nearest(as_pixels(f"#{stray}" for stray in strays.split()), clean)]
        assert distinct(snapped) == distinct(as_pixels([inks[key]])), key


def test_the_cel_mask_uses_exactly_the_listed_regions() -> None:
    palettes = cel.CHAIN["effects"][0]["regions"]["palettes"]
    assert distinct(painted(cel.draw_mask, 1.0)) == {(region,) * 3 for region in palettes}
