"""Previews of colour blindness. The `colorblind` effect does the colour maths."""

from functools import cache

from palettefx.chain.chain import Chain
from palettefx.chain.effect_files import builtin_effect
from palettefx.chain.step import Step
from palettefx.color import Pixels
from palettefx.offscreen import apply_to_colors

_EFFECT, _CHOICE = "colorblind", "deficiency"


def visions() -> tuple[str, ...]:
    return builtin_effect(_EFFECT).parameters[_CHOICE].choices


def seen_with(chain: Chain, vision: str) -> Chain:
    """A copy that ends in the simulation. It is cheap enough for every frame."""
    seen = chain.copy()
    seen.steps.append(_step(vision))
    return seen


def seen_colors(colors: Pixels, vision: str) -> Pixels:
    """A list of colours. The first call for each vision waits for a compile."""
    return apply_to_colors(colors, seen_with(Chain(), vision))


@cache
def _step(vision: str) -> Step:
    step = Step(builtin_effect(_EFFECT))
    step[_CHOICE] = vision
    return step
