"""`apply`: a chain over a picture, with no window.

A GL context is current on one thread, so ours lives on a thread of its own. There it cannot take over
from a window's or a host's context, whichever was opened first, and any thread may call it.
"""

import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np

from palettefx import limits, values
from palettefx.chain.chain import Chain, ChainLike
from palettefx.color import Pixels, Size, is_opaque
from palettefx.errors import Error
from palettefx.files import Stamps
from palettefx.render.context import standalone
from palettefx.render.lookup import Filling
from palettefx.render.renderer import Renderer

Picture = TypeVar("Picture")
Result = TypeVar("Result")
Frames = Iterable[tuple[Any, float]]

_REMEMBERED_FILES = 32
_loaded: dict[tuple[str, Any], tuple[Chain, Stamps]] = {}


class _Studio:
    """The context, and what is kept in it from call to call."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "palettefx-gl")
        self._process = os.getpid()
        self._renderer: Renderer | None = None

    def call(self, work: Callable[[Renderer], Result]) -> Result:
        if os.getpid() != self._process:
            raise Error('OpenGL does not survive a fork; start processes with the "spawn" method')
        return self._thread.submit(self._call, work).result()

    def _call(self, work: Callable[[Renderer], Result]) -> Result:
        if self._renderer is None:
            self._renderer = Renderer({}, standalone())
            self._renderer.filling = Filling.AT_ONCE
        return work(self._renderer)


_studio = cache(_Studio)


def with_renderer(work: Callable[[Renderer], Result]) -> Result:
    """Run `work` with the windowless renderer, on its thread."""
    return _studio().call(work)


def render_run(renderer: Renderer, frames: Frames, size: Size, components: int = 4) -> list[Pixels]:
    """Each picture at its time, as one run: history starts empty and carries from frame to frame."""
    if size[0] * size[1] > limits.IMAGE_PIXELS:
        raise Error(f"{size[0]}x{size[1]} is past the limit of {limits.IMAGE_PIXELS:,} pixels")
    renderer.reset()
    return [renderer.to_pixels(source, size, time, components) for source, time in frames]


def run_frames(frames: Frames, chain: Chain, size: Size, components: int = 4) -> list[Pixels]:
    def work(renderer: Renderer) -> list[Pixels]:
        renderer.chain = chain
        return render_run(renderer, frames, size, components)

    return with_renderer(work)


def apply(image: Picture, chain: ChainLike, size: Size | None = None, time: float = 0.0) -> Picture:
    """Run `chain` over a uint8 array, a Surface or a PIL image, and return a new one of the same kind."""
    size = None if size is None else values.size("size", size)
    loaded = _load(chain)

    def run(source: Any, own_size: Size, components: int = 4) -> Pixels:
        return run_frames([(source, time)], loaded, size or own_size, components)[0]

    result: Any
    if isinstance(image, np.ndarray):
        height, width, components = (*image.shape, 0, 0, 0)[:3]
        result = run(image, (max(width, 1), max(height, 1)), components)
    elif "pygame" in sys.modules and isinstance(image, sys.modules["pygame"].Surface):
        result = _apply_to_surface(image, run)
    elif "PIL.Image" in sys.modules and isinstance(image, sys.modules["PIL.Image"].Image):
        result = _apply_to_pillow(image, run)
    else:
        raise Error(f"apply takes a uint8 array, a Surface or a PIL image, not {type(image).__name__}")
    return result  # type: ignore[no-any-return]


def _apply_to_surface(surface: Any, run: Callable[[Any, Size], Pixels]) -> Any:
    from palettefx.render.surfaces import has_transparency, to_surface

    pixels = run(surface, surface.get_size())
    result = to_surface(pixels, has_transparency(surface) or not is_opaque([pixels]))
    if surface.get_alpha() not in (None, 255):
        result.set_alpha(surface.get_alpha())
    return result


def _apply_to_pillow(image: Any, run: Callable[[Any, Size], Pixels]) -> Any:
    from PIL import Image

    from palettefx.pictures.read import image_pixels

    pixels = (
        np.asarray(image)
        if image.mode in ("RGB", "RGBA") and "transparency" not in image.info
        else image_pixels(image)
    )
    result = run(pixels if image.has_transparency_data else pixels[..., :3], image.size)
    if image.has_transparency_data or not is_opaque([result]):
        return Image.fromarray(result)
    return Image.frombytes("RGB", (result.shape[1], result.shape[0]), result.data, "raw", "RGBX")


def _load(chain: ChainLike) -> Chain:
    """A chain file is parsed again only when it, or a file that it names, has changed."""
    if not isinstance(chain, str | os.PathLike):
        return Chain.load(chain)
    key = os.getcwd(), chain
    if key not in _loaded or _loaded[key][1].changed():
        if len(_loaded) >= _REMEMBERED_FILES:
            _loaded.clear()
        loaded = Chain.load(chain)
        _loaded[key] = loaded, Stamps(loaded.files)
    return _loaded[key][0]
