"""The panel beside the picture. This and the modules that it imports are the only ones to need slimgui."""

from collections.abc import Callable
from functools import partial

import moderngl
from slimgui import imgui

from palettefx.chain.presets import preset_names, preset_summary
from palettefx.errors import printable
from palettefx.viewer.commands import Commands
from palettefx.viewer.controls import tooltip
from palettefx.viewer.effects_tab import effects_tab
from palettefx.viewer.gui import Gui
from palettefx.viewer.palette_tab import PaletteTab
from palettefx.viewer.saving import own_file

WIDTH = 320  # leaves a 320x180 scene three times enlarged in a window 1280 wide
_FIXED = imgui.WindowFlags.NO_DECORATION | imgui.WindowFlags.NO_MOVE | imgui.WindowFlags.NO_BACKGROUND
_FOOTER_HEIGHT = 92
BACKGROUND = (26, 26, 34)


class Panel:
    def __init__(self, ctx: moderngl.Context, commands: Commands) -> None:
        self.gui = Gui(ctx)
        self._commands, self._bench = commands, commands.bench
        self._palette_tab = PaletteTab(commands.bench, commands.canvas)
        self._summaries = {name: preset_summary(name) for name in preset_names()}

    def draw(self, screen: moderngl.Framebuffer, seconds: float) -> None:
        width, height = screen.viewport[2:]
        self.gui.begin((width, height), seconds)
        imgui.set_next_window_pos((width - WIDTH, 0))
        imgui.set_next_window_size((WIDTH, height))
        imgui.begin("panel", flags=_FIXED)
        self._header()
        tabs: dict[str, Callable[[], None]] = {
            "Effects": partial(effects_tab, self._bench),
            "Palette": self._palette_tab.show,
            "Presets": self._presets,
        }
        if imgui.begin_tab_bar("tabs"):
            for name, show in tabs.items():
                if imgui.begin_tab_item(name)[0]:
                    if imgui.begin_child(name, (0, -_FOOTER_HEIGHT)):
                        show()
                    imgui.end_child()
                    imgui.end_tab_item()
            imgui.end_tab_bar()
        self._footer()
        imgui.end()
        self.gui.draw(screen)

    def _buttons(self, *buttons: tuple[str, str, bool]) -> None:
        """A row of equal buttons, each a command's key, its label and whether it is lit."""
        width = (imgui.get_content_region_avail()[0] - 6 * (len(buttons) - 1)) / len(buttons)
        for index, (key, text, is_lit) in enumerate(buttons):
            if index:
                imgui.same_line()
            if is_lit:
                imgui.push_style_color(imgui.Col.BUTTON, imgui.get_style().colors[imgui.Col.SLIDER_GRAB])
            if imgui.button(f"{text}###{key}", (width, 0)):
                self._commands.run(key)
            imgui.pop_style_color(int(is_lit))
            tooltip(f"{self._commands.table[key][0]} ({key.title()})")

    def _header(self) -> None:
        bench, commands, canvas = self._bench, self._commands, self._commands.canvas
        imgui.set_next_item_width(-52)
        changed, position = imgui.combo("scene", bench.scene_position, bench.scenes())
        tooltip("Or drop a picture of your own on the window.")
        if changed:
            bench.run(partial(bench.choose_scene, position))
        self._buttons(
            ("f2", "Palette wall", commands.wall.is_open),
            ("f3", "Compare", canvas.split is not None),
            ("f4", "Strays", canvas.shows_strays),
        )
        self._buttons(
            ("ctrl+z", "Undo", False),
            ("ctrl+y", "Redo", False),
            ("f5", "Pause", bench.paused),
            (".", "Step", False),
        )

    def _presets(self) -> None:
        look = self._bench.look
        if self._bench.can_recover and imgui.button("Recover last time's unsaved changes", (-1, 0)):
            self._bench.run(self._bench.recover)
        if look.has_own_chain and imgui.selectable("Your own chain", look.preset is None)[0]:
            self._bench.run(partial(look.choose_preset, None))
        for name, summary in self._summaries.items():
            if imgui.selectable(name, look.preset == name)[0]:
                self._bench.run(partial(look.choose_preset, name))
            imgui.push_style_color(imgui.Col.TEXT, imgui.get_style().colors[imgui.Col.TEXT_DISABLED])
            imgui.text_wrapped(summary)
            imgui.pop_style_color()

    def _footer(self) -> None:
        bench, own = self._bench, own_file(self._bench.chain)
        imgui.separator_text("Take it away" + " (unsaved changes)" * bench.is_modified)
        name = (printable(own.name) if own else "look.yaml") if bench.save_as is None else bench.save_as
        folder = printable(own.parent) if own else "the working folder"
        imgui.set_next_item_width(-104)
        changed, typed = imgui.input_text("##file", name)
        is_entered = imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.KEY_ENTER)
        if changed:
            bench.save_as = typed
        imgui.same_line()
        if imgui.button("Save chain", (-1, 0)) or is_entered:
            self._commands.run("ctrl+s")
        tooltip(f"Into {folder} (Ctrl+S). A game loads this file for the same look.")
        is_recording = self._commands.recorder is not None
        self._buttons(
            ("f12", "Screenshot", False),
            ("f9", "Stop and save" if is_recording else "Record a GIF", is_recording),
        )
