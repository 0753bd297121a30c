"""The palette wall in a real window, driven by keys and clicks."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

import palettefx
from palettefx import Palette
from palettefx.palette.library import palette_names
from palettefx.viewer.wall_drawing import HEADER, RANK_BUTTON, SIZE_BUTTONS
from palettefx.viewer.wall_grid import CAPTION, Grid
from palettefx.viewer.wall_thumbnail import thumbnail_size
from tests.support import farm, wait_for
from tests.test_wall import DITHERED, averaged, rgba

ART = palettefx.apply(farm(), {"palette": "sweetie-16", "effects": ["snap"]})


@pytest.fixture
def app(launch):
    Image.fromarray(ART).save("art.png")
    palettefx.Chain.load(DITHERED).save("look.yaml")
    return launch("-m", "palettefx", "art.png", "--chain", "look.yaml").wait_for_a_picture()


def shows_tile(app, index, count, palette):
    """Wait for it, and return its place."""
    grid = Grid()
    grid.arrange(pygame.Rect(0, HEADER, 1280, 720 - HEADER), count, (320, 180))
    size, room = thumbnail_size((320, 180), 1, grid.room), grid.cell(index)
    place = pygame.Rect((0, 0), size)
    place.center = room.centerx, room.top + (room.height - CAPTION) // 2
    expected = averaged(palettefx.apply(ART, {**DITHERED, "palette": palette}), size)
    wait_for(
        lambda: (
            np.abs(rgba(app.picture())[place.top : place.bottom, place.left : place.right] - expected).max()
            <= 1
        )
    )
    return place.center


def has_chosen(app, palette):
    app.key("ctrl+s")
    wait_for(lambda: f"palette: {palette}" in Path("look.yaml").read_text())


def up_to(most):
    return [name for name in palette_names() if len(Palette.load(name)) <= most]


def test_filtering_and_choosing_with_the_mouse(app):
    app.key("F2")
    shows_tile(app, 0, len(palette_names()), palette_names()[0])
    app.click(*SIZE_BUTTONS["≤ 4"].center)
    app.click(*shows_tile(app, 2, len(up_to(4)), up_to(4)[2]))
    has_chosen(app, up_to(4)[2])
    app.key("F2")
    app.click(*SIZE_BUTTONS["All"].center)
    app.click(*RANK_BUTTON.center)
    shows_tile(app, 0, len(palette_names()), "sweetie-16")


def test_ranking_and_choosing_with_keys(app):
    app.key("F2", "c", "c", "c", "s")
    shows_tile(app, 0, len(up_to(16)), "sweetie-16")
    app.key("Right", "Left", "Return")
    has_chosen(app, "sweetie-16")
    app.key("F2", "Escape")
    assert app.process.poll() is None
    app.key("F2", "Escape", "Escape")
    assert app.finish() == 0, app.output
