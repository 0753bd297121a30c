"""Colours as people type them, and the spaces that they are compared in."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palettefx.errors import Error, brief
from palettefx.values import is_list

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Packed = NDArray[np.uint32]
Indices = NDArray[np.intp]
Rgba = tuple[int, int, int, int]
Size = tuple[int, int]

HSL_UNIT = 510
OPAQUE = 0xFF000000  # the least packed colour with full alpha

_HEX = re.compile(r"(?:#|0x)?([0-9a-f]{6}(?:[0-9a-f]{2})?)|#([0-9a-f]{3})", re.IGNORECASE)
_BYTE = re.compile(r"0*([0-9]{1,3})")

_CODES = np.arange(256) / 255
_LINEAR = np.where(_CODES <= 0.04045, _CODES / 12.92, ((_CODES + 0.055) / 1.055) ** 2.4)
_RGB_TO_LMS = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_LMS_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_RGB_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
)
_D65 = np.array([0.95047, 1.0, 1.08883])


def parse_color(value: Any) -> Rgba:
    """Read `#1d2b53`, `1D2B53`, `0x1d2b53` or `[29, 43, 83]`, each with an optional alpha."""
    if isinstance(value, str):
        if match := _HEX.fullmatch(value.strip()):
            digits = match[1] or "".join(digit * 2 for digit in match[2])
            red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
            return red, green, blue, alpha
    elif isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= 0xFFFFFF:
        return value >> 16, value >> 8 & 255, value & 255, 255
    elif is_list(value) and len(value) in (3, 4):
        parts = [_BYTE.fullmatch(str(part)) for part in value if not is_list(part)]
        channels = [int(part[1]) for part in parts if part and int(part[1]) <= 255]
        if len(channels) == len(value):
            red, green, blue, alpha = [*channels, 255][:4]
            return red, green, blue, alpha
    raise Error(f'{brief(value)} is not a colour; write "#1d2b53", 1d2b53 or [29, 43, 83]')


def to_hex(color: Sequence[int] | Pixels) -> str:
    """`rrggbb`, or `rrggbbaa` for a colour that is not opaque."""
    digits = bytes(int(channel) for channel in color).hex()
    return digits[:6] if digits[6:] == "ff" else digits


def to_linear(colors: Pixels) -> Floats:
    return _LINEAR[colors[..., :3]]


def from_linear(light: Floats) -> Pixels:
    light = np.clip(light, 0, 1)
    encoded = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.asarray(np.rint(encoded * 255), np.uint8)


def to_oklab(colors: Pixels) -> Floats:
    return np.asarray(np.cbrt(to_linear(colors) @ _RGB_TO_LMS.T) @ _LMS_TO_OKLAB.T)


def oklab_to_linear(points: Floats) -> Floats:
    cones = (points @ np.linalg.inv(_LMS_TO_OKLAB).T) ** 3
    return np.asarray(cones @ np.linalg.inv(_RGB_TO_LMS).T)


def from_oklab(points: Floats) -> Pixels:
    return from_linear(oklab_to_linear(points))


def to_cielab(colors: Pixels) -> Floats:
    xyz = to_linear(colors) @ _RGB_TO_XYZ.T / _D65
    x, y, z = np.moveaxis(np.where(xyz > 216 / 24389, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -1)


def to_hsl(colors: Pixels) -> Floats:
    """Each from 0 to `HSL_UNIT`, which makes lightness whole, so that float32 keeps its ties."""
    rgb = colors[..., :3].astype(np.float64)
    red, green, blue = np.moveaxis(rgb, -1, 0)
    high, low = rgb.max(-1), rgb.min(-1)
    chroma = high - low
    sixths = np.select(
        [high == red, high == green], [green - blue, blue - red + 2 * chroma], red - green + 4 * chroma
    )
    hue = sixths / (6 * np.maximum(chroma, 1)) % 1
    saturation = chroma / np.maximum(255 - abs(high + low - 255), 1)
    return np.stack([hue * HSL_UNIT, saturation * HSL_UNIT, high + low], -1)


def to_unshaded(colors: Pixels) -> Floats:
    """A space in which light and shade move a colour very little."""
    lab = to_oklab(colors)
    return np.concatenate([lab[..., :1] * 0.25, lab[..., 1:] / (lab[..., :1] + 0.02)], -1)


METRICS: dict[str, Callable[[Pixels], Floats]] = {
    "oklab": to_oklab,
    "cielab": to_cielab,
    "hsl": to_hsl,
    "rgb": lambda colors: colors[..., :3].astype(np.float64),
    "unshaded": to_unshaded,
}


def packed(pixels: Pixels) -> Packed:
    """Each RGBA pixel as one number, 0xAABBGGRR."""
    return np.ascontiguousarray(pixels).view("<u4")[..., 0]


def packed_rgb(pixels: Pixels) -> Packed:
    return packed(pixels) & np.uint32(0xFFFFFF)


def unpacked(colors: Packed) -> Pixels:
    return np.ascontiguousarray(colors, "<u4").view(np.uint8).reshape(*colors.shape, 4)


def unpacked_rgb(colors: Packed) -> Pixels:
    return unpacked(colors)[..., :3]


def without_key(pixels: Pixels, key: Rgba | None) -> Pixels:
    """RGBA pixels, with those of the colour key made transparent."""
    if key is None:
        return pixels
    colors = packed_rgb(pixels)
    return unpacked(np.where(colors == int.from_bytes(bytes(key[:3]), "little"), colors, packed(pixels)))


def least_alpha(pixels: Pixels) -> int:
    return int(packed(pixels).min()) >> 24


def is_opaque(frames: list[Pixels]) -> bool:
    return all(least_alpha(frame) == 255 for frame in frames)


def bounds(is_marked: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """The left, top, width and height of a picture's marked pixels. There must be one."""
    columns, rows = np.flatnonzero(is_marked.any(0)), np.flatnonzero(is_marked.any(1))
    left, top = int(columns[0]), int(rows[0])
    return left, top, int(columns[-1]) + 1 - left, int(rows[-1]) + 1 - top


def check_pixels(array: NDArray[Any]) -> None:
    if array.dtype != np.uint8 or array.shape[2:] not in ((3,), (4,)):
        raise Error(
            f"an array must be uint8 of shape (height, width, 3 or 4), not {array.dtype} {array.shape}"
        )
