"""A Surface that is blended over a finished frame. Only the parts that hold something cost anything."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from palettefx.render.compose import library
from palettefx.render.gl.program import Binding, Rect
from palettefx.render.resources import Resources
from palettefx.render.surfaces import surface_bytes

if TYPE_CHECKING:
    import pygame

_OVER: Any = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE
_GAP = 32  # empty rows or columns that are worth another draw


class Overlay:
    """What `surface` held when this was made. It has alpha, and the size of the frame."""

    def __init__(self, resources: Resources, surface: pygame.Surface) -> None:
        self._ctx, (width, self._height) = resources.ctx, surface.get_size()
        size, (content, swizzle) = surface.get_size(), surface_bytes(surface)
        pixels = np.frombuffer(content, "<u4").reshape(self._height, width)
        texture = resources.textures.get(("overlay", size), lambda: self._ctx.texture(size, 4))
        texture.swizzle = swizzle
        self._parts = list(_inked(pixels))
        for left, top, across, down in self._parts:
            part = np.ascontiguousarray(pixels[top : top + down, left : left + across])
            texture.write(part, (left, top, across, down))
        self._whole = (0, 0, *size)
        alpha = surface.get_alpha()
        self._binding = Binding(
            resources.program("overlay", lambda: library("overlay")),
            {"fx_source_map": (1, 1, 0, 0), "opacity": 1.0 if alpha is None else alpha / 255},
            {"overlay": (texture, resources.sharp)},
        )

    def draw(self, target: moderngl.Framebuffer, bottom_up: bool) -> None:
        self._ctx.enable(moderngl.BLEND)
        self._ctx.blend_func = _OVER
        for left, top, across, down in self._parts:
            row = self._height - top - down if bottom_up else top
            self._binding.draw(target, self._whole, (left, row, across, down), fx_bottom_up=bottom_up)
        self._ctx.disable(moderngl.BLEND)


def _inked(pixels: NDArray[np.uint32]) -> Iterator[Rect]:
    """Rectangles that hold every pixel with any alpha, which is the top byte."""
    for top, bottom in _runs(pixels.max(1) >> 24):
        for left, right in _runs(pixels[top:bottom].max(0) >> 24):
            yield left, top, right - left, bottom - top


def _runs(alphas: NDArray[np.uint32]) -> Iterator[tuple[int, int]]:
    places = np.flatnonzero(alphas)
    for run in np.split(places, np.flatnonzero(np.diff(places) > _GAP) + 1) if len(places) else ():
        yield int(run[0]), int(run[-1]) + 1
