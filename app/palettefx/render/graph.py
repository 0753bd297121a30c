"""From a chain's steps and a layout to the list of nodes that makes a frame. No GL is needed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple, cast

from palettefx.chain.effect import Buffer, Effect
from palettefx.chain.step import CompiledIn, Step, numbered
from palettefx.kinds import Filter, Kind, Layer
from palettefx.render.compose import Resampling, Shader
from palettefx.render.geometry import Grid, drawn_grid, geometry, source_grid
from palettefx.render.layout import Layout, Part
from palettefx.render.nodes import Call, Clear, Compute, Draw, Node, Picture, Read, Solve
from palettefx.render.passes import Pass, group, with_hud


class Setting(NamedTuple):
    """All that a plan depends on, besides the steps."""

    layout: Layout
    is_opaque: bool = True
    has_hud: bool = False
    source_bottom_up: bool = False
    output_bottom_up: bool = False
    # The output may be the source's own texture.
    is_in_place: bool = False
    part: Part | None = None


@dataclass(frozen=True)
class Plan:
    nodes: tuple[Node, ...]
    layout: Layout
    # The last picture at the game's size, if any pass draws at that size.
    unscaled: Picture | None
    output_sized_passes: int

    @property
    def last(self) -> Draw:
        return cast(Draw, self.nodes[-1])


def plan_frame(steps: Iterable[Step], setting: Setting) -> Plan:
    """A `Call`'s position is among `steps`, which are all drawn."""
    return _plan(tuple([(step.name, step.effect, step.compiled_in) for step in steps]), setting)


@lru_cache(maxsize=256)
def _plan(steps: tuple[tuple[str, Effect, CompiledIn], ...], setting: Setting) -> Plan:
    layout, effects = setting.layout, [effect for _, effect, _ in steps]
    placed = with_hud(effects, layout) if setting.has_hud else dict(enumerate(effects))
    readers = {position for position, (_, effect, fixed) in enumerate(steps) if effect.reach(dict(fixed))}
    passes = group(placed, readers, layout, setting.is_opaque)
    if setting.is_in_place and len(passes) == 1:  # a draw cannot read what it writes
        passes.insert(0, Pass(Resampling.COPY, at_output_size=False))
    identities = numbered([*(name for name, _, _ in steps), Layer.HUD.value])
    compiled = [*(compiled_in for _, _, compiled_in in steps), ()]

    nodes: list[Node] = []
    source: Picture | Layer = Layer.SOURCE
    grid, unscaled = source_grid(layout, setting.source_bottom_up), None
    for number, planned in enumerate(passes):
        size = layout.size if planned.at_output_size else layout.game
        if planned is passes[-1]:
            picture = Picture("output", size, bottom_up=setting.output_bottom_up)
            nodes += [Clear(float(setting.is_opaque))] * (layout.size != layout.output)
        else:
            picture = Picture(f"pass {number + 1}", size, storage=number % 2, bottom_up=planned.bottom_up)
        calls = tuple(
            Call(position, index, identities[position], effect, compiled[position])
            for index, (position, effect) in enumerate(planned.effects.items())
        )
        nodes += _PassNodes(planned, calls, source, grid, setting).making(picture, _bends(placed, len(steps)))
        source, grid = picture, drawn_grid(layout, planned.at_output_size, picture.bottom_up)
        unscaled = unscaled if planned.at_output_size else picture
    return Plan(tuple(nodes), layout, unscaled, sum(planned.at_output_size for planned in passes))


def _bends(placed: Mapping[int, Effect], hud: int) -> tuple[tuple[int, str], ...]:
    before = list(placed)[: list(placed).index(hud)] if hud in placed else []
    return tuple((position, name) for position in before if (name := placed[position].curvature))


def _order_of_use(lookup: tuple[Call, str]) -> tuple[int, int]:
    """One may ask about another's answer. That one is declared earlier, whatever the order of the pragmas."""
    call, name = lookup
    return call.index, (*call.effect.names, f"{name}_answers").index(f"{name}_answers")


class _PassNodes:
    """Only the first call of a pass has pictures of its own, since they read the pass's input."""

    def __init__(
        self, planned: Pass, calls: tuple[Call, ...], source: Picture | Layer, grid: Grid, setting: Setting
    ) -> None:
        self._pass, self._calls, self._grid, self._setting = planned, calls, grid, setting
        self._reads = [Read("fx_source", source), Read("fx_source_smooth", source, Filter.LINEAR)]
        self._lookups: list[tuple[Call, str]] = []

    def making(self, picture: Picture, bends: tuple[tuple[int, str], ...]) -> Iterator[Node]:
        for call in self._calls:
            yield from self._prepared(call, picture)
            for buffer in call.effect.buffers:
                yield from self._buffer(call, buffer)
        yield from self._draw(picture, self._pass.at_output_size, None, bends=bends)

    def _prepared(self, call: Call, result: Picture) -> Iterator[Node]:
        preparations, buffers = call.effect.preparations, [buffer.name for buffer in call.effect.buffers]
        for index, preparation in enumerate(preparations):
            pictures = {
                name: Picture(f"{call.identity[0]}.{name}", result.size, storage=("read back", name))
                for name in preparation.pictures
            }
            for name, picture in pictures.items():
                later = [uniform for each in preparations[index:] for uniform in each.uniforms]
                later += [prefix + buffer for buffer in buffers for prefix in ("", "previous_")]
                yield from self._draw(picture, self._pass.at_output_size, name, unready=tuple(later))
            yield Compute(call, preparation, pictures)
            outputs = preparation.provider.outputs
            self._lookups += [(call, name) for name in outputs if outputs[name] is Kind.LOOKUP]
            self._lookups.sort(key=_order_of_use)

    def _buffer(self, call: Call, buffer: Buffer) -> Iterator[Node]:
        width, height = (max(round(side * buffer.scale), 1) for side in self._setting.layout.game)
        name, storage = f"{call.identity[0]}.{buffer.name}", (call.identity, buffer.name)
        picture = Picture(name, (width, height), buffer.format, storage, earlier_frames=int(buffer.remembers))
        if buffer.remembers:
            uniform, flag = call.uniforms[f"previous_{buffer.name}"], call.uniforms["first_frame"]
            self._reads.append(Read(uniform, picture, buffer.filter, frames_ago=1, missing_flag=flag))
        yield from self._draw(picture, False, buffer.name)
        self._reads.append(Read(call.uniforms[buffer.name], picture, buffer.filter))

    def _draw(
        self, picture: Picture, at_output_size: bool, function: str | None, **more: Any
    ) -> Iterator[Node]:
        """Of the whole pass, or of one `draw_` function of its first call."""
        calls = self._calls[:1] if function else self._calls
        shader = Shader(
            self._pass.resampling, tuple((call.effect, call.compiled_in) for call in calls), function
        )
        setting = self._setting
        original = source_grid(setting.layout, setting.source_bottom_up)
        own = drawn_grid(setting.layout, at_output_size, picture.bottom_up)
        placed = partial(geometry, picture.size, own, self._grid, original, setting.layout, setting.part)
        constants = placed() | {call.uniforms["first_frame"]: True for call in calls if call.effect.buffers}
        draw = Draw(picture, shader, calls, tuple(self._reads), constants, placed, **more)
        if self._lookups:
            yield Solve(
                draw, tuple(self._lookups), any(each.pictures for each in calls[0].effect.preparations)
            )
        yield draw
