import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from palettefx import Chain, Error, Palette
from palettefx.chain.effect import effect_names
from palettefx.chain.presets import preset_folder, preset_names
from tests.support import ROOT, noise

MINE = """\
# My look
palette: [000000, 00e436, 1e2030]   # three will do

Effects:
    # warm it up first
    - adjust: { Contrast: 1.10 }
    - swap: {from: [00e436], to: [001100], tolerance: 0.1}  # the hero
    - bits: 5

    # the screen
    - scanlines:
        strength: 0.3   # subtle
    - vignette  # last
# the end
"""


def saved(text, change, name="look.yaml"):
    Path("look.yaml").write_bytes(text.encode())
    chain = Chain.load("look.yaml")
    exec(change)
    chain.save(name)
    assert Chain.load(name).looks_like(chain)
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("", "", ""),
        ("chain['scanlines']['strength'] = 0.5", "strength: 0.3", "strength: 0.5"),
        ("chain['swap']['tolerance'] = 0.2", "tolerance: 0.1", "tolerance: 0.2"),
        ("chain['adjust']['contrast'] = 2", "{ Contrast: 1.10 }", "{Contrast: 2}"),
        ("chain['bits']['bits'] = 4", "bits: 5", "bits: 4"),
        ("chain['bits'].enabled = False", "bits: 5", "bits: {bits: 5, enabled: false}"),
        ("chain['vignette']['radius'] = 0.5", "vignette  #", "vignette: {radius: 0.5} #"),
        ("chain.scale = 'fit'", "\n\nEffects", "\nscale: fit\n\nEffects"),
        ("chain.remove('bits')", "    - bits: 5\n", ""),
        ("chain.add('crt', glow=0)", "# last\n", "# last\n    - crt: {glow: 0}\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_what_changed_is_rewritten(change, old, new, newline):
    assert saved(MINE.replace("\n", newline), change) == MINE.replace(old, new, 1).replace("\n", newline)


def test_comments_move_with_their_effects():
    text = saved(MINE, "chain.move('adjust', 4); chain.palette = 'nes'")
    assert "- vignette  # last\n    # warm it up first\n    - adjust: { Contrast: 1.10 }\n# the end" in text
    assert "# My look\npalette: nes " in text
    assert "# three will do" in text


def test_extends_stays_while_it_can_say_the_chain():
    text = "extends: gameboy  # base\n"
    assert saved(text, "chain['ramp']['white'] = 1") == text + "effects:\n  - ramp: {white: 1}\n"
    assert "extends" in saved(text, "chain['ramp'].reset('dither')")
    assert "extends" not in saved(text, "chain.add('adjust', index=0)")


@pytest.mark.parametrize(
    "text",
    [
        "{effects: [snap, ramp]}  # kept",
        "effects: [snap, ramp]  # kept",
        "effects:\n- snap: &a {strength: 1}  # kept\n- ramp: *a",
    ],
)
def test_unusual_layouts_still_save_with_their_comments(text):
    assert "# kept" in saved(text, "chain['snap']['strength'] = 0.5")


def test_paths_follow_a_chain_to_another_folder():
    Palette.load("nes").save("art/mine.gpl")
    Path("fx.glsl").write_text((ROOT / "examples/wobble.glsl").read_text())
    text = saved("palette: art/mine.gpl\neffects:\n  - ./fx.glsl: {speed: 2}  # mine\n", "", "out/look.yaml")
    assert text == "palette: ../art/mine.gpl\neffects:\n  - ../fx.glsl: {speed: 2} # mine\n"


@pytest.mark.parametrize("source", [*preset_names(), {"effects": effect_names()}, {}])
def test_presets_and_mappings_save(source):
    Chain.load(source).save("copy.yaml")
    assert Chain.load("copy.yaml").looks_like(Chain.load(source))


CHANGES = [
    "chain.add('snap', dither='lines', palette=['000000', '00e436'])",
    "chain.add('regions', palettes={2: 'cga'})",
    "chain.add('swap', to={'shift': -1})",
    "chain.remove(0)",
    "chain.move(0, 2)",
    "chain[-1].enabled = not chain[-1].enabled",
    "chain[0].key = 'q'",
    "chain.palette = chain.palette.rotated(1)",
    "chain.palette = 'c64'",
    "chain.pixel_size = 3",
    "chain.save('look.yaml')",
]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([MINE, "# My look\nextends: home-tv\n"]), st.lists(st.sampled_from(CHANGES), max_size=3)
)
def test_any_edits_load_back_and_keep_the_heading(text, changes):
    assert saved(text, "\n".join(["chain.add('bits')", *changes])).startswith("# My look\n")


def test_what_cannot_be_saved_is_refused():
    with pytest.raises(Error, match="built-in preset"):
        Chain.load("nes").save(preset_folder() / "nes.yaml")
    with pytest.raises(Error, match="picture from memory"):
        Chain.load({"effects": [{"regions": {"mask": noise(2, 2)}}]}).save("look.yaml")


@pytest.mark.parametrize(
    "failure", [OSError(28, "No space left on device"), PermissionError(13, "Read-only"), KeyboardInterrupt()]
)
@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_failed_save_leaves_the_earlier_file_whole(monkeypatch, failure, call):
    def fail(*arguments):
        raise failure

    for name, thing in (("look.yaml", Chain.load("nes")), ("mine.gpl", Palette.load("nes"))):
        Path(name).write_text("earlier")
        with monkeypatch.context() as patch:
            patch.setattr(os, call, fail)
            with pytest.raises((Error, KeyboardInterrupt)):
                thing.save(name)
        assert Path(name).read_text() == "earlier"
    assert sorted(os.listdir()) == ["look.yaml", "mine.gpl"]


def test_files_saved_by_the_first_release_open_whole():
    chain = Chain.load(ROOT / "tests/released/0.1.yaml")
    assert chain.palette.hex == ("102030", "ff000080", "102030")
    assert (chain.scale, chain.pixel_size, len(chain)) == ("fit", 2, 19)
    assert chain["team"]["from"].hex == ("ff00ff", "000000")
    assert (chain["bits"]["bits"], chain["cycle"]["ranges"]) == ((5, 6, 5), ((0, 1),))


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("effects: [  # one\n  snap,  # two\n  bits,  #three\n]\n", "chain['bits']['bits'] = 3"),
        (
            "effects:\n  - snap:  # one\n      dither: lines\n      # two\n      strength: 0.5  #three\n",
            "chain[0].reset('dither')",
        ),
        ("#three\npalette: &a nes  # one\neffects:\n  - snap: *a  # two\n", "chain.palette = 'c64'"),
    ],
)
def test_no_comment_is_lost(text, change):
    result = saved(text, change)
    assert [comment for comment in ("# one", "# two", "#three") if comment not in result] == []


def test_editing_one_color_leaves_the_others_lines():
    text = "palette:\n  - 000000  # black\n  - 00e436  # grass\n"
    lines = saved(text, "chain.palette = ['112233', '00e436']").splitlines()
    assert (lines[1].split(), lines[2]) == (["-", '"#112233"', "#", "black"], "  - 00e436  # grass")
