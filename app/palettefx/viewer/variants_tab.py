"""The panel's variants, which the canvas shows side by side while it is open."""

from slimgui import imgui

from palettefx.carry import strayed
from palettefx.color import parse_color, to_hex
from palettefx.errors import counted
from palettefx.palette.drawing import Drawing
from palettefx.palette.lights import is_light
from palettefx.palette.palette import Palette
from palettefx.viewer import variant_editing as editing
from palettefx.viewer.swatches import swatch_grid
from palettefx.viewer.widgets import Button, advice, button_row, color_pair, hint, long_list, tooltip
from palettefx.viewer.workbench import Workbench

_MOST_BESIDE = 11  # with the base, a grid of four by three
_ROW_HEIGHT = 20


class VariantsTab:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._name: str | None = None
        # They stay from one variant to the next, since every team replaces the same colours.
        self._marked: list[str] = []
        self._unmarked: list[str] = []  # as they were before the last click
        # Teams and lights have separate marks, so that a shirt's are not in the way of the night.
        self._is_light, self._set_aside = False, list[str]()
        self._keeps_to_palette = False
        self._typed = ""

    def show(self) -> None:
        bench = self._bench
        self._adding(bench.results())
        names = list(bench.chain.variants)
        if self._name not in names:
            self._name = next(reversed(names), None)
        if (name := self._name) is None:
            hint(
                "A variant replaces a few colours, or all of them: one for each team, and one for the night."
            )
            return
        if self._is_light != is_light(dict(bench.chain.variant_pairs)[name], bench.chain.output_palette):
            self._is_light = not self._is_light
            self._marked, self._set_aside = self._set_aside, self._marked
        if bench.pointing.clicked_pane in names:
            self._name, self._unmarked = bench.pointing.clicked_pane, self._marked
        elif clicked := bench.pointing.clicked:
            self._unmarked = self._marked
            self._marked = list(dict.fromkeys([*self._marked, to_hex(clicked.result[:3])]))
        elif bench.pointing.is_click_taken_back:
            self._marked = self._unmarked
        first = names.index(name) // _MOST_BESIDE * _MOST_BESIDE
        bench.pointing.variants, bench.pointing.chosen_variant = names[first : first + _MOST_BESIDE], name
        self._naming(name, names)
        if name in bench.chain.variants:
            self._replacing(name)
        if name in bench.chain.variants:
            self._pairs(name)

    def _adding(self, results: Drawing) -> None:
        bench = self._bench
        lights = (
            Button(f"New {light}", f"A variant with every colour as at {light}.") for light in editing.LIGHTS
        )
        pressed = button_row(Button("New team", "A variant that replaces the colours you click."), *lights)
        self._keeps_to_palette = imgui.checkbox("Keep night and dusk in the palette", self._keeps_to_palette)[
            1
        ]
        tooltip("For the next one that you make. It needs a palette with many dark shades to look good.")
        with bench.reporting():
            if pressed == 0:
                self._name = editing.add(bench.chain, editing.TEAM, {})
            elif pressed:
                light, palette = editing.LIGHTS[pressed - 1], bench.chain.output_palette
                keeps = self._keeps_to_palette and bool(bench.chain.palettes_in_use)
                self._name = editing.add(
                    bench.chain, light, editing.under_light(light, results, palette, keeps)
                )

    def _naming(self, name: str, names: list[str]) -> None:
        chain = self._bench.chain
        imgui.separator()
        if imgui.begin_combo("##variant", name, imgui.ComboFlags.NO_PREVIEW):
            for other in names:
                if imgui.selectable(other, other == name)[0]:
                    self._name = other
            imgui.end_combo()
        tooltip("Choose the variant to change. A click on its picture does too.")
        imgui.same_line()
        imgui.set_next_item_width(-70)
        is_typed, typed = imgui.input_text(f"##name-{name}", name, imgui.InputTextFlags.AUTO_SELECT_ALL)
        self._typed = typed if is_typed else self._typed
        if imgui.is_item_deactivated_after_edit():
            with self._bench.reporting():
                self._name = editing.rename(chain, name, self._typed)
        tooltip("Its name, for your code and for its folder. Click to change it.")
        imgui.same_line()
        if imgui.button("Delete", (-1, 0)):
            editing.remove(chain, name)

    def _replacing(self, name: str) -> None:
        bench, palette = self._bench, self._bench.chain.output_palette.visible
        if lost := strayed(bench.chain, name):
            advice(f"It replaces {counted(lost, 'colour')} that the palette lacks.")
        if bench.chain.palettes_in_use:
            self._marked = [color for color in self._marked if color in palette.hex]
        if not self._marked and self._is_light:
            hint("To change one colour, click it in the base picture or below.")
            return
        if not self._marked:
            advice("In the base picture, click each colour to replace, such as the shades of a shirt.")
            return
        imgui.text("Replace these")
        imgui.same_line()
        imgui.text_disabled("(click one to drop it)")
        marked = Palette(self._marked).colors
        events = swatch_grid("marked", marked, most_height=50)
        if events.hovered is not None:
            bench.pointing.light_results([marked[events.hovered]])
        if events.clicked is not None:
            self._marked = self._unmarked = [
                color for color in self._marked if color != self._marked[events.clicked]
            ]
        advice("with shades of the one that you click:")
        events = swatch_grid("entries", palette.colors, most_height=84)
        if events.clicked is not None and self._marked:
            with bench.reporting():
                editing.change(bench.chain, name, editing.onto_ramp(self._marked, palette, events.clicked))
                self._name = editing.name_after(bench.chain, name, palette.colors[events.clicked])

    def _pairs(self, name: str) -> None:
        bench, pairs = self._bench, list(self._bench.chain.variants[name].items())
        with long_list("pairs", len(pairs), _ROW_HEIGHT) as rows:
            for row in rows:
                (source, target), corner = pairs[row], imgui.get_cursor_screen_pos()
                flags = imgui.SelectableFlags.ALLOW_OVERLAP
                if imgui.selectable(f"##{row}", self._marked == [source], flags, (0, _ROW_HEIGHT))[0]:
                    self._marked = self._unmarked = [source]
                if imgui.is_item_hovered():
                    bench.pointing.light_results([parse_color(source)])
                color_pair(corner, parse_color(source), parse_color(target))
                imgui.set_cursor_screen_pos((corner[0] + 210, corner[1] + 3))
                if imgui.small_button(f"remove###remove-{row}"):
                    editing.change(bench.chain, name, {source: source})
