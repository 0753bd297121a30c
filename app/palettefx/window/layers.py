"""The Surfaces that a game may draw on besides its picture. Each costs nothing until it is used."""

from functools import cached_property
from typing import Any
from weakref import WeakSet

import pygame

from palettefx.color import Size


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
        if size == self.get_size():
            return self
        drawn, alpha, flags = self.copy(), self.get_alpha(), self.get_flags() & pygame.SRCALPHA
        result = Following((0, 0)) if self._subsurfaces or self.get_locked() else self
        pygame.Surface.__init__(result, size, flags, 32)
        drawn.set_alpha(None)  # copy the alpha instead of blending by it
        result.blit(drawn, (0, 0))
        result.set_alpha(alpha if flags else None)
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
