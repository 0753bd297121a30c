"""The mouse in game pixels."""

import math
from dataclasses import dataclass
from typing import Protocol

from palettefx.color import Size
from palettefx.render.frame import Request
from palettefx.render.layout import Layout, Point


class Position(Protocol):
    """A tuple, a list or a pygame vector."""

    def __getitem__(self, axis: int, /) -> float: ...


@dataclass(frozen=True)
class PointerMap:
    """Between the pixels of a window and those of the picture in it, for one moment's chain and sizes."""

    layout: Layout
    curvatures: tuple[float, ...]
    shift: Point

    @classmethod
    def of(cls, request: Request, source: Size, output: Size) -> "PointerMap":
        curved = ((step, step.effect.curvature) for chain in request.chains for step in chain if step.enabled)
        layout = request.layout(source, output)
        return cls(layout, tuple(step[name] for step, name in curved if name), layout.shift(request.camera))

    def exact(self, position: Position) -> Point:
        """In the view, which a smooth camera leaves still."""
        return self.layout.to_source((position[0] + 0.5, position[1] + 0.5), self.curvatures)

    def to_game(self, position: Position) -> Size:
        """Off the picture, it lies outside the source, spare pixels and all."""
        x, y = (
            math.floor(place + (0 if place < 0 else shift if place < side else self.layout.spare))
            for place, shift, side in zip(self.exact(position), self.shift, self.layout.source, strict=True)
        )
        return x, y

    def to_fraction(self, fraction: Point) -> tuple[Point, bool]:
        """A finger's place, from 0 to 1 across the window, as that across the source. And is it on it?"""
        layout = self.layout
        x, y = self.exact([fraction[axis] * layout.output[axis] - 0.5 for axis in (0, 1)])
        width, height = layout.source
        place = (x + self.shift[0]) / (width + layout.spare), (y + self.shift[1]) / (height + layout.spare)
        return place, 0 <= x <= width and 0 <= y <= height

    def to_window(self, position: Position) -> Size:
        """The window pixel at the middle of a game pixel."""
        middle = position[0] + 0.5 - self.shift[0], position[1] + 0.5 - self.shift[1]
        x, y = self.layout.to_output(middle, self.curvatures)
        return math.floor(x), math.floor(y)

    def contains(self, game_position: Size) -> bool:
        return all(0 <= game_position[axis] < self.layout.source[axis] + self.layout.spare for axis in (0, 1))


class Motion:
    """Relative motion in whole game pixels. The fraction carries over, so slow movement is not lost."""

    def __init__(self) -> None:
        self._carried = (0.0, 0.0)

    def convert(self, mapping: PointerMap, position: Position, moved: Position) -> Size:
        end, start = mapping.exact(position), mapping.exact((position[0] - moved[0], position[1] - moved[1]))
        x, y = (round(self._carried[axis] + end[axis] - start[axis], 6) for axis in (0, 1))
        self._carried = x - int(x), y - int(y)
        return int(x), int(y)
