"""The palette editor's tool for a ramp between two entries."""

import numpy as np
from slimgui import imgui

from palettefx.color import Pixels, packed
from palettefx.palette.palette import Palette
from palettefx.palette.shading import shades_between
from palettefx.viewer.swatches import swatch
from palettefx.viewer.widgets import tooltip

_MOST_STEPS, _MOST_SHIFT = 14, 60
_CLAMPED = imgui.SliderFlags.ALWAYS_CLAMP


class RampTool:
    def __init__(self) -> None:
        self._steps, self._shift = 4, 20

    def show(self, first: Pixels, last: Pixels) -> Pixels:
        """A preview and its settings. Returns the new colours."""
        shades = Palette(shades_between(first, last, self._steps, self._shift)).colors
        _strip(np.vstack([first, shades, last]))
        imgui.push_item_width(-1)
        self._steps = imgui.slider_int("##count", self._steps, 1, _MOST_STEPS, "Steps %d", _CLAMPED)[1]
        tooltip("How many new colours go between the two.")
        self._shift = imgui.slider_int("##turn", self._shift, 0, _MOST_SHIFT, "Hue shift %d°", _CLAMPED)[1]
        tooltip("Turns the darker steps towards blue, and the lighter ones towards yellow.")
        imgui.pop_item_width()
        return shades


def _strip(colors: Pixels) -> None:
    """The two ends are drawn shorter, as they are not new."""
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()[0]
    imgui.dummy((width, height := imgui.get_frame_height() + 8))
    edges = np.rint(np.linspace(left, left + width, len(colors) + 1)).tolist()
    for place, color in enumerate(packed(colors).tolist()):
        inset = 5 * (place in (0, len(colors) - 1))
        swatch((edges[place], top + inset), (edges[place + 1], top + height - inset), color)
