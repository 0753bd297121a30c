"""What the viewer shows: a built-in scene, a user's Python file, an image or an animation."""

import importlib
import pkgutil
import runpy
import sys
import traceback
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import pygame

from palettefx import values
from palettefx.chain.presets import library_chain
from palettefx.color import Pixels, Size
from palettefx.errors import Error, located, printable, unknown
from palettefx.files import absolute, data_folder, exists
from palettefx.palette.drawing import Drawing
from palettefx.render.surfaces import surface_pixels, to_surface

_FITTED_PIXELS = 4_000_000  # few enough to fit again at each press of a key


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
    # The one that the user stated. Without it, a picture's own is found.
    stated_pixel_size: int | None = None
    # The frames of a picture file.
    frames: Sequence[Pixels] = ()

    @property
    def art(self) -> Sequence[Pixels]:
        """What a table is fitted to: a picture's frames, evenly thinned out, or a program's first."""
        stride = len(self.frames) * self.size[0] * self.size[1] // _FITTED_PIXELS + 1
        return self.frames[::stride] or [surface_pixels(self.frame(0.0))]

    @cached_property
    def is_pixel_art(self) -> bool:
        """Only of a picture file."""
        drawing = Drawing.of(self.art if self.frames else ())
        return bool(drawing.areas.any()) and drawing.is_pixel_art


@cache
def scene_names() -> tuple[str, ...]:
    names = (module.name for module in pkgutil.iter_modules([str(data_folder("scenes"))]))
    return tuple(
        sorted((name for name in names if not name.startswith("_")), key=lambda name: name != "demo")
    )


def load_scene(source: str, pixel_size: int | None = None) -> Scene:
    """Unless `pixel_size` states it, an enlarged picture tells its own."""
    if (name := source.lower()) in scene_names():
        return _from_code(name, vars(importlib.import_module(f"palettefx.scenes.{name}")), None)
    path = absolute(source)
    if not exists(path):
        raise (
            Error("there is no such file", source) if path.suffix else unknown("scene", source, scene_names())
        )
    if path.suffix.lower() in (".yaml", ".yml"):
        raise Error(f"this is a chain, not a scene; use --chain {source}", source)
    if path.suffix.lower() != ".py":
        return _from_picture(path, pixel_size)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it
    with _users_code(path):
        return _from_code(path.stem, runpy.run_path(str(path)), path)


@contextmanager
def _users_code(path: Path | None) -> Iterator[None]:
    with located(path):
        try:
            yield
        except Exception as error:
            if path is None or isinstance(error, Error):
                raise
            trace = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in trace if frame.filename == str(path)]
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
    scene = Scene(printable(name), size, painter("draw"), summary, chain=module.get("CHAIN"), file=path)
    if "draw_mask" in module:
        mask = painter("draw_mask")
        scene.layers = lambda time: {"mask": mask(time)}
    return scene


def _from_picture(path: Path, stated_pixel_size: int | None) -> Scene:
    from palettefx.chain.recipe import LARGEST_PIXEL_SIZE
    from palettefx.pictures.animations import DEFAULT_FRAME_MS
    from palettefx.pictures.grid import enlargement, grid_start
    from palettefx.pictures.read import read_picture

    picture = read_picture(path)
    pixel_size = stated_pixel_size or min(enlargement(picture.frames), LARGEST_PIXEL_SIZE)
    left, top = grid_start(picture.frames, pixel_size)
    frames: list[Pixels] = [frame[top:, left:] for frame in picture.frames]
    ends = list(accumulate(duration or DEFAULT_FRAME_MS for duration in picture.durations or [0]))

    @lru_cache(maxsize=1)
    def surface(index: int) -> pygame.Surface:
        return to_surface(np.ascontiguousarray(frames[index]), transparent=not picture.opaque)

    return Scene(
        printable(path.name),
        (frames[0].shape[1], frames[0].shape[0]),
        lambda time: surface(bisect_right(ends, time * 1000 % ends[-1])),
        chain=library_chain("picture"),
        frames=frames,
        is_still=len(frames) == 1,
        file=path,
        pixel_size=pixel_size,
        stated_pixel_size=stated_pixel_size,
    )
