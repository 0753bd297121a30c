"""A traveller walks along a mountain lake while a whole day passes."""

from __future__ import annotations

import pygame

from . import _daylight
from ._art import glow
from ._far_shore import draw_far_shore
from ._lake import draw_lake
from ._near_shore import draw_bank, draw_fireflies, draw_foreground
from ._sky import draw_birds, draw_sky, sun_position
from ._walker import draw_walker

SIZE = (_daylight.WIDTH, _daylight.HEIGHT)
LOOP = _daylight.LOOP
"""Seconds in one day. Every motion's period divides it, so the scene repeats without a seam."""


def draw(surface: pygame.Surface, time: float) -> None:
    time %= LOOP
    light = _daylight.daylight(time)
    draw_sky(surface, light, time)
    draw_far_shore(surface, light, time)
    # Glare goes over the mountains and before the lake, which then mirrors it.
    glow(surface, sun_position(time), (60, 44), light.sun_glow * 0.45)
    draw_lake(surface, light, time)
    draw_birds(surface, light, time)
    draw_bank(surface, light, time)
    draw_walker(surface, light, time)
    draw_foreground(surface, light, time)
    draw_fireflies(surface, light, time)
