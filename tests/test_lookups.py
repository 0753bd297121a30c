"""The three ways to a lookup's answers agree, and what is kept stays useful."""

from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import palettefx
from palettefx.providers.provider import Question
from palettefx.render.gl.pace import Pace
from palettefx.render.gl.textures import Target
from palettefx.render.lookup.bands import band_rects
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.policy import Filling, Table
from palettefx.render.lookup.solver import Solver
from palettefx.studio import with_pipeline
from tests import oracle
from tests.support import (
    Way,
    effect,
    fresh_pipeline,
    noise,
    photograph,
    pixels_of,
    random_palette,
    surface_of,
)
from tests.test_references import scene

DITHER = {"snap": {"dither": "bayer4", "strength": 0.7}}
IN_A_BUFFER = """uniform sampler2D palette; // [palette]
#pragma buffer snapped 1 nearest {}
#pragma prepare mixing(palette, dither)
#include "choose.glsl"
vec4 draw_snapped(vec2 uv) {{ return vec4(choose(palette, source(uv).rgb), 1.0); }}
vec4 effect(vec2 uv) {{ return read_buffer(snapped, uv); }}"""


def enlarged(pixels):
    return pixels.repeat(3, 0).repeat(3, 1)


@pytest.fixture
def solved(monkeypatch):
    """The number of answers in each of the solver's draws."""
    counts, solve = [], Solver.solve

    def counting(self, colors, answers, rect, *more):
        counts.append(rect[2] * rect[3])
        solve(self, colors, answers, rect, *more)

    monkeypatch.setattr(Solver, "solve", counting)
    return counts


