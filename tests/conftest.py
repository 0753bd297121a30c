import os
import shutil
import subprocess
import sys

os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
if sys.platform == "linux":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    os.environ.pop("DISPLAY", None)

import pytest
from hypothesis import settings

import palettefx
from palettefx.cli import main
from tests.desktop import App, virtual_desktop
from tests.support import ROOT

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="write the reference pictures again")


def require(*programs):
    """Skip without them, except in CI, where a skip would hide that nothing was tested."""
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="session")
def desktop():
    require("Xvfb", "xdotool", "openbox", "xwininfo", "xprop")
    with virtual_desktop() as env:
        yield env


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout") / "project"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "docs")
    )
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run([*git, *command], cwd=copy, check=True, capture_output=True)
    return copy


@pytest.fixture
def launch(desktop, tmp_path):
    apps = []

    def start(*arguments):
        apps.append(App(desktop, arguments, tmp_path))
        return apps[-1]

    yield start
    for app in apps:
        app.kill()


@pytest.fixture
def open_display():
    displays = []

    def open_(size, chain=None, window=None, **options):
        displays.append(palettefx.Display(size, chain, window or size, vsync=False, **options))
        return displays[-1]

    yield open_
    for display in displays:
        display.close()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and returns its status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit_:
            status = exit_.code
        return status, *capsys.readouterr()

    return run
