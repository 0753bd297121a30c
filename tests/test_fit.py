"""`fit`, and the table of pairs that it writes."""

import json
from dataclasses import asdict
from itertools import product
from pathlib import Path

import jsonschema
import numpy as np
import pygame
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import palettefx
from palettefx import Chain, Error, Palette, fit, limits
from palettefx.chain.describe import json_schema
from palettefx.color import to_oklab
from palettefx.palette import drawing
from palettefx.palette.drawing import Drawing
from palettefx.palette.labelling import Labelling
from palettefx.pictures.read import read_picture
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene
from tests import oracle
from tests.support import colors_of, effect, farm, flat, noise, photograph, put, python, sky, surface_of

HARMS = ("lost", "flipped", "harsh")


def rgba(pixels):
    return np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])


def scores(art, palette):
    """Of the real renderer's pixels, fitted and then snapped."""
    results = palettefx.apply(art, fit(art, palette).chain), effect(art, "snap", palette=palette)
    return [oracle.drawing_kept(art, result) for result in results]


def hex_of(color):
    return bytes(color[:3].tolist()).hex()


# What it achieves


def test_it_keeps_the_drawing_in_palettes_of_32_to_64_colours():
    names = ("endesga-32", "dawnbringer-32", "resurrect-64", "aap-64", "endesga-64")
    both = [scores(farm(), name) for name in names]
    fitted, snapped = (
        {key: np.mean([each[side][key] for each in both]) for key in both[0][0]} for side in (0, 1)
    )
    assert fitted["lost"] <= 0.6 * snapped["lost"]  # its grass has more shades than these palettes have
    assert fitted["harsh"] <= 0.25 * snapped["harsh"]
    assert fitted["flipped"] < 0.5
    assert fitted["error"] <= 1.1 * snapped["error"]
    assert fitted["broken"] == 0


@pytest.mark.parametrize("palette", ["gameboy", "cga-1-high", "pico-8", "sweetie-16", "c64", "one-bit"])
def test_with_few_colours_it_is_no_worse_than_snap(palette):
    fitted, snapped = scores(farm(), palette)
    assert all(fitted[harm] <= snapped[harm] for harm in HARMS)


@settings(max_examples=40)
@given(arrays(np.uint8, (12, 3)), arrays(np.uint8, (6, 7), elements=st.integers(0, 11)), st.integers(1, 20))
def test_any_art_stays_in_the_palette_and_is_harmed_no_more_than_by_snap(inks, cells, count):
    art, colors = inks[cells], noise(count, 1, seed=count)[0]
    table = fit(art, colors).chain["swap"]["pairs"]
    assert set(table) == set(map(hex_of, art.reshape(-1, 3)))
    assert set(table.values()) <= set(map(hex_of, colors))
    result = np.array([[list(bytes.fromhex(table[hex_of(color)])) for color in row] for row in art])
    fitted, snapped = (
        oracle.drawing_kept(art, each) for each in (result, colors[oracle.nearest(art, colors)])
    )
    assert all(fitted[harm] <= snapped[harm] + 1e-9 for harm in HARMS)


def test_two_shades_that_snap_merges_stay_apart_and_in_order():
    art = flat((0x70, 0x70, 0x70))
    art[::4] = 0x82
    greys = ["000000", "5c5c5c", "7a7a7a", "9a9a9a"]
    assert len(colors_of(effect(art, "snap", palette=greys))) == 1
    result = palettefx.apply(art, fit(art, greys).chain)
    assert result[0, 0, 0] > result[1, 0, 0]


def test_an_edge_is_not_bought_with_another_hue():
    art = flat((0x46, 0x96, 0x46))
    art[::4] = 0x50, 0xA2, 0x50
    assert set(fit(art, ["4b9c4b", "c07060", "6080e0"]).chain["swap"]["pairs"].values()) == {"4b9c4b"}


def test_grass_does_not_turn_blue_to_keep_a_faint_texture():
    art = farm().copy()
    art[:60, :60] = 0x56, 0x9C, 0x2A
    art[:60:2, :60] = 0x6A, 0xA8, 0x2A
    table = fit(art, "endesga-32").chain["swap"]["pairs"]
    assert {table["569c2a"], table["6aa82a"]} <= {"63c74d", "3e8948"}


def test_art_that_is_in_the_palette_already_is_left_alone():
    once = palettefx.apply(farm(), fit(farm(), "endesga-32").chain)
    assert np.array_equal(palettefx.apply(once, fit(once, "endesga-32").chain), once)


def test_the_scores_are_those_of_the_drawn_pixels():
    result = fit(farm(), "dawnbringer-32")
    for stated, measured in zip(
        (result.fitted, result.snapped), scores(farm(), "dawnbringer-32"), strict=True
    ):
        assert stated._asdict() == pytest.approx({key: measured[key] for key in stated._fields})


