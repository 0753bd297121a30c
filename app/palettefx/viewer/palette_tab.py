"""The panel's palette: its swatches to edit, how much each is used, and the list of others."""

from functools import partial
from time import monotonic

import numpy as np
from slimgui import imgui

from palettefx.chain.presets import palette_effect
from palettefx.color import packed
from palettefx.palette.palette import Palette
from palettefx.palette.usage import shares
from palettefx.viewer.canvas import Canvas
from palettefx.viewer.controls import tooltip
from palettefx.viewer.workbench import Workbench

_MOST_SWATCHES = 512
_ROW_HEIGHT = 34
_USAGE_SECONDS = 0.25
_BAR, _TRACK, _DIM, _TEXT = 0xFF60C8FF, 0xFF3C2C2A, 0xFFA69292, 0xFFF4ECEC  # as 0xAABBGGRR


class PaletteTab:
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        self._bench, self._canvas = bench, canvas
        self._search, self._file_name = "", "my-palette.gpl"
        self._editing = 0
        self._shares, self._measured = np.zeros(0), 0.0

    def show(self) -> None:
        bench, palette = self._bench, self._bench.chain.palette
        imgui.text(f"{palette.name or 'Your palette'}, {len(palette)} colours")
        if palette.author:
            imgui.text_disabled(f"by {palette.author}")
        if not bench.chain.uses_palette and imgui.button(
            f"No effect uses it: add a {palette_effect()}", (-1, 0)
        ):
            bench.run(bench.look.add_snap)
        self._swatches(palette)
        self._editor(palette)
        imgui.set_next_item_width(-104)
        self._file_name = imgui.input_text("##file", self._file_name)[1]
        imgui.same_line()
        if imgui.button("Save palette", (-1, 0)):
            bench.run(partial(bench.save_palette, self._file_name))
        tooltip("As .gpl, .hex, .txt, .pal, .act, .json or .png. An existing file is never overwritten.")
        imgui.separator()
        self._list()

    def _swatches(self, palette: Palette) -> None:
        if len(self._shares) != len(palette) or monotonic() > self._measured + _USAGE_SECONDS:
            self._shares, self._measured = shares(self._canvas.result(self._bench), palette), monotonic()
        columns = 8 if len(palette) <= 16 else 16 if len(palette) <= 128 else 32
        side, draw = imgui.get_content_region_avail()[0] / columns, imgui.get_window_draw_list()
        count, bar = min(len(palette), _MOST_SWATCHES), 4 if columns < 32 else 2
        (left, top), row_height = imgui.get_cursor_screen_pos(), min(side, 24) + bar + 2
        is_clicked = imgui.invisible_button("swatches", (side * columns, row_height * -(-count // columns)))
        lengths = np.sqrt(self._shares / max(self._shares.max(), 1e-9)) * (side - 2)
        for index, color in enumerate(packed(palette.colors[:count]).tolist()):
            x, y = left + index % columns * side, top + (index // columns + 1) * row_height - 2
            draw.add_rect_filled((x, y - row_height + 2), (x + side - 2, y - bar - 1), color)
            draw.add_rect_filled((x, y - bar), (x + side - 2, y - 1), _TRACK)
            if lengths[index]:
                draw.add_rect_filled((x, y - bar), (x + max(lengths[index], 1), y - 1), _BAR)
        x, y = imgui.get_mouse_pos()
        if (
            imgui.is_item_hovered()
            and (index := int((y - top) // row_height * columns + (x - left) // side)) < count
        ):
            imgui.set_tooltip(
                f"Entry {index}: #{palette.hex[index]}, {self._shares[index]:.1%} of the picture"
            )
            if is_clicked:
                self._editing = index
                imgui.open_popup("edit")
        imgui.text_disabled("Click a colour to change it. Bars show use.")

    def _editor(self, palette: Palette) -> None:
        if imgui.begin_popup("edit"):
            index = min(self._editing, len(palette) - 1)
            red, green, blue = (palette.colors[index, :3] / 255).tolist()
            changed, color = imgui.color_picker3(f"Entry {index}", (red, green, blue))
            if changed:
                colors = palette.colors.copy()
                colors[index, :3] = np.rint(np.array(color) * 255)
                name = palette.name.removesuffix(" (edited)") or "Your palette"
                self._bench.look.choose_palette(Palette(colors, f"{name} (edited)", palette.author))
            imgui.end_popup()

    def _list(self) -> None:
        bench = self._bench
        imgui.set_next_item_width(-1)
        self._search = imgui.input_text_with_hint("##search", "Search by name or author", self._search)[1]
        words = self._search.lower().split()
        found = [
            item
            for item in bench.look.palettes
            if all(word in f"{item.name} {item.author}".lower() for word in words)
        ]
        if imgui.begin_child("palettes"):
            # Only the rows in view are laid out, since a folder can hold thousands.
            pitch = _ROW_HEIGHT + imgui.get_style().item_spacing[1]
            first = min(int(imgui.get_scroll_y() // pitch), len(found))
            last = min(first + int(imgui.get_window_height() // pitch) + 2, len(found))
            for index in range(first, last):
                imgui.set_cursor_pos_y(index * pitch)
                self._row(index, found[index])
            imgui.set_cursor_pos_y(len(found) * pitch)
            imgui.dummy((0, 0))
        imgui.end_child()

    def _row(self, index: int, palette: Palette) -> None:
        (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()[0]
        if imgui.selectable(f"##{index}", palette is self._bench.chain.palette, size=(0, _ROW_HEIGHT))[0]:
            self._bench.run(partial(self._bench.choose_palette, palette))
        tooltip(f"{palette.name}, {len(palette)} colours" + f"\nby {palette.author}" * bool(palette.author))
        draw, name = imgui.get_window_draw_list(), palette.name or "Your palette"
        draw.add_text((left + 2, top + 1), _TEXT, name)
        draw.add_text((left + 10 + imgui.calc_text_size(name)[0], top + 1), _DIM, palette.author)
        colors = packed(palette.colors[:: -(-len(palette) // 64)]).tolist()
        side = (width - 4) / len(colors)
        for place, color in enumerate(colors):
            draw.add_rect_filled(
                (left + 2 + place * side, top + 19), (left + 2 + (place + 1) * side, top + 31), color
            )
