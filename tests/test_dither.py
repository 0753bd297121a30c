import numpy as np
import pytest

import palettefx
from palettefx import Palette
from tests import oracle
from tests.benchmarks.quality import floyd_steinberg, score
from tests.support import colors_of, effect, flat, grey_ramp, noise, photograph, random_palette

PATTERNS = ["bayer2", "bayer4", "bayer8", "blue-noise", "checker", "lines"]


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("name", ["snap", "ramp", "reduce", "bits"])
def test_it_mixes_only_the_colors_that_are_allowed(name, pattern):
    pixels = photograph(size=(96, 96))
    own = {"bits": {"bits": 2}, "reduce": {"colors": 8}}.get(name, {})
    plain, mixed = effect(pixels, name, own), effect(pixels, name, {**own, "dither": pattern})
    assert not np.array_equal(plain, mixed)
    if name == "bits":
        assert set(np.unique(mixed)) <= {0, 85, 170, 255}
    else:
        assert colors_of(mixed) <= colors_of(
            plain if name == "reduce" else Palette.load("pico-8").colors[:, :3]
        )
    assert np.array_equal(effect(pixels, name, {**own, "dither": pattern, "strength": 0}), plain)


@pytest.mark.parametrize("count", [2, 16, 256, 4096])
def test_palette_colors_stay_as_they_are(count):
    colors = np.vstack([random_palette(count), [[255, 255, 255], [253, 253, 253], [252, 252, 252]]]).astype(
        np.uint8
    )
    pixels = np.tile(colors, (4, 1, 1))
    assert np.array_equal(effect(pixels, "snap", {"dither": "bayer4"}, palette=colors), pixels)


def test_bits_leaves_values_that_are_on_a_level():
    for depth in range(1, 9):
        pixels = oracle.bits(noise(32, 32), depth).astype(np.uint8)
        assert np.array_equal(effect(pixels, "bits", {"bits": depth, "dither": "bayer8"}), pixels)


@pytest.mark.parametrize("name", ["snap", "bits"])
@pytest.mark.parametrize("pattern", ["bayer8", "blue-noise"])
def test_the_mean_light_is_the_colors(name, pattern):
    settings = {"dither": pattern} | ({"bits": 1} if name == "bits" else {})
    for grey in (100, 150, 200, 235):
        result = effect(flat((grey,) * 3, 64, 64), name, settings, palette="one-bit")
        assert oracle.linear(result).mean() == pytest.approx(oracle.linear(grey), abs=0.035)


def test_finer_patterns_give_more_shades():
    def shades(pattern):
        result = effect(grey_ramp(8).repeat(8, 1), "snap", {"dither": pattern}, palette="one-bit")
        return len(np.unique(result[..., 0].reshape(8, 256, 8).sum((0, 2))))

    assert (shades("checker"), shades("bayer2")) == (3, 5)
    assert 15 <= shades("bayer4") <= 17
    assert shades("bayer8") > 35


def test_a_still_picture_is_the_same_before_and_after_its_tables():
    chain = palettefx.Chain.load(
        {"palette": random_palette(24, 3), "effects": [{"snap": {"dither": "bayer4"}}]}
    )
    first = palettefx.apply(photograph(), chain)
    assert all(np.array_equal(palettefx.apply(photograph(), chain, time=frame), first) for frame in range(80))


@pytest.mark.parametrize("pattern", PATTERNS)
def test_offset_moves_the_pattern_with_the_world(pattern):
    world = photograph(size=(96, 96))
    whole = effect(world, "snap", {"dither": pattern, "offset": [-7, -7]})
    seen = effect(world[3:, 5:], "snap", {"dither": pattern, "offset": [5 - 7, 3 - 7]})
    assert np.array_equal(seen, whole[3:, 5:])


def test_the_pattern_stays_on_the_games_grid_after_the_upscale():
    pixels, snap = photograph(size=(48, 48)), {"snap": {"dither": "bayer4"}}
    late = palettefx.apply(pixels, {"effects": [{"scanlines": 0}, snap]}, (144, 144))
    assert np.array_equal(late, palettefx.apply(pixels, {"effects": [snap]}, (144, 144)))


def test_it_beats_floyd_steinberg_on_photographs():
    ratios = []
    for name in ("pico-8", "dawnbringer-32"):
        photographs = [photograph(title, (320, 0)) for title in ("astronaut", "coffee", "chelsea")]
        ours = [
            score(pixels, effect(pixels, "snap", {"dither": "bayer4"}, palette=name))
            for pixels in photographs
        ]
        theirs = [score(pixels, floyd_steinberg(pixels, Palette.load(name))) for pixels in photographs]
        ratios.append(np.mean(ours, 0) / np.mean(theirs, 0))
    assert (np.sqrt(np.prod(ratios, 0)) <= [0.7, 1.1, 0.75]).all()
