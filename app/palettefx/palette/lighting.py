"""What each entry of a palette becomes in less light, and in coloured light."""

import numpy as np

from palettefx import limits
from palettefx.color import Floats, Indices, Pixels, to_oklab
from palettefx.errors import Error
from palettefx.palette.matching import nearest
from palettefx.palette.ramps import ramp_steps

LEVELS = 16  # from dark to full light; as in light.glsl
TINT_STEPS = 4  # from white to a pure colour; as in light.glsl


def tints() -> Pixels:
    """The colours that a light can have, by red less green and then by blue less green."""
    red, blue = np.mgrid[-TINT_STEPS : TINT_STEPS + 1, -TINT_STEPS : TINT_STEPS + 1].reshape(2, -1)
    channels = np.column_stack([red, 0 * red, blue]) / TINT_STEPS
    return np.asarray(np.rint((channels + 1 - channels.max(1, keepdims=True)).clip(0) * 255), np.uint8)


def lit_shades(shades: Pixels) -> Indices:
    """For distinct colours from dark to light: an index for each colour, tint and level."""
    if len(shades) > limits.LIT_COLORS:
        raise Error(f"light works on up to {limits.LIT_COLORS:,} colours, not {len(shades):,}")
    lab = to_oklab(shades).astype(np.float32)
    dimmed = _dimmed(ramp_steps(shades, -1), lab[:, 0])
    table = dimmed[_tinted(lab, dimmed)]
    table[:, :, LEVELS] = np.arange(len(shades))[:, None]
    return np.minimum.accumulate(table[..., ::-1], -1)[..., ::-1]


def _dimmed(darker: Indices, lightness: Floats) -> Indices:
    wanted = lightness[0] + np.outer(lightness - lightness[0], np.linspace(0, 1, LEVELS + 1))
    here = np.repeat(np.arange(len(darker))[:, None], LEVELS + 1, 1)
    middles = (lightness + lightness[darker]) / 2
    while (moves := (wanted < middles[here]) & (darker[here] != here)).any():
        here = np.where(moves, darker[here], here)
    here[:, 0] = 0
    return here


def _tinted(lab: Floats, dimmed: Indices) -> Indices:
    ramps = lab[dimmed[:, [7, 10, 13]]]
    colors = to_oklab(tints()).astype(np.float32)
    hues = colors[:, 1:] / colors[:, :1]
    share = np.minimum(np.hypot(*hues.T) / 0.2, 0.7)[:, None, None]
    wanted = np.repeat(ramps[:, None], len(hues), 1)
    wanted[..., 1:] = wanted[..., 1:] * (1 - share) + 0.6 * hues[:, None] * wanted[..., :1]
    return nearest(wanted.reshape(-1, 9), ramps.reshape(-1, 9))[0].reshape(len(lab), -1)
