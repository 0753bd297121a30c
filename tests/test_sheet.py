"""Contact sheets: their layout, following their files, the part that is drawn, and what a drop opens."""

import os
import shutil
from itertools import combinations, count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pygame import Rect

import palettefx
from palettefx import Chain, Error, Palette, limits
from palettefx.render.layout import lay_out
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene, load_sources
from palettefx.viewer.sheet import Sheet, pack
from palettefx.viewer.view import View, crop_round, panes
from tests.support import farm, noise, photograph

SIZES = st.tuples(st.integers(1, 300), st.integers(1, 300))
DITHERED = {"palette": "pico-8", "effects": [{"snap": {"dither": "bayer8"}}]}
_seconds = count(10**9)


def put(path, pixels):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    os.utime(path, (moment := next(_seconds), moment))  # two saves may share a tick of the clock


def shown(sheet, name):
    rect = next(cell.rect for cell in sheet.cells.values() if cell.name == name)
    return sheet.pixels[rect.top : rect.bottom, rect.left : rect.right, :3]


@pytest.fixture
def follow(monkeypatch):
    """One look at the files, half a second after the last."""
    halves = count(1)
    monkeypatch.setattr("palettefx.viewer.sheet.monotonic", lambda: next(halves) / 2)
    return Sheet.follow


@given(st.lists(SIZES, min_size=1, max_size=30), st.sampled_from([8, 24]))
def test_pictures_lie_apart_on_the_grid(sizes, grid):
    rects, size = pack(sizes, grid, [width % 3 for width, _ in sizes])
    assert [rect.size for rect in rects] == sizes
    assert all(Rect((0, 0), size).contains(rect) and rect.x % grid == rect.y % grid == 0 for rect in rects)
    assert not any(one.inflate(4, 4).colliderect(other) for one, other in combinations(rects, 2))


def test_equal_sprites_keep_their_order_on_a_sheet_shaped_like_a_window():
    rects, (width, height) = pack([(16, 16)] * 2000, 8, "a" * 2000)
    assert rects == sorted(rects, key=lambda rect: (rect.y, rect.x))
    assert 1.2 < width / height < 1.5


def test_it_follows_saves_new_files_and_deletions(follow):
    put("art/a.png", noise(9, 7))
    put("art/deep/b.png", noise(5, 5, seed=1))
    sheet = Sheet([Path("art")])
    assert not follow(sheet)
    for name, pixels in [
        ("a.png", noise(9, 7, seed=2)),
        ("a.png", noise(30, 2)),
        ("deep/c.png", noise(3, 3)),
    ]:
        put(f"art/{name}", pixels)
        os.utime(Path(f"art/{name}").parent, (1, next(_seconds)))
        assert follow(sheet)
        assert np.array_equal(shown(sheet, str(Path(name))), pixels)
        assert np.array_equal(shown(sheet, str(Path("deep/b.png"))), noise(5, 5, seed=1))
    Path("art/a.png").unlink()
    assert (follow(sheet), len(sheet.cells), follow(sheet)) == (True, 2, False)


def test_a_half_written_file_keeps_its_picture_until_the_save_ends(follow):
    put("art/a.png", noise(9, 7))
    Path("art/broken.png").write_text("no picture")
    sheet = Sheet([Path("art")])
    assert "1 picture. Left out: " in sheet.summary and "broken.png" in sheet.summary
    Path("art/a.png").write_bytes(Path("art/a.png").read_bytes()[:60])
    follow(sheet)
    assert np.array_equal(shown(sheet, "a.png"), noise(9, 7))
    put("art/a.png", noise(9, 7, seed=3))
    assert follow(sheet)
    assert np.array_equal(shown(sheet, "a.png"), noise(9, 7, seed=3))


def test_a_folder_that_is_emptied_and_filled_again_shows_its_new_pictures(follow):
    put("art/a.png", noise(9, 7))
    sheet = Sheet([Path("art")])
    shutil.rmtree("art")
    with pytest.raises(Error, match="art"):
        follow(sheet)
    put("art/a.png", noise(9, 7, seed=1))
    assert follow(sheet)
    assert np.array_equal(shown(sheet, "a.png"), noise(9, 7, seed=1))


