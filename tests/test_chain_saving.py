import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from palettefx import Chain, Error, Palette
from palettefx.chain.effect_files import effect_names
from palettefx.chain.presets import preset_folder, preset_names
from tests.support import ROOT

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
    path = chain.save(name)
    assert Chain.load(path).looks_like(chain)
    assert path.name == name or Path("look.yaml").read_bytes() == text.encode()
    return path.read_bytes().decode()


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("", "", ""),
        ("chain['scanlines']['strength'] = 0.5", "strength: 0.3", "strength: 0.5"),
        ("chain['swap']['tolerance'] = 0.2", "tolerance: 0.1", "tolerance: 0.2"),
        ("chain['adjust']['contrast'] = 2", "{ Contrast: 1.10 }", "{ Contrast: 2 }"),
        ("chain['bits']['bits'] = 4", "bits: 5", "bits: 4"),
        ("chain['bits'].enabled = False", "bits: 5", "bits: {bits: 5, enabled: false}"),
        ("chain['vignette']['radius'] = 0.5", "vignette  #", "vignette: {radius: 0.5}  #"),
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


def test_extends_always_stays():
    text = "extends: gameboy  # base\n"
    assert saved(text, "chain['ramp']['white'] = 1") == text + "effects:\n  - ramp: {white: 1}\n"
    assert "extends" in saved(text, "chain['ramp'].reset('dither')")
    assert saved(text, "chain.add('fade', index=0)") == text + "effects:\n  - fade\norder: [fade, ramp]\n"
    assert saved(text, "chain.remove('ramp')") == text + "without: [ramp]\n"


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("order: [scanlines, adjust]", ["scanlines", "snap", "adjust"]),
        ("without: Snap", ["adjust", "scanlines"]),
        ("without: [snap, bloom]\neffects: [snap]", ["adjust", "scanlines", "snap"]),
    ],
)
def test_order_and_without(lines, names):
    text = f"extends: c64\n{lines}\n"
    assert saved(text, "") == text
    assert [step.name for step in Chain.load("look.yaml")] == names


def test_a_mistyped_name_in_order_is_an_error():
    Path("look.yaml").write_text("extends: c64\norder: [snp]")
    with pytest.raises(Error, match=r"look.yaml:2: .* did you mean 'snap'"):
        Chain.load("look.yaml")


SHARED = """\
extends: gameboy
palette: &colors nes  # of the whole game
effects:
  - snap: &soft {dither: bayer4}
  - bits: *soft
  - cycle: &slow  # water
      speed: 2
  - fade: {palette: *colors}
  - ramp: *colors
  - cycle: *slow
"""


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("chain['bits']['bits'] = 3", "*soft", "{<<: *soft, bits: 3}"),
        ("chain['bits'].reset('dither')", "*soft", "{<<: *soft, dither: none}"),
        (
            "chain[1].enabled = False",
            "&soft {dither: bayer4}",
            "{<<: &soft {dither: bayer4}, enabled: false}",
        ),
        ("chain[3]['speed'] = 4", " &slow  # water\n", "\n      <<: &slow  # water\n        speed: 2\n"),
        ("chain['ramp'].enabled = False", "ramp: *colors", "ramp: {palette: *colors, enabled: false}"),
        ("chain['fade']['palette'] = 'cga'", "palette: *colors", "palette: cga"),
        (
            "chain.remove('snap')",
            "snap: &soft {dither: bayer4}\n  - bits: *soft",
            "bits: &soft {dither: bayer4}",
        ),
    ],
)
def test_anchors_and_aliases_stay(change, old, new):
    expected = SHARED.replace(old, new, 1)
    if "speed" in change:
        expected = expected.replace("\n      speed: 2", "\n      speed: 4")
    assert saved(SHARED, change) == expected
    assert not Path("look-2.yaml").exists()


@pytest.mark.parametrize("text", [SHARED, "? palette  # by hand\n: nes\n"])
def test_a_save_that_would_lose_something_goes_to_a_new_file_and_says_so(text, capsys):
    assert "  #" in saved(text, "chain.palette = 'c64'") or Path("look-2.yaml").read_text().startswith("# by")
    assert Path("look.yaml").read_text() == text
    assert "look-2.yaml" in capsys.readouterr().err


