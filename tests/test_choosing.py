"""Choosing colours for a picture, and stepping along a palette's ramps."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from palettefx import Error, Palette, limits
from palettefx.color import from_oklab, to_hex
from palettefx.palette.histogram import FULL_DEPTH, Histogram
from palettefx.palette.quantize import choose_colors
from palettefx.palette.ramps import ramp_steps
from palettefx.palette.tracker import Tracker
from tests import oracle
from tests.benchmarks.quality import errors, extracted, imagequant_palette, pillow_palettes, with_alpha
from tests.support import colors_of, effect, photograph, random_palette

HEART, TEAL = (240, 40, 45), (30, 160, 160)
rgb = st.tuples(*[st.integers(0, 255)] * 3)


def ramp(hue, chroma, length):
    """Dark to light, turning towards yellow, and palest at the ends."""
    along = np.linspace(0, 1, length)
    hues = np.radians(hue + 25 * (along - 0.5) * np.sign(np.sin(np.radians(100 - hue))))
    chromas = chroma * (0.55 + 0.45 * np.sin(np.pi * along))
    return from_oklab(np.column_stack([0.35 + 0.5 * along, chromas * np.cos(hues), chromas * np.sin(hues)]))


def art(seed, *details):
    """Flat areas of browns, oranges and greens, then each detail as a colour and its number of pixels."""
    colors = np.concatenate([ramp(50, 0.14, 9), ramp(70, 0.08, 9), ramp(135, 0.12, 9)])
    random = np.random.default_rng(seed)
    pixels = colors[random.choice(len(colors), 600, p=random.dirichlet([0.7] * len(colors)))].repeat(100, 0)
    start = 0
    for color, area in details:
        pixels[start : (start := start + area)] = color
    return pixels.reshape(200, 300, 3)


def reduced(pixels, count):
    return np.array(sorted(colors_of(effect(pixels, "reduce", count))), np.uint8)


def miss(color, colors):
    return errors(np.array([color], np.uint8), colors)[0]


def followed(frames, count):
    tracker, palettes = Tracker(count, FULL_DEPTH), []
    for frame in frames:
        tracker.follow(Histogram.of(with_alpha(frame)))
        palettes.append(tracker.palette.colors)
    return palettes


choosers = pytest.mark.parametrize("choose", [extracted, reduced])


@choosers
@pytest.mark.parametrize("seed", range(4))
def test_a_small_vivid_detail_and_a_rare_hue_survive(choose, seed):
    colors = choose(art(seed, (HEART, 60), (TEAL, 90)), 16)
    assert max(miss(HEART, colors), miss(TEAL, colors)) < 2


@choosers
@pytest.mark.parametrize(
    "twins", [((0, 0, 0), (2, 2, 2)), ((0, 0, 0), (0, 0, 3)), ((90, 90, 200), (91, 91, 201))]
)
def test_twins_share_an_entry_while_other_colors_have_none(choose, twins):
    colors = choose(art(0, *((twin, 15000) for twin in twins), (TEAL, 90)), 16)[:, :3].astype(int)
    assert (abs(colors - twins[0]).max(1) <= 4).sum() == 1
    assert miss(TEAL, colors.astype(np.uint8)) < 2


@choosers
def test_a_sprite_on_a_photograph_survives(choose):
    pixels = photograph("coffee", (320, 180)).copy()
    pixels[50:54, 50:54] = 40, 80, 255
    assert miss((40, 80, 255), choose(pixels, 32)) < 3


@pytest.mark.parametrize("count", [4, 8, 16])
@pytest.mark.parametrize("peer", ["Pillow", "imagequant"])
def test_details_do_not_cost_the_lead_in_mean_error(count, peer):
    pixels = art(count, (HEART, 60), (TEAL, 90))
    if peer == "imagequant":
        pytest.importorskip(peer)
    others = pillow_palettes(pixels, count) if peer == "Pillow" else [imagequant_palette(pixels, count)]
    assert errors(pixels, extracted(pixels, count))[0] < min(errors(pixels, other)[0] for other in others)


@settings(max_examples=60, deadline=None)
@given(
    st.dictionaries(rgb | st.tuples(*[st.integers(0, 4)] * 3), st.integers(1, 3000), min_size=1, max_size=40),
    st.integers(1, 24),
    st.sampled_from([1, 2]),
)
def test_the_chosen_colors_are_all_used_or_are_the_pictures_own(areas, count, effort):
    own = np.array(list(areas), np.uint8)
    histogram = Histogram.of(with_alpha(own.repeat(list(areas.values()), 0)[None]))
    colors = choose_colors(histogram, count, effort=effort)
    assert np.array_equal(colors, choose_colors(histogram, count, effort=effort))
    assert len(colors_of(colors)) == len(colors) == min(count, len(own))
    if len(own) <= count:
        assert colors_of(colors) == set(areas)
    else:
        gaps = oracle.distance(oracle.oklab(own)[:, None], oracle.oklab(colors), "oklab")
        assert (gaps <= gaps.min(1, keepdims=True) + 1e-4).any(0).all()


def test_a_sample_is_fair_and_keeps_an_unusual_color():
    pixels = photograph("coffee", (320, 180)).copy()
    pixels[0, :5] = 0, 0, 255
    whole = Histogram.of(with_alpha(pixels))
    sample = whole.sample(2048)
    assert 0xFF0000 in sample.keys
    assert sample.shares @ sample.points == pytest.approx(whole.shares @ whole.points, abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_a_detail_that_enters_a_running_scene_gets_an_entry_and_keeps_it(seed):
    before, *later = followed([art(seed)] + [art(seed, (HEART, 60 + frame % 5)) for frame in range(20)], 16)
    assert miss(HEART, before) > 5
    assert all(miss(HEART, colors) < 2 for colors in later)
    assert (later[0] != before).any(1).sum() <= 3
    assert all(np.array_equal(*pair) for pair in pairwise(later[5:]))


@pytest.mark.parametrize(
    ("name", "dark_to_light"),
    [
        ("endesga-32", "181425 3e2731 733e39 b86f50 c28569 e8b796 ead4aa"),
        ("endesga-32", "193c3e 265c42 3e8948 63c74d"),
        ("endesga-32", "262b44 3a4466 5a6988 8b9bb4 c0cbdc ffffff"),
        ("endesga-32", "124e89 0099db 2ce8f5"),
        ("endesga-64", "391f21 5d2c28 8a4836 bf6f4a e69c69 f6ca9f f9e6cf"),
        ("resurrect-64", "0b5e65 0b8a8f 0eaf9b 30e1b9 8ff8e2"),
        ("aap-64", "5a4e44 796755 a08662 c7b08b e4d2aa"),
        ("sweetie-16", "5d275d b13e53 ef7d57 ffcd75"),
        ("sweetie-16", "29366f 3b5dc9 41a6f6 73eff7"),
        ("c64", "444444 6c6c6c 959595"),
    ],
)
def test_a_shift_follows_the_artists_ramp(name, dark_to_light):
    palette = Palette.load(name)
    darker, lighter = (dict(zip(palette.hex, palette.shifted(step).hex, strict=True)) for step in (-1, 1))
    for dark, light in pairwise(dark_to_light.split()):
        assert darker[light] == dark
        assert lighter[dark] == light or dark == "181425"  # which every ramp starts from


def test_tan_shadows_do_not_turn_red():
    palette = Palette.load("endesga-32")
    shaded = dict(zip(palette.hex, palette.shifted(-2).hex, strict=True))
    assert [shaded[tan] for tan in ("e4a672", "c28569", "b86f50")] == ["b86f50", "733e39", "3e2731"]


@pytest.mark.parametrize("length", [5, 7, 16])
def test_a_shift_finds_hue_shifted_ramps_in_a_shuffled_palette(length):
    ramps = [[to_hex(color) for color in ramp(hue, 0.11, length)] for hue in (30, 145, 250, 320)]
    palette = Palette.load(np.random.default_rng(length).permutation(np.ravel(ramps)).tolist())
    darker = dict(zip(palette.hex, palette.shifted(-1).hex, strict=True))
    assert [[darker[color] for color in shades[1:]] for shades in ramps] == [shades[:-1] for shades in ramps]


def test_a_fine_ramp_loses_no_step_but_a_twin_is_not_one():
    greys = Palette.load([(level,) * 3 for level in range(0, 256, 5)])
    assert greys.shifted(-1).hex[1:] == greys.hex[:-1]
    assert greys.shifted(1).hex[:-1] == greys.hex[1:]
    assert Palette.load(["fcfcfc", "f8f8f8", "bcbcbc"]).shifted(-1).hex[0] == "bcbcbc"


@given(
    st.lists(st.tuples(rgb, st.sampled_from([0, 255])), min_size=1, max_size=24),
    st.integers(-3, 3),
    st.data(),
)
def test_steps_ignore_order_and_transparent_entries(entries, steps, data):
    colors = np.array([(*color, alpha) for color, alpha in entries], np.uint8)
    order, is_visible = np.array(data.draw(st.permutations(range(len(colors))))), colors[:, 3] > 0
    places, shuffled = ramp_steps(colors, steps), colors[order]
    assert np.array_equal(shuffled[ramp_steps(shuffled, steps)], colors[places][order])
    assert np.array_equal(places[~is_visible], np.flatnonzero(~is_visible))
    assert np.array_equal(
        colors[is_visible][ramp_steps(colors[is_visible], steps)], colors[places][is_visible]
    )


def test_a_long_palette_shifts_every_entry_but_the_last_and_a_longer_one_is_refused():
    colors = Palette(random_palette(600)).colors
    lightness = oracle.oklab(colors)[:, 0]
    assert (lightness[ramp_steps(colors, 1)] > lightness).sum() == 599
    with pytest.raises(Error, match="shift works on up to 8,192 colours"):
        Palette(random_palette(limits.SHIFT_COLORS + 1)).shifted(1)
