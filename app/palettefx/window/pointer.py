"""The mouse in game pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from palettefx.chain.chain import Chain
from palettefx.color import Size
from palettefx.render.layout import Layout, Point, lay_out


@dataclass(frozen=True)
class PointerMap:
    """Between the pixels of a window and those of the picture in it, for one moment's chain and sizes."""

    layout: Layout
    curvatures: tuple[float, ...]

    @classmethod
    def of(cls, chain: Chain, source: Size, output: Size) -> "PointerMap":
        curved = ((step, step.effect.curvature) for step in chain if step.enabled)
        curvatures = tuple(step[name] for step, name in curved if name)
        return cls(lay_out(source, output, chain.scale, chain.pixel_size), curvatures)

    def exact(self, position: Sequence[float]) -> Point:
        return self.layout.to_source((position[0] + 0.5, position[1] + 0.5), self.curvatures)

    def to_game(self, position: Sequence[float]) -> Size:
        x, y = self.exact(position)
        return math.floor(x), math.floor(y)

    def to_window(self, position: Sequence[float]) -> Size:
        """The window pixel at the middle of a game pixel."""
        x, y = self.layout.to_output((position[0] + 0.5, position[1] + 0.5), self.curvatures)
        return math.floor(x), math.floor(y)

    def contains(self, game_position: Size) -> bool:
        return all(0 <= game_position[axis] < self.layout.source[axis] for axis in (0, 1))


class Motion:
    """Relative motion in whole game pixels. The fraction carries over, so slow movement is not lost."""

    def __init__(self) -> None:
        self._carried = (0.0, 0.0)

    def convert(self, mapping: PointerMap, position: Sequence[float], moved: Sequence[float]) -> Size:
        end, start = mapping.exact(position), mapping.exact((position[0] - moved[0], position[1] - moved[1]))
        x, y = (round(self._carried[axis] + end[axis] - start[axis], 6) for axis in (0, 1))
        self._carried = x - int(x), y - int(y)
        return int(x), int(y)
