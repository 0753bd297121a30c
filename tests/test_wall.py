"""The palette wall: its list, its grid and its tiles."""

import time
from concurrent.futures import Future

import numpy as np
import pygame
import pytest
from PIL import Image

import palettefx
from palettefx import Chain, Palette
from palettefx.color import to_oklab, unpacked_rgb
from palettefx.palette.drawing import Drawing
from palettefx.palette.library import palette_names
from palettefx.palette.survival import sample
from palettefx.refit import Tables
from palettefx.render.pipeline import Pipeline
from palettefx.render.surfaces import to_surface
from palettefx.viewer.overlay import swatches
from palettefx.viewer.painter import Painter
from palettefx.viewer.scenes import load_scene
from palettefx.viewer.wall import Wall
from palettefx.viewer.wall_drawing import HEADER, RANK_BUTTON, SIZE_BUTTONS
from palettefx.viewer.wall_grid import Grid
from palettefx.viewer.wall_list import SIZES, Ranking, of_size
from palettefx.viewer.wall_thumbnail import Thumbnailer, thumbnail_size
from palettefx.viewer.workbench import Workbench
from palettefx.window.window import Window
from tests.support import farm, flat, noise, photograph, random_palette

DITHERED = {"effects": [{"snap": {"dither": "bayer4", "keep_flat": True}}]}
KEYED = {**DITHERED, "color_key": "ff00ff"}


def rgba(pixels):
    return np.asarray(Image.fromarray(pixels).convert("RGBA"))


def averaged(pixels, size):
    """By area and alpha, of the squares of the colours."""

    def shares(whole, side):
        borders, places = np.arange(side + 1)[:, None] * whole / side, np.arange(whole)
        return np.diff(np.clip(borders - places, 0, 1), axis=0) * side / whole

    values = rgba(pixels) / 255
    values[..., :3] = values[..., :3] ** 2 * values[..., 3:]
    down, across = shares(len(pixels), size[1]), shares(pixels.shape[1], size[0])
    sums = np.einsum("yh,hwc,xw->yxc", down, values, across, optimize=True)
    return 255 * np.dstack([np.sqrt(sums[..., :3] / np.maximum(sums[..., 3:], 1e-9)), sums[..., 3]])


def is_average(tile, pixels):
    expected = averaged(pixels, tile.shape[1::-1])
    return np.abs(tile - expected)[(tile[..., 3] > 0) | (expected[..., 3] >= 1)].max(initial=0) <= 1


# The list


def test_the_filter_counts_visible_colours():
    palettes = [Palette(random_palette(count)) for count in (4, 5, 16, 17, 64, 65)]
    palettes.append(Palette(["00000000", *palettes[0].hex]))
    listed = [[len(palette) for palette in of_size(palettes, size)] for size in SIZES]
    assert listed[0] == [4, 5, 16, 17, 64, 65, 5]
    assert listed[1:4] == [[4, 5], [4, 5, 5], [4, 5, 16, 5]]
    assert listed[4:] == [[4, 5, 16, 17, 5], [4, 5, 16, 17, 64, 5], [65]]


def ranked(art, chain, palettes):
    tables = Tables()
    tables.show([rgba(art)])
    ranking = Ranking(tables, Chain.load(chain))
    while ranking.work_on(palettes):
        time.sleep(0.002)
    tables.close()
    return ranking


@pytest.mark.parametrize(
    "effects",
    [[], [{"snap": {"metric": "hsl"}}, {"vignette": {"enabled": False}}], ["ramp"], "fitted"],
    ids=str,
)
def test_a_score_is_that_of_what_a_click_gives(effects):
    art, palette = farm(), Palette.load("c64")
    if effects == "fitted":
        chain, clicked = (palettefx.fit(art, name).chain for name in ("pico-8", palette))
    else:
        chain, clicked = {"effects": effects}, {"palette": palette, "effects": effects or ["snap"]}
    drawing = Drawing.of([rgba(art)])
    places = [(art == color).all(-1).argmax() for color in unpacked_rgb(drawing.colors)]
    expected = drawing.score(to_oklab(palettefx.apply(art, clicked).reshape(-1, 3)[places]))
    assert ranked(art, chain, [palette]).scores[palette] == pytest.approx(expected)


def test_a_small_palette_that_suits_beats_a_large_one_that_is_closer():
    art = photograph("coffee", (160, 120))
    suited, large, greys = (
        Palette.load(
            "9d2b10 5e160a c9682e dfb590 e79136 ae6f49 c9784d 73482e "
            "aa9a96 cd7c81 170502 b76737 a85528 b65926 c46b35 23160d"
        ),
        Palette.load("aurora"),
        Palette.load("gameboy-pocket"),
    )
    ranking = ranked(art, DITHERED, palettes := [greys, large, suited])
    assert ranking.scores[large].error < ranking.scores[suited].error
    assert ranking.best_first(palettes) == [suited, large, greys]