def test_a_photograph_is_clustered():
    photo = photograph()
    result = fit(photo, "endesga-32")
    fitted, snapped = scores(photo, "endesga-32")
    assert 200 < len(result.chain["swap"]["pairs"]) < 300
    assert fitted["lost"] < snapped["lost"]
    assert fitted["error"] < 1.15 * snapped["error"]
    assert result.fitted.error == pytest.approx(fitted["error"], rel=0.03)


def test_art_with_more_colours_than_the_limit_is_clustered():
    art = noise(50, 40).repeat(4, 0).repeat(4, 1)
    assert 900 < len(fit(art, "pico-8").chain["swap"]["pairs"]) <= limits.FITTED_COLORS + 16


def test_colours_that_the_art_lacked_go_to_a_near_source_or_a_near_entry():
    art = flat((0x70, 0x70, 0x70))
    chain = fit(art, "pico-8", pins={"707070": "ff004d"}).chain
    others = np.array([[[0x71, 0x70, 0x70], [0x30, 0xA8, 0xF8]]], np.uint8)
    assert list(map(hex_of, palettefx.apply(others, chain)[0])) == ["ff004d", "29adff"]


# Its parts


def test_a_survey_is_the_same_in_bands_and_ignores_what_is_hidden(monkeypatch):
    art = rgba(farm())
    art[40:90, 30:200, 3] = 0
    whole = Drawing.of([art])
    art[40:90, 30:200, :3] = noise(170, 50)
    monkeypatch.setattr(drawing, "_BAND_PIXELS", 2000)
    banded = Drawing.of([art])
    assert whole.areas.sum() == np.count_nonzero(art[..., 3])
    assert all(np.array_equal(getattr(whole, name), getattr(banded, name)) for name in asdict(whole))
    assert whole.score(to_oklab(np.zeros((len(whole.colors), 3), np.uint8))).lost == pytest.approx(100)


def test_pixel_art_is_told_from_photographs():
    as_gif = np.asarray(Image.fromarray(photograph()).quantize(256).convert("RGB"))
    pictures = (
        farm(),
        farm().repeat(3, 0),
        photograph(),
        as_gif,
        sky((0, 0, 90), (250, 200, 90)),
        noise(200, 200),
    )
    assert [Drawing.of([rgba(each)]).is_pixel_art for each in pictures] == [True] * 2 + [False] * 4


@pytest.mark.parametrize("seed", range(10))
def test_the_solver_finds_the_best_choices_on_a_tree(seed):
    random = np.random.default_rng(seed)
    second = np.arange(1, 6)
    first, own, shared = random.integers(0, second), random.random((3, 6)), random.random((3, 3, 5))

    def cost(choices):
        choices = np.array(choices)
        return own[choices, range(6)].sum() + shared[choices[first], choices[second], range(5)].sum()

    best = min(map(cost, product(range(3), repeat=6)))
    assert cost(Labelling(own, shared, first, second).solve()) == pytest.approx(best)


# From Python


def test_every_kind_of_picture_gives_the_same_table():
    put("art/farm.png", farm())
    kinds = farm(), rgba(farm()), surface_of(farm()), Image.open("art/farm.png"), "art", Path("art/farm.png")
    tables = [
        fit(art, "endesga-32").chain["swap"]["pairs"] for art in (*kinds, ["art/*.png"], iter([farm()]))
    ]
    assert all(list(table.items()) == list(tables[0].items()) for table in tables)


def test_the_table_takes_the_place_of_a_snap_and_sees_what_earlier_effects_did():
    night = {"tint": {"color": "6478c8"}}
    earlier = Chain.load({"palette": "aap-64", "effects": [night, {"snap": {"key": "d"}}, "scanlines"]})
    chain = fit(farm(), chain=earlier).chain
    assert [(step.name, step.key) for step in chain] == [("tint", None), ("swap", "d"), ("scanlines", None)]
    assert [step.name for step in earlier] == ["tint", "snap", "scanlines"]
    tinted = palettefx.apply(farm(), {"effects": [night]})
    assert chain["swap"]["pairs"] == fit(tinted, "aap-64").chain["swap"]["pairs"]


