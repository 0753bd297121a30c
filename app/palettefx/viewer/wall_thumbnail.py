"""A picture through a chain at its real size, and then averaged down. It is done in short steps."""

import math
from collections.abc import Generator, Iterator
from itertools import product
from typing import Any

import moderngl
import numpy as np
import pygame

from palettefx.chain.chain import Chain
from palettefx.color import Pixels, Size
from palettefx.render.compose import library
from palettefx.render.frame import Request
from palettefx.render.gl.program import Binding
from palettefx.render.gl.upload import upload
from palettefx.render.layout import Part, Point
from palettefx.render.lookup.policy import Filling
from palettefx.render.pipeline import Pipeline
from palettefx.viewer.scenes import Source

# It yields whenever it can be put aside, and returns the thumbnail.
Steps = Generator[None, None, Pixels]

_PART_SIDE = 140  # a few milliseconds' work for a software driver
_SKETCH_SIDE = 250
_LARGEST_WHOLE = 640 * 480  # pixels, for a chain that cannot be drawn in parts


class Thumbnailer:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._pipeline = Pipeline(ctx, Filling.NEVER)

    def exact(self, chain: Chain, source: Source, size: Size, time: float, **layers: Any) -> Steps:
        """`source` must stay as it is until the last step."""
        whole, reach = size_of(source), _reach(chain)
        spans = whole[0] / size[0], whole[1] / size[1]
        is_whole = reach == math.inf or math.prod(whole) <= _PART_SIDE**2
        across, down = (
            [(0, size[axis], 0, whole[axis])]
            if is_whole
            else list(_cuts(size[axis], whole[axis], int(reach), chain.pixel_size))
            for axis in (0, 1)
        )
        result = np.empty((size[1], size[0], 4), np.uint8)
        for (y, rows, top, height), (x, columns, left, width) in product(down, across):
            if x or y:
                yield
            piece = _cut(source, pygame.Rect(left, top, width, height))
            request = Request(
                chain, piece, time, part=None if is_whole else Part((left, top), whole), **layers
            )
            self._pipeline.reset()
            drawn = self._pipeline.to_pixels(request, (width, height))
            start = x * spans[0] - left, y * spans[1] - top
            result[y : y + rows, x : x + columns] = self._averaged(drawn, start, spans, (columns, rows))
        return result

    def sketch(self, chain: Chain, source: Source, size: Size, time: float, **layers: Any) -> Steps:
        """Quickly, from an even sample of the pixels."""
        whole, plain = size_of(source), chain.copy()
        share = min(_SKETCH_SIDE / math.sqrt(math.prod(whole)), 1 / chain.pixel_size)
        plain.pixel_size, thinned = 1, _thinned(source, [max(int(side * share), 1) for side in whole])
        return self.exact(plain, thinned, size, time, **layers)

    def _averaged(self, pixels: Pixels, start: Point, spans: Point, size: Size) -> Pixels:
        resources = self._pipeline.resources
        texture = upload(resources.ctx, resources.textures, "drawn", pixels).texture
        target = resources.target("thumbnail", size)
        Binding(
            resources.program("thumbnail", lambda: library("thumbnail")),
            {"start": start, "span": spans},
            {"picture": (texture, resources.sharp)},
        ).draw(target.framebuffer, (0, 0, *size))
        resources.ctx.clear_samplers(0, 1)
        return target.read()


def size_of(source: Source) -> Size:
    return (source.shape[1], source.shape[0]) if isinstance(source, np.ndarray) else source.get_size()


def thumbnail_size(source: Size, pixel_size: int, room: Size) -> Size:
    """Shrunk to fit, or else enlarged by whole steps from the picture's real pixels."""
    factor = min(room[axis] * pixel_size / source[axis] for axis in (0, 1))
    factor = (math.floor(factor) or factor) / pixel_size
    return max(round(source[0] * factor), 1), max(round(source[1] * factor), 1)


def is_slow(source: Source) -> bool:
    """Whether it is worth a sketch first."""
    return math.prod(size_of(source)) > _LARGEST_WHOLE


def would_stall(chain: Chain, source: Source) -> bool:
    """Whether an exact thumbnail would be one long step."""
    return is_slow(source) and _reach(chain) == math.inf


def _reach(chain: Chain) -> float:
    steps = [step for step in chain if step.enabled]
    if any(parameter.layer for step in steps for parameter in step.effect.parameters.values()):
        return math.inf
    return sum(step.effect.reach(step.values) for step in steps)


def _cuts(side: int, whole: int, reach: int, pixel_size: int) -> Iterator[tuple[int, int, int, int]]:
    """Along one axis: each part's start and length in the thumbnail, and then in the picture."""
    span, margin = whole / side, reach * pixel_size
    count = math.ceil(side / math.ceil(whole / _PART_SIDE))
    # Parts are of one length where they can be, so that they share their textures.
    length = math.ceil((count * span + 2 * margin) / pixel_size + 1) * pixel_size
    for first in range(0, side, count):
        start = max(int(first * span) - margin, 0) // pixel_size * pixel_size
        yield first, min(count, side - first), start, min(length, whole - start)


def _cut(source: Source, rect: pygame.Rect) -> Source:
    if isinstance(source, np.ndarray):
        return np.ascontiguousarray(source[rect.top : rect.bottom, rect.left : rect.right])
    return source.subsurface(rect)


def _thinned(source: Source, size: list[int]) -> Source:
    if not isinstance(source, np.ndarray):
        return pygame.transform.scale(source, size)
    columns, rows = (
        (2 * np.arange(side) + 1) * whole // (2 * side)
        for side, whole in zip(size, size_of(source), strict=True)
    )
    return source[rows].take(columns, 1)
