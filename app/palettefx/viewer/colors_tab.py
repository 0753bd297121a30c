"""The panel's colour table: each colour of the art beside the one that it becomes."""

from functools import partial

import numpy as np
from slimgui import imgui

from palettefx.color import Pixels, to_hex
from palettefx.errors import counted
from palettefx.fitting import fitted_step, table_step
from palettefx.palette.palette import Palette
from palettefx.palette.usage import entry_of
from palettefx.remap import ColorTable, pin, unpin
from palettefx.viewer.commands import Commands
from palettefx.viewer.pointing import Color
from palettefx.viewer.swatches import DIM, swatch_grid
from palettefx.viewer.widgets import (
    PAIR_MIDDLE,
    PAIR_WIDTH,
    Button,
    advice,
    button_row,
    color_pair,
    long_list,
    tooltip,
)

_ROW_HEIGHT = 20
_PIN = 238  # from the left of a row
_FIT_ADVICE = "Choose all the targets together, so that ramps stay distinct. Pinned colours stay as they are."


class ColorsTab:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._bench = commands, commands.bench
        self._chosen: Color | None = None

    def show(self) -> None:
        bench, table = self._bench, self._bench.survey.table(self._bench.chain)
        if clicked := bench.pointing.clicked:
            self._chosen = clicked.unmapped[:3]
        elif bench.pointing.is_click_taken_back:
            self._chosen = None
        chosen = None if self._chosen is None else table.row_of(self._chosen)
        self._fitting(table)
        if chosen is None:
            imgui.text_disabled("To pin a colour, click a pixel or a row.")
        elif table.is_pinned[chosen]:
            imgui.text_disabled("Pinned. Another swatch changes it.")
        else:
            advice(f"Now click the swatch for #{to_hex(table.sources[chosen])}.")
        self._entries(table, chosen)
        pointed = bench.pointing.reading and table.row_of(bench.pointing.reading.unmapped)
        with long_list("rows", len(table.sources), _ROW_HEIGHT, chosen if clicked else None) as rows:
            for row in rows:
                self._row(table, row, is_marked=row in (chosen, pointed))

    def _fitting(self, table: ColorTable) -> None:
        bench, canvas = self._bench, self._commands.canvas
        fit = Button(
            "Fitting...###fit" if bench.fits.is_running else "Fit###fit", _FIT_ADVICE, bench.fits.is_running
        )
        lost = Button("Show lost edges", f"{self._commands.table['f6'][0]} (F6)", canvas.shows_lost_edges)
        if (pressed := button_row(fit, lost)) is not None:
            bench.run(self._commands.table["f6"][1] if pressed else bench.fit)
        if not len(table.sources):
            imgui.text_disabled("Counting the colours..." if bench.survey.is_busy else "No pixel is visible.")
        elif table_step(bench.chain) is None:
            imgui.text(f"Not fitted. Nearest colours lose {table.score.lost:.0f}% of edges.")
        elif table.unlisted and fitted_step(bench.chain) and not bench.fits.is_running:
            advice(f"{counted(table.unlisted, 'colour')} new to the table: press Fit.")
        else:
            imgui.text(f"{len(table.sources):,} colours, {table.score.lost:.1f}% of edges lost")
            tooltip(f"The nearest colours would lose {table.nearest_score.lost:.1f}%.")

    def _entries(self, table: ColorTable, chosen: int | None) -> None:
        bench, entries = self._bench, table.palette.colors
        target = None if chosen is None else table.targets[chosen]
        pointed = np.array(reading.result, np.uint8) if (reading := bench.pointing.reading) else None
        events = swatch_grid(
            "entries",
            entries,
            selected=_places(target, table.palette),
            marked=_places(pointed, table.palette),
            most_height=84,
        )
        if events.hovered is not None and chosen is None:
            bench.pointing.light_results([entries[events.hovered]])
        if events.clicked is not None and self._chosen and chosen is not None:
            bench.run(partial(pin, bench.chain, self._chosen, tuple(entries[events.clicked].tolist()), table))

    def _row(self, table: ColorTable, row: int, is_marked: bool) -> None:
        bench, source, target = self._bench, table.sources[row].tolist(), table.targets[row].tolist()
        (left, top), color = imgui.get_cursor_screen_pos(), tuple(source[:3])
        if imgui.selectable(f"##{row}", is_marked, imgui.SelectableFlags.ALLOW_OVERLAP, (0, _ROW_HEIGHT))[0]:
            self._chosen = None if self._chosen == color else color
        if imgui.is_item_hovered() and PAIR_MIDDLE < imgui.get_mouse_pos()[0] - left < PAIR_WIDTH:
            bench.pointing.light_results([target])
        elif imgui.is_item_hovered():
            bench.pointing.light_unmapped([source])
        color_pair((left, top), source, target)
        share = f"{table.shares[row]:.1%}" if table.shares[row] >= 0.001 else "<0.1%"
        place = left + _PIN - 8 - imgui.calc_text_size(share)[0], top + 3
        imgui.get_window_draw_list().add_text(place, DIM, share)
        imgui.same_line(_PIN)
        is_pinned = bool(table.is_pinned[row])
        purpose = "Let Fit choose again." if is_pinned else "Keep this pair, whatever Fit does."
        imgui.push_style_var(imgui.StyleVar.FRAME_PADDING, (0, 3))
        if (
            button_row(Button(f"{'unpin' if is_pinned else 'pin'}###pin-{row}", purpose, is_pinned))
            is not None
        ):
            keep = partial(pin, bench.chain, color, tuple(target), table)
            bench.run(partial(unpin, bench.chain, color) if is_pinned else keep)
        imgui.pop_style_var()


def _places(color: Pixels | None, palette: Palette) -> list[int]:
    return [] if color is None or (entry := entry_of(color, palette)) is None else [entry]
