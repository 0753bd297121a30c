"""A colour picker: a square, a strip of hues, sliders in degrees and per cent, and a hex field."""

import colorsys
from collections.abc import Sequence

from slimgui import imgui

from palettefx.color import OPAQUE, parse_color, to_hex
from palettefx.viewer.swatches import WHITE, Point, ring, swatch

Rgb = tuple[int, ...]

_SLIDERS = ("Hue %.0f°", 360), ("Saturation %.0f%%", 100), ("Value %.0f%%", 100)
_STRIP_WIDTH = 16


class Picker:
    """It keeps its own hue and saturation, since greys and black have none."""

    def __init__(self) -> None:
        self.hsv = [0.0, 0.0, 0.0]  # each from 0 to 1
        self._typed = ""

    @property
    def rgb(self) -> Rgb:
        return _rgb(*self.hsv)

    def follow(self, rgb: Sequence[int]) -> None:
        if tuple(rgb[:3]) != self.rgb:
            hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb[:3]))
            self.hsv = [hue if saturation else self.hsv[0], saturation if value else self.hsv[1], value]

    def show(self, rgb: Sequence[int]) -> Rgb | None:
        """The new colour, if it was changed. What was typed and is no colour raises, after all is drawn."""
        self.follow(rgb)
        side = 4 * imgui.get_frame_height_with_spacing() - imgui.get_style().item_spacing[1]
        self._square(side)
        imgui.same_line()
        self._strip(side)
        imgui.same_line()
        imgui.begin_group()
        for place, (text, most) in enumerate(_SLIDERS):
            imgui.set_next_item_width(-1)
            is_moved, amount = imgui.slider_float(
                f"##{place}", self.hsv[place] * most, 0, most, text, imgui.SliderFlags.ALWAYS_CLAMP
            )
            self.hsv[place] = amount / most if is_moved else self.hsv[place]
        typed = self._hex_field()
        imgui.end_group()
        if typed is not None:
            self.follow(parse_color(typed))
        return None if self.rgb == tuple(rgb[:3]) else self.rgb

    def _square(self, side: float) -> None:
        (left, top), (right, bottom), pointer = _pad("shade", side, side)
        if pointer:
            self.hsv[1:] = pointer[0], 1 - pointer[1]
        draw, pure = imgui.get_window_draw_list(), _word(_rgb(self.hsv[0], 1, 1))
        draw.add_rect_filled_multi_color((left, top), (right, bottom), WHITE, pure, pure, WHITE)
        draw.add_rect_filled_multi_color((left, top), (right, bottom), 0, 0, OPAQUE, OPAQUE)
        middle = left + self.hsv[1] * side, bottom - self.hsv[2] * side
        for radius, color in ((6, OPAQUE), (5, WHITE), (3.5, _word(self.rgb))):
            draw.add_circle_filled(middle, radius, color)

    def _strip(self, height: float) -> None:
        (left, top), (right, _), pointer = _pad("hues", _STRIP_WIDTH, height)
        if pointer:
            self.hsv[0] = pointer[1]
        for sixth in range(6):
            upper, lower = (_word(_rgb(place / 6, 1, 1)) for place in (sixth, sixth + 1))
            corners = (left, top + sixth * height / 6), (right, top + (sixth + 1) * height / 6)
            imgui.get_window_draw_list().add_rect_filled_multi_color(*corners, upper, upper, lower, lower)
        y = round(top + self.hsv[0] * height)
        ring((left, y - 2), (right, y + 2), WHITE)

    def _hex_field(self) -> str | None:
        """What was typed, once it is as long as a colour or the field is left."""
        swatch(*_pad("sample", 44, imgui.get_frame_height())[:2], _word(self.rgb))
        imgui.same_line()
        imgui.set_next_item_width(-1)
        is_changed, text = imgui.input_text(
            "##hex", f"#{to_hex(self.rgb)}", imgui.InputTextFlags.AUTO_SELECT_ALL
        )
        self._typed = text if is_changed else self._typed
        is_whole = is_changed and len(text.strip().removeprefix("#")) == 6 and "x" not in text
        return self._typed if is_whole or imgui.is_item_deactivated_after_edit() else None


def _pad(label: str, width: float, height: float) -> tuple[Point, Point, Point | None]:
    """Its corners, and where in it the mouse is held, from 0 to 1."""
    imgui.invisible_button(label, (width, height))
    (left, top), (x, y) = imgui.get_item_rect_min(), imgui.get_mouse_pos()
    across, down = (min(max(part, 0), 1) for part in ((x - left) / width, (y - top) / height))
    return (left, top), imgui.get_item_rect_max(), (across, down) if imgui.is_item_active() else None


def _rgb(hue: float, saturation: float, value: float) -> Rgb:
    return tuple(round(channel * 255) for channel in colorsys.hsv_to_rgb(hue, saturation, value))


def _word(rgb: Rgb) -> int:
    return int.from_bytes(bytes(rgb), "little") | OPAQUE
