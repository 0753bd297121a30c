"""Putting textures and Surfaces in the window, in window pixels from the top left."""

from collections.abc import Hashable

import moderngl
import pygame

from palettefx.color import Size
from palettefx.render.compose import library
from palettefx.render.program import Program
from palettefx.render.store import Store
from palettefx.render.upload import upload


class Painter:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.store = Store(ctx)
        self._program = Program(ctx, library("paint"))

    def begin(self, screen: moderngl.Framebuffer) -> None:
        self._screen = screen
        self.store.end_frame()
        self.store.begin_frame()

    def fill(self, color: tuple[int, int, int], area: pygame.Rect) -> None:
        red, green, blue = (channel / 255 for channel in color)
        self._screen.clear(red, green, blue, 1.0, viewport=self._from_bottom(area))

    def texture(
        self, texture: moderngl.Texture, corner: Size, area: pygame.Rect, on_checks: bool = True
    ) -> None:
        """The part of a texture, placed at `corner`, that falls in `area`."""
        if area.width > 0 and area.height > 0:
            self._program.bind("picture", texture, self.store.sharp)
            self._program.set("top_left", (corner[0], self._screen.viewport[3] - corner[1]))
            self._program.set("on_checks", on_checks)
            self._program.draw(self._screen, self._from_bottom(area))

    def surface(self, role: Hashable, surface: pygame.Surface, **place: Size) -> pygame.Rect:
        """Blended over what is there. `place` is as for `Surface.get_rect`."""
        ctx, area = self.store.ctx, surface.get_rect(**place)
        ctx.enable(moderngl.BLEND)
        self.texture(upload(self.store, role, surface).texture, area.topleft, area, on_checks=False)
        ctx.disable(moderngl.BLEND)
        return area

    def _from_bottom(self, area: pygame.Rect) -> tuple[int, int, int, int]:
        return area.left, self._screen.viewport[3] - area.bottom, area.width, area.height
