"""`palettefx doctor`."""

import argparse
import base64
import hashlib
import platform
from importlib import import_module, metadata

from palettefx.errors import Error

_PYGAMES = ("pygame", "pygame-ce")
_PACKAGES = ("palettefx", *_PYGAMES, "moderngl", "glcontext", "numpy", "Pillow", "PyYAML", "slimgui")
_REPAIR = "pip uninstall -y pygame pygame-ce, then pip install pygame-ce (under uv: uv sync --reinstall)"


def require_pygame() -> None:
    """Removing one of two pygames takes the other's files with it."""
    try:
        is_usable = hasattr(import_module("pygame"), "init")
    except (ImportError, AttributeError):
        is_usable = False
    if not is_usable:
        raise Error(f"pygame is missing, or was left broken by an uninstall. Fix: {_REPAIR}")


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
        raise Error(f"pygame was installed over pygame-ce, whose FRect and Window are gone. Fix: {_REPAIR}")
    if not _is_whole(installed["pygame-ce"]):
        raise Error(f"the files of pygame and pygame-ce are mixed together. Fix: {_REPAIR}")
    print("Note: pygame-ce was installed over pygame, which is harmless. To remove either, remove both.")


def _report_opengl(_: object) -> None:
    from palettefx.studio import with_renderer

    info = with_renderer(lambda renderer: renderer.ctx.info)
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
    for report in (_report_pygame, _report_opengl):
        try:
            report(installed)
        except Error as error:
            problems.append(f"Problem: {error}")
    if "slimgui" not in installed:
        print("Note: without slimgui the viewer has no panel, and works by keyboard.")
    print("\n".join(problems) or "No problems found.")
    return int(bool(problems))