def test_keeping_an_edge_counts_for_more_than_a_little_error():
    art = np.tile(np.uint8([[100] * 3, [112] * 3]), (8, 4, 1))
    merges, keeps = Palette(["6a6a6a", "ffffff"]), Palette(["585858", "7c7c7c"])
    assert ranked(art, {}, [merges, keeps]).best_first([merges, keeps]) == [keeps, merges]


def test_art_with_nothing_in_it_has_no_scores():
    assert ranked(np.zeros((4, 4, 4), np.uint8), {}, [c64 := Palette.load("c64")]).scores == {c64: None}


def test_a_sample_of_a_photograph_scores_like_the_whole():
    whole = Drawing.of([rgba(photograph())])
    part = sample(whole)
    assert len(part.colors) < len(whole.colors) / 5
    scores = [drawing.score(np.round(drawing.points * 8) / 8) for drawing in (part, whole)]
    assert scores[0] == pytest.approx(scores[1], rel=0.1, abs=0.5)


# The grid


@pytest.mark.parametrize("seed", range(30))
def test_cells_fit_and_the_selection_stays_in_view(seed):
    random, grid = np.random.default_rng(seed), Grid()
    for _ in range(3):
        area = pygame.Rect(0, HEADER, *random.integers(200, 2000, 2).tolist())
        grid.arrange(area, int(random.choice([1, 7, 32, 1000])), random.integers(1, 900, 2).tolist())
        for move in (grid.select, grid.scroll, grid.drag_thumb):
            move(int(random.integers(-50, 1100)))
            assert grid.selected in grid.visible
            assert all(area.contains(grid.cell(index)) for index in grid.visible)
            assert all(grid.at(grid.cell(index).center) == index for index in grid.visible)
            assert grid.thumb is None or grid.track.contains(grid.thumb)


def test_the_header_fits_a_narrow_window():
    buttons = [*SIZE_BUTTONS.values(), RANK_BUTTON]
    assert pygame.Rect(0, 0, 640, HEADER).contains(buttons[0].unionall(buttons))
    assert all(len(button.collidelistall(buttons)) == 1 for button in buttons)


@pytest.mark.parametrize("count", [1, 33, 55, 200, 256, 4096])
def test_a_strip_of_swatches_is_upright_and_in_order(count):
    colors = np.column_stack([*np.divmod(np.arange(count), 256), np.zeros(count)]).astype(np.uint8)
    strip = pygame.surfarray.array3d(swatches(Palette(colors), 206, 7)).astype(int)
    entries = strip[..., 0] * 256 + strip[..., 1]
    assert (entries == entries[:, :1]).all() and (np.diff(entries[:, 0]) >= 0).all()
    assert len(set(entries[:, 0])) == min(count, 206)


# Tiles


@pytest.fixture(scope="module")
def window():
    window = Window((640, 510), vsync=False)
    yield window
    window.close()


def finish(steps):
    count = 1
    try:
        while True:
            next(steps)
            count += 1
    except StopIteration as end:
        return end.value, count


@pytest.mark.parametrize(
    ("source", "chain", "is_in_parts"),
    [
        (photograph(size=(701, 333)), DITHERED, True),
        (to_surface(rgba(photograph(size=(701, 333))), False), {"effects": ["vignette", "snap"]}, True),
        (noise(530, 40, 4).repeat(4, 0), {"effects": ["snap"]}, True),
        (photograph(size=(200, 90)).repeat(3, 0).repeat(3, 1), {**DITHERED, "pixel_size": 3}, True),
        (np.pad(rgba(flat((255, 0, 255), 400, 90)), ((0, 0), (9, 0), (0, 0))), KEYED, True),
        (farm(), "arcade-crt", False),
        (noise(9, 7), DITHERED, False),
    ],
    ids=["parts", "surface", "alpha", "enlarged", "keyed", "whole", "tiny"],
)
def test_a_thumbnail_is_the_average_of_the_real_picture(window, source, chain, is_in_parts):
    chain, expected = Chain.load(chain), palettefx.apply(source, chain)
    if isinstance(expected, pygame.Surface):
        expected = pygame.surfarray.array3d(expected).swapaxes(0, 1)
    size = thumbnail_size(expected.shape[1::-1], chain.pixel_size, (171, 99))
    tile, count = finish(Thumbnailer(window.ctx).exact(chain, source, size, 0.0))
    assert is_average(tile, expected) and (count > 1) == is_in_parts


