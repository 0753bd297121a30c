"""The wall's header, cells and frames, as Surfaces."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from palettefx.color import Pixels, Size
from palettefx.palette.palette import Palette
from palettefx.viewer.canvas import BACKGROUND
from palettefx.viewer.overlay import ACCENT, ALARM, DIM, TEXT, font, label, swatches
from palettefx.viewer.pointing import Color
from palettefx.viewer.wall_grid import CAPTION
from palettefx.viewer.wall_list import SIZES, color_count

HEADER = 62
SIZE_BUTTONS = {name: Rect(96 + 48 * index, 7, 45, 26) for index, name in enumerate(SIZES)}
RANK_BUTTON = Rect(446, 7, 104, 26)
_CELL, _BUTTON, _LIT = (28, 28, 38), (58, 62, 92), (168, 128, 56)
_CHECKS = (44, 44, 52), (52, 52, 61)
_STRIP = 7


@lru_cache(maxsize=1)
def header(width: int, size: str, is_ranked: bool, count: str, remark: str) -> Surface:
    bar = _filled((width, HEADER), BACKGROUND)
    bar.blit(label("Colours (C)"), (10, 13))
    buttons = [(name, rect, name == size) for name, rect in SIZE_BUTTONS.items()]
    for text, rect, is_lit in [*buttons, ("Best first (S)", RANK_BUTTON, is_ranked)]:
        pygame.draw.rect(bar, _LIT if is_lit else _BUTTON, rect, border_radius=4)
        bar.blit(label(text), label(text).get_rect(center=rect.center))
    if (counter := label(count, DIM)).get_width() < width - RANK_BUTTON.right - 16:
        bar.blit(counter, counter.get_rect(topright=(width - 12, 13)))
    bar.blit(_shortened(remark, DIM, 13, width - 20), (10, 41))
    return bar


def cell(
    size: Size, palette: Palette, name: str, is_current: bool, pixels: Pixels | None, fails: bool
) -> Surface:
    surface = _captioned(size, palette, name, is_current).copy()
    middle = size[0] // 2, (size[1] - CAPTION) // 2
    if pixels is not None:
        picture = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "RGBA")
        place = picture.get_rect(center=middle)
        surface.blit(_checks(place.size), place)
        surface.blit(picture, place)
    elif fails:
        surface.blit(text := label("Cannot be drawn", ALARM, 12), text.get_rect(center=middle))
    return surface


@lru_cache(maxsize=128)
def _captioned(size: Size, palette: Palette, name: str, is_current: bool) -> Surface:
    (width, height), count = size, color_count(palette)
    surface = _filled(size, _CELL)
    surface.blit(swatches(palette, width, _STRIP), (0, height - CAPTION))
    amount = label(f"{count:,} colour{'s' * (count != 1)}", DIM, 11)
    if label(name, size=12).get_width() + amount.get_width() + 14 > width:
        amount = label(f"{count:,}", DIM, 11)
    place = surface.blit(amount, amount.get_rect(topright=(width - 4, height - 14)))
    surface.blit(_shortened(name, ACCENT if is_current else TEXT, 12, place.left - 10), (4, height - 15))
    return surface


@lru_cache(maxsize=1)
def selection(size: Size) -> Surface:
    frame = Surface((size[0] + 6, size[1] + 6), pygame.SRCALPHA, 32)
    pygame.draw.rect(frame, ACCENT, frame.get_rect(), width=2, border_radius=3)
    return frame


def _filled(size: Size, color: Color) -> Surface:
    surface = Surface(size, 0, 32)
    surface.fill(color)
    return surface


@lru_cache(maxsize=1)
def _checks(size: Size) -> Surface:
    return pygame.surfarray.make_surface(np.array(_CHECKS, np.uint8)[(np.indices(size) // 8).sum(0) % 2])


def _shortened(text: str, color: Color, size: int, width: int) -> Surface:
    shown = label(text[:300], color, size)
    kept = min(len(text), 300) * max(width - font(size).size("...")[0], 0) // shown.get_width()
    while shown.get_width() > width and kept > 0:
        shown, kept = label(f"{text[:kept].rstrip()}...", color, size), kept - 1
    return shown
