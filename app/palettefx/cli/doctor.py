"""`palettefx doctor`."""

import argparse
import base64
import hashlib
import platform
from functools import partial
from importlib import metadata

from palettefx.cli.pygame_check import REPAIR, require_pygame
from palettefx.errors import Error

_PYGAMES = ("pygame", "pygame-ce")
_PACKAGES = ("palettefx", *_PYGAMES, "moderngl", "glcontext", "numpy", "Pillow", "PyYAML", "slimgui")


def _is_whole(distribution: metadata.Distribution) -> bool:
    """Whether the package's code is as its installer recorded it."""
    for file in distribution.files or ():
        if file.hash and file.suffix in (".py", ".so", ".pyd"):
            try:
                digest = hashlib.new(file.hash.mode, file.read_binary()).digest()
            except OSError:
                return False
            if base64.urlsafe_b64encode(digest).decode().rstrip("=") != file.hash.value:
                return False
    return True


def _report_pygame(installed: dict[str, metadata.Distribution]) -> None:
    require_pygame()
    import pygame

    print("SDL        {}.{}.{}".format(*pygame.get_sdl_version()))
    if not installed.keys() >= set(_PYGAMES):
        return
    if not getattr(pygame, "IS_CE", False):
        raise Error(f"pygame was installed over pygame-ce, whose FRect and Window are gone. Fix: {REPAIR}")
    if not _is_whole(installed["pygame-ce"]):
        raise Error(f"the files of pygame and pygame-ce are mixed together. Fix: {REPAIR}")
    print("Note: pygame-ce was installed over pygame, which is harmless. To remove either, remove both.")


def _report_opengl() -> None:
    from palettefx.studio import with_pipeline

    info = with_pipeline(lambda pipeline: pipeline.ctx.info)
    print(f"OpenGL     {info['GL_VERSION']}\nDriver     {info['GL_VENDOR']}, {info['GL_RENDERER']}")
    print(f"Pictures   up to {info['GL_MAX_TEXTURE_SIZE']} pixels a side")


def doctor_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("palettefx doctor", description="Report versions and problems.")
    parser.parse_args(arguments)
    installed = {name: found for name in _PACKAGES for found in [*metadata.distributions(name=name)][:1]}
    print(f"Python     {platform.python_version()} on {platform.platform()}")
    for name, distribution in installed.items():
        print(f"{name:<10} {distribution.version}")
    problems = []
    for report in (partial(_report_pygame, installed), _report_opengl):
        try:
            report()
        except Error as error:
            problems.append(f"Problem: {error}")
    if "slimgui" not in installed:
        print("Note: without slimgui the viewer has no panel, and works by keyboard.")
    print("\n".join(problems) or "No problems found.")
    return int(bool(problems))
