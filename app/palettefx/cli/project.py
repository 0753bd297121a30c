"""`palettefx init`, `check` and `doctor`: for those who edit chain files."""

import argparse
import json
import platform
from importlib import metadata
from pathlib import Path

from palettefx.chain.chain import Chain
from palettefx.chain.describe import json_schema
from palettefx.errors import Error, say
from palettefx.files import data_folder, write_bytes

_SCHEMA_NAME = "palettefx.schema.json"
_PACKAGES = (
    "palettefx",
    "pygame",
    "pygame-ce",
    "moderngl",
    "glcontext",
    "numpy",
    "Pillow",
    "PyYAML",
    "slimgui",
)


def init_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "palettefx init", description="Write a starter chain and its JSON schema."
    )
    parser.add_argument("file", nargs="?", default="look.yaml", type=Path)
    path = parser.parse_args(arguments).file
    path = path / "look.yaml" if path.is_dir() else path
    if path.exists():
        raise Error("it exists already; give init another name", path)
    write_bytes(path.with_name(_SCHEMA_NAME), json.dumps(json_schema(), indent=1).encode())
    write_bytes(path, (data_folder("shaders") / "lib" / "starter.yaml").read_bytes())
    print(f"Wrote {path} and {_SCHEMA_NAME}. See it live with: palettefx --chain {path}")
    return 0


def check_command(arguments: list[str]) -> int:
    import numpy as np

    from palettefx.offscreen import run_frames

    parser = argparse.ArgumentParser(
        "palettefx check", description="Validate chains and compile their shaders."
    )
    parser.add_argument("chains", nargs="+", metavar="CHAIN")
    failed = False
    for name in parser.parse_args(arguments).chains:
        try:
            chain = Chain.load(name)
            for step in chain:
                step.enabled = True
            run_frames([(np.zeros((8, 8, 4), np.uint8), 0.0)], chain, (32, 32))
            print(f"{name}: ok ({', '.join(step.name for step in chain) or 'no effects'})")
        except Error as error:
            say(error)
            failed = True
    return int(failed)


def _pygame_problem(installed: dict[str, str]) -> str | None:
    fix = "Fix: pip uninstall -y pygame pygame-ce, then pip install one of them."
    if "pygame" in installed and "pygame-ce" in installed:
        return f"pygame and pygame-ce are both installed, and overwrite each other's files. {fix}"
    try:
        from pygame import get_sdl_version
    except ImportError:
        return f"pygame is missing, or was left broken by an uninstall. {fix}"
    print("SDL        {}.{}.{}".format(*get_sdl_version()))
    return None


def doctor_command(arguments: list[str]) -> int:
    from palettefx.offscreen import with_renderer

    argparse.ArgumentParser("palettefx doctor", description="Report versions and problems.").parse_args(
        arguments
    )
    installed = {name: found.version for name in _PACKAGES for found in metadata.distributions(name=name)}
    print(f"Python     {platform.python_version()} on {platform.platform()}")
    for name, version in installed.items():
        print(f"{name:<10} {version}")
    problems = [_pygame_problem(installed)]
    try:
        info = with_renderer(lambda renderer: renderer.ctx.info)
        print(f"OpenGL     {info['GL_VERSION']}\nDriver     {info['GL_VENDOR']}, {info['GL_RENDERER']}")
        print(f"Pictures   up to {info['GL_MAX_TEXTURE_SIZE']} pixels a side")
    except Error as error:
        problems.append(str(error))
    if "slimgui" not in installed:
        print("Note: without slimgui the viewer has no panel, and works by keyboard.")
    print("\n".join(f"Problem: {problem}" for problem in problems if problem) or "No problems found.")
    return int(any(problems))
