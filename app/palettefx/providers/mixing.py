"""The lookup behind a dithered `choose`."""

from palettefx.kinds import Kind
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Input, Prepared, Question, provider

# How many thresholds each pattern of dither.glsl has.
LEVELS = {"none": 0, "bayer2": 4, "bayer4": 16, "bayer8": 64, "blue-noise": 64, "checker": 2, "lines": 4}
_BITS = 6  # as in choose.glsl


@provider(
    {"palette": Input(Kind.PALETTE), "dither": Input(Kind.CHOICE, "none", LEVELS)}, {"mixing": Kind.LOOKUP}
)
def mixing(palette: Palette, dither: str) -> Prepared:
    levels = LEVELS[dither]
    return {"mixing": Question(palette.require_color(), levels=levels, bits=_BITS)} if levels else {}
