"""Drawing a picture that is larger than the driver's textures, a part at a time."""

from itertools import product

import numpy as np

from palettefx.chain.chain import Chain
from palettefx.color import Pixels
from palettefx.errors import Error
from palettefx.render.frame import Request
from palettefx.render.gl.textures import largest_side, too_large
from palettefx.render.layout import Part
from palettefx.render.pipeline import Pipeline

_PART_SIDE = 4096  # of the output; larger parts only cost memory


def draw_in_parts(
    pipeline: Pipeline, chain: Chain, source: Pixels, times: int, time: float, components: int
) -> Pixels:
    """As `to_pixels`, for an output that is `times` the size of the source."""
    height, width = source.shape[:2]
    for step in chain:
        if step.enabled and step.effect.reads_source:
            limit = too_large(pipeline.ctx, (width * times, height * times)).cause
            raise Error(f"{limit}, and it cannot be done in parts, because {step.name} reads other pixels")
    # Each part is drawn with a margin of all that its pixels depend on.
    margin = int(sum(step.effect.reach(step.values) for step in chain if step.enabled)) * chain.pixel_size
    room = min(largest_side(pipeline.ctx), _PART_SIDE) // times - 2 * margin
    side = max(room // chain.pixel_size, 1) * chain.pixel_size
    result = np.empty((height * times, width * times, components), np.uint8)
    for top, left in product(range(0, height, side), range(0, width, side)):
        y, x = max(top - margin, 0), max(left - margin, 0)
        piece = source[y : top + side + margin, x : left + side + margin]
        request = Request(chain, piece, time, part=Part((x, y), (width, height)))
        drawn = pipeline.to_pixels(request, (piece.shape[1] * times, piece.shape[0] * times), components)
        inner = drawn[(top - y) * times :, (left - x) * times :][: side * times, : side * times]
        result[top * times : (top + side) * times, left * times : (left + side) * times] = inner
    return result
