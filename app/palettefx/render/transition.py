"""A change of scene: an earlier frame that covers less and less of the coming ones."""

from typing import NamedTuple

import moderngl

from palettefx.render.compose import library
from palettefx.render.gl.program import Binding
from palettefx.render.gl.textures import Target
from palettefx.render.layout import Layout, Point
from palettefx.render.resources import Resources

KINDS = ("dissolve", "wipe", "iris", "fade")


class Transition(NamedTuple):
    kind: str
    # In the source's pixels; None for its middle.
    center: Point | None
    # The earlier frame, top row first, and the picture's place in it.
    earlier: Target
    earlier_layout: Layout

    def draw(
        self,
        resources: Resources,
        target: moderngl.Framebuffer,
        layout: Layout,
        progress: float,
        bottom_up: bool,
    ) -> None:
        """Over the picture in `target`. The earlier one is stretched, if the window has changed since."""
        (left, top, width, height), whole = self.earlier_layout.rect(), self.earlier_layout.output
        center = self.center or (layout.source[0] / 2, layout.source[1] / 2)
        uniforms = {
            "fx_source_map": (width / whole[0], height / whole[1], left / whole[0], top / whole[1]),
            "fx_area": (0, 0, *layout.extent),
            "fx_bottom_up": bottom_up,
            "kind": KINDS.index(self.kind),
            "progress": progress,
            "cells": layout.extent,
            "centre": (center[0] / layout.pixel_size, center[1] / layout.pixel_size),
        }
        program = resources.program("transition", lambda: library("transition"))
        binding = Binding(program, uniforms, {"earlier": (self.earlier.texture, resources.sharp)})
        binding.draw(target, layout.rect(bottom_up))
