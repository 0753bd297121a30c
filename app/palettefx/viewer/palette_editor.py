"""The swatches and tools that edit one palette: the chain's, or that of an effect's parameter."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from slimgui import imgui

from palettefx.chain.step import Step
from palettefx.color import Floats, to_hex
from palettefx.palette.usage import entry_of
from palettefx.recolor import PaletteEdit
from palettefx.viewer.picker import Picker
from palettefx.viewer.ramp_tool import RampTool
from palettefx.viewer.swatches import swatch_grid
from palettefx.viewer.widgets import Button, button_row, hint
from palettefx.viewer.workbench import Workbench


class Remarks(NamedTuple):
    """What the owner of an editor has to show about its entries."""

    bars: Floats | None = None
    flags: Mapping[int, int] | None = None
    marked: Collection[int] = ()
    words: Callable[[int], str] = lambda _: ""


class _Tool(Enum):
    PICKER = auto()
    DROPPER = auto()
    RAMP = auto()


class PaletteEditor:
    """With nothing `selected`, only the swatches show."""

    def __init__(self, selected: int | None = None) -> None:
        self.selected = selected
        self._can_close = selected is None
        self._tool, self._other_end = _Tool.PICKER, -1
        self._picker, self._ramp = Picker(), RampTool()
        self._edit: PaletteEdit | None = None
        self._source: tuple[Step | None, str] = None, ""

    def show(
        self, bench: Workbench, step: Step | None = None, name: str = "", remarks: Remarks | None = None
    ) -> None:
        if not (self._edit and self._edit.is_current(bench.chain) and self._source == (step, name)):
            self._edit, self._source = PaletteEdit(bench.chain, step, name), (step, name)
        edit, before = self._edit, bench.chain.palette
        self.selected = self.selected and min(self.selected, len(edit.palette) - 1)
        if imgui.is_mouse_clicked(imgui.MouseButton.LEFT):
            bench.look.palette_position()  # so that the list keeps it as it is before an edit
        with bench.reporting():
            self._swatches(bench, edit, remarks or Remarks())
        if self.selected is not None:
            for part in (self._buttons, self._ramp_tool if self._tool is _Tool.RAMP else self._color_tool):
                with bench.reporting():
                    part(bench, edit, self.selected or 0)
        if bench.chain.palette is not before:
            bench.look.palette_position()

    def _swatches(self, bench: Workbench, edit: PaletteEdit, remarks: Remarks) -> None:
        pointing, palette, (step, name) = bench.pointing, edit.palette, self._source
        # Pixels have the colours of an effect's last palette, and had those of an earlier one.
        is_drawn = step is None or name == step.effect.palettes[-1]
        pointed, clicked = (
            entry_of(np.array(reading.result if is_drawn else reading.unmapped), palette) if reading else None
            for reading in (pointing.reading, pointing.clicked)
        )
        ends = [self.selected, self._other_end if self._tool is _Tool.RAMP else None]
        events = swatch_grid(
            "swatches",
            palette.colors,
            selected=[index for index in ends if index is not None and 0 <= index < len(palette)],
            marked=[index for index in (pointed, *remarks.marked) if index is not None],
            bars=remarks.bars,
            flags=remarks.flags,
            reorder=True,
        )
        if (index := events.hovered) is not None:
            imgui.set_tooltip(f"Entry {index}: #{to_hex(palette.colors[index])}{remarks.words(index)}")
            (pointing.light_results if is_drawn else pointing.light_unmapped)([palette.colors[index]])
        if events.moved:
            edit.move(*events.moved)
            self.selected, self._tool = events.moved[1], _Tool.PICKER
        elif events.clicked is not None:
            self._choose(events.clicked)
        elif pointing.clicked and self.selected is not None:
            if self._tool is _Tool.DROPPER:
                self._tool = _Tool.PICKER
                edit.set_color(self.selected, pointing.clicked.source)
            elif clicked is not None:
                self._choose(clicked)

    def _choose(self, index: int) -> None:
        if self._tool is _Tool.RAMP:
            self._other_end = index
        else:
            self.selected = index

    def _buttons(self, bench: Workbench, edit: PaletteEdit, index: int) -> None:
        is_ramp = self._tool is _Tool.RAMP
        buttons = [
            Button("Add", "Add a copy of the selected colour at the end, to change as you like."),
            Button("Delete", "Remove the selected colour. Its pixels take the nearest that is left."),
            Button("Pick", "Take a pixel's original colour from the picture.", self._tool is _Tool.DROPPER),
            # Once it is on, its advice would cover what to do next.
            Button(
                "Ramp", "" if is_ramp else "Make shades between the selected colour and another.", is_ramp
            ),
            *[Button("Close", "Show only the swatches.")] * self._can_close,
        ]
        if (pressed := button_row(*buttons)) is None:
            return
        tool = {2: _Tool.DROPPER, 3: _Tool.RAMP}.get(pressed, _Tool.PICKER)
        self._tool, self._other_end = _Tool.PICKER if tool is self._tool else tool, -1
        match buttons[pressed].label:
            case "Add":
                edit.insert(end := len(edit.palette), edit.palette.colors[index : index + 1])
                self.selected = end
            case "Delete":
                edit.delete(index)
                self.selected = min(index, len(edit.palette) - 1)
            case "Close":
                self.selected = None
            case "Pick" if self._tool is _Tool.DROPPER:
                bench.tell(f"Click the picture to give entry {index} that pixel's original colour.")

    def _color_tool(self, _: Workbench, edit: PaletteEdit, index: int) -> None:
        if rgb := self._picker.show(edit.palette.colors[index].tolist()):
            edit.set_color(index, rgb)

    def _ramp_tool(self, _: Workbench, edit: PaletteEdit, index: int) -> None:
        first, last = sorted((index, self._other_end))
        if not 0 <= first < last < len(edit.palette):
            hint(f"The ramp starts at entry {index}. Click the swatch or the pixel that it should end at.")
            return
        shades = self._ramp.show(edit.palette.colors[first], edit.palette.colors[last])
        pressed = button_row(
            Button("Insert", f"Put the new colours after entry {first}."), Button("Cancel", "Add nothing.")
        )
        if pressed is not None:
            self._tool = _Tool.PICKER
        if pressed == 0:
            edit.insert(first + 1, shades)
            self.selected = first + 1
