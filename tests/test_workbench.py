"""No order of edits, undos, saves and quits in the viewer loses the user's work."""

from pathlib import Path

import pytest

from palettefx import Chain, Palette
from palettefx.chain.origin import file_of
from palettefx.viewer import recovery
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene
from tests.soak import write

LOOK = Path("look.yaml")
MINE = "# my look\npalette: pico-8\neffects:\n  - adjust: {contrast: 1.1}\n  - snap\n"


@pytest.fixture
def start(open_display):
    write(LOOK, MINE)

    def start_(chain=LOOK):
        viewer = Viewer(open_display((64, 64)).window, load_scene("chart"), Chain.load(chain), True)

        def press(*keys):
            for key in keys:
                viewer.commands.press(key)
                viewer.bench.look._reloader._due = 0
                viewer.update()

        viewer.press = press
        return viewer

    return start_


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ([], "  - blom  # typed by hand\n", ["1", "ctrl+z"]),
        (["down"], "  - vignette  # typed by hand\n", ["ctrl+z", "1"]),
        (["right"], "# typed by hand\n", ["ctrl+z", "1"]),
    ],
)
def test_a_save_after_an_undo_keeps_what_was_typed_by_hand(start, before, edit, after):
    viewer = start()
    viewer.press(*before)
    write(LOOK, MINE + edit)
    viewer.press("q", *after, "ctrl+s")
    assert edit in LOOK.read_text()
    assert Chain.load(file_of(viewer.bench.chain)).looks_like(viewer.bench.chain)


def test_a_tuned_preset_survives_a_look_at_the_next(start):
    viewer = start("default")
    viewer.bench.chain.pixel_size = 4
    viewer.press("right", "1")
    tuned = viewer.bench.chain.copy()
    viewer.press("down", "up")
    assert viewer.bench.chain.looks_like(tuned)
    viewer.press("up", "up")
    viewer.finish()
    assert Chain.load(recovery.recovery_file()).looks_like(tuned)


@pytest.mark.parametrize(
    "keys", [["1"], ["1", "down", "right"], ["1", "down", "ctrl+s"], ["1", "ctrl+s", "1", "ctrl+s", "ctrl+z"]]
)
def test_recovered_changes_go_back_to_their_own_file(start, keys):
    viewer = start()
    viewer.press(*keys)
    viewer.finish()
    start().press("space", "return", "ctrl+s")
    assert LOOK.read_text() == MINE.replace("1.1}", "1.1, enabled: false}")


def test_changes_that_were_undone_or_saved_leave_no_recovery(start):
    for keys in (["1", "ctrl+z"], ["1", "ctrl+s"], ["down"]):
        viewer = start()
        viewer.press(*keys)
        viewer.finish()
        assert not recovery.recovery_file().exists()


def test_an_edit_elsewhere_in_the_file_keeps_live_changes(start):
    viewer = start()
    viewer.press("1")
    viewer.bench.chain.add("bits")
    write(LOOK, MINE + "  - vignette\n")
    viewer.press("q")
    assert [(step.name, step.enabled) for step in viewer.bench.chain] == [
        ("adjust", False),
        ("snap", True),
        ("bits", True),
        ("vignette", True),
    ]


def test_a_palette_whose_file_has_gone_is_saved_as_its_colors(start):
    Palette.load("cga").save("mine.hex")
    viewer = start()
    viewer.bench.choose_palette(Palette.load("mine.hex"))
    Path("mine.hex").unlink()
    viewer.press("ctrl+s")
    assert Chain.load(LOOK).palette == Palette.load("cga")


def test_a_typed_name_is_where_the_save_goes(start):
    viewer = start()
    viewer.bench.save_as = "night"
    viewer.press("1", "ctrl+s")
    assert (LOOK.read_text(), Chain.load("night.yaml")["adjust"].enabled) == (MINE, False)


@pytest.mark.parametrize("spoiled", ["base.yaml", "team.hex"])
def test_ctrl_s_keeps_links_and_aliases_while_a_linked_file_has_a_typo(start, spoiled):
    text = "extends: ./base.yaml\npalette: team.hex\neffects:\n  - snap: &a {dither: lines}\n  - bits: *a\n"
    for name, content in (("base.yaml", "effects: [adjust]"), ("team.hex", "ff0000\n"), (LOOK, text)):
        write(Path(name), content)
    viewer = start()
    write(Path(spoiled), "oops: [")
    viewer.press("q", "3", "ctrl+s")
    assert LOOK.read_text() == text.replace("*a", "{<<: *a, enabled: false}")


def test_colors_brought_back_by_undo_are_saved_beside_the_file_that_links_them(start):
    write(Path("team.hex"), "ff0000\n")
    write(LOOK, text := "palette: team.hex\neffects: [snap]\n")
    viewer = start()
    write(Path("team.hex"), "00ff00\n")
    viewer.press("q", "ctrl+z", "ctrl+s")
    assert (LOOK.read_text(), Chain.load("look-2.yaml").palette.hex) == (text, ("ff0000",))
    assert "look-2.yaml" in viewer.bench.notice.text


def test_a_pixel_size_of_1_is_recovered(start):
    write(LOOK, MINE + "pixel_size: 4\n")
    viewer = start()
    viewer.bench.chain.pixel_size = 1
    viewer.finish()
    (viewer := start()).press("return")
    assert viewer.bench.chain.pixel_size == 1
