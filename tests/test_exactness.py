"""`snap` against the oracle, for every colour and on every path."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import cKDTree

import palettefx
from palettefx.color import METRICS
from palettefx.providers.provider import Question
from palettefx.render.lookup.candidates import BOUNDS, CandidateGrid
from palettefx.render.lookup.policy import Filling
from tests import oracle
from tests.support import Way, effect, fresh_pipeline, noise, photograph, random_palette

METRIC_NAMES = list(oracle.SPACES)


@pytest.fixture(scope="module")
def every_color():
    return np.arange(1 << 24, dtype="<u4").view(np.uint8).reshape(4096, 4096, 4)[..., :3].copy()


def tree_nearest(pixels, colors, metric):
    """The oracle's search through a k-d tree, as there are too many colours to try every entry."""
    entries, points = oracle.SPACES[metric](colors), oracle.SPACES[metric](pixels)
    if metric == "hsl":
        entries = np.concatenate([entries + np.array([turn, 0, 0]) for turn in (0, -1, 1)])
    if metric == "rgb":  # whole numbers tie often, so a tiny fourth coordinate favours the earlier entry
        entries = np.column_stack([entries, np.sqrt(np.arange(len(entries)) * 1e-5)])
        points = np.concatenate([points, np.zeros((*points.shape[:-1], 1))], -1)
    return cKDTree(entries).query(points, workers=-1)[1] % len(colors)


@pytest.mark.exhaustive
@pytest.mark.parametrize("metric", METRIC_NAMES)
def test_every_color_in_every_way(every_color, metric):
    colors = random_palette(256, seed=METRIC_NAMES.index(metric))
    chain = palettefx.Chain.load({"palette": colors, "effects": [{"snap": {"metric": metric}}]})

    results = {}
    for way in Way:
        with fresh_pipeline(way) as draw:
            results[way] = np.vstack([draw(chain, part) for part in np.split(every_color, 16)])
            assert draw.ways == {way}
    for pixels, result in zip(np.split(every_color, 32), np.split(results[Way.TABLE], 32), strict=True):
        assert oracle.count_wrong(pixels, result, colors, metric, tree_nearest(pixels, colors, metric)) == 0
    assert all(np.array_equal(result, results[Way.TABLE]) for result in results.values())


@pytest.mark.parametrize("size", [(256, 256), (400, 300)])
def test_no_pixel_changes_while_the_table_fills_and_takes_over(size):
    chain = palettefx.Chain.load({"palette": random_palette(64, 7), "effects": ["snap"]})
    pixels, progress = photograph(size=size), []
    with fresh_pipeline(Way.BY_COLOR, Filling.GRADUALLY) as draw:
        first = draw(chain, pixels)
        assert oracle.count_wrong(pixels, first, chain.palette.colors) == 0
        while Way.TABLE not in draw.ways:
            table = draw.pipeline.lookup_cache.tables.find(Question(chain.palette))
            progress.append(table.filled if table else 0)
            assert np.array_equal(draw(chain, pixels), first)
            assert len(progress) < 20_000
    assert progress[0] == 0
    assert len(set(progress)) > 1


@pytest.mark.parametrize("metric", METRIC_NAMES)
@pytest.mark.parametrize("count", [1, 2, 16, 257, 4096, 65536])
def test_palettes_of_every_size(count, metric):
    colors, pixels = random_palette(count), np.vstack([noise(256, 96), photograph(size=(256, 96))])
    result = effect(pixels, "snap", {"metric": metric}, palette=colors)
    entries = tree_nearest(pixels, colors, metric) if count > 16 else None
    assert oracle.count_wrong(pixels, result, colors, metric, entries) == 0


@pytest.mark.parametrize("metric", METRIC_NAMES)
def test_crowded_palettes(metric):
    pixels = np.vstack([noise(200, 100), noise(200, 100) // 8 + 100])
    for colors in (
        np.repeat(np.arange(256, dtype=np.uint8)[:, None], 3, 1),
        random_palette(3000) // 16 + 108,
    ):
        result = effect(pixels, "snap", {"metric": metric}, palette=colors)
        assert oracle.count_wrong(pixels, result, colors, metric, tree_nearest(pixels, colors, metric)) == 0


def test_ties_go_to_the_earlier_entry():
    between = np.array([[[10, 10, 10]]], np.uint8)
    for metric in ("rgb", "hsl"):
        for palette in (["000000", "141414"], ["141414", "000000"]):
            assert effect(between, "snap", {"metric": metric}, palette=palette).tobytes().hex() == palette[0]


def test_transparent_entries_are_never_chosen_and_alpha_stays():
    pixels = np.array([[[255, 0, 0, 77]]], np.uint8)
    assert effect(pixels, "snap", palette=["ff000000", "0000ff80"]).tolist() == [[[0, 0, 255, 77]]]


@pytest.mark.parametrize("metric", BOUNDS)
def test_the_grid_holds_every_color(every_color, metric):
    # Each coordinate is furthest out on a face of the colour cube.
    cube = every_color.reshape(256, 256, 256, 3)
    points = METRICS[metric](np.stack([cube.take(side, axis) for axis in range(3) for side in (0, 255)]))
    assert (points >= BOUNDS[metric][0]).all()
    assert (points <= BOUNDS[metric][1]).all()


@settings(max_examples=40)
@given(
    st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=1, max_size=40), st.sampled_from(METRIC_NAMES)
)
def test_pruning_keeps_a_winner_in_every_cell(colors, metric):
    colors, pixels = np.array(colors, np.uint8), noise(500, 1)[0]
    grid = CandidateGrid(METRICS[metric](colors), metric)
    gaps = oracle.distance(oracle.SPACES[metric](pixels)[:, None], oracle.SPACES[metric](colors), metric)
    while grid.depth < 4:
        grid.refine_part()
    x, y, z = np.clip((METRICS[metric](pixels) - grid.corner) / grid.extent * 16, 0, 15).astype(int).T
    for row, (start, end) in zip(gaps, grid.spans()[x * 256 + y * 16 + z], strict=True):
        assert row.argmin() in grid.members[start:end]
