"""Drawing a picture that is larger than the driver's textures, a part at a time."""

from itertools import product

import numpy as np

from palettefx.chain.effect import Effect
from palettefx.color import Pixels
from palettefx.errors import Error
from palettefx.render.layout import Part
from palettefx.render.prepared import NEEDS_WHOLE_PICTURE
from palettefx.render.renderer import Renderer
from palettefx.render.store import largest_side, too_large

_PART_SIDE = 4096  # of the output; larger parts only cost memory


def _reads_other_pixels(effect: Effect) -> bool:
    return effect.reads_source or not NEEDS_WHOLE_PICTURE.isdisjoint(effect.prepares)


def draw_in_parts(renderer: Renderer, source: Pixels, times: int, time: float, components: int) -> Pixels:
    """As `to_pixels`, for an output that is `times` the size of the source."""
    chain, (height, width) = renderer.chain, source.shape[:2]
    for step in chain:
        if step.enabled and _reads_other_pixels(step.effect):
            limit = too_large(renderer.ctx, (width * times, height * times)).cause
            raise Error(f"{limit}, and it cannot be done in parts, because {step.name} reads other pixels")
    side = max(min(largest_side(renderer.ctx), _PART_SIDE) // times // chain.pixel_size, 1) * chain.pixel_size
    result = np.empty((height * times, width * times, components), np.uint8)
    for top, left in product(range(0, height, side), range(0, width, side)):
        place = result[top * times : (top + side) * times, left * times : (left + side) * times]
        part = Part((left, top), (width, height))
        piece = source[top : top + side, left : left + side]
        place[:] = renderer.to_pixels(piece, (place.shape[1], place.shape[0]), time, components, _part=part)
    return result
