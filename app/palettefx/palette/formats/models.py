"""The colour models of swatch files, as 8-bit sRGB."""

import colorsys
from collections.abc import Sequence

from palettefx.color import Rgba
from palettefx.errors import Error

_LARGEST_VALUE = 1000  # well past any model's range, and small enough to cube
_D50 = (0.96422, 1.0, 0.82521)
_XYZ_D50_TO_RGB = (  # includes the Bradford adaptation to D65
    (3.1338561, -1.6168667, -0.4906146),
    (-0.9787684, 1.9161415, 0.0334540),
    (0.0719453, -0.2289914, 1.4052427),
)


def checked(values: Sequence[float]) -> Sequence[float]:
    for value in values:
        if not -_LARGEST_VALUE <= value <= _LARGEST_VALUE:  # NaN fails too
            raise Error(f"{value} is not a possible value for a colour")
    return values


def from_rgb(red: float, green: float, blue: float, alpha: float = 1) -> Rgba:
    return _byte(red), _byte(green), _byte(blue), _byte(alpha)


def from_grey(level: float) -> Rgba:
    return from_rgb(level, level, level)


def from_hsb(hue: float, saturation: float, brightness: float) -> Rgba:
    return from_rgb(*colorsys.hsv_to_rgb(hue, saturation, brightness))


def from_cmyk(cyan: float, magenta: float, yellow: float, black: float) -> Rgba:
    """Ideal inks, with no press profile."""
    return from_rgb((1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black))


def from_lab(lightness: float, a: float, b: float) -> Rgba:
    """CIE L*a*b* under D50, as print programs use it."""
    middle = (lightness + 16) / 116
    x, y, z = _cubed(middle + a / 500), _cubed(middle), _cubed(middle - b / 200)
    return from_xyz(x * _D50[0], y, z * _D50[2])


def from_xyz(x: float, y: float, z: float) -> Rgba:
    return from_light(*[row[0] * x + row[1] * y + row[2] * z for row in _XYZ_D50_TO_RGB])


def from_light(*channels: float) -> Rgba:
    """Linear red, green and blue. Plain floats are many times faster than an array for one colour."""
    return from_rgb(
        *[light * 12.92 if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055 for light in channels]
    )


def _cubed(root: float) -> float:
    return root**3 if root > 6 / 29 else (root - 4 / 29) * 108 / 841


def _byte(fraction: float) -> int:
    return 0 if fraction <= 0 else 255 if fraction >= 1 else int(fraction * 255 + 0.5)