def test_a_team_colour_swap_is_not_taken_for_the_table():
    team = {"name": "team", "pairs": {"ff0000": "0000ff"}, "tolerance": 0}
    chain = fit(farm(), "pico-8", chain={"effects": [{"swap": team}]}).chain
    assert chain["team"]["pairs"] == team["pairs"]
    assert len(chain["swap"]["pairs"]) > 60


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((noise(4, 4),), "give a palette"),
        ((np.zeros((4, 4, 4), np.uint8), "pico-8"), "no picture has a visible pixel"),
        ((np.zeros((0, 0, 3), np.uint8), "pico-8"), "no colours to fit"),
        (([], "pico-8"), "no colours to fit"),
        ((3, "pico-8"), "not int"),
        ((np.zeros((4, 4)), "pico-8"), "must be uint8"),
        (("lost.png", "pico-8"), "lost.png"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(Error, match=message):
        fit(*arguments)


# The table in a chain


def test_pins_come_before_pairs_and_pairs_before_from():
    pixels = np.array([[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 128], [9, 9, 9, 255]]], np.uint8)
    table = {
        "pins": {"ff0000": "111111"},
        "pairs": {"#FF0000": "222222", "00ff00": "33333300"},
        "from": ["00ff00", "0000ff"],
        "to": ["444444", "555555"],
        "tolerance": 0,
    }
    assert effect(pixels, "swap", table)[0].tolist() == [
        [17] * 3 + [255],
        [51] * 3 + [0],
        [85] * 3 + [128],
        [9] * 3 + [255],
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"ff000": "000000"', "'ff000' is not a colour"),
        ('"ff0000": blue', "'blue' is not a colour"),
        ('"#FFFFFF": "000000"', "ffffff is given twice"),
        ('"ff000080": "000000"', "has an alpha"),
        ('"ff0000":', "has no replacement"),
        ('"ff0000": #00ff00', "quote it"),
    ],
)
def test_a_bad_pair_is_named_with_its_line(line, message):
    Path("look.yaml").write_text(
        f"effects:\n  - swap:\n      pairs:\n        ffffff: 000000\n        {line}\n"
    )
    with pytest.raises(Error, match=f"look.yaml:5: .*{message}"):
        Chain.load("look.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "effects: [snap]  # mine",
        "effects:\n  - snap  # mine",
        "effects:\n- swap: {pins: {000001: ff004d}}  # mine\n- vignette",
        "effects:\n  - swap:  # mine\n      pins: {000001: ff004d}\n      pairs: {}",
        "extends: c64  # mine",
    ],
)
def test_a_table_is_saved_a_pair_to_a_line_in_any_layout(text):
    Path("look.yaml").write_text(text)
    chain = fit(farm(), chain="look.yaml").chain
    saved = chain.save("look.yaml")
    assert saved.name == "look.yaml"
    assert Chain.load(saved).looks_like(chain)
    assert "# mine" in saved.read_text()
    assert '"  # mine' not in saved.read_text()
    lines = {line.strip() for line in saved.read_text().splitlines()}
    assert {'"{}": "{}"'.format(*pair) for pair in chain["swap"]["pairs"].items()} <= lines


# The commands


def test_fit_writes_an_ordinary_chain_and_says_what_it_gained(cli):
    put("art/farm.png", farm())
    status, output, _ = cli("fit", "art", "--palette", "endesga-32", "-o", "look.yaml")
    result, data = fit(farm(), "endesga-32"), yaml.safe_load(Path("look.yaml").read_text())
    assert (status, output) == (0, f"{result}\nWrote look.yaml\n")
    assert f"{result.snapped.lost:.1f}{result.fitted.lost:7.1f}" in output.splitlines()[2]
    assert data["effects"] == [{"swap": {"fitted": True, "pairs": result.chain["swap"]["pairs"]}}]
    jsonschema.validate(data, json.loads(json.dumps(json_schema())))


def test_it_is_repeatable_in_any_order_and_needs_no_gl():
    put("a.png", farm()[:90])
    put("b.png", farm()[90:])
    code = "import sys, palettefx.cli; sys.exit(palettefx.cli.main() or 'moderngl' in sys.modules)"
    for seed, names in enumerate((("a.png", "b.png"), ("b.png", "a.png"))):
        arguments = "fit", *names, "--palette", "aap-64", "-o", f"{seed}.yaml"
        assert python("-c", code, *arguments, env={"PYTHONHASHSEED": str(seed)}).returncode == 0
    assert Path("0.yaml").read_bytes() == Path("1.yaml").read_bytes()


def test_a_refit_keeps_pins_and_comments_and_works_round_them(cli):
    art = flat((0x70, 0x70, 0x70))
    art[::4] = 0x82
    put("wall.png", art)
    Path("look.yaml").write_text(
        "palette: [000000, 5c5c5c, 7a7a7a, 9a9a9a]\neffects:\n  - swap:\n      fitted: yes\n      pins:\n"
        "        '#707070': 7A7A7A  # the wall\n      pairs:\n        828282: 7a7a7a\n"
    )
    assert cli("fit", "wall.png", "--chain", "look.yaml", "-o", "look.yaml", "--pin", "010203=ff00ff")[0] == 0
    assert "'#707070': 7A7A7A  # the wall\n" in Path("look.yaml").read_text()
    step = Chain.load("look.yaml")["swap"]
    assert (step["pins"], step["pairs"]) == ({"707070": "7a7a7a", "010203": "ff00ff"}, {"828282": "9a9a9a"})
    assert "lacks the target of 1 pin" in cli("fit", "wall.png", "--chain", "look.yaml")[1]