def test_small_pictures_are_enlarged_by_whole_steps():
    assert thumbnail_size((16, 16), 1, (171, 99)) == (96, 96)
    assert thumbnail_size((400, 200), 5, (171, 99)) == (160, 80)
    assert thumbnail_size((4000, 1), 1, (171, 99)) == (171, 1)


class Driver:
    def __init__(self, window, art, chain):
        if not isinstance(art, str):
            Image.fromarray(art).save(art := "art.png")
        self._pipeline = Pipeline(window.ctx)
        self.bench = Workbench(load_scene(art, 1), Chain.load(chain), True, self._pipeline.check)
        self.window, self.wall, self.painter = window, Wall(window.ctx), Painter(window.ctx)
        self.wall.toggle()

    def frame(self):
        self.painter.begin(self.window.screen())
        source = self.bench.scene.frame(self.bench.time)
        self.wall.draw(self.bench, self.painter, pygame.Rect(0, 0, 640, 510), source)

    def settle(self):
        self.frame()
        while self.wall.is_busy:
            self.frame()

    def press(self, key, mod=0):
        assert self.wall.take(pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod), self.bench)

    def click(self, rect):
        self.wall.take(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=rect.center, button=1), self.bench)

    def tile(self, index):
        return self.wall.tiles[self.wall.palettes[index]]


@pytest.mark.parametrize("kind", ["fitted", "dithered", "no palette", "large"])
def test_a_tile_shows_what_a_click_gives(window, kind):
    art = photograph(size=(900, 400)) if kind == "large" else farm()
    chains = {"fitted": palettefx.fit(art[:180], "c64").chain, "no palette": {"effects": [{"adjust": 0.2}]}}
    driver = Driver(window, art, chains.get(kind, DITHERED))
    driver.click(SIZE_BUTTONS["More"])
    driver.settle()
    tile = driver.tile(1).pixels
    driver.click(driver.wall.grid.cell(1))
    driver.bench.settle()
    if kind == "no palette":
        driver.bench.accept_offer()
    assert driver.bench.chain.palette is Palette.load("vga") and not driver.wall.is_open
    assert is_average(tile, palettefx.apply(art, driver.bench.chain))


def test_tiles_follow_the_chain_the_previews_and_the_time(window):
    driver = Driver(window, "demo", {"effects": ["snap"], "variants": {"night": {"101010": "2040ff"}}})
    bench, seen = driver.bench, []
    driver.press(pygame.K_c, pygame.KMOD_SHIFT)
    for change in (
        lambda: None,
        lambda: bench.chain[0].set("dither", "bayer4"),
        lambda: setattr(bench.chain, "variant", "night"),
        lambda: setattr(bench, "vision", "deuteranopia"),
        lambda: setattr(bench, "time", 3.0),
    ):
        change()
        driver.settle()
        chain = bench.shown(bench.chain).copy()
        chain.palette = "vga"
        frame = pygame.surfarray.array3d(bench.scene.frame(bench.time)).swapaxes(0, 1)
        assert is_average(driver.tile(1).pixels, palettefx.apply(frame, chain, time=bench.time))
        seen.append(driver.tile(1).pixels.tobytes())
    assert len(set(seen)) == len(seen)


def test_only_a_few_fits_wait_and_those_out_of_view_are_cancelled(window):
    driver, asked = Driver(window, farm(), DITHERED), {}
    driver.bench.tables.with_palette = lambda chain, palette: asked.setdefault(palette.name, Future())
    driver.bench.look.own_palettes += [Palette(random_palette(8, seed), str(seed)) for seed in range(100)]
    driver.frame()
    driver.frame()
    first = list(asked.values())
    driver.press(pygame.K_HOME)
    driver.frame()
    assert [future.cancelled() for future in asked.values()] == [True] * len(first) + [False] * len(first)
    assert len(driver.wall.palettes) == 100 + len(palette_names()) and 0 < len(first) < 10
    driver.press(pygame.K_ESCAPE)
    assert all(future.cancelled() for future in asked.values())


def test_a_palette_that_the_chain_cannot_use_spoils_only_its_own_tile(window):
    driver = Driver(window, farm(), {"effects": [{"snap": {"palette": {"shift": -1}}}]})
    driver.bench.look.own_palettes.append(Palette(random_palette(9000), "huge"))
    driver.click(SIZE_BUTTONS["More"])
    driver.click(RANK_BUTTON)
    driver.settle()
    assert driver.wall.palettes[-1].name == "huge" and "8,192" in driver.tile(-1).problem
    assert driver.tile(0).pixels is not None