@pytest.mark.parametrize(
    "effects",
    [
        [DITHER],
        ["adjust", DITHER, {"swap": {"to": "c64"}}, {"fade": {"dither": "lines", "palette": "nes"}}],
        [{"reduce": {"colors": 20, "bits": 5}}, "scanlines", "cycle"],
        [{"reduce": {"colors": 300, "dither": "bayer2"}}],
    ],
)
def test_every_way_gives_the_same_pixels(effects):
    # Some alphas are those that mark a missed colour.
    pictures, results = [scene(), noise(56, 40, 4), noise(56, 40, 4, seed=1) // 16, scene(3)], []
    for way in Way:
        with fresh_pipeline(way) as draw:
            cache = draw.pipeline.lookup_cache
            results.append([])
            for picture in pictures:
                results[-1].append(draw({"effects": effects}, picture, (120, 90)))
                for item in list(cache._accounts._items.values()) if way is Way.TABLE else ():
                    with_pipeline(lambda _, cache=cache, account=item.held: cache.fill(account))
                results[-1].append(draw({"effects": effects}, picture, (120, 90)))
            assert way in draw.ways
    assert np.array_equal(results[0], results[1])
    assert np.array_equal(results[0], results[2])


@pytest.mark.parametrize("way", Way)
@pytest.mark.parametrize("option", ["", "float"])
def test_a_lookup_inside_a_buffer_is_right_from_the_first_frame(way, option):
    Path("mine.glsl").write_text(IN_A_BUFFER.format(option))
    pixels = noise(40, 30)
    with fresh_pipeline(way) as draw:
        result = draw({"effects": [{"./mine.glsl": DITHER["snap"]}]}, pixels)
    assert np.array_equal(result, palettefx.apply(pixels, {"effects": [DITHER]}))


def test_a_picture_with_too_many_colors_to_list_is_solved_by_pixel():
    pixels, colors = noise(400, 300), random_palette(16)
    with fresh_pipeline(Way.BY_COLOR) as draw:
        for picture in (scene()[..., :3], pixels, pixels[::-1], scene()[..., :3]):
            assert (
                oracle.count_wrong(picture, draw({"palette": colors, "effects": ["snap"]}, picture), colors)
                == 0
            )
        assert draw.ways == {Way.BY_COLOR, Way.BY_PIXEL}


def test_a_single_picture_is_tried_once_and_spends_nothing_on_a_table(monkeypatch):
    lists, add = [], Directory.add
    monkeypatch.setattr(Directory, "add", lambda *arguments: lists.append(1) or add(*arguments))
    with fresh_pipeline(Way.BY_COLOR, Filling.GRADUALLY) as draw:
        tables = draw.pipeline.lookup_cache.tables
        monkeypatch.setattr("palettefx.render.lookup.policy._EARNED_SHARE", 0)
        draw({"effects": ["snap"]}, noise(400, 300))
        assert (len(lists), len(tables)) == (1, 0)
        draw({"effects": ["snap"]}, noise(400, 300))
        assert len(tables) == 1


@pytest.mark.parametrize("size", [(40, 30), (47, 39), (130, 95)])
@pytest.mark.parametrize("effects", [[DITHER], ["scanlines", DITHER], [DITHER, "crt"]])
def test_new_colors_in_one_corner_are_tried_again_there_alone(monkeypatch, size, effects):
    before = np.full((30, 40, 3), 90, np.uint8)
    after, look, areas, read = before.copy(), {"effects": effects}, [], Target.read
    after[4:9, 30:37] = noise(7, 5)
    with fresh_pipeline(Way.BY_PIXEL) as draw:
        wanted = draw(look, after, size)
    with fresh_pipeline(Way.BY_COLOR) as draw:
        draw(look, before, size)
        monkeypatch.setattr(
            Target,
            "read",
            lambda self, area, *rest, **more: areas.append(area) or read(self, area, *rest, **more),
        )
        assert np.array_equal(draw(look, after, size), wanted)
    assert np.prod(areas[1]) < np.prod(areas[0]) / 20


def test_colors_that_pile_up_over_many_frames_only_start_the_list_again():
    colors = random_palette(16)
    with fresh_pipeline(Way.BY_COLOR) as draw:
        for pixels in (enlarged(noise(100, 100, seed=seed)) for seed in range(6)):
            assert (
                oracle.count_wrong(pixels, draw({"palette": colors, "effects": ["snap"]}, pixels), colors)
                == 0
            )
        assert draw.ways == {Way.BY_COLOR}


def test_colors_chosen_for_one_picture_get_no_table_in_advance():
    with fresh_pipeline(Way.TABLE) as draw:
        draw({"effects": ["reduce"]}, noise(32, 32))
        assert not any(item.held.filled for item in draw.pipeline.lookup_cache.tables._items.values())


@pytest.mark.parametrize("bits", range(1, 9))
def test_a_table_of_every_depth_is_whole(bits):
    pixels, look = noise(200, 200), {"effects": [{"reduce": {"bits": bits, "colors": 8}}]}
    with fresh_pipeline(Way.BY_PIXEL) as draw:
        wanted, cache = draw(look, pixels), draw.pipeline.lookup_cache
        with_pipeline(lambda _: [cache.fill(item.held) for item in list(cache._accounts._items.values())])
        assert np.array_equal(draw(look, pixels), wanted)
        assert Way.TABLE in draw.ways


def test_a_second_call_in_one_pixel_leaves_no_marks():
    Path("mine.glsl").write_text(
        """#include "nearest.glsl"
        vec4 effect(vec4 c) { return vec4(nearest_index(c.rgb), nearest_index(c.bgr), 0, 255) / 255.0; }"""
    )
    pixels, colors = noise(16, 16), palettefx.Chain().palette.colors
    with fresh_pipeline(Way.BY_COLOR) as draw:
        result = draw({"effects": ["./mine.glsl"]}, pixels)
    assert np.array_equal(result[..., 1], oracle.nearest(pixels[..., ::-1], colors))


def test_forty_palettes_in_turn_are_each_solved_once(solved):
    pixels = enlarged(photograph(size=(32, 24)))
    chains = [
        palettefx.Chain.load({"palette": random_palette(16, seed), "effects": ["snap"]}) for seed in range(40)
    ]
    with fresh_pipeline(Way.BY_COLOR) as draw:
        for chain in chains:
            draw(chain, pixels)
        assert solved
        solved.clear()
        for chain in chains:
            assert oracle.count_wrong(pixels, draw(chain, pixels), chain.palette.colors) == 0
    assert not solved


def test_a_new_palette_does_not_answer_for_colors_that_have_left(solved):
    with fresh_pipeline(Way.BY_COLOR) as draw:
        for picture in (np.zeros((100, 100, 3), np.uint8), enlarged(noise(50, 50))):
            draw({"effects": ["snap"]}, picture)
        solved.clear()
        draw({"palette": "c64", "effects": ["snap"]}, np.zeros((100, 100, 3), np.uint8))
    assert sum(solved) == 64


def test_palettes_in_turn_do_not_throw_out_each_others_tables(monkeypatch):
    made, make = [], Table.__init__
    monkeypatch.setattr(Table, "__init__", lambda *arguments: made.append(make(*arguments)))
    chains = [{"palette": random_palette(2, seed), "effects": ["snap"]} for seed in range(8)]
    with fresh_pipeline(Way.BY_COLOR, Filling.NOW) as draw:
        for chain in islice(cycle(chains), 32):
            draw(chain, noise(8, 8))
    assert 1 < len(made) < 8


def test_a_table_that_is_handed_on_holds_nothing_of_the_palette_before(open_display):
    pixels, display = photograph(size=(300, 300)), open_display((300, 300), {"effects": ["snap"]})
    display.surface.blit(surface_of(pixels), (0, 0))
    display.preload(display.chain)
    display.chain.palette = colors = random_palette(2)
    cache = display._presenter.pipeline.lookup_cache
    for _ in range(20_000):
        display.flip()
        if cache.whole_table(question := Question(display.chain.palette)):
            break
    display.flip()
    assert cache.whole_table(question)
    assert len(cache.tables) == 1 or not cache.resources.pace.is_software
    assert oracle.count_wrong(pixels, pixels_of(display.screenshot()), colors) == 0


@pytest.mark.parametrize("rare", [5, 40])
def test_on_a_gpu_reduce_reads_back_a_sample_and_still_finds_rare_colors(monkeypatch, rare):
    pixels, sizes, read = np.zeros((720, 1280, 3), np.uint8), [], Target.read
    pixels[:300], pixels[1, 1 : rare + 1] = 200, random_palette(rare)
    chain = {"effects": [{"reduce": 16}]}
    expected = effect(pixels, "reduce", 16)
    monkeypatch.setattr(Target, "read", lambda self, *rest: sizes.append(self.size) or read(self, *rest))
    with fresh_pipeline(Way.BY_PIXEL) as draw:
        draw.pipeline.resources.pace.is_software = False
        assert np.array_equal(draw(chain, pixels), expected)
    assert np.array_equal(expected, pixels) == (rare == 5)
    assert sizes.count((1280, 720)) == (1 if rare == 5 else 2)  # one is the result


def test_the_pace_follows_what_is_measured(open_display, monkeypatch):
    ctx = open_display((8, 8)).window.ctx
    for seconds in (1e-5, 1.0):
        pace, clock = Pace(ctx), cycle([0, seconds])
        monkeypatch.setattr("palettefx.render.gl.pace.perf_counter", clock.__next__)
        for _ in range(4):
            pace.run(1e8, lambda: None)
        assert pace.seconds(1e8) == pytest.approx(seconds)


@given(st.integers(0, 200), st.integers(1, 200))
def test_bands_cover_a_range_and_little_more(start, count):
    covered = {
        y // 4 * 32 + x * 4 + y % 4
        for left, top, width, height in band_rects(start, start + count, 8)
        for x in range(left, left + width)
        for y in range(top, top + height)
    }
    assert set(range(start, start + count)) <= covered <= set(range(start - 3, start + count + 3))
