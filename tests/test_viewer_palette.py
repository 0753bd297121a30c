"""The palette editor in a real window, driven by clicks."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from palettefx import Chain, Palette, apply
from palettefx.color import to_hex
from palettefx.palette.shading import shades_between
from tests.support import photograph, wait_for

PHOTO = photograph(size=(320, 180))
SWEETIE = Palette.load("sweetie-16")
SNAPPED = apply(PHOTO, {"palette": SWEETIE, "effects": [{"snap": {"dither": "bayer4"}}]})
ENTRIES = (SNAPPED[:, :, None] == SWEETIE.colors[:, :3]).all(-1).argmax(-1)

# Places in a window of 1280x750, with 16 colours.
PALETTE_TAB, LIST, FIRST_FOUND = (1116, 103), (1100, 131), (1100, 195)
ADD, DELETE, PICK, RAMP = ((x, 225) for x in (1004, 1081, 1158, 1235))
HUE_STRIP, HEX, INSERT, SAVE_PALETTE, DEUTAN = (1088, 250), (1210, 337), (1040, 345), (1220, 365), (1158, 419)
ROW = 28  # of swatches or of buttons
NOWHERE = (1100, 3)


def swatch(index, top=161):
    return 988 + 37 * (index % 8), top + ROW * (index // 8)


def pixel(x, y):
    return 3 * x + 1, 90 + 3 * y + 1


@pytest.fixture
def viewer(launch):
    def start(effects="snap: {dither: bayer4}", palette="sweetie-16", tab=PALETTE_TAB):
        Image.fromarray(PHOTO).save("photo.png")
        Path("look.yaml").write_text(f"palette: {palette}\neffects:\n  - {effects}\n")
        app = launch("-m", "palettefx", "photo.png", "--chain", "look.yaml").wait_for_a_picture()
        app.key("Tab")
        app.click(*tab)
        return app

    return start


def upper_part(app):
    """The picture's own pixels, as far down as no notice covers them."""
    return app.picture()[90:450:3, :960:3]


def shows(app, picture):
    app.move(*NOWHERE)
    wait_for(lambda: np.array_equal(upper_part(app), picture[:120]))


def saved(app):
    before = Path("look.yaml").read_text()
    app.key("ctrl+s")
    wait_for(lambda: Path("look.yaml").read_text() != before)
    return Chain.load("look.yaml")


def type_in(app, place, text):
    app.click(*place)
    app.tool("type", "--delay", 50, text)
    app.key("Return")


def test_choosing_editing_undoing_and_saving(viewer):
    app, entry = viewer(palette="pico-8"), ENTRIES[60, 150]
    app.click(*LIST)
    app.tool("type", "--delay", 50, "grafx")
    app.click(*FIRST_FOUND)
    shows(app, SNAPPED)

    app.move(*swatch(entry))
    is_lit = ENTRIES[:120] == entry
    wait_for(lambda: np.array_equal((upper_part(app) == SNAPPED[:120]).all(-1), is_lit))

    app.click(*pixel(150, 60))
    type_in(app, HEX, "00ff40")
    colors = SWEETIE.colors[:, :3].copy()
    colors[entry] = 0, 255, 64
    shows(app, green := colors[ENTRIES])

    app.drag(HUE_STRIP, (HUE_STRIP[0], 420))  # past the strip's end, which is red
    colors[entry] = 255, 0, 0
    shows(app, colors[ENTRIES])
    app.key("ctrl+z")
    shows(app, green)

    app.click(SAVE_PALETTE[0], SAVE_PALETTE[1] + ROW)
    wait_for(Path("my-palette.gpl").exists)
    assert Palette.load("my-palette.gpl").hex[entry] == "00ff40"
    assert np.array_equal(apply(PHOTO, saved(app)), green)

    app.click(DEUTAN[0], DEUTAN[1] + ROW)
    shows(app, apply(green, {"effects": ["colorblind"]}))
    app.click(*SAVE_PALETTE)  # where "Match pixels again" now is
    assert [step.name for step in saved(app)] == ["snap"]


def test_reordering_deleting_adding_picking_and_a_ramp(viewer):
    app, wanted = viewer(), list(SWEETIE.hex)
    app.drag(swatch(1), swatch(10))
    wanted.insert(10, wanted.pop(1))
    shows(app, SNAPPED)
    for place in (swatch(15), DELETE, ADD, PICK, pixel(200, 40)):
        app.click(*place)
    wanted[15] = to_hex(PHOTO[40, 200])
    for place in (swatch(4), RAMP, swatch(5), INSERT):
        app.click(*place)
    wanted[5:5] = map(to_hex, shades_between(*Palette(wanted[4:6]).colors, 4, 20))
    chain = saved(app)
    assert list(chain.palette.hex) == wanted
    shows(app, result := apply(PHOTO, chain))
    assert np.array_equal((result != SNAPPED).any(-1), ENTRIES == 15)
    app.key("Right", "Left")  # the edited palette is still in the list
    shows(app, apply(PHOTO, {"palette": wanted, "effects": [{"snap": {"dither": "bayer4"}}]}))


def test_a_swaps_palettes_have_the_same_editor(viewer):
    app = viewer('swap: {from: ["000000", "ffffff"], to: ["000040", "ffff80"]}', tab=NOWHERE)
    app.click(*swatch(1, top=271))
    type_in(app, (HEX[0], 418), "#f08")
    chain = saved(app)
    assert (chain[0]["from"].hex, chain[0]["to"].hex) == (("000000", "ffffff"), ("000040", "ff0088"))
    shows(app, apply(PHOTO, chain))
