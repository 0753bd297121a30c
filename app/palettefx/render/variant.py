"""A chain's chosen variant, as one more step among its own."""

from dataclasses import replace
from functools import cache, lru_cache

from palettefx import limits
from palettefx.chain.chain import Chain
from palettefx.chain.presets import library_chain
from palettefx.chain.recipe import Recipe
from palettefx.chain.step import Step
from palettefx.chain.variants import NamedPairs, read_only


def variant_position(steps: list[Step]) -> int:
    """Just after the last that has a palette, or else first."""
    return max((index for index, step in enumerate(steps, 1) if step.effect.palettes), default=0)


def with_variant(chain: Recipe, steps: list[Step]) -> list[Step]:
    """The step is there even while no variant is chosen, so that choosing one compiles nothing."""
    if not any(chain.variants.values()):
        return steps
    place = variant_position(steps)
    # It goes on the same side of the HUD as the effect that it follows.
    is_screen = place > 0 and not steps[place - 1].effect.is_color
    return [*steps[:place], _step(chain.variant_pairs, chain.variant, is_screen), *steps[place:]]


@lru_cache(maxsize=2 * limits.CHAIN_VARIANTS)
def _step(named: NamedPairs, chosen: str | None, is_screen: bool) -> Step:
    """Every variant lists the colours of them all, so that they share one lookup."""
    variants, step = read_only(named), _blank(is_screen).copy()
    own = variants[chosen] if chosen else {}
    sources = sorted({source for pairs in variants.values() for source in pairs})
    step["pairs"] = {source: own.get(source, source) for source in sources}
    return step


@cache
def _blank(is_screen: bool) -> Step:
    step = Chain.load(library_chain("variant"))[0]
    step.effect = replace(step.effect, is_screen=is_screen)
    return step
