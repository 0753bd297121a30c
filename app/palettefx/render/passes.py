"""Drawing one frame's passes in turn, each reading the one before."""

from typing import NamedTuple

import moderngl

from palettefx.chain.clock import shader_time
from palettefx.chain.step import Step
from palettefx.color import Size
from palettefx.errors import Error
from palettefx.render.compose import pass_lines
from palettefx.render.layout import Layout, Part, Point
from palettefx.render.plan import Pass
from palettefx.render.prepared import supply
from palettefx.render.program import Program
from palettefx.render.stage import Frame, Slot, Stage
from palettefx.render.store import Store, Target
from palettefx.render.upload import Source


class Input(NamedTuple):
    texture: moderngl.Texture
    bottom_up: bool
    # Whether its edges are those of the game's whole pixels, which reach past a last, partial one.
    is_at_game_size: bool
    # Moves a read from the border between two texels of an enlarged picture into one of them.
    nudge: Point = (0.0, 0.0)


def program_for(store: Store, head: str, steps: list[Step], buffer: str | None = None) -> Program:
    parts = tuple([(step.effect, step.variant) for step in steps])
    key = head, parts, buffer

    def compile_() -> Program:
        # moderngl leaks a program and a shader on each failed compile, so none is tried twice.
        if key not in store.failures:
            try:
                return Program(store.ctx, pass_lines(head, parts, buffer))
            except Error as error:
                store.failures[key] = error.cause, error.file, error.line
        raise Error(*store.failures[key])

    return store.programs.get(key, compile_)


def run_passes(
    frame: Frame, passes: list[Pass], picture: Source, layout: Layout
) -> tuple[Stage, Target | None]:
    """Draw all but the last, which is returned ready to draw, with the last result at the game's size."""
    nudge = 0.5 if layout.pixel_size % 2 == 0 else 0.0
    current = Input(
        picture.texture, picture.bottom_up, False, (nudge / layout.source[0], nudge / layout.source[1])
    )
    unscaled = None
    for number, planned in enumerate(passes[:-1]):
        stage = _ready(frame, planned, current, layout)
        target = frame.store.target(number % 2, stage.size)
        stage.draw(target.framebuffer, bottom_up=planned.bottom_up)
        current = Input(target.texture, planned.bottom_up, not planned.at_output_size)
        unscaled = unscaled if planned.at_output_size else target
    return _ready(frame, passes[-1], current, layout), unscaled


def _ready(frame: Frame, planned: Pass, source: Input, layout: Layout) -> Stage:
    """Bind a pass and draw what it depends on: its first effect's buffers, and its lookups."""
    store, steps = frame.store, planned.steps
    buffers: dict[str, moderngl.Texture] = {}
    is_first = True

    def prepare(program: Program, size: Size, at_output_size: bool, count: int) -> Stage:
        stage = Stage(frame, program, size)
        _describe(stage, source, layout, at_output_size)
        slots = [Slot(stage, steps[index], index, planned.identities[index]) for index in range(count)]
        for slot in slots:
            supply(slot)
        for name, texture in buffers.items():
            slots[0].bind(name, texture, store.smooth)
            slots[0].set("first_frame", is_first)
        for job in stage.jobs:
            job()
        return stage

    for buffer in steps[0].effect.buffers if steps else ():
        size = max(round(layout.game[0] * buffer.scale), 1), max(round(layout.game[1] * buffer.scale), 1)
        key, side = (planned.identities[0], buffer.name, size), 0
        if buffer.remembers:
            is_first = key not in frame.past
            side = frame.future[key] = 1 - frame.past.get(key, 1)
            buffers[f"previous_{buffer.name}"] = store.target((key, 1 - side), size).texture
        target = store.target((key, side), size)
        prepare(program_for(store, "fx_copy", steps[:1], buffer.name), size, False, 1).draw(
            target.framebuffer
        )
        buffers[buffer.name] = target.texture
    size = layout.size if planned.at_output_size else layout.game
    return prepare(program_for(store, planned.head, steps), size, planned.at_output_size, len(steps))


def _describe(stage: Stage, source: Input, layout: Layout, at_output_size: bool) -> None:
    """Set what cover.glsl, frame.glsl and helpers.glsl declare."""
    program, frame, (width, height) = stage.program, stage.frame, stage.size
    game = layout.extent if at_output_size else layout.game
    read = layout.game if source.is_at_game_size else layout.extent
    across, down, (right, below) = game[0] / read[0], game[1] / read[1], source.nudge
    source_map = (across, -down, right, 1 - below) if source.bottom_up else (across, down, right, below)
    program.forget_textures()
    program.bind("fx_source", source.texture, frame.store.sharp)
    program.bind("fx_source_smooth", source.texture, frame.store.smooth)
    program.set("fx_source_map", source_map)
    program.set("fx_buffer_map", (game[0] / layout.game[0], game[1] / layout.game[1]))
    corner, whole_game, whole = (0, 0), game, stage.size
    if frame.part:  # effects see their place in the whole picture
        corner, whole_game, whole = _in_whole(frame.part, layout.pixel_size, width / game[0], at_output_size)
    program.set("fx_area", (*corner, width, height))
    program.set("fx_per_pixel", (1 / whole[0], 1 / whole[1], game[0] / width, game[1] / height))
    program.set("fx_game_size", whole_game)
    program.set("fx_output_size", whole)
    program.set("fx_time", shader_time(frame.time))
    program.set("fx_frame", frame.number)


def _in_whole(part: Part, pixel_size: int, zoom: float, at_output_size: bool) -> tuple[Size, Point, Size]:
    """The part's corner in the pass's pixels, and the whole size in the game's and in the pass's."""
    x, y = (round(side / pixel_size * zoom) for side in part.corner)
    width, height = (side / pixel_size if at_output_size else -(-side // pixel_size) for side in part.whole)
    return (x, y), (width, height), (round(width * zoom), round(height * zoom))