def test_each_pack_has_rows_of_its_own_and_a_painted_preview_is_outvoted():
    for number in range(60):
        put(f"art/{'ab'[number % 2]}/{number}.png", farm()[: 16 + number, :40])
    put("art/b/preview.png", photograph(size=(120, 70)))
    scene = load_scene("art")
    rects = [[cell.rect for cell in scene.sheet.cells.values() if cell.name[0] == name] for name in "ab"]
    assert max(rect.bottom for rect in rects[0]) < min(rect.top for rect in rects[1])
    assert scene.is_pixel_art


def test_every_frame_of_an_animation_is_fitted():
    frames = [Image.new("RGB", (4, 4), color) for color in ("#102030", "#c04020")]
    frames[0].save("walk.gif", save_all=True, append_images=frames[1:])
    put("still.png", np.full((4, 4, 3), 99, np.uint8))
    chain = palettefx.fit(load_sources(["walk.gif", "still.png"]).art, "pico-8").chain
    assert chain["swap"]["pairs"].keys() == {"102030", "c04020", "636363"}


@pytest.mark.parametrize(
    ("limit", "most", "words"), [("SHEET_PICTURES", 2, "open up to 2"), ("SHEET_PIXELS", 150, "150 pixels")]
)
def test_limits(monkeypatch, limit, most, words):
    monkeypatch.setattr(limits, limit, most)
    for name in "abc":
        put(f"art/{name}.png", noise(8, 8))
    with pytest.raises(Error, match=words):
        Sheet([Path("art")])


def test_the_command_line_opens_folders_and_several_pictures(cli):
    put("sprites/a.png", noise(19, 13))
    put("b.png", noise(11, 30, seed=1))
    Path("empty").mkdir()
    Path("farm").mkdir()
    assert load_sources(["sprites"]).sheet and not load_sources(["farm"]).sheet
    status, _, errors = cli("empty", "--frames", 1)
    assert (status, "no pictures" in errors) == (1, True)
    options = ["--palette", "pico-8", "--dither", "bayer8", "--frames", 1, "--window", "10x10"]
    assert cli("sprites", "b.png", *options, "--screenshot", "shot.png")[0] == 0
    shot = np.asarray(Image.open("shot.png").convert("RGB"))
    for cell in load_sources(["sprites", "b.png"]).sheet.cells.values():
        (left, top, width, height), alone = cell.rect, palettefx.apply(cell.frames[0][..., :3], DITHERED)
        assert np.array_equal(shot[top : top + height, left : left + width], alone)
    assert "input of this command" in cli("sprites", *options, "--screenshot", "sprites/a.png")[2]


@given(SIZES, st.tuples(st.integers(0, 399), st.integers(0, 299)), st.lists(st.integers(-2, 3), max_size=6))
def test_zooming_gives_square_pixels_and_leaves_no_needless_gap(source, about, steps):
    view, whole = View(), lay_out(source, (400, 300), "integer", 1)
    for step in steps:
        view.zoom_by(step, about, whole)
        view.pan((step * 500, -step * 70), whole)
        picture, pane = view.picture(whole), Rect(0, 0, 400, 300)
        assert picture.width / source[0] == picture.height / source[1] >= 1
        assert picture.clip(pane).size == (min(picture.width, 400), min(picture.height, 300))


def test_zooming_keeps_the_pixel_under_the_pointer():
    view, whole = View(), lay_out((800, 600), (400, 300), "integer", 1)
    for _ in range(8):
        view.zoom_by(1, (100, 240), whole)
        picture = view.picture(whole)
        assert (100 - picture.x) * 800 / picture.width == pytest.approx(200, abs=1)
        assert (240 - picture.y) * 600 / picture.height == pytest.approx(480, abs=1)


