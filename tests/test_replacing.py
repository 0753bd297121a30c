"""Which existing files a command may replace, and what it leaves when it is stopped."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from palettefx import Chain, Palette
from palettefx.pictures.read import read_picture
from tests.support import files_in, noise, put, wait_for

PICTURES = [".png", ".gif", ".webp", ".bmp", ".jpg"]
PALETTES = [".gpl", ".hex", ".txt", ".pal", ".act", ".json", ".png"]
# Each with the suffix of its output, and a place for that and for a palette.
COMMANDS = [
    *((suffix, "convert hero.png -o {} --palette {}") for suffix in PICTURES),
    *((suffix, "palette convert {1} {0}") for suffix in PALETTES),
    (".png", "palette show {1} -o {0}"),
    (".png", "hero.png --frames 1 --screenshot {} --palette {} --window 16x16"),
]


@pytest.fixture(autouse=True)
def _hero(_own_folders):
    put("hero.png")


@pytest.mark.parametrize(("suffix", "command"), COMMANDS)
def test_only_our_own_unedited_output_is_replaced_without_force(cli, suffix, command):
    path = Path(f"out{suffix}")

    def run(palette, *more):
        before = path.read_bytes()
        status, _, errors = cli(*command.format(path, palette).split(), *more)
        if status:
            assert (errors.count("\n"), path.name in errors, "--force" in errors) == (1, True, True)
        return status, path.read_bytes() != before

    path.write_text("the user's own")
    assert run("nes") == (1, False)
    assert run("nes", "--force") == (0, True)
    assert run("c64") == (0, True)
    ours = path.read_bytes()
    middle = len(ours) // 2
    for edited in (ours + b"\n", ours[:middle] + bytes([ours[middle] ^ 1]) + ours[middle + 1 :]):
        path.write_bytes(edited)
        assert run("nes") == (1, False)
    path.write_bytes(ours)
    path.chmod(0o444)
    assert run("nes") == (1, False)
    assert run("c64") == (0, False)


@pytest.mark.parametrize("kind", ["png", "gif", "webp", "jpg"])
def test_our_pictures_are_known_in_another_folder_on_another_machine(cli, kind):
    cli("convert", "hero.png", "-o", "here", "--format", kind)
    shutil.copytree("here", "there")
    shutil.rmtree("state", ignore_errors=True)
    assert cli("convert", "hero.png", "-o", "there", "--format", kind, "--palette", "nes")[0] == 0


def test_a_folder_run_spares_what_the_artist_made_and_converts_the_rest(cli):
    for name in ("drawn", "touched", "linked", "twin", "plain"):
        put(f"drafts/{name}.png")
    cli("convert", "drafts", "-o", "final")
    put("final/drawn.png")
    with Image.open("final/touched.png") as image:
        image.putpixel((0, 0), (image.getpixel((0, 0)) + 1) % 16)
        image.save("final/touched.png")
    for name, link in (("linked", os.symlink), ("twin", os.link)):
        put(f"{name}.png")
        Path(f"final/{name}.png").unlink()
        link(Path(f"{name}.png").absolute(), f"final/{name}.png")
    before = {path: path.read_bytes() for path in Path("final").iterdir()}
    status, output, errors = cli("convert", "drafts", "-o", "final", "--palette", "nes")
    assert (status, "1 of 5" in output, errors.count("--force")) == (1, True, 4)
    assert [path.name for path in before if path.read_bytes() != before[path]] == ["plain.png"]


@pytest.mark.parametrize(
    "command",
    [
        "convert --palette nes -o hero.png villain.png",
        "palette convert a.gpl b.gpl",
        "palette extract villain.png -o hero.png",
        "palette convert pico-8 package.json",
        "--frames 1 --palette strip.png --screenshot strip.png",
        "--screenshot hero.png",
        "convert hero.png --palette strip.png -o strip.png",
        "convert strip.png -o strip.png --palette nes",
        "init package.json",
    ],
)
def test_slips_on_the_command_line_lose_nothing(cli, command):
    put("villain.png", noise(8, 8, seed=1))
    Palette.load("nes").save("a.gpl")
    Palette.load("c64").save("b.gpl")
    Path("package.json").write_text("{}")
    cli("palette", "show", "cga", "-o", "strip.png")
    before = {name: Path(name).read_bytes() for name in files_in(".")}
    assert cli(*command.split())[0] == 1
    assert {name: Path(name).read_bytes() for name in files_in(".")} == before


def test_init_follows_the_rule(cli):
    assert cli("init")[0] == cli("init")[0] == 0
    Path("palettefx.schema.json").write_text("{}")
    assert "palettefx.schema.json: not replaced" in cli("init", "other.yaml")[2]
    Path("look.yaml").write_text("effects: []")
    assert "look.yaml: not replaced" in cli("init")[2]
    assert cli("init", "--force")[0] == 0


def test_python_saves_where_it_is_told():
    for name, thing in (("a.yaml", Chain.load("nes")), ("a.gpl", Palette.load("nes"))):
        Path(name).write_text("earlier")
        thing.save(name)
        assert len(type(thing).load(name)) == len(thing)


def converting(*arguments):
    code = "import signal, sys; signal.signal(2, signal.default_int_handler)\n"
    code += "from palettefx.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "convert", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)


@pytest.mark.parametrize(
    "stops", [[signal.SIGINT], [signal.SIGTERM], [signal.SIGHUP], [signal.SIGINT] * 2, [signal.SIGINT] * 8]
)
def test_an_interrupted_folder_run_ends_and_leaves_no_partial_file(stops):
    put("in/0.png", noise(600, 600))
    for number in range(1, 300):
        os.link("in/0.png", f"in/{number}.png")
    with converting("in", "-o", "out") as process:
        wait_for(lambda: list(Path().glob("out/*.png")))
        for stop in stops:
            os.killpg(process.pid, stop)  # as a terminal does
            time.sleep(0.02)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    assert 0 < len(files_in("out")) < 300
    assert all(read_picture(path).frames[0].shape == (600, 600, 4) for path in Path("out").iterdir())


@pytest.mark.parametrize("count", [1, 4])
def test_an_interrupted_animation_is_given_up(count):
    """Its shader is so slow that the wait would run out before the last frame."""
    first, *rest = (Image.new("L", (256, 256), number % 2) for number in range(1000))
    Path("in").mkdir()
    first.save("in/0.gif", save_all=True, append_images=rest)
    for number in range(1, count):
        shutil.copy("in/0.gif", f"in/{number}.gif")
    Path("slow.glsl").write_text(
        "vec4 effect(vec4 c) { for (int i = 0; i < 1000; i++) c.r = sin(c.r + time); return c; }"
    )
    Path("slow.yaml").write_text("effects: [./slow.glsl]")
    before = Path("in/0.gif").read_bytes()
    with converting("in", "-o", "in", "--force", "--chain", "slow.yaml") as process:
        time.sleep(2.5)
        if process.poll() == 0:
            pytest.skip("this driver finished before it could be interrupted")
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert [path.read_bytes() for path in Path("in").iterdir()] == [before] * count
