"""The palette editor's logic: indexed edits, ramps, flags and colour blindness."""

import numpy as np
import pytest
from PIL import Image

import palettefx
from palettefx import Chain, Error, Palette, apply
from palettefx.color import to_hex
from palettefx.fitting import is_outdated
from palettefx.palette import review
from palettefx.palette.drawing import Drawing
from palettefx.palette.shading import shades_between
from palettefx.recolor import PaletteEdit, is_held, let_go, release, shown_value
from palettefx.viewer.findings import Findings
from palettefx.viewer.picker import Picker
from palettefx.vision import seen_colors, seen_with, visions
from tests import oracle
from tests.support import effect, farm, noise, photograph, put, wait_for

ART = farm()[40:136, 60:188]
PHOTO = photograph(size=(96, 96))
RED = 250, 3, 7


def chain_of(*effects, palette="sweetie-16", **more):
    return Chain.load({"palette": palette, "effects": list(effects), **more})


LOOKS = {
    "snap": lambda: (PHOTO, chain_of("snap")),
    "dither": lambda: (PHOTO, chain_of({"adjust": {"hue": 9}}, {"snap": {"dither": "bayer4"}})),
    "ramp": lambda: (PHOTO, chain_of({"ramp": {"dither": "bayer8"}})),
    "pairs by hand": lambda: (PHOTO, chain_of({"swap": {"pairs": {"c8b4a0": "38b764"}}})),
    "fitted art": lambda: (ART, palettefx.fit(ART, "sweetie-16", pins={to_hex(ART[0, 0]): "5d275d"}).chain),
    "fitted photograph": lambda: (PHOTO, palettefx.fit(PHOTO, "sweetie-16").chain),
    "repeated entries": lambda: (PHOTO, chain_of("snap", palette=["000000", "ffffff", "000000", "c86432"])),
}


def indices(picture, palette):
    matches = (picture[:, :, None] == palette.colors[:, :3]).all(-1)
    assert matches.any(-1).all()
    return matches.argmax(-1)


def commonest(entries):
    return int(np.bincount(entries.ravel()).argmax())


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_any_run_of_edits_does_what_an_indexed_editor_would(look, is_reloaded):
    source, chain = LOOKS[look]()
    rng, edit = np.random.default_rng(len(look) + is_reloaded), PaletteEdit(chain)
    # The model: a list of entries, and the one that each pixel has.
    table = [list(color) for color in chain.palette.colors[:, :3].tolist()]
    pixels = [table[index] for index in indices(apply(source, chain), chain.palette).ravel()]
    for action in rng.permutation(["set", "set", "insert", "move", "delete"] * 2):
        index, other = rng.integers(len(table), size=2).tolist()
        color = rng.integers(256, size=3).tolist()
        if is_reloaded and len({tuple(entry) for entry in table}) == len(table):
            edit = PaletteEdit(chain := Chain.load(chain.save("look.yaml")))
        if action == "set":
            edit.set_color(index, color)
            table[index][:] = color
        elif action == "insert":
            edit.insert(index, np.array([color], np.uint8))
            table.insert(index, color)
        elif action == "move":
            edit.move(index, other)
            table.insert(other, table.pop(index))
        else:
            edit.delete(index)
            gone = table.pop(index)
            heir = table[np.linalg.norm(oracle.oklab(table) - oracle.oklab(gone), axis=1).argmin()]
            pixels = [heir if entry is gone else entry for entry in pixels]
        assert chain.palette.colors[:, :3].tolist() == table
        assert apply(source, chain).reshape(-1, 3).tolist() == pixels, action
    assert edit.is_current(chain)
    assert chain.uses_palette
    assert chain.output_palette == chain.palette


@pytest.mark.parametrize("look", ["dither", "fitted art"])
def test_passing_through_another_entrys_colour_merges_nothing(look):
    source, chain = LOOKS[look]()
    entries = indices(apply(source, chain), chain.palette)
    edit, (first, second) = PaletteEdit(chain), np.argsort(-np.bincount(entries.ravel()))[:2]
    edit.set_color(first, chain.palette.colors[second].tolist())
    edit.set_color(second, (1, 2, 3))
    edit.set_color(first, RED)
    assert np.array_equal(indices(apply(source, chain), chain.palette), entries)


def test_a_fitted_chain_stays_as_fit_writes_it():
    _, chain = LOOKS["fitted art"]()
    before = chain[0].settings()
    PaletteEdit(chain).set_color(chain.palette.hex.index("5d275d"), RED)
    assert (len(chain), list(chain[0].settings()), is_outdated(chain)) == (1, list(before), False)
    assert list(chain[0]["pins"].values()) == ["fa0307"]
    assert chain.palette.name == "Sweetie 16 (edited)"


@pytest.mark.parametrize("look", ["dither", "pairs by hand", "fitted photograph"])
def test_release_leaves_no_scaffolding_even_after_a_reload(look):
    _, chain = LOOKS[look]()
    plain = [list(step.settings()) for step in chain]
    PaletteEdit(chain).set_color(3, RED)
    chain = Chain.load(chain.save("look.yaml"))
    assert [list(step.settings()) for step in chain] != plain
    release(chain)
    assert [sorted(step.settings()) for step in chain] == list(map(sorted, plain))
    assert not is_held(chain)


