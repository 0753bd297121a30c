"""Awkward paths, names, terminals and typing: each works, or gives one line."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import palettefx
from palettefx import Chain, Error, Palette
from palettefx.viewer import recovery
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene
from tests.support import ROOT, noise, put, python, wait_for

COMMANDS = [
    "convert {}.png -o out",
    "convert a.png -o {}.png",
    "convert a.png -o {}",
    "convert a.png -o out --chain {}.yaml",
    "convert a.png -o out --palette {}.gpl",
    "convert {} --check",
    "palette show {}.gpl",
    "palette show nes -o {}.png",
    "palette convert nes {}.gpl",
    "palette extract {}.png",
    "init {}.yaml",
    "check {}.yaml",
    "run {}.py",
    "{}.png --frames 1",
    "{}.py --frames 1",
    "a.png --frames 1 --screenshot {}.png",
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 300, "too long"), ("loop/x", "symbolic links")], ids=["long", "loop"]
)
def test_a_path_that_the_system_refuses(cli, command, name, cause):
    put("a.png")
    os.symlink("loop", "loop")
    status, _, errors = cli(*command.format(name).split())
    assert (status, errors.count("\n"), name in errors, cause in errors) == (1, 1, True, True)


def test_a_forbidden_folder():
    put("a.png")
    Path("shut").mkdir(0)
    # Root may enter any folder unless it gives up the two capabilities that let it.
    code = f"""import ctypes
from palettefx.cli import main
ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
print([main(command.format("shut/x").split()) for command in {COMMANDS}])"""
    done = python("-c", code)
    Path("shut").chmod(0o700)
    assert done.stdout.splitlines()[-1] == str([1] * len(COMMANDS))
    assert ["Permission denied" in line for line in done.stderr.splitlines()] == [True] * len(COMMANDS)


def test_a_full_disk_under_the_output():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "palettefx", "list", "presets"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "palettefx: No space left on device\n")


def test_a_games_own_error_keeps_its_traceback():
    Path("game.py").write_text("open('level.txt')")
    assert "FileNotFoundError" in python("-m", "palettefx", "run", "game.py").stderr


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8:strict", "ascii"])
def test_any_name_can_be_printed(encoding):
    for name in ("勇者", os.fsdecode(b"h\xe9ros")):
        put(f"art/{name}.png")
    done = python(
        "-m", "palettefx", "convert", "art", "--report", "-o", "出力", env={"PYTHONIOENCODING": encoding}
    )
    assert (done.returncode, done.stdout.count("stray pixels"), done.stderr) == (0, 2, "")


def test_the_viewer_shows_names_that_are_not_utf_8():
    name = os.fsdecode(b"h\xe9ros")
    put(f"{name}.png")
    Palette.load("cga").save(f"{name}.hex")
    Path(f"{name}.yaml").write_text("effects: [snap]")
    code = """import pygame
from palettefx.cli import main
pygame.display.init()
for key in (pygame.K_TAB, pygame.K_F12, pygame.K_F2):
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, mod=0))
raise SystemExit(main())"""
    done = python(
        "-c", code, f"{name}.png", "--palette", f"{name}.hex", "--chain", f"{name}.yaml", "--frames", 3
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture
def viewer(open_display):
    return Viewer(open_display((64, 64)).window, load_scene("chart"), Chain.load("nes"), True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", "look.yaml"),
        (".", "look.yaml"),
        ("a/", "a/look.yaml"),
        ("a\\b", "a/b.yaml"),
        ("~/b", "home/b.yaml"),
    ],
)
def test_typed_names(viewer, monkeypatch, typed, expected):
    monkeypatch.setenv("HOME", os.path.abspath("home"))
    viewer.bench.save_as = typed
    viewer.commands.run("ctrl+s")
    viewer.bench.save_palette(typed)
    assert Chain.load(expected).looks_like(viewer.bench.chain)
    assert len(list(Path().rglob("*.gpl"))) == 1


def test_a_slash_can_be_typed_in_the_save_box(launch, tmp_path):
    app = launch("-m", "palettefx", "chart").wait_for_a_picture()
    app.key("Tab")
    app.click(1100, 701)
    app.key("End", *["BackSpace"] * len("look.yaml"), "slash")
    app.tool("type", "--delay", 40, f"{tmp_path}/typed"[1:])
    app.key("Return")
    wait_for(Path("typed.yaml").exists)


def test_the_working_folder_is_deleted(viewer):
    Path("gone").mkdir()
    os.chdir("gone")
    os.rmdir("../gone")
    viewer.commands.press("1")
    viewer.commands.run("tab")
    for key in ("f12", "f9", "ctrl+s"):
        viewer.bench.notice = None
        viewer.commands.run(key)
        viewer.draw(0)
        assert "working folder has been deleted" in viewer.bench.notice.text
    viewer.finish()
    assert recovery.recovery_file().exists()
    assert palettefx.apply(noise(4, 4), "gameboy").shape == (4, 4, 3)
    with pytest.raises(Error, match="working folder"):
        Chain.load("look.yaml")


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_to_the_viewer_keeps_unsaved_changes(launch, tmp_path, stop):
    app = launch("-m", "palettefx", "chart", "--chain", "nes").wait_for_a_picture()
    before = app.picture()[:600]
    app.key("2")
    wait_for(lambda: (app.picture()[:600] != before).any())
    app.process.send_signal(stop)
    assert (app.finish(), "Traceback" in app.output) == (130, False)
    assert not Chain.load(recovery.recovery_file())["snap"].enabled


@pytest.mark.parametrize("is_first", [True, False])
def test_apply_works_after_the_main_thread_has_returned(is_first):
    code = f"""import threading, numpy, palettefx
