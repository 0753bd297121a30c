"""The foot of the panel: saving the chain, writing the pictures, and taking a screenshot."""

from functools import partial

from slimgui import imgui

from palettefx.errors import printable
from palettefx.viewer.commands import Commands
from palettefx.viewer.saving import export_folder, own_file
from palettefx.viewer.widgets import Button, button_row, tooltip

_BUTTON_WIDTH = 104


def command_buttons(commands: Commands, *buttons: tuple[str, str, bool]) -> None:
    """A row of equal buttons, each a command's key, its label and whether it is lit."""
    row = (
        Button(f"{text}###{key}", f"{commands.table[key][0]} ({key.title()})", lit)
        for key, text, lit in buttons
    )
    if (pressed := button_row(*row)) is not None:
        commands.run(buttons[pressed][0])


class Footer:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._bench = commands, commands.bench
        self._folder = ""

    @property
    def height(self) -> float:
        return imgui.get_frame_height_with_spacing() * (3 + bool(self._bench.scene.inputs))

    def show(self) -> None:
        imgui.separator_text("Take it away" + " (unsaved changes)" * self._bench.is_modified)
        self._saving()
        if self._bench.scene.inputs:
            self._exporting()
        is_recording = self._commands.recorder is not None
        command_buttons(
            self._commands,
            ("f12", "Screenshot", False),
            ("f9", "Stop and save" if is_recording else "Record a GIF", is_recording),
        )

    def _saving(self) -> None:
        bench, own = self._bench, own_file(self._bench.chain)
        name = (printable(own.name) if own else "look.yaml") if bench.save_as is None else bench.save_as
        folder = printable(own.parent) if own else "the working folder"
        imgui.set_next_item_width(-_BUTTON_WIDTH)
        changed, typed = imgui.input_text("##file", name)
        is_entered = _is_entered()
        if changed:
            bench.save_as = typed
        imgui.same_line()
        if imgui.button("Save chain", (-1, 0)) or is_entered:
            self._commands.run("ctrl+s")
        tooltip(f"Into {folder} (Ctrl+S). A game loads this file for the same look.")

    def _exporting(self) -> None:
        bench, commands = self._bench, self._commands
        if export := commands.export:
            size = imgui.get_content_region_avail()[0] - _BUTTON_WIDTH, 0
            imgui.progress_bar(
                export.done / max(export.total, 1), size, f"{export.done:,} of {export.total:,}"
            )
            imgui.same_line()
            if imgui.button("Stop", (-1, 0)):
                export.cancel()
            return
        imgui.set_next_item_width(-_BUTTON_WIDTH)
        usual = printable(export_folder(bench.scene.inputs).name)
        self._folder = imgui.input_text_with_hint("##folder", usual, self._folder)[1]
        is_entered = _is_entered()
        tooltip("The folder to write the pictures to.")
        imgui.same_line()
        if imgui.button("Export all", (-1, 0)) or is_entered:
            bench.run(partial(commands.start_export, self._folder))
        if imgui.is_item_hovered():
            what = "Every picture, in every variant," if bench.chain.variants else "Every picture"
            with bench.reporting():
                folder = printable(export_folder(bench.scene.inputs, self._folder))
                tooltip(f"{what} goes to {folder}. Your own files stay as they are.")


def _is_entered() -> bool:
    return bool(imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.KEY_ENTER))
