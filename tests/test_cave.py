"""The cave example, played with real keys."""

import json
import runpy

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from palettefx import Palette
from tests.support import ROOT, wait_for

CAVE = ROOT / "examples/cave"
HEART, HOOD, FLASH, CHOSEN = (228, 59, 68), (0, 153, 219), (255, 0, 68), (254, 231, 97)
SAND, MOLTEN = (228, 166, 114), (247, 118, 34)
# Parts of the picture, in game pixels.
HEARTS, WORLD, HERO = np.s_[5:15, 5:52], np.s_[20:120], np.s_[70:92, 150:170]
SMALL_WINDOW, MENU_LABEL = (640, 360), np.s_[276:292, 180:250]


@pytest.fixture
def options(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "config/ember-cave/options.json"


@pytest.fixture
def start(launch, options):
    def start_(is_ready=lambda pixels: count(pixels[HEARTS], HEART) == 4 * reds_in_a_heart()):
        app = launch(CAVE / "main.py").wait_for_a_picture()
        app.tool("windowsize", "--sync", app.window, *SMALL_WINDOW)
        wait_for(lambda: is_ready(frame(app)))
        return app

    return start_


def frame(app):
    return app.picture()[::2, ::2]


def count(pixels, color):
    return int((pixels == color).all(-1).sum())


def reds_in_a_heart():
    sheet = np.asarray(Image.open(CAVE / "sprites.png").convert("RGB"))
    return count(sheet[109:119, 11:22], HEART)


def is_within(pixels, palette):
    return set(map(tuple, pixels.reshape(-1, 3))) <= set(map(tuple, Palette.load(palette).colors[:, :3]))


def test_it_is_lit_scrolls_and_flashes(start):
    app = start()
    first = frame(app)
    assert is_within(first[WORLD], "endesga-32")
    assert count(first[HERO], HOOD) > 20
    assert first[HERO].mean() > 2 * first[140:160, 40:80].mean()
    assert count(first[WORLD], MOLTEN) < 100

    app.tool("keydown", "Right")
    wait_for(lambda: count(frame(app)[WORLD], MOLTEN) > 200)  # the lava has scrolled into view
    wait_for(lambda: count(frame(app), FLASH) > 30)
    app.tool("keyup", "Right")
    wait_for(lambda: count(frame(app)[HEARTS], HEART) < 4 * reds_in_a_heart())
    wait_for(lambda: count(frame(app), FLASH) == 0)
    app.key("alt+F4")
    assert app.finish() == 0, app.output


def test_the_menu_changes_the_look_and_remembers_it(start, options):
    app = start()
    assert count(app.picture()[MENU_LABEL], CHOSEN) == 0
    app.key("Escape")
    wait_for(lambda: count(app.picture()[MENU_LABEL], CHOSEN) > 0)
    app.click(2 * 160, 2 * 142)  # back from none, to the last palette
    last = Palette.names()[-1]
    wait_for(lambda: is_within(frame(app)[WORLD], last))
    assert json.loads(options.read_text())["Look"] == last
    app.kill()

    start(lambda pixels: pixels.shape[:2] == (180, 320) and is_within(pixels, last))  # the HUD too


@pytest.mark.parametrize("saved", ["{", '{"Look": "gone", "Colour-blind aid": []}'])
def test_damaged_options_are_passed_over(start, options, saved):
    options.parent.mkdir(parents=True)
    options.write_text(saved)
    assert is_within(frame(start())[WORLD], "endesga-32")


def test_it_plays_unlit_without_opengl(start, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    app = start()
    assert "without effects" in app.output
    assert count(frame(app), SAND) > 320 * 180 / 5


def test_all_that_moves_or_is_sought_shares_one_floor(monkeypatch):
    monkeypatch.syspath_prepend(CAVE)
    rules = runpy.run_path(str(CAVE / "game.py"))
    for level in range(len(rules["MAPS"])):
        game = rules["Game"](level)
        floors, _ = ndimage.label(~ndimage.maximum_filter(game.scenery.blocked, (13, 9)))
        things = game.all("hero", "gem", "ladder", "bat", "slime")
        (floor,) = {floors[int(thing.at.x), int(thing.at.y)] for thing in things}
        assert floor