def work():
    print(palettefx.apply(numpy.zeros((1, 1, 3), "uint8"), {{"palette": ["010203"], "effects": ["snap"]}}))
{"" if is_first else "work()"}
threading.Thread(target=lambda: (threading.main_thread().join(), work())).start()"""
    done = python("-c", code)
    assert (done.stdout.count("[[[1 2 3]]]"), done.stderr) == (2 - is_first, "")


def test_the_package_on_a_roundabout_path():
    for name in ("shaders", "palettes"):
        Path("site/palettefx").mkdir(parents=True, exist_ok=True)
        os.symlink(ROOT / name, f"site/palettefx/{name}")
    for path in (ROOT / "app/palettefx").iterdir():
        os.symlink(path, f"site/palettefx/{path.name}")
    code = """import os, sys
sys.path.insert(0, os.getcwd() + "/site/../site")
import palettefx.shaders
assert ".." in palettefx.shaders.__path__[0]
from palettefx.chain.origin import preset_of
print(preset_of(palettefx.Chain.load("gameboy")))"""
    assert python("-c", code).stdout == "gameboy\n"


def test_the_dither_option_sets_only_real_dithers(cli):
    Path("grain.glsl").write_text("uniform float dither = 0.0;\nvec4 effect(vec4 c) { return c + dither; }")
    Path("both.yaml").write_text("effects: [./grain.glsl, snap]")
    Path("alone.yaml").write_text("effects: [./grain.glsl]")
    put("a.png")
    assert cli("convert", "a.png", "-o", "b.png", "--chain", "both.yaml", "--dither", "bayer4")[0] == 0
    cli("convert", "a.png", "-o", "c.png", "--dither", "bayer4")
    assert Path("b.png").read_bytes() == Path("c.png").read_bytes()
    assert (
        "no effect" in cli("convert", "a.png", "-o", "out", "--chain", "alone.yaml", "--dither", "bayer4")[2]
    )


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("convert a.png -o out --dither stucki", "choose from none, bayer2, bayer4"),
        ("convert a.png -o out --dither floyd-steinberg", "choose from none"),
        ("convert a.png -o out --dither blue", "did you mean 'blue-noise'"),
        ("convrt", "did you mean 'convert'"),
        ("convrt a.png -o out", "did you mean 'convert'"),
        ("palettes show nes", "did you mean 'palette'"),
        ("chrt", "did you mean 'chart'"),
    ],
)
def test_advice_on_a_wrong_name(cli, command, advice):
    assert advice in cli(*command.split())[2]


@pytest.mark.parametrize("step", [0.05, 0.1, 0.01])
def test_rounding_is_tolerated_at_both_ends(step):
    fade = Chain.load({"effects": [{"fade": 0}]})["fade"]
    for direction, end in ((1, 1), (-1, 0)):
        for _ in range(round(1 / step)):
            fade["amount"] += direction * step
        assert 0 <= fade["amount"] <= 1 and fade["amount"] == pytest.approx(end)
    with pytest.raises(Error, match="from 0 to 1"):
        fade["amount"] = 1.001