def test_fit_replaces_its_own_file_but_not_an_edited_one(cli):
    put("farm.png", farm())
    for palette in ("pico-8", "nes"):
        assert cli("fit", "farm.png", "--palette", palette, "-o", "look.yaml")[0] == 0
    Path("look.yaml").write_text(edited := Path("look.yaml").read_text() + "# mine\n")
    status, _, errors = cli("fit", "farm.png", "--palette", "c64", "-o", "look.yaml")
    assert (status, "--force" in errors, Path("look.yaml").read_text()) == (1, True, edited)
    assert cli("fit", "farm.png", "--palette", "c64", "-o", "farm.png", "--force")[0] == 2


def test_convert_fits_one_table_to_the_whole_folder(cli):
    parts = [farm()[top : top + 36] for top in range(0, 180, 36)]
    for number, part in enumerate(parts):
        put(f"art/{number}.png", part)
    Path("art/broken.png").write_text("no picture")
    status, output, errors = cli("convert", "art", "-o", "out", "--palette", "endesga-32", "--fit")
    assert (status, errors.count("broken.png"), "edges lost" in output) == (1, 1, True)
    results = [read_picture(Path(f"out/{number}.png")).frames[0][..., :3] for number in range(5)]
    assert np.array_equal(np.vstack(results), palettefx.apply(farm(), fit(parts, "endesga-32").chain))
    assert "cannot dither" in cli("convert", "art", "-o", "out", "--fit", "--dither", "bayer4")[2]


def test_convert_names_a_missing_file_though_there_is_nothing_to_fit(cli):
    status, _, errors = cli("convert", "lost.png", "-o", "out.png", "--palette", "nes", "--fit")
    assert (status, "lost.png" in errors) == (1, True)


def test_in_another_palette_the_table_gives_the_nearest_colours(cli):
    put("farm.png", farm())
    chain = fit(farm(), "endesga-32").chain
    chain.save("look.yaml")
    chain.palette = "gameboy"
    assert np.array_equal(palettefx.apply(farm(), chain), effect(farm(), "snap", palette="gameboy"))
    Path("other.yaml").write_text("extends: look.yaml\npalette: nes")
    assert (
        "fitted to another palette" in cli("convert", "farm.png", "-o", "out.png", "--chain", "other.yaml")[2]
    )
    assert cli("convert", "out.png", "--check", "--palette", "nes")[0] == 0


def test_a_palette_that_is_given_wins_and_one_is_needed():
    own = {"effects": [{"snap": {"palette": "gameboy"}}]}
    for given_palette, wanted in ((None, "gameboy"), ("nes", "nes")):
        result = palettefx.apply(farm(), fit(farm(), given_palette, chain=own).chain)
        assert np.array_equal(result, palettefx.apply(farm(), fit(farm(), wanted).chain))
    with pytest.raises(Error, match="give a palette"):
        fit(farm(), chain="gbc")


def viewer_of(chain, open_display):
    return Viewer(open_display((640, 360)).window, load_scene("farm"), chain, True)


def test_pairs_written_by_hand_are_never_lost(open_display):
    chain = Chain.load({"effects": [{"swap": {"pairs": (own := {"ff004d": "29adff"})}}]})
    assert fit(farm(), chain=chain).chain["swap"]["pins"] == own
    viewer_of(chain, open_display).commands.run("right")
    assert chain["swap"]["pairs"] == own


@pytest.mark.parametrize("keys", [["left"], ["right", "ctrl+z", "left"], ["down", "up", "left"]])
def test_the_viewer_keeps_a_table_that_was_made_for_more_art(open_display, keys):
    fit([farm(), noise(6, 6)], "endesga-32").chain.save("look.yaml")
    viewer = viewer_of(Chain.load("look.yaml"), open_display)
    bench, table = viewer.bench, viewer.bench.chain["swap"]["pairs"]
    viewer.commands.run("right")
    bench.settle()
    assert bench.chain["swap"]["pairs"].items() > fit(farm(), "endesga-64").chain["swap"]["pairs"].items()
    assert bench.chain["swap"]["pairs"].keys() == table.keys()
    assert set(bench.chain["swap"]["pairs"].values()) <= set(Palette.load("endesga-64").hex)
    viewer.commands.run("f2")
    viewer.draw(0)
    viewer.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0))
    for key in keys:
        bench.record()
        viewer.commands.run(key)
        bench.settle()
    assert (bench.chain.palette, bench.chain["swap"]["pairs"]) == (Palette.load("endesga-32"), table)
