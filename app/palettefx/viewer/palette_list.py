"""A drop-down list of palettes, with a search."""

from collections.abc import Sequence

from slimgui import imgui

from palettefx.color import packed
from palettefx.palette.palette import Palette
from palettefx.viewer.overlay import palette_name
from palettefx.viewer.swatches import DIM, WHITE
from palettefx.viewer.widgets import long_list, tooltip

_ROW_HEIGHT = 34
_SIZE = 288, 280
_MOST_STRIPES = 64


class PaletteList:
    def __init__(self) -> None:
        self._search = ""

    def show(self, palettes: Sequence[Palette], current: object) -> Palette | None:
        """Inside an open combo, which it closes when one is chosen."""
        if imgui.is_window_appearing():
            self._search = ""
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(_SIZE[0])
        self._search = imgui.input_text_with_hint("##search", "Search by name or author", self._search)[1]
        words, chosen = self._search.lower().split(), None
        found = [item for item in palettes if all(w in f"{item.name} {item.author}".lower() for w in words)]
        with long_list("list", len(found), _ROW_HEIGHT, size=_SIZE) as rows:
            for index in rows:
                if _row(index, found[index], found[index] is current):
                    chosen = found[index]
            if not found:
                imgui.text_disabled("No palette matches.")
        if chosen:
            imgui.close_current_popup()
        return chosen


def _row(index: int, palette: Palette, is_current: bool) -> bool:
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()[0]
    is_clicked = imgui.selectable(f"##{index}", is_current, size=(0, _ROW_HEIGHT))[0]
    draw, name = imgui.get_window_draw_list(), palette_name(palette)
    tooltip(f"{name}, {len(palette)} colours" + f"\nby {palette.author}" * bool(palette.author))
    draw.add_text((left + 2, top + 1), WHITE, name)
    draw.add_text((left + 10 + imgui.calc_text_size(name)[0], top + 1), DIM, palette.author)
    colors = packed(palette.colors[:: -(-len(palette) // _MOST_STRIPES)]).tolist()
    side = (width - 4) / len(colors)
    for place, color in enumerate(colors):
        start = left + 2 + place * side
        draw.add_rect_filled((start, top + 19), (start + side, top + 31), color)
    return is_clicked
