"""The Surfaces that a game may draw on besides its picture. Each costs nothing until it is used."""

from functools import cached_property
from typing import Any, cast
from weakref import WeakSet

import pygame

from palettefx.color import Size


def follow(surface: pygame.Surface, size: Size) -> None:
    """Give it that size in place, and keep what is drawn."""
    if size != surface.get_size():
        drawn, alpha, has_alpha = surface.copy(), surface.get_alpha(), bool(surface.get_masks()[3])
        pygame.Surface.__init__(surface, size, pygame.SRCALPHA * has_alpha, 32)
        drawn.set_alpha(None)  # copy the alpha instead of blending by it
        surface.blit(drawn, (0, 0))
        if has_alpha:
            surface.set_alpha(alpha)


class Following(pygame.Surface):
    """One that can change its size in place, so that a game may keep hold of it."""

    @cached_property
    def _subsurfaces(self) -> WeakSet[pygame.Surface]:
        return WeakSet()

    def subsurface(self, *area: Any) -> Any:
        self._subsurfaces.add(part := super().subsurface(*area))
        return part

    def resized(self, size: Size) -> "Following":
        """With what is drawn on it. It is a new one if something still points into the old pixels."""
        is_held = size != self.get_size() and (self._subsurfaces or self.get_locked())
        follow(result := cast(Following, self.copy()) if is_held else self, size)
        return result


class Layers:
    def __init__(self) -> None:
        self.hud: Following | None = None
        self.mask: Following | None = None
        self.overlay: Following | None = None

    def use_hud(self, size: Size) -> pygame.Surface:
        self.hud = _at_size(self.hud, size, pygame.SRCALPHA)
        return self.hud

    def use_mask(self, size: Size) -> pygame.Surface:
        self.mask = _at_size(self.mask, size, 0)
        return self.mask

    def use_overlay(self, size: Size) -> pygame.Surface:
        self.overlay = _at_size(self.overlay, size, pygame.SRCALPHA)
        return self.overlay


def _at_size(layer: Following | None, size: Size, flags: int) -> Following:
    return Following(size, flags, 32) if layer is None else layer.resized(size)
