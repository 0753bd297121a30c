"""The panel's palette: its editor, what may be wrong with it, and previews of colour blindness."""

from collections.abc import Sequence
from functools import partial

from slimgui import imgui

from palettefx import recolor
from palettefx.chain.presets import palette_effect
from palettefx.color import packed
from palettefx.errors import counted
from palettefx.palette.review import Couple
from palettefx.viewer.findings import Findings
from palettefx.viewer.overlay import palette_name
from palettefx.viewer.palette_editor import PaletteEditor, Remarks
from palettefx.viewer.palette_list import PaletteList
from palettefx.viewer.swatches import corner_flag, swatch
from palettefx.viewer.widgets import Button, button_row, hint, tooltip
from palettefx.viewer.workbench import Workbench
from palettefx.vision import visions

_UNUSED, _ALIKE, _MERGING = 0xFF8C8080, 0xFF40E0FF, 0xFFFFFFFF  # as 0xAABBGGRR, and distinct in every vision
_MOST_ROWS, _MOST_NAMED = 40, 5
_LEAST_LIST_HEIGHT = 60
_VISIONS = ("Protan", "red"), ("Deutan", "green"), ("Tritan", "blue")


class PaletteTab:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._editor, self._list, self._findings = PaletteEditor(selected=0), PaletteList(), Findings()
        self._file_name = "my-palette.gpl"
        self._marked: Sequence[int] = ()

    def show(self) -> None:
        bench, found = self._bench, self._findings
        self._heading()
        self._review()
        self._editor.show(bench, remarks=Remarks(found.shares, self._flags(), self._marked, self._words))
        self._review()
        self._marked = ()
        if recolor.is_held(bench.chain):
            if imgui.button("Match pixels again", (-1, 0)):
                recolor.release(bench.chain)
            tooltip("Pixels keep their entries while you edit. This chooses afresh, so new entries get used.")
        self._saving()
        self._visions()
        imgui.separator_text("Worth a look")
        if imgui.begin_child("checks", (0, max(imgui.get_content_region_avail()[1], _LEAST_LIST_HEIGHT))):
            self._checks()
        imgui.end_child()

    def _review(self) -> None:
        """Not during a drag or with old results, when flags would flicker, unless entries came or went."""
        bench, palette = self._bench, self._bench.chain.palette
        is_resized = len(self._findings.shares) != len(palette)
        if is_resized or not imgui.is_mouse_down(imgui.MouseButton.LEFT):
            results = bench.results()
            if is_resized or not bench.survey.is_busy:
                with bench.reporting():
                    self._findings.update(results, palette)

    def _heading(self) -> None:
        bench, palette = self._bench, self._bench.chain.palette
        imgui.set_next_item_width(-1)
        title = f"{palette_name(palette)}, {counted(len(palette), 'colour')}"
        if imgui.begin_combo("##choose", title, imgui.ComboFlags.HEIGHT_LARGEST):
            if chosen := self._list.show(bench.look.palettes, palette):
                bench.run(partial(bench.choose_palette, chosen))
            imgui.end_combo()
        tooltip(f"By {palette.author}. " * bool(palette.author) + "Click to choose another palette.")
        if not bench.chain.uses_palette and imgui.button(
            f"No effect uses it: add a {palette_effect()}", (-1, 0)
        ):
            bench.run(bench.look.add_snap)

    def _saving(self) -> None:
        bench = self._bench
        imgui.set_next_item_width(-104)
        self._file_name = imgui.input_text("##file", self._file_name)[1]
        imgui.same_line()
        if imgui.button("Save palette", (-1, 0)):
            bench.run(partial(bench.save_palette, self._file_name))
        tooltip("As .gpl, .hex, .txt, .pal, .act, .json or .png. An existing file is never overwritten.")

    def _visions(self) -> None:
        bench = self._bench
        imgui.separator_text("Preview colour blindness")
        buttons = [Button("Off", "Normal vision.", bench.vision is None)]
        for name, (label, cones) in zip(visions(), _VISIONS, strict=True):
            advice = f"{name.title()}: no cones for {cones}. The preview is never saved."
            buttons.append(Button(label, advice, bench.vision == name))
        if (pressed := button_row(*buttons)) is not None:
            bench.vision = (None, *visions())[pressed]

    def _merging(self) -> list[tuple[Couple, str]]:
        """Under the vision on show, or else under any."""
        return [
            (couple, name)
            for name, couples in self._findings.merging.items()
            for couple in couples
            if self._bench.vision in (None, name)
        ]

    def _flags(self) -> dict[int, int]:
        flags = dict.fromkeys(self._findings.unused, _UNUSED)
        flags |= {index: _ALIKE for couple in self._findings.alike for index in couple}
        # Those of all three visions together would flag half of a palette.
        merging = self._merging() if self._bench.vision else []
        return flags | {index: _MERGING for couple, _ in merging for index in couple}

    def _words(self, index: int) -> str:
        found, share = self._findings, self._findings.shares[index]
        lines = ["", "Unused"] if index in found.unused else [""]
        lines += [f"{share:.1%} of the pixels" if share >= 0.001 else "A few pixels"] * bool(share)
        lines += [f"Almost the same as {sum(couple) - index}" for couple in found.alike if index in couple]
        lines += [
            f"Merges with {sum(two) - index} in {name}" for two, name in self._merging() if index in two
        ]
        return "\n".join(lines[: _MOST_NAMED + 2])

    def _checks(self) -> None:
        bench, found, merging = self._bench, self._findings, self._merging()
        if found.unused:
            named = ", ".join(map(str, found.unused[:_MOST_NAMED])) + "..." * (
                len(found.unused) > _MOST_NAMED
            )
            self._row(_UNUSED, f"{len(found.unused):,} unused: {named}", found.unused, has_swatches=False)
        for (first, second), name in merging[:_MOST_ROWS]:
            if self._row(_MERGING, f"{first} and {second} merge in {name}", (first, second)):
                bench.vision = name
            tooltip("They touch in the art, and look almost the same with that vision. Click to see.")
        _rest(merging)
        for first, second in found.alike[:_MOST_ROWS]:
            self._row(_ALIKE, f"{first} and {second} are almost the same", (first, second))
        _rest(found.alike)
        if not (merging or found.alike or found.unused):
            hint("Nothing is unused, alike or hard to tell apart.")

    def _row(self, flag: int, text: str, entries: Sequence[int], has_swatches: bool = True) -> bool:
        """Pointing at it marks its entries and their pixels, and a click selects one."""
        colors, (left, top) = self._bench.chain.palette.colors, imgui.get_cursor_screen_pos()
        is_clicked, draw = imgui.selectable(f"##{text}")[0], imgui.get_window_draw_list()
        corner_flag((left + 11, top + 2), 9, flag)
        for place, color in enumerate(packed(colors[list(entries)]).tolist() if has_swatches else ()):
            swatch((left + 16 + 14 * place, top), (left + 30 + 14 * place, top + 14), color)
        draw.add_text((left + 16 + 34 * has_swatches, top), imgui.get_color_u32(imgui.Col.TEXT), text)
        if imgui.is_item_hovered():
            self._marked = entries[:256]
            self._bench.pointing.light_results(colors[list(entries)].tolist() if has_swatches else ())
        if is_clicked:
            self._editor.selected = entries[-1]
        return is_clicked


def _rest(found: Sequence[object]) -> None:
    if len(found) > _MOST_ROWS:
        imgui.text_disabled(f"    and {counted(len(found) - _MOST_ROWS, 'more pair')}")
