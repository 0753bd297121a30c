"""The pixels of any kind of pygame Surface. pygame is imported on use, so that arrays do without it."""

from __future__ import annotations

import sys
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from palettefx.color import Pixels

if TYPE_CHECKING:
    import pygame

_BYTE_MASKS = [0xFF << shift for shift in (0, 8, 16, 24)][:: 1 if sys.byteorder == "little" else -1]


def has_transparency(surface: pygame.Surface) -> bool:
    return surface.get_masks()[3] != 0 or surface.get_colorkey() is not None


def surface_bytes(surface: pygame.Surface) -> tuple[Any, str]:
    """Rows of four bytes a pixel, top first, and the swizzle that reads them as RGBA.

    The buffer locks the Surface, so it must not be kept.
    """
    swizzle = _swizzle(surface.get_masks()) if surface.get_bytesize() == 4 else None
    if swizzle and surface.get_colorkey() is None:
        if surface.get_pitch() == 4 * surface.get_width():
            return surface.get_view("0"), swizzle
        return np.ascontiguousarray(np.asarray(surface.get_view("2")).T), swizzle
    if (
        has_transparency(surface)
        or surface.get_alpha() not in (None, 255)
        or surface.get_bytesize() == 2
        or surface.get_locked()
    ):
        return _unblended(surface), "RGBA"
    import pygame

    wide = pygame.Surface(surface.get_size(), 0, 32)
    wide.blit(surface, (0, 0))
    return surface_bytes(wide)


@cache
def _swizzle(signed_masks: tuple[int, ...]) -> str | None:
    """None unless each channel is one whole byte."""
    masks = [mask & 0xFFFFFFFF for mask in signed_masks]
    if not all(mask in (0, *_BYTE_MASKS) for mask in masks):
        return None
    return "".join("RGBA"[_BYTE_MASKS.index(mask)] if mask else "1" for mask in masks)


def _unblended(surface: pygame.Surface) -> Pixels:
    """Slower than a blit, which blends, drops the colour under a key and rounds 16 bits its own way."""
    import pygame

    alpha = pygame.surfarray.array_colorkey(surface)
    if surface.get_masks()[3]:
        alpha = np.minimum(alpha, pygame.surfarray.array_alpha(surface))
    return np.ascontiguousarray(np.dstack([pygame.surfarray.array3d(surface), alpha]).swapaxes(0, 1))


def to_surface(pixels: Pixels, transparent: bool) -> pygame.Surface:
    """A Surface in the display's usual layout, which blits fastest, from (height, width, 4) RGBA."""
    import pygame

    size = pixels.shape[1], pixels.shape[0]
    surface = pygame.Surface(size, pygame.SRCALPHA if transparent else 0, 32)
    loose = pygame.image.frombuffer(pixels.data, size, "RGBA" if transparent else "RGBX")
    loose.set_alpha(None)  # copy the alpha instead of blending by it
    surface.blit(loose, (0, 0))
    return surface


def surface_pixels(surface: pygame.Surface) -> Pixels:
    """A new (height, width, 4) RGBA array."""
    # pygame's own tobytes gives nonsense for the alpha of a Surface that has none.
    content, swizzle = surface_bytes(surface)
    stored = np.frombuffer(content, np.uint8).reshape(surface.get_height(), surface.get_width(), 4)
    pixels = np.full(stored.shape, 255, np.uint8)
    for channel, letter in enumerate(swizzle.rstrip("1")):
        pixels[..., channel] = stored[..., "RGBA".index(letter)]
    return pixels


def as_pixels(source: pygame.Surface | Pixels) -> Pixels:
    return source if isinstance(source, np.ndarray) else surface_pixels(source)
