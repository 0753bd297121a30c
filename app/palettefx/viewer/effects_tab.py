"""The panel's list of effects."""

from functools import partial

from slimgui import imgui

from palettefx.chain.effect_files import builtin_effect, effect_names
from palettefx.chain.recipe import SCALES
from palettefx.recolor import is_edits
from palettefx.viewer.controls import parameter_row
from palettefx.viewer.widgets import tooltip
from palettefx.viewer.workbench import Workbench


def effects_tab(bench: Workbench) -> None:
    chain = bench.chain
    imgui.text_disabled("Click to tune. Drag to reorder.")
    for index, step in enumerate(list(chain)):
        imgui.push_id(str(id(step)))
        if _heading(bench, index):
            for name, parameter in step.effect.parameters.items():
                if step.effect.matters(name, step.values):
                    parameter_row(bench, step, parameter)
            imgui.spacing()
        imgui.pop_id()
    imgui.set_next_item_width(-1)
    if imgui.begin_combo("##add", "Add an effect...", imgui.ComboFlags.HEIGHT_LARGEST):
        for name in effect_names():
            if imgui.selectable(name)[0]:
                bench.run(partial(bench.look.add_effect, name))
            tooltip(builtin_effect(name).summary)
        imgui.end_combo()

    imgui.separator_text("Picture")
    imgui.push_item_width(150)
    chain.scale = SCALES[imgui.combo("scale", SCALES.index(chain.scale), SCALES)[1]]
    tooltip("integer keeps every pixel square; fit fills the window evenly; stretch ignores the shape.")
    changed, size = imgui.slider_int(
        "pixel size", chain.pixel_size, 1, 16, flags=imgui.SliderFlags.ALWAYS_CLAMP
    )
    chain.pixel_size = size if changed else chain.pixel_size
    tooltip("How many times the picture is already enlarged. Raise it to turn a photograph into big pixels.")
    imgui.pop_item_width()


def _heading(bench: Workbench, index: int) -> bool:
    """Whether the effect's parameters are open."""
    chain = bench.chain
    if index >= len(chain):  # one above it has just been removed
        return False
    step = chain[index]
    step.enabled = imgui.checkbox("##on", step.enabled)[1]
    imgui.same_line()
    imgui.set_next_item_open(
        bool(step.effect.palettes and not is_edits(step)) or not step.given, imgui.Cond.ONCE
    )
    is_open, is_kept = imgui.collapsing_header(f"{index + 1}  {step.name}###heading", True)
    tooltip(step.effect.summary or step.name)
    if imgui.begin_drag_drop_source():
        imgui.set_drag_drop_payload("step", bytes([index]))
        imgui.text(step.name)
        imgui.end_drag_drop_source()
    if imgui.begin_drag_drop_target():
        if payload := imgui.accept_drag_drop_payload("step"):
            chain.move(payload.data()[0], index)
        imgui.end_drag_drop_target()
    if not is_kept:
        chain.steps.remove(step)
    return is_open
