"""A folder of art in the real window: pinning, fitting, variants and export, with the mouse."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from palettefx import Chain, Palette, apply, fit
from palettefx.color import to_hex
from palettefx.viewer.icon import window_icon
from palettefx.viewer.scenes import load_scene
from tests.support import ROOT, farm, pixels_of, wait_for

PARTS = {"north.png": farm()[:90], "south.png": farm()[90:]}
RESURRECT = Palette.load("resurrect-64")

# Places in a window of 1280x750.
COLORS_TAB, VARIANTS_TAB, FIT, LOST_EDGES, FIRST_ROW = (
    (1050, 103),
    (1175, 103),
    (1040, 131),
    (1195, 131),
    (1000, 284),
)
NEW_TEAM, NEW_NIGHT, UNDO, SAVE, EXPORT = (1020, 131), (1120, 131), (1000, 75), (1220, 673), (1220, 701)
NOWHERE = (1100, 2)


def swatch(index, top):
    return 979 + round(18.75 * (index % 16)), top + 19 * (index // 16)


@pytest.fixture
def art():
    Path("art").mkdir()
    for name, pixels in PARTS.items():
        Image.fromarray(pixels).save(f"art/{name}")


@pytest.fixture
def app(launch, art):
    return launch(ROOT / "tests/drive_viewer.py", "art").wait_for_a_picture()


def corner(pane=(0, 0, 960, 720)):
    """Of the first picture in a pane, and how many times it is enlarged."""
    size = load_scene("art").size
    times = min(pane[2] // size[0], pane[3] // size[1])
    return *(pane[axis] + (pane[2 + axis] - times * size[axis]) // 2 + 8 * times for axis in (0, 1)), times


def north(app, *pane):
    left, top, times = corner(*pane)
    return app.picture()[top : top + 90 * times : times, left : left + 320 * times : times]


def shows(app, expected, *pane):
    wait_for(lambda: np.array_equal(north(app, *pane), expected))


def click_pixel(app, x, y, *pane):
    left, top, times = corner(*pane)
    app.click(left + x * times, top + y * times)


def test_lighting_pinning_fitting_undoing_and_saving(app):
    first = apply(PARTS["north.png"], fit("art", RESURRECT).chain)
    shows(app, first)
    colors, counts = np.unique(farm().reshape(-1, 3), axis=0, return_counts=True)
    is_commonest = (PARTS["north.png"] == colors[counts.argmax()]).all(-1, keepdims=True)
    app.move(*FIRST_ROW)
    shows(app, np.where(is_commonest, first, first // 4))

    y, x = np.argwhere(is_commonest[..., 0])[0]
    click_pixel(app, x, y)
    app.click(*swatch(14, top=198))
    app.move(*NOWHERE)
    shows(app, pinned := np.where(is_commonest, RESURRECT.colors[14, :3], first))
    app.click(*FIT)
    wanted = fit("art", RESURRECT, pins={to_hex(colors[counts.argmax()]): RESURRECT.hex[14]}).chain
    shows(app, apply(PARTS["north.png"], wanted))
    app.click(*SAVE)
    wait_for(Path("look.yaml").exists)
    assert Chain.load("look.yaml").looks_like(wanted)
    for earlier in (pinned, first):
        app.click(*UNDO)
        shows(app, earlier)

    app.key("Right")
    shows(app, apply(PARTS["north.png"], fit("art", "sweetie-16").chain))
    app.click(*LOST_EDGES)
    wait_for(lambda: (north(app) == (255, 0, 200)).all(-1).any())


def test_teams_and_a_night_side_by_side_and_exported(app):
    base = apply(PARTS["north.png"], fit("art", RESURRECT).chain)
    app.click(*VARIANTS_TAB)
    app.click(*NEW_TEAM)
    above, below = (0, 24, 960, 336), (0, 384, 960, 336)
    click_pixel(app, 5, 5, above)
    app.click(*swatch(14, top=297))
    app.move(*NOWHERE)
    red = np.where((base == base[5, 5]).all(-1, keepdims=True), RESURRECT.colors[14, :3], base)
    shows(app, red, below)
    shows(app, base, above)
    app.key("F12")
    wait_for(Path("palettefx-art.png").exists)
    left, top, _ = corner(below)
    assert np.array_equal(
        np.asarray(Image.open("palettefx-art.png").convert("RGB"))[top : top + 90, left : left + 320], red
    )
    app.click(*NEW_NIGHT)
    app.click(*SAVE)
    app.click(*EXPORT)
    app.key("Escape")
    assert app.finish() == 0, app.output
    assert list(Chain.load("look.yaml").variants) == ["red-team", "night"]
    for name, pixels in PARTS.items():
        written = {
            look: Image.open(f"art-recoloured/{look}/{name}") for look in ("base", "red-team", "night")
        }
        assert len({image.tobytes() for image in written.values()}) == 1
        for look, image in written.items():
            assert np.array_equal(image.convert("RGB"), apply(pixels, "look.yaml", variant=look))


def test_the_open_button_a_save_from_an_editor_and_a_double_click(launch, art):
    app = launch("-m", "palettefx", "--palette", "gameboy").wait_for_a_picture()
    snap = {"palette": "gameboy", "effects": ["snap"]}
    app.click(905, 735)
    app.tool("type", "--delay", 50, "art")
    app.click(850, 617)
    app.move(*NOWHERE)
    shows(app, apply(PARTS["north.png"], snap))
    Image.fromarray(farm()[45:135]).save("art/north.png")
    shows(app, apply(farm()[45:135], snap))
    app.move(480, 250)
    app.tool("click", "--repeat", 2, "--delay", 60, 1)
    app.move(*NOWHERE)
    wait_for(lambda: (app.picture()[:400:3, :960:3] == apply(farm()[45:135], snap)[0]).all((1, 2)).any())


def test_the_bar_lies_below_the_picture_and_the_window_has_its_icon(launch):
    Image.fromarray(farm()).save("farm.png")
    Path("none.yaml").write_text("scale: stretch")
    app = launch(
        "-m", "palettefx", "farm.png", "--chain", "none.yaml", "--window", "640x390"
    ).wait_for_a_picture()
    wait_for(lambda: np.array_equal(app.picture()[:360:2, ::2], farm()))
    ask = ["xprop", "-id", app.window, "-notype", "-len", "1000000", "32c", "_NET_WM_ICON"]
    width, height, *words = map(int, re.findall(r"\d+", subprocess.check_output(ask, env=app.env, text=True)))
    shown = np.array(words, "<u4").view(np.uint8).reshape(height, width, 4)
    assert np.array_equal(shown[..., 2::-1], pixels_of(window_icon()))
