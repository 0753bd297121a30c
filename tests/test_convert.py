"""The command line, apart from the viewer and the launcher."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import palettefx
from palettefx import Palette
from palettefx.pictures.read import read_picture
from tests import oracle
from tests.support import flat, noise, python, wait_for

PICO = Palette.load("pico-8").colors


def put(name, pixels=None):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(noise(8, 8) if pixels is None else pixels).save(name)


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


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


def test_a_picture_past_the_texture_limit_is_refused_with_it(cli):
    put("wide.png", flat((0, 0, 0), 70_000, 1))
    assert "wide.png: 70000x1 is past this driver's limit of" in cli("convert", "wide.png", "-o", "out")[2]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_partial_file(stop):
    put("in/0.png", noise(600, 600))
    for number in range(1, 300):
        os.link("in/0.png", f"in/{number}.png")
    code = "import signal, sys; signal.signal(2, signal.default_int_handler)\n"
    code += "from palettefx.cli import main; sys.exit(main())"
    with subprocess.Popen(
        [sys.executable, "-c", code, "convert", "in", "-o", "out"], stderr=subprocess.PIPE
    ) as process:
        wait_for(lambda: list(Path().glob("out/*.png")))
        process.send_signal(stop)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    assert 0 < len(files_in("out")) < 300
    assert all(read_picture(path).frames[0].shape == (600, 600, 4) for path in Path("out").iterdir())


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
    assert "exists already" in cli("init")[2]
    Path("bad.glsl").write_text("vec4 effect(vec4 color) {\n  return 1;\n}")
    Path("bad.yaml").write_text("effects: [./bad.glsl]")
    status, _, errors = cli("check", "bad.yaml")
    assert (status, "bad.glsl:2:" in errors) == (1, True)


def test_doctor_finds_a_doubled_pygame(cli, monkeypatch, tmp_path):
    status, output, _ = cli("doctor")
    assert (status, "OpenGL" in output) == (0, True)
    for name in ("pygame", "pygame_ce"):
        Path(f"{name}-2.0.dist-info").mkdir()
        Path(f"{name}-2.0.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 2.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    status, output, _ = cli("doctor")
    assert (status, "pip uninstall -y pygame pygame-ce" in output) == (1, True)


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


def test_an_output_name_that_cannot_be_honoured_is_refused(cli):
    put("a.png")
    assert (
        cli("convert", "a.png", "-o", "b.tga")[0]
        == cli("convert", "a.png", "-o", "b.png", "--format", "gif")[0]
        == 1
    )
    assert files_in(".") == ["a.png"]
