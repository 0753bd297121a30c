"""A chain's colour key, as two more steps round its own."""

from functools import lru_cache
from typing import Any

import numpy as np

from palettefx.chain.effect_files import builtin_effect
from palettefx.chain.recipe import Recipe
from palettefx.chain.step import Step
from palettefx.color import Rgba, least_alpha
from palettefx.render.variant import with_variant


def drawn_steps(chain: Recipe, source: Any = None, has_alpha: bool = False) -> list[Step]:
    steps = with_variant(chain, [step for step in chain.steps if step.enabled])
    if chain.color_key is None or not steps:
        return steps
    # Files are read as RGBA arrays, whether or not they have any alpha.
    is_opaque = not has_alpha or (isinstance(source, np.ndarray) and least_alpha(source) == 255)
    first, last = _keying(chain.color_key, is_opaque)
    return [first, *steps, last]


@lru_cache(maxsize=8)
def _keying(key: Rgba, is_opaque: bool) -> tuple[Step, Step]:
    first, last = Step(builtin_effect("lib/key_in")), Step(builtin_effect("lib/key_out"))
    first["color"] = last["color"] = key
    last["is_opaque"] = is_opaque
    return first, last
