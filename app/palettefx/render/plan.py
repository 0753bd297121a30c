"""Which effects share a pass, and at what size each pass draws."""

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from palettefx.chain.effect import Effect, builtin_effect
from palettefx.chain.step import Step, identities
from palettefx.render.layout import Layout

# OpenGL 3.3 promises 16 texture units, and the source takes two.
_SAMPLERS_A_PASS = 14


@dataclass
class Pass:
    # The function of frame.glsl or helpers.glsl that reads the source, unless the first effect does.
    head: str
    at_output_size: bool
    steps: list[Step] = field(default_factory=list)
    # History is kept under these, so that it survives a reload.
    identities: list[tuple[str, int]] = field(default_factory=list)
    bottom_up: bool = False


@lru_cache(maxsize=256)
def _sampler_share(effect: Effect) -> int:
    if effect.is_isolated:
        return _SAMPLERS_A_PASS + 1
    declared = sum(line.code.startswith("uniform") and "sampler" in line.code for line in effect.lines)
    return declared + 2 * len(effect.buffers)


def _can_join(current: Pass, effect: Effect) -> bool:
    if effect.form != "pixel" or effect.buffers:
        return False
    shares = [_sampler_share(step.effect) for step in current.steps]
    return not shares or sum(shares) + _sampler_share(effect) <= _SAMPLERS_A_PASS


def _upscale(layout: Layout, opaque: bool) -> str:
    if layout.is_whole_multiple:
        return "fx_copy"
    # A bilinear read would let the colour of transparent pixels bleed into their neighbours.
    return "fx_enlarge" if layout.is_enlarged and opaque else "fx_average"


def with_hud(steps: list[Step], layout: Layout) -> list[Step]:
    """The HUD goes after the last colour effect, and as early as that allows among those at output size."""
    if layout.pixel_size > 1:  # its pixels are finer than the game's, so it cannot go through the upscale
        return [*steps, Step(_hud_effect("output"))]
    is_screen = [step.effect.size != "game" or step.effect.is_screen for step in steps]
    after_colors = max((index + 1 for index, screen in enumerate(is_screen) if not screen), default=0)
    upscale = next((index for index, step in enumerate(steps) if step.effect.size != "game"), len(steps))
    place = max(after_colors, upscale)
    return [*steps[:place], Step(_hud_effect("game")), *steps[place:]]


@cache
def _hud_effect(size: str) -> Effect:
    return replace(builtin_effect("lib/hud"), size=size)


def plan_passes(steps: list[Step], layout: Layout, opaque: bool) -> list[Pass]:
    passes = [Pass("fx_copy", at_output_size=False)] if layout.pixel_size > 1 else []
    enlarged = layout.is_unscaled

    def add(head: str, at_output_size: bool) -> None:
        passes.append(Pass(head, at_output_size))

    for step, identity in zip(steps, identities(steps), strict=True):
        effect = step.effect
        if not enlarged and effect.size != "game":
            enlarged = True
            if effect.size == "output":
                add(_upscale(layout, opaque), True)
        if effect.form == "shadertoy":
            # It samples iChannel0 itself, so that must be its own size and way up.
            if not passes:
                add("fx_copy", enlarged)
            passes[-1].bottom_up = True
        if not (passes and _can_join(passes[-1], effect)):
            add("fx_copy", enlarged)
        passes[-1].steps.append(step)
        passes[-1].identities.append(identity)
    if not passes or not enlarged:
        add(_upscale(layout, opaque), True)
    return passes
