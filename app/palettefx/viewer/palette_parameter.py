"""The controls of an effect's palette: a choice of palettes, and the editor."""

from collections import defaultdict
from typing import Any

from slimgui import imgui

from palettefx.chain.parameter import Derivation
from palettefx.chain.step import Identity, Step, identities
from palettefx.errors import counted
from palettefx.palette.palette import Palette
from palettefx.viewer.palette_editor import PaletteEditor
from palettefx.viewer.palette_list import PaletteList
from palettefx.viewer.workbench import Workbench

_DERIVED = {
    None: "the chain's palette",
    Derivation((("reverse", True),)): "the chain's, reversed",
    Derivation((("shift", -1),)): "the chain's, a step darker",
    Derivation((("shift", 1),)): "the chain's, a step lighter",
}

# What is selected and typed, which lasts from frame to frame as ImGui's own state does.
_editors: dict[tuple[Identity, str], PaletteEditor] = defaultdict(PaletteEditor)
_list = PaletteList()


def palette_choice(bench: Workbench, value: Palette | Derivation | None) -> tuple[bool, Any]:
    if isinstance(value, Palette):
        shown = value.name or counted(len(value), "colour")
    else:
        shown = _DERIVED.get(value, "derived")
    chosen: tuple[bool, Any] = False, value
    if imgui.begin_combo("##", shown, imgui.ComboFlags.HEIGHT_LARGEST):
        for option, text in _DERIVED.items():
            if imgui.selectable(text, option == value)[0]:
                chosen = True, option
        if palette := _list.show(bench.look.palettes, value):
            chosen = True, palette
        imgui.end_combo()
    return chosen


def palette_swatches(bench: Workbench, step: Step, name: str) -> None:
    if step in (steps := bench.chain.steps):  # it may just have been removed
        _editors[identities(steps)[steps.index(step)], name].show(bench, step, name)
