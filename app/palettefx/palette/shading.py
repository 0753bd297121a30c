"""New shades between two colours, with the shift of hue that pixel artists give them."""

import numpy as np

from palettefx.color import Floats, Pixels, from_oklab, oklab_to_linear, to_oklab

_COOL, _WARM = 265, 100  # the Oklab hues of blue and yellow, in degrees
_FULL_SPAN = 0.45  # of lightness; a shorter ramp has less shadow and light, and turns less
_GREY = 0.01  # less chroma than this has no hue to speak of


def shades_between(first: Pixels, last: Pixels, steps: int, shift: float) -> Pixels:
    """RGB colours in even steps of lightness, without the two ends.

    The darker half turns towards blue, and the lighter towards yellow, by up to `shift` degrees.
    """
    light, a, b = to_oklab(np.array([first, last])).T
    chromas, hues = np.hypot(a, b), np.degrees(np.arctan2(b, a))
    hues = np.where(chromas < _GREY, hues[::-1], hues)
    way = np.arange(1, steps + 1) / (steps + 1)
    hue = hues[0] + way * _turn(hues[0], hues[1])
    # It dies away at both ends, so that the ramp meets them.
    warmth = shift * np.sin(2 * np.pi * way) * np.clip((light[0] - light[1]) / _FULL_SPAN, -1, 1)
    hue += np.clip(_turn(hue, np.where(warmth > 0, _WARM, _COOL)), -abs(warmth), abs(warmth))
    return _in_gamut(np.interp(way, (0, 1), light), np.interp(way, (0, 1), chromas), np.radians(hue))


def _turn(start: Floats, end: Floats) -> Floats:
    """The shorter way round."""
    return (end - start + 180) % 360 - 180


def _in_gamut(light: Floats, chroma: Floats, hue: Floats) -> Pixels:
    """Gives up chroma, since clipping would change the lightness and the hue."""
    tried = np.linspace(1, 0, 128)[:, None] * chroma
    points = np.stack(np.broadcast_arrays(light, tried * np.cos(hue), tried * np.sin(hue)), -1)
    fits = (abs(oklab_to_linear(points) - 0.5) <= 0.5001).all(-1)
    return from_oklab(points[fits.argmax(0), np.arange(len(light))])