@pytest.mark.parametrize("command", ["convert", "fit"])
def test_a_commands_palette_replaces_an_edited_one_wholly(cli, command):
    PaletteEdit(chain := chain_of("snap")).set_color(3, RED)
    chain.save("edited.yaml")
    put("art.png", ART)
    made = "out.png" if command == "convert" else "out.yaml"
    assert cli(command, "art.png", "--chain", "edited.yaml", "--palette", "pico-8", "-o", made)[0] == 0
    if command == "fit":
        assert [step.name for step in Chain.load(made)] == ["swap"]
    else:
        assert np.array_equal(Image.open(made).convert("RGB"), effect(ART, "snap", palette="pico-8"))


def test_later_effects_see_the_edited_palette_and_one_key_still_toggles_all():
    chain = chain_of({"snap": {"key": "d"}}, {"swap": {"to": {"reverse": True}}})
    before = apply(PHOTO, chain)
    entries = indices(before, chain.palette)
    PaletteEdit(chain).set_color(commonest(entries), RED)
    assert np.array_equal(indices(apply(PHOTO, chain), chain.palette), entries)
    assert [(step.name, step.key) for step in chain] == [("snap", "d"), ("edits", "d"), ("swap", None)]


def test_an_effects_own_palette_is_edited_by_index_too():
    chain = chain_of({"snap": {"palette": "gameboy", "dither": "bayer4"}})
    entries = indices(apply(PHOTO, chain), Palette.load("gameboy"))
    PaletteEdit(chain, chain["snap"], "palette").set_color(1, RED)
    edit = PaletteEdit(chain, chain["snap"], "palette")
    edit.set_color(2, (0, 0, 255))
    assert edit.palette.hex[1:3] == ("fa0307", "0000ff")
    assert np.array_equal(indices(apply(PHOTO, chain), edit.palette), entries)
    assert (chain.palette.name, shown_value(chain, chain["snap"], "palette")) == ("Sweetie 16", edit.palette)
    let_go(chain, chain["snap"], "palette")
    assert [step.name for step in chain] == ["snap"]


def test_a_swaps_palettes_are_simply_set():
    chain = chain_of({"swap": {"from": ["000000", "ffffff"]}})
    PaletteEdit(chain, chain[0], "from").set_color(0, RED)
    PaletteEdit(chain, chain[0], "to").delete(0)
    assert (len(chain), chain[0]["from"].hex) == (1, ("fa0307", "ffffff"))
    assert (chain[0]["to"].hex, len(chain.palette)) == (chain.palette.hex[1:], 16)


def test_alpha_and_the_colour_key_are_left_alone():
    source = noise(32, 32, 4)
    source[:4, :, :3] = 255, 0, 255
    chain = chain_of("snap", palette=["00000000", "20202080", "e0e0e0", "ff00ff"], color_key="ff00ff")
    wanted = apply(source, chain)
    wanted[(wanted[..., :3] == 0x20).all(-1), :3] = RED
    PaletteEdit(chain).set_color(1, RED)
    result, shows = apply(source, chain), wanted[..., 3] > 0
    assert np.array_equal(result[..., 3], wanted[..., 3])
    assert np.array_equal(result[shows], wanted[shows])
    assert chain.palette.hex[:2] == ("00000000", "fa030780")


def test_variants_follow_their_entries():
    chain = chain_of("snap", palette=["000000", "101010", "00ff00", "0000ff"])
    chain.variants = {"team": {"00ff00": "0000ff", "101010": "123456", "0000ff": "101010"}}
    edit = PaletteEdit(chain)
    edit.set_color(2, (0, 0, 255))
    edit.set_color(2, RED)
    edit.delete(1)
    assert chain.variants == {"team": {"fa0307": "0000ff", "0000ff": "000000"}}


def test_refused_edits_change_nothing():
    chain = chain_of("snap", palette=["00000000", "ffffff"])
    before = chain.copy()
    with pytest.raises(Error, match="at least one colour"):
        PaletteEdit(chain).delete(1)
    with pytest.raises(Error, match="1 to 65,536"):
        PaletteEdit(chain).insert(0, np.zeros((65_535, 3), np.uint8))
    assert chain.looks_like(before)


def test_an_edit_knows_when_the_chain_has_moved_on():
    edit = PaletteEdit(chain := chain_of("snap"))
    edit.set_color(0, RED)
    assert (edit.is_current(chain), edit.is_current(chain.copy())) == (True, False)
    release(chain)
    assert not edit.is_current(chain)


def test_the_pickers_hue_stays_put_at_grey_and_black():
    picker = Picker()
    picker.follow((0, 100, 200))
    assert picker.hsv == pytest.approx([210 / 360, 1, 200 / 255])
    for color, wanted in (((0, 0, 0), [210 / 360, 1, 0]), ((51, 51, 51), [210 / 360, 0, 0.2])):
        picker.follow(color)
        assert picker.hsv == pytest.approx(wanted)


