"""The package as users get it: from a wheel, from a git URL, and frozen into a game."""

import os
import site
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.support import ROOT, python

pytestmark = pytest.mark.exhaustive


def install(source, folder):
    """An environment with palettefx from `source`, which borrows only the dependencies from this one."""
    done = python("-m", "pip", "install", "--no-deps", "--target", folder, source)
    assert done.returncode == 0, done.stderr
    # Started with -S, Python does not read the .pth file through which an editable install is found.
    return {"PYTHONPATH": os.pathsep.join([str(folder), *site.getsitepackages()])}


@pytest.fixture(scope="module")
def from_wheel(checkout):
    assert python("-m", "pip", "wheel", "--no-deps", "-w", checkout.parent, checkout).returncode == 0
    return install(next(checkout.parent.glob("*.whl")), checkout.parent / "site")


def runs_the_viewer(env):
    done = python(
        "-S", "-m", "palettefx", "--chain", "home-tv", "--frames", 2, "--screenshot", "shot.png", env=env
    )
    assert done.returncode == 0, done.stderr
    return Image.open("shot.png").size == (1280, 720)


def test_the_wheel_holds_every_file_and_runs(checkout, from_wheel):
    package = checkout.parent / "site" / "palettefx"
    for folder, place in (
        ("app/palettefx", ""),
        ("shaders", "shaders"),
        ("palettes", "palettes"),
        ("scenes", "scenes"),
    ):
        names = [path.relative_to(checkout / folder) for path in (checkout / folder).rglob("*.*")]
        assert [name for name in names if not (package / place / name).exists()] == []
    assert (package / "py.typed").exists()
    assert runs_the_viewer(from_wheel)


def test_it_installs_from_a_git_url(checkout, tmp_path):
    assert runs_the_viewer(install(f"git+{checkout.as_uri()}", tmp_path / "site"))


def test_a_frozen_example_runs(from_wheel):
    example = (ROOT / "examples/minimal.py").read_text()
    last_words = "pygame.image.save(palettefx.apply(display.screenshot(), 'gameboy'), 'frozen.bmp'); break"
    Path("game.py").write_text(example.replace("clock.tick(60)", last_words))
    done = python("-m", "PyInstaller", "--log-level", "WARN", "game.py", env=from_wheel)
    assert done.returncode == 0, done.stderr
    done = subprocess.run(
        [Path("dist/game/game" + ".exe" * (sys.platform == "win32"))], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert 2 <= len(Image.open("frozen.bmp").getcolors()) <= 4