@given(st.tuples(st.integers(1, 12_000), st.integers(1, 12_000)), st.data())
def test_a_crop_holds_what_is_seen_and_is_never_huge(source, data):
    (left, right), (top, bottom) = (
        sorted(data.draw(st.lists(st.integers(0, side), min_size=2, max_size=2, unique=True)))
        for side in source
    )
    seen = Rect(left, top, right - left, bottom - top)
    crop = crop_round(seen, source, 1_000_000, 1, None)
    assert Rect((0, 0), source).contains(crop.rect) and Rect(crop.rect).contains(seen)
    assert crop.rect[0] % 64 == crop.rect[1] % 64 == 0
    assert crop.size[0] * crop.size[1] < 4_000_000


@pytest.mark.parametrize("number", [2, 5, 6, 12])
def test_panes_are_equal_and_apart(number):
    rects = panes(area := Rect(0, 0, 704, 570), number, (320, 180), 24)
    assert len(rects) == number and len({rect.size for rect in rects}) == 1
    assert all(map(area.contains, rects)) and not any(a.colliderect(b) for a, b in combinations(rects, 2))


def window_pixels(viewer):
    viewer.draw(0)
    width, height = viewer.window.size
    content = viewer.window.ctx.screen.read((0, 0, width, height))
    return np.frombuffer(content, np.uint8).reshape(height, width, 3)[::-1]


def test_a_zoomed_part_of_a_large_sheet_has_each_files_own_pixels(open_display):
    for number in range(30):
        put(f"art/{number}.png", np.roll(farm(), 7 * number, 1))
    viewer = Viewer(open_display((700, 400)).window, load_scene("art"), Chain.load(DITHERED), True)
    viewer.draw(0)
    for cell in list(viewer.bench.scene.sheet.cells.values())[::14]:
        viewer.canvas.view.frame(cell.rect, viewer.canvas.whole)
        pixels, picture = window_pixels(viewer), viewer.canvas.picture
        assert viewer.canvas.renders.shot.crop.size != viewer.bench.scene.size
        left, top = picture.x + 2 * cell.rect.x, picture.y + 2 * cell.rect.y
        expected = palettefx.apply(cell.frames[0][..., :3], DITHERED, (640, 360))
        assert np.array_equal(pixels[top : top + 360, left : left + 640], expected)
        in_view = viewer.canvas.in_view(viewer.canvas.lay_out(viewer.canvas.area))
        assert 320 <= in_view.shape[1] <= 360 and cell.frames[0][90].tobytes() in in_view.tobytes()
        reading = viewer.canvas.inspect((left + 2 * 31, top + 2 * 17))
        assert (reading.name, reading.position) == (cell.name, (31, 17))
        assert (reading.source[:3], reading.result[:3]) == (
            tuple(cell.frames[0][17, 31, :3]),
            tuple(expected[34, 62]),
        )


def test_a_dropped_folder_is_art_or_palettes_by_what_it_holds(open_display):
    viewer = Viewer(open_display((64, 64)).window, load_scene("chart"), Chain.load("c64"), False)
    for number, name in enumerate(("nes", "cga", "gameboy")):
        Palette.load(name).save(f"files/{name}.gpl")
        put(f"strips/{name}.png", Palette.load(name).colors[None].repeat(8, 0).repeat(8, 1))
        put(f"art/{name}.png", noise(9, 9, seed=number))
        Path(f"art/{name}.json").write_text("{}")
    put("files/preview.png", noise(40, 30))
    Palette.load("nes").save("art/ours.gpl")
    for folder, palettes in (("files", 4), ("strips", 7)):
        viewer.commands.open([Path(folder).absolute()])
        assert (viewer.bench.scene.name, len(viewer.bench.look.own_palettes)) == ("chart", palettes)
    viewer.commands.open([Path("art").absolute()])
    assert len(viewer.bench.scene.sheet.cells) == 3
    viewer.commands.open([Path(name).absolute() for name in ("art/nes.png", "art/cga.png", "files/cga.gpl")])
    assert (len(viewer.bench.scene.sheet.cells), viewer.bench.chain.palette) == (2, Palette.load("cga"))
