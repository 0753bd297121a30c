"""A chain's colour key, as two more steps round its own."""

from functools import lru_cache

from palettefx.chain.effect_files import builtin_effect
from palettefx.chain.recipe import Recipe
from palettefx.chain.step import Step
from palettefx.color import Rgba


def drawn_steps(chain: Recipe) -> list[Step]:
    steps = [step for step in chain.steps if step.enabled]
    if chain.color_key is None or not steps:
        return steps
    return [_keying("lib/key_in", chain.color_key), *steps, _keying("lib/key_out", chain.color_key)]


@lru_cache(maxsize=8)
def _keying(effect: str, key: Rgba) -> Step:
    step = Step(builtin_effect(effect))
    step["color"] = key
    return step
