"""Putting textures and Surfaces in the window, in window pixels from the top left."""

from collections.abc import Hashable

import moderngl
import numpy as np
import pygame

from palettefx.color import Pixels, Size
from palettefx.render.compose import library
from palettefx.render.gl.program import Binding
from palettefx.render.gl.upload import upload
from palettefx.render.resources import Resources


class Painter:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.resources = Resources(ctx)

    def begin(self, screen: moderngl.Framebuffer) -> None:
        self._screen = screen
        self.resources.end_frame()
        self.resources.begin_frame()

    def fill(self, color: tuple[int, int, int], area: pygame.Rect) -> None:
        red, green, blue = (channel / 255 for channel in color)
        self._screen.clear(red, green, blue, 1.0, viewport=self._from_bottom(area))

    def texture(
        self,
        texture: moderngl.Texture,
        corner: Size,
        area: pygame.Rect,
        on_checks: bool = True,
        times: int = 1,
    ) -> None:
        """The part of a texture, placed at `corner` and enlarged so many times, that falls in `area`."""
        if area.width > 0 and area.height > 0:
            top_left = corner[0], self._screen.viewport[3] - corner[1]
            Binding(
                self.resources.program("paint", lambda: library("paint")),
                {"top_left": top_left, "on_checks": on_checks, "shrinking": 1 / times},
                {"picture": (texture, self.resources.sharp)},
            ).draw(self._screen, self._from_bottom(area))
            self.resources.ctx.clear_samplers(0, 1)

    def surface(self, role: Hashable, surface: pygame.Surface, **place: Size) -> pygame.Rect:
        """Blended over what is there. `place` is as for `Surface.get_rect`."""
        ctx, area = self.resources.ctx, surface.get_rect(**place)
        ctx.enable(moderngl.BLEND)
        self.texture(
            upload(ctx, self.resources.textures, role, surface).texture, area.topleft, area, on_checks=False
        )
        ctx.disable(moderngl.BLEND)
        return area

    def read(self, area: pygame.Rect) -> Pixels:
        pixels = np.empty((area.height, area.width, 4), np.uint8)
        self._screen.read_into(pixels, self._from_bottom(area), 4)
        pixels[..., 3] = 255
        return np.ascontiguousarray(pixels[::-1])

    def _from_bottom(self, area: pygame.Rect) -> tuple[int, int, int, int]:
        return area.left, self._screen.viewport[3] - area.bottom, area.width, area.height
