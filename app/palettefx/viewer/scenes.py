"""What the viewer shows: a built-in scene, a user's Python file, an image or an animation."""

import importlib
import os
import pkgutil
import runpy
import sys
import traceback
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import pygame

from palettefx import values
from palettefx.color import Pixels, Size
from palettefx.errors import Error, located, unknown
from palettefx.files import data_folder
from palettefx.render.surfaces import to_surface

_DEFAULT_FRAME_MS = 100  # what browsers give a frame that states no duration


@dataclass(eq=False)
class Scene:
    name: str
    size: Size
    frame: Callable[[float], pygame.Surface]
    summary: str = ""
    layers: Callable[[float], dict[str, Any]] = field(default=lambda time: {})
    chain: Mapping[str, Any] | None = None
    is_still: bool = False
    file: Path | None = None
    pixel_size: int = 1
    finds_pixels: bool = False


@cache
def scene_names() -> tuple[str, ...]:
    names = (module.name for module in pkgutil.iter_modules([str(data_folder("scenes"))]))
    return tuple(
        sorted((name for name in names if not name.startswith("_")), key=lambda name: name != "demo")
    )


def load_scene(source: str, finds_pixels: bool = False) -> Scene:
    """With `finds_pixels`, an enlarged picture tells its `pixel_size`."""
    if (name := source.lower()) in scene_names():
        return _from_code(name, vars(importlib.import_module(f"palettefx.scenes.{name}")), None)
    path = Path(os.path.abspath(source))
    if not os.path.exists(path):
        raise (
            Error("there is no such file", source) if path.suffix else unknown("scene", source, scene_names())
        )
    if path.suffix.lower() in (".yaml", ".yml"):
        raise Error(f"this is a chain, not a scene; use --chain {source}", source)
    if path.suffix.lower() != ".py":
        return _from_picture(path, finds_pixels)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it
    with _users_code(path):
        return _from_code(path.stem, runpy.run_path(str(path)), path)


@contextmanager
def _users_code(path: Path | None) -> Iterator[None]:
    try:
        with located(path):
            yield
    except Exception as error:
        if path is None or isinstance(error, Error):
            raise
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise Error(f"{type(error).__name__}: {error}", path, line) from None


def _from_code(name: str, module: Mapping[str, Any], path: Path | None) -> Scene:
    if not callable(module.get("draw")):
        raise Error("a scene defines draw(surface, time), and optionally SIZE = (width, height)")
    size = values.size("SIZE", module.get("SIZE", (320, 180)))

    def painter(function: str) -> Callable[[float], pygame.Surface]:
        surface = pygame.Surface(size, 0, 32)

        @lru_cache(maxsize=1)
        def paint(time: float) -> pygame.Surface:
            with _users_code(path):
                module[function](surface, time)
            return surface

        return paint

    summary = (module.get("__doc__") or "").strip().partition("\n")[0]
    scene = Scene(name, size, painter("draw"), summary, chain=module.get("CHAIN"), file=path)
    if "draw_mask" in module:
        mask = painter("draw_mask")
        scene.layers = lambda time: {"mask": mask(time)}
    return scene


def _from_picture(path: Path, finds_pixels: bool) -> Scene:
    from palettefx.chain.chain import LARGEST_PIXEL_SIZE
    from palettefx.pictures.grid import enlargement
    from palettefx.pictures.read import read_picture

    picture = read_picture(path)
    pixel_size, (left, top) = enlargement(picture.frames[0]) if finds_pixels else (1, (0, 0))
    frames: list[Pixels] = [frame[top:, left:] for frame in picture.frames]
    ends = list(accumulate(duration or _DEFAULT_FRAME_MS for duration in picture.durations or [0]))

    @lru_cache(maxsize=1)
    def surface(index: int) -> pygame.Surface:
        return to_surface(np.ascontiguousarray(frames[index]), transparent=not picture.opaque)

    return Scene(
        path.name,
        (frames[0].shape[1], frames[0].shape[0]),
        lambda time: surface(bisect_right(ends, time * 1000 % ends[-1])),
        is_still=len(frames) == 1,
        file=path,
        pixel_size=min(pixel_size, LARGEST_PIXEL_SIZE),
        finds_pixels=finds_pixels,
    )
