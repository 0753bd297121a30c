"""The panel's list of presets."""

from functools import partial

from slimgui import imgui

from palettefx.chain.presets import preset_names, preset_summary
from palettefx.viewer.widgets import hint
from palettefx.viewer.workbench import Workbench


def presets_tab(bench: Workbench) -> None:
    look = bench.look
    if bench.can_recover and imgui.button("Recover last time's unsaved changes", (-1, 0)):
        bench.run(bench.recover)
    if look.has_own_chain and imgui.selectable("Your own chain", look.preset is None)[0]:
        bench.run(partial(look.choose_preset, None))
    for name in preset_names():
        if imgui.selectable(name, look.preset == name)[0]:
            bench.run(partial(look.choose_preset, name))
        hint(preset_summary(name))