# Ramps


def hues(colors):
    _, a, b = oracle.oklab(colors).T
    return np.degrees(np.arctan2(b, a)) % 360


def test_ramps_step_evenly_in_lightness_either_way_round():
    for first, last in noise(2, 200) | 16:
        shades = shades_between(first, last, 5, 40)
        ends = oracle.oklab([first, last])[:, 0]
        assert oracle.oklab(shades)[:, 0] == pytest.approx(np.linspace(*ends, 7)[1:-1], abs=0.004)
        assert abs(shades_between(last, first, 5, 40)[::-1] - shades.astype(int)).max() <= 1


def test_a_ramps_shadows_are_cooler_and_its_lights_warmer():
    dark, light = np.array([[20, 70, 30], [150, 230, 150]], np.uint8)
    plain, shifted = (hues(shades_between(dark, light, 3, shift)) for shift in (0, 25))
    assert shifted - plain == pytest.approx([25, 0, -25], abs=2)  # green is between yellow and blue


def test_a_ramp_from_black_keeps_the_other_ends_hue():
    ends = np.array([[0, 0, 0], [240, 90, 60]], np.uint8)
    assert hues(shades_between(*ends, 3, 0))[1:] == pytest.approx([hues(ends)[1]] * 2, abs=2)


# Colour blindness


def dichromat(pixels, missing, severity=1.0):
    """Brettel, Vienot and Mollon's construction, from the cones and the anchors' tristimulus values."""
    # All XYZ values have Judd and Vos's correction, which Smith and Pokorny's cones assume.
    to_xyz = [[0.409568, 0.355041, 0.179167], [0.213389, 0.706743, 0.079868], [0.0186297, 0.11462, 0.912367]]
    smith_pokorny = np.array([[0.15514, 0.54312, -0.03286], [-0.15514, 0.45684, 0.03286], [0, 0, 0.01608]])
    nm_475_575 = [[0.13287, 0.11284, 0.9422], [0.84394, 0.91558, 0.00197]]
    nm_485_660 = [[0.05699, 0.16987, 0.5864], [0.16161, 0.061, 0.00001]]
    to_cones, light = smith_pokorny @ to_xyz, oracle.linear(pixels)
    cones, white, axis = light @ to_cones.T, to_cones.sum(1), np.eye(3)[missing]
    seen, divide = cones.copy(), np.cross(white, axis)
    for anchor in (nm_485_660 if missing == 2 else nm_475_575) @ smith_pokorny.T:
        normal, is_its_side = np.cross(white, anchor), (cones @ divide) * (anchor @ divide) > 0
        seen[is_its_side] -= (cones[is_its_side] @ normal / normal[missing])[:, None] * axis
    light = np.clip(light + severity * (seen @ np.linalg.inv(to_cones).T - light), 0, 1)
    return 255 * np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


@pytest.mark.parametrize("missing", range(3), ids=visions())
@pytest.mark.parametrize("severity", [1, 0.4])
def test_the_simulation_matches_the_published_model(missing, severity):
    pixels = noise(64, 64, 4)
    pixels[0, :, :3] = np.arange(0, 256, 4)[:, None]
    result = effect(pixels, "colorblind", {"deficiency": visions()[missing], "severity": severity})
    assert abs(result[..., :3] - dichromat(pixels[..., :3], missing, severity)).max() < 0.7
    assert np.array_equal(result[0], pixels[0])
    assert np.array_equal(result[..., 3], pixels[..., 3])


def test_a_preview_comes_last_and_leaves_the_chain_alone():
    chain = chain_of("snap")
    seen = seen_colors(apply(ART, chain).reshape(-1, 3), "tritanopia")
    assert np.array_equal(apply(ART, seen_with(chain, "tritanopia")).reshape(-1, 3), seen)
    assert len(chain) == 1


# Flags


def test_the_findings_name_unused_alike_and_merging_entries():
    red, green, far_green = "b45a3c", "5f8237", "618a20"
    palette = Palette([red, green, "ffffff", far_green, "000000", "020101", "00000000", "ffffff"])
    art = Drawing.of([palette.colors[[[0, 0, 1, 2, 3, 4, 5, 2]]]])
    found = Findings()
    wait_for(lambda: found.update(art, palette) or found.merging)
    assert (found.unused, found.alike) == ([7], [(4, 5), (2, 7)])
    assert found.shares * 8 == pytest.approx([2, 1, 2, 1, 1, 1, 0, 0])
    assert found.merging == {"protanopia": [], "deuteranopia": [(0, 1)], "tritanopia": []}
    found.update(Drawing.of(()), palette)
    assert (found.unused, found.merging["deuteranopia"]) == ([], [])


def test_a_huge_palette_has_only_its_exact_duplicates_flagged():
    colors = np.zeros((65_536, 3), np.uint8)
    colors[:, 0], colors[:, 1] = divmod(np.arange(65_536), 256)
    colors[-1] = colors[5]
    assert review.near_duplicates(Palette(colors)) == [(5, 65_535)]
