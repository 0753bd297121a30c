"""Real installs into environments that already hold a pygame."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, python

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.skipif(sys.version_info >= (3, 14), reason="upstream pygame has no wheel"),
]
FIRST_RELEASE = "3f7d4b6"
MANUAL = (ROOT / "docs/install.md").read_text("utf-8")


@pytest.fixture(scope="module")
def wheels(tmp_path_factory, checkout):
    """Everything is fetched once, so that each install is quick."""
    folder = tmp_path_factory.mktemp("wheels")
    done = python("-m", "pip", "wheel", "-w", folder, checkout, "pygame")
    assert done.returncode == 0, done.stderr
    return folder


class Environment:
    def __init__(self, wheels):
        self._env = {
            **os.environ,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(wheels),
            "PIP_NO_COMPILE": "0",  # pip reads this the other way round
            "UV_FIND_LINKS": str(wheels),
            "UV_OFFLINE": "1",
            "UV_CACHE_DIR": str(wheels / "cache"),
        }
        self._env.pop("VIRTUAL_ENV", None)
        python("-m", "venv", "--without-pip", ".venv")

    def run(self, line):
        program, *words = line.split()
        start = {
            "pip": [sys.executable, "-m", "pip", "--python", ".venv"],
            "uv": [sys.executable, "-m", "uv"],
        }.get(program, [f".venv/bin/{program}"])
        return subprocess.run([*start, *words], env=self._env, capture_output=True, text=True)

    def do(self, *lines):
        for line in lines:
            done = self.run(line)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout

    def working_pygame(self):
        """Which one it holds, once the viewer has run on it and doctor is content."""
        Path("which.py").write_text(
            "import pygame; print('pygame-ce' if hasattr(pygame, 'FRect') else 'pygame')"
        )
        return self.do("palettefx --frames 1", "palettefx doctor", "python which.py").strip()


@pytest.fixture
def environment(wheels):
    yield Environment(wheels)
    shutil.rmtree(".venv")


def test_pygame_ce_is_left_as_it_is_and_doctor_sees_it_broken(environment):
    environment.do("pip install pygame-ce", "pip install palettefx")
    assert environment.working_pygame() == "pygame-ce"
    assert "pygame==" not in environment.do("pip freeze")
    environment.do("pip install pygame")
    doctor = environment.run("palettefx doctor")
    assert (doctor.returncode, "pygame was installed over pygame-ce" in doctor.stdout) == (1, True)
    environment.do("pip uninstall -y pygame")
    viewer = environment.run("palettefx --frames 1")
    assert (viewer.stderr.count("\n"), "left broken" in viewer.stderr) == (1, True)
    environment.do(*re.search(r"Fix: (.*), then (.*) \(", viewer.stderr).groups())
    assert environment.working_pygame() == "pygame-ce"


def test_upstream_pygame_goes_on_working_and_can_be_kept_under_pip(environment):
    environment.do("pip install pygame", "pip install palettefx")
    assert environment.working_pygame() == "pygame-ce"
    assert "harmless" in environment.do("palettefx doctor")
    with next(Path().glob(".venv/lib/*/site-packages/pygame/sprite.py")).open("a") as file:
        file.write("# as if from the other package\n")
    assert "mixed together" in environment.run("palettefx doctor").stdout
    environment.do(
        *re.search(r"^(pip uninstall .*) && (pip install .*pygame)$", MANUAL, re.MULTILINE).groups()
    )
    environment.do("pip install --no-deps --force-reinstall palettefx")
    assert environment.working_pygame() == "pygame"


@pytest.mark.parametrize("pygame", ["pygame", "pygame-ce"])
def test_under_uv(environment, pygame):
    keep = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1] * (pygame == "pygame")
    version = "{}.{}".format(*sys.version_info)
    Path("pyproject.toml").write_text(
        f"""[project]
name = "game"
version = "1"
requires-python = "=={version}.*"
dependencies = ["{pygame}", "palettefx"]
[tool.uv]
no-index = true
environments = ["sys_platform == '{sys.platform}'"]
{keep.removeprefix("[tool.uv]")}"""
    )
    for _ in range(2):
        assert "Note" not in environment.do("uv run palettefx doctor")
    assert environment.working_pygame() == pygame


def test_an_upgrade_from_the_first_release(environment, wheels):
    archive = subprocess.run(["git", "archive", "-o", Path("0.1.zip").absolute(), FIRST_RELEASE], cwd=ROOT)
    if archive.returncode:
        pytest.skip("needs the project's history")
    assert python("-m", "pip", "wheel", "-w", wheels, "0.1.zip").returncode == 0
    environment.do("pip install palettefx==0.1.0")
    assert environment.working_pygame() == "pygame"
    environment.do("pip install --upgrade palettefx")
    assert environment.working_pygame() == "pygame-ce"