@pytest.mark.parametrize("spoiled", ["base.yaml", "team.hex", "hero.hex", "fx.glsl"])
@pytest.mark.parametrize("content", ["oops: [", None])
def test_a_link_stays_while_its_file_is_broken_or_away(spoiled, content):
    files = {
        "base.yaml": "effects: [snap]",
        "team.hex": "ff0000\n",
        "hero.hex": "00ff00\n",
        "fx.glsl": "vec4 effect(vec4 c) { return c; }",
        "look.yaml": "extends: ./base.yaml\npalette: team.hex\n"
        "effects:\n  - fade: {palette: hero.hex}\n  - ./fx.glsl\n",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    chain = Chain.load("look.yaml")
    Path(spoiled).write_text(content) if content else Path(spoiled).unlink()
    for amount in (0.1, 0.2):
        chain["fade"]["amount"] = amount
        chain.save("look.yaml")
        assert Path("look.yaml").read_text() == files["look.yaml"].replace("hex}", f"hex, amount: {amount}}}")
    Path(spoiled).write_text(files[spoiled])
    assert Chain.load("look.yaml").looks_like(chain)


def test_a_save_goes_through_a_symbolic_link():
    Path("real.yaml").write_text("effects: [snap]\n")
    os.symlink("real.yaml", "look.yaml")
    chain = Chain.load("look.yaml")
    chain.add("bits")
    chain.save("look.yaml")
    assert (Path("look.yaml").is_symlink(), Path("real.yaml").read_text()) == (
        True,
        "effects: [snap, bits]\n",
    )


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
    assert text == "palette: ../art/mine.gpl\neffects:\n  - ../fx.glsl: {speed: 2}  # mine\n"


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
    "chain.remove(-2)",
    "chain.move(-1, 0)",
    "chain[0].key = None",
    "chain[0].enabled = not chain[0].enabled",
    "chain[1].enabled = not chain[1].enabled",
    "[step.reset(name) for step in chain.steps[:2] for name in list(step.given)]",
    "[step.set('dither', 'checker') for step in chain if 'dither' in step.values]",
]
LAYOUTS = [
    MINE,
    "# My look\nextends: home-tv\n",
    "# My look\nextends: ./base.yaml  # ours\n"
    "effects:\n- bits: 3  # few\n- snap:\n    # why\n    strength: 0.5",
    "# My look\n---\nEFFECTS: [  # all\n  snap: {dither: lines},  # één\n"
    "  'ramp', bits: 2 ]\nscale: fit\n...\n",
    '# My look\n{"effects": [{"snap": {}}, {"ramp": null}], "palette": ["#000000", "#ffffff"]}  # json',
    "# My look\npalette:\n- 000000 # ink\n- ffffff\n"
    "effects:\n  -\n    snap:\n  - fade: |\n      0.5\n  # end\n",
    "# My look\nextends: c64\nwithout: adjust\neffects:\n  - ramp\n  - fade\norder: [fade, snap]  # mine\n",
    "# My look\n" + SHARED.replace("&colors", "").replace("*colors", "nes"),
]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(LAYOUTS), st.lists(st.sampled_from(CHANGES), max_size=4))
def test_any_edits_load_back_in_place_with_every_link_and_comment(text, changes):
    Path("base.yaml").write_text(
        "effects: [snap: {key: d}, swap: {tolerance: 1, enabled: no}, snap: {palette: cga}]"
    )
    assert saved(text, "") == text
    result = saved(text, "\n".join(["chain.add('bits')\n" * 4, *changes]))
    assert not Path("look-2.yaml").exists()
    assert result.startswith("# My look\n")
    assert sorted(re.findall("# .*|extends.*", result)) == sorted(re.findall("# .*|extends.*", text))


def test_what_cannot_be_saved_is_refused():
    with pytest.raises(Error, match="built-in preset"):
        Chain.load("nes").save(preset_folder() / "nes.yaml")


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


def test_colors_take_their_comments_along():
    text = "palette:\n  - 000000  # black\n  - 00e436  # grass\n"
    expected = 'palette:\n  - 00e436  # grass\n  - "#112233"\n  - 000000  # black\n'
    assert saved(text, "chain.palette = ['00e436', '112233', '000000']") == expected


def test_an_anchor_whose_users_all_change_alike_stays():
    Palette.load("nes").save("team.hex")
    text = "palette: &main ./team.hex\neffects:\n  - snap: {palette: *main}\n"
    assert saved(text, "", "sub/look.yaml") == text.replace("./", "../")
    assert saved(text, "chain.palette = chain[0]['palette'] = 'cga'") == text.replace("./team.hex", "cga")
    assert not Path("look-2.yaml").exists()


def test_a_chain_saved_over_its_parent_holds_all_of_it():
    Path("base.yaml").write_text("effects: [snap]")
    text = saved("extends: base.yaml\n", "Path('base.yaml').write_text('oops: [')", "base.yaml")
    assert ("extends" in text, "snap" in text) == (False, True)


def test_a_saved_order_outlives_a_change_of_the_parent():
    Path("base.yaml").write_text("effects: [adjust: {name: warm}, snap]")
    saved("extends: base.yaml\n", "chain.add('bits', index=0)")
    Path("base.yaml").write_text("effects: [snap]")
    assert [step.name for step in Chain.load("look.yaml")] == ["bits", "snap"]


def test_old_mac_line_ends():
    assert saved("effects:  # a\r  - snap\r", "chain.add('bits')") == "effects:  # a\n  - snap\n  - bits\n"
