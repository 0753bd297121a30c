"""The command line, apart from the viewer and the launcher."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import palettefx
from palettefx import Palette
from palettefx.pictures.read import read_picture
from tests import oracle
from tests.support import files_in, flat, noise, put, python

PICO = Palette.load("pico-8").colors


def test_one_file_is_indexed_in_the_palettes_order(cli):
    put("in.png", pixels := noise(16, 16))
    assert cli("convert", "in.png", "-o", "out.png", "--palette", "pico-8", "--scale", 3)[0] == 0
    with Image.open("out.png") as image:
        assert np.array_equal(np.asarray(image), oracle.nearest(pixels, PICO).repeat(3, 0).repeat(3, 1))


def test_it_gives_the_pixels_of_apply_and_of_the_viewer(cli):
    put("in.png", pixels := noise(40, 30, 4))
    cli("convert", "in.png", "-o", "out.png", "--chain", "home-tv", "--scale", 4)
    assert (
        cli("in.png", "--chain", "home-tv", "--window", "160x120", "--frames", 2, "--screenshot", "shot.png")[
            0
        ]
        == 0
    )
    for name in ("out.png", "shot.png"):
        assert np.array_equal(
            read_picture(Path(name)).frames[0], palettefx.apply(pixels, "home-tv", (160, 120))
        )


def test_a_folder_keeps_its_structure_and_one_bad_file_stops_nothing(cli):
    for name in ("art/a.png", "art/a.jpg", "art/deep/b.BMP", "art/deep/c.gif"):
        put(name)
    Path("art/bad.png").write_text("no picture")
    Path("art/notes.txt").write_text("passed over")
    for _ in range(2):
        status, _, errors = cli("convert", "art", "-o", "art/out")
        assert (status, errors.count("\n"), "bad.png" in errors) == (1, 1, True)
        assert files_in("art/out") == ["a.jpg.png", "a.png", "deep/b.png", "deep/c.png"]


def test_globs(cli):
    for name in ("art/x/a.png", "art/y/a.png", "art/y/b.jpg"):
        put(name)
    assert cli("convert", "art/**/*.png", "-o", "out")[0] == 0
    assert files_in("out") == ["x/a.png", "y/a.png"]
    assert "no pictures" in cli("convert", "art/*.gif", "-o", "out")[2]


@pytest.mark.parametrize(
    ("pattern", "found", "passed_over"),
    [
        ("art/**/*.png", ["a.png", "x/b.png", "x/y/c.png"], "1 hidden file, 1 repeated link"),
        ("art/**/y/**", ["x/y/c.png"], "1 repeated link"),
        ("art/*/?.png", ["x/b.png"], "to out\n"),
        ("art/*", ["a.png"], "1 folder"),
    ],
)
def test_globs_go_round_no_loop_and_count_what_they_pass(cli, pattern, found, passed_over):
    for name in ("a.png", ".a.png", "x/b.png", "x/y/c.png"):
        put(f"art/{name}")
    os.symlink("..", "art/x/up")
    assert passed_over in cli("convert", pattern, "-o", "out")[1]
    assert files_in("out") == found


def test_a_linked_folder_that_is_missing_fails_a_check(cli):
    put("art/a.png", PICO[None])
    os.symlink("../unplugged", "art/sprites")
    assert cli("convert", "art", "--check")[::2] == (1, "palettefx: art/sprites: this link leads nowhere\n")


def test_two_inputs_never_land_on_one_output(cli):
    put("x/a.png")
    put("y/a.png")
    assert cli("convert", "x/a.png", "y/a.png", "-o", "out")[0] == 1
    assert cli("convert", "x", "y", "-o", "one.png")[0] == 1
    assert files_in(".") == ["x/a.png", "y/a.png"]
    assert cli("convert", "x", "y", "-o", "out")[0] == 0


def test_an_input_is_only_overwritten_with_force(cli):
    put("art/a.png")
    os.symlink("art", "link")
    before = Path("art/a.png").read_bytes()
    for output in ("art", "link", "art/a.png"):
        assert "--force" in cli("convert", "art", "-o", output)[2]
    assert Path("art/a.png").read_bytes() == before
    assert cli("convert", "art", "-o", "art", "--force")[0] == 0
    assert Path("art/a.png").read_bytes() != before


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp"])
def test_animations_keep_timing_looping_and_transparency(cli, suffix):
    frames = [flat(color, 8, 8) for color in ((250, 0, 70, 255), (251, 0, 70, 255), (0, 220, 50, 255))]
    for frame in frames:
        frame[:2] = 0
    first, *rest = map(Image.fromarray, frames)
    Path("in").mkdir()
    options = {"lossless": True} if suffix == ".webp" else {"disposal": 2 if suffix == ".gif" else 1}
    first.save(
        f"in/a{suffix}", save_all=True, append_images=rest, duration=[50, 200, 1000], loop=3, **options
    )
    assert cli("convert", "in", "-o", "out")[0] == 0
    before, after = read_picture(Path(f"in/a{suffix}")), read_picture(Path(f"out/a{suffix}"))
    assert (after.durations, after.plays) == ([50, 200, 1000], before.plays)
    assert [frame[5, 5].tolist() for frame in after.frames] == PICO[[8, 8, 11]].tolist()
    assert all((frame[:2, :, 3] == 0).all() for frame in after.frames)


def test_an_animation_with_too_many_colors_for_gif_becomes_a_png(cli):
    Image.fromarray(noise(32, 32)).save(
        "a.gif", save_all=True, append_images=[Image.fromarray(noise(32, 32, seed=1))]
    )
    assert cli("convert", "a.gif", "-o", "out", "--chain", "home-tv")[0] == 0
    assert files_in("out") == ["a.gif.png"]
    assert "write a .png" in cli("convert", "a.gif", "-o", "b.gif", "--chain", "home-tv")[2]


def test_history_does_not_pass_from_file_to_file(cli):
    put("in/a.png", flat((255,) * 3))
    put("in/b.png", flat((0,) * 3))
    Path("ghost.yaml").write_text("effects: [lcd]")
    cli("convert", "in", "-o", "out", "--chain", "ghost.yaml")
    assert [read_picture(Path(f"out/{name}.png")).frames[0][0, 0, 0] for name in "ab"] == [255, 0]


def test_report_and_check_count_stray_pixels(cli):
    put("art/clean.png", PICO[None])
    put("art/stray.png", np.array([[[1, 2, 3, 255], [1, 2, 3, 0], [0, 0, 0, 255], [9, 9, 9, 9]]], np.uint8))
    status, output, _ = cli("convert", "art", "--check", "-o", "out", "--palette", "pico-8")
    assert (status, "stray.png: 2 stray pixels" in output, Path("out").exists()) == (1, True, False)
    assert cli("convert", "art/clean.png", "--check")[0] == 0
    assert "clean.png: 0 stray pixels" in cli("convert", "art", "--report", "-o", "out")[1]


def test_the_share_of_strays_is_of_the_visible_pixels(cli):
    put("a.png", np.array([[[1, 2, 3, 255], [1, 2, 3, 0], [0, 0, 0, 0]]], np.uint8))
    put("b.png", flat((0, 0, 0, 0)))
    output = cli("convert", "a.png", "b.png", "--report")[1]
    assert "a.png: 1 stray pixel (100.0%)\nb.png: 0 stray pixels (0.0%)" in output


@pytest.mark.parametrize("option", ["--check", "--report"])
def test_strays_need_a_palette(cli, option):
    put("a.png", PICO[None])
    Path("stated.yaml").write_text("{extends: gba, palette: pico-8}")
    status, output, errors = cli("convert", "a.png", option, "--chain", "gba")
    assert (status, output, "no palette" in errors) == (1, "", True)
    assert cli("convert", "a.png", option, "--chain", "gba", "--palette", "pico-8")[0] == 0
    assert cli("convert", "a.png", option, "--chain", "stated.yaml")[0] == 0


def test_every_picture_in_a_folder_is_read_or_accounted_for(cli):
    for name in ("art/a.tga", "art/b.PCX", "art/c.tif", "elsewhere/d.png", "art/.git/e.png"):
        put(name, PICO[None, :, :3])
    os.symlink("../elsewhere", "art/linked")
    os.symlink("../art", "elsewhere/back")
    for name in ("notes.txt", "todo.txt", ".DS_Store"):
        Path("art", name).write_text("words")
    for options in (["-o", "out"], ["--check"]):
        status, output, _ = cli("convert", "art", *options)
        assert (status, "of 4 files" in output) == (0, True)
        assert all(
            part in output for part in ("2 .txt files", "1 hidden file", "1 hidden folder", "1 repeated link")
        )
    assert files_in("out") == ["a.png", "b.png", "c.png", "linked/d.png"]
    assert all(np.array_equal(read_picture(path).frames[0][0], PICO) for path in Path("out").rglob("*.png"))


@pytest.mark.parametrize("name", ["b.psd", "b.aseprite", "b.tga", "b.tif", "gone.png", "pipe.png"])
@pytest.mark.parametrize("pattern", ["art", "art/*"])
def test_a_check_fails_on_a_picture_that_it_cannot_read(cli, name, pattern):
    put("art/a.png", PICO[None])
    path, page = Path("art", name), Image.new("RGB", (1, 1))
    makers = {
        "b.tif": lambda: page.save(path, save_all=True, append_images=[page]),
        "gone.png": lambda: path.symlink_to("nowhere"),
        "pipe.png": lambda: os.mkfifo(path),
    }
    makers.get(name, lambda: path.write_text("8BPS"))()
    status, output, errors = cli("convert", pattern, "--check")
    assert (status, name in errors, "1 more could not be read" in output) == (1, True, True)


def test_a_palette_that_no_effect_uses_is_pointed_out(cli):
    put("a.png")
    assert "will not show" in cli("convert", "a.png", "-o", "out", "--chain", "gba", "--palette", "nes")[2]


def test_palette_commands(cli):
    assert "#1d2b53" in cli("palette", "show", "pico-8")[1]
    assert cli("palette", "show", "pico-8", "-o", "shown.png")[0] == 0
    assert cli("palette", "convert", "shown.png", "mine.act")[0] == 0
    assert Palette.load("mine.act") == Palette.load("pico-8")
    assert "transparen" in cli("palette", "convert", "ff000080,000000", "-o", "a.act")[2]
    put("photo.png", noise(32, 32))
    assert cli("palette", "extract", "photo.png", "--colors", 12, "-o", "out.gpl")[0] == 0
    assert len(set(Palette.load("out.gpl").hex)) == 12
    assert "is an input" in cli("palette", "extract", "photo.png", "-o", "photo.png")[2]


@pytest.mark.parametrize(
    ("kind", "name"), [("palettes", "pico-8"), ("effects", "crt"), ("presets", "gbc"), ("scenes", "demo")]
)
def test_list(cli, kind, name):
    assert name in cli("list", kind)[1]
    assert name in [item["name"] for item in json.loads(cli("list", kind, "--json")[1])]


def test_init_and_check(cli):
    assert cli("init")[0] == 0
    assert "effects" in json.loads(Path("palettefx.schema.json").read_text())["properties"]
    assert cli("check", "look.yaml")[:2] == (0, "look.yaml: ok (adjust, snap, scanlines)\n")
    Path("bad.glsl").write_text("vec4 effect(vec4 color) {\n  return 1;\n}")
    Path("bad.yaml").write_text("effects: [./bad.glsl]")
    status, _, errors = cli("check", "bad.yaml")
    assert (status, "bad.glsl:2:" in errors) == (1, True)


def test_doctor(cli):
    status, output, _ = cli("doctor")
    assert (status, "OpenGL" in output, "No problems found." in output) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["demoo"], "did you mean 'demo'"),
        (["gone.png"], "gone.png: there is no such file"),
        (["--chain", "gameboi"], "did you mean 'gameboy'"),
        (["--chain", "gba", "--dither", "fancy"], "unknown dither"),
        (["run", "gone.py"], "no such game"),
        ([], "no display"),
    ],
)
def test_mistakes_get_one_line_and_no_traceback(arguments, message):
    done = python("-m", "palettefx", *arguments, env={"SDL_VIDEODRIVER": None})
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("arguments", [["convert", "a.png", "-o", "b.png"], ["--frames", "1"]])
def test_an_old_driver_says_what_to_do(arguments):
    put("a.png")
    done = python("-m", "palettefx", *arguments, env={"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert done.returncode == 1
    assert "OpenGL 3.3 is not available" in done.stderr
    assert "apt install" in done.stderr


def test_originals_near_the_inputs_are_not_replaced_without_force(cli):
    for name in ("art/hero.png", "art/chars/hero.png", "loose/hero.jpg", "loose/hero.png"):
        put(name)
    for source, folder in (("art", "art/chars"), ("loose/hero.jpg", "loose")):
        before = Path(folder, "hero.png").read_bytes()
        assert "--force" in cli("convert", source, "-o", folder)[2]
        assert Path(folder, "hero.png").read_bytes() == before


@pytest.mark.parametrize("output", ["b.tga", "out.mp4", "look.cube", "b.png --format gif"])
def test_an_output_name_that_cannot_be_honoured_is_refused(cli, output):
    put("a.png")
    assert cli("convert", "a.png", "-o", *output.split())[0] == 1
    assert os.listdir() == ["a.png"]


@pytest.mark.parametrize("folder", ["v1.2", "out.mp4/", "b.png/"])
def test_a_folders_name_may_hold_a_dot(cli, folder):
    put("a.png")
    cli("convert", "a.png", "-o", folder)
    assert files_in(folder) == ["a.png"]
