"""Giving an effect its parameters, and the data that its `#pragma prepare` lines ask for."""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from palettefx.chain.parameter import Image
from palettefx.color import packed_rgb, to_oklab
from palettefx.palette.derive import partners
from palettefx.palette.palette import Palette
from palettefx.palette.tracker import Tracker
from palettefx.render.lookup import BY_PIXEL, TABLE, Filling, Lookup, Question
from palettefx.render.noise import SIDE, blue_noise
from palettefx.render.stage import Slot
from palettefx.render.upload import upload

_DITHER_LEVELS = {"bayer2": 4, "bayer4": 16, "bayer8": 64, "blue-noise": 64, "checker": 2, "lines": 4}
NEEDS_WHOLE_PICTURE = frozenset({"reduce"})


def supply(slot: Slot) -> None:
    step = slot.step
    for name, parameter in step.effect.parameters.items():
        value, kind = step.values[name], parameter.kind
        if kind == "palette":
            palette = slot.palette(name)
            slot.bind_palette(name, palette)
            slot.set(f"{name}_size", len(palette))
        elif kind == "image":
            slot.bind(name, _image(slot, name, value), slot.store.tiled)
        elif kind == "color":
            slot.set(name, tuple(channel / 255 for channel in value[: parameter.length]))
        elif kind == "bits":
            slot.set(name, (*value, 0)[:4])
        elif kind in ("float", "int", "vector") and value is not None:
            slot.set(name, value)
    for clock in step.effect.clocks:
        whole, fraction = clock.read(slot.frame.time, step.values)
        slot.set(clock.name, whole)
        slot.set(f"{clock.name}_fraction", fraction)
    for data in step.effect.prepares:
        _PREPARERS[data](slot)


def _image(slot: Slot, name: str, image: Image | None) -> moderngl.Texture:
    store = slot.store
    if image is None:
        return store.textures.get("no image", lambda: store.ctx.texture((1, 1), 4, bytes(4)))
    if image.file is None:  # the program may have drawn on it since the last frame
        return upload(store, (slot.identity, name), image.pixels).texture
    return store.textures.get(image, lambda: store.ctx.texture(image.pixels.shape[1::-1], 4, image.pixels))


def _ask(slot: Slot, name: str, question: Question, will_last: bool = True) -> Callable[[], None] | None:
    """Bind the answers to `question`. What is returned, if anything, must run before they are read."""
    filling = slot.frame.filling if will_last else Filling.NEVER
    lookup = Lookup(slot.store, question, slot.stage.size, (slot.identity, name), filling)
    slot.bind(f"{name}_answers", lookup.answers.texture)
    slot.set(f"{name}_mode", BY_PIXEL if lookup.by_pixel else TABLE)
    if lookup.is_ready:
        return None
    return lambda: lookup.solve(slot.tap(f"{name}_mode") if lookup.by_pixel else slot.stage.scratch())


def _searched(slot: Slot) -> Palette:
    palettes = slot.step.effect.palettes
    return slot.palette(palettes[0]) if palettes else slot.frame.palette


def _nearest_question(slot: Slot, palette: Palette) -> Question | None:
    settings = slot.step.values
    metric = "unshaded" if settings.get("keep_shading") is True else settings.get("metric")
    return Question(palette, metric if metric in ("cielab", "hsl", "rgb", "unshaded") else "oklab")


def _mixing_question(slot: Slot, palette: Palette) -> Question | None:
    levels = _DITHER_LEVELS.get(slot.step.values.get("dither", ""))
    return Question(palette, levels=levels, bits=6) if levels else None


_QUESTIONS = {"nearest": _nearest_question, "mixing": _mixing_question}


def _lookup(name: str) -> Callable[[Slot], None]:
    def prepare(slot: Slot) -> None:
        chooses_its_own = "reduce" in slot.step.effect.prepares
        question = None if chooses_its_own else _QUESTIONS[name](slot, _searched(slot))
        if question and (job := _ask(slot, name, question)):
            slot.stage.jobs.append(job)

    return prepare


def _reduce(slot: Slot) -> None:
    bits = slot.step["bits"][:3]
    key = (slot.identity, "reduce", slot.step["colors"], bits)
    tracker: Tracker = slot.frame.past.get(key) or Tracker(slot.step["colors"], bits)
    slot.frame.future[key] = tracker
    table_bits = bits[0] if min(bits) == max(bits) > 1 and slot.step["dither"] == "none" else 8
    slot.set("table_bits", table_bits)

    def questions(palette: Palette) -> dict[str, Question]:
        mixing = _mixing_question(slot, palette)
        return {"nearest": Question(palette, bits=table_bits)} | ({"mixing": mixing} if mixing else {})

    def ask() -> list[Callable[[], None] | None]:
        slot.bind_palette("chosen", tracker.palette)
        return [_ask(slot, *named, tracker.is_settled) for named in questions(tracker.palette).items()]

    def choose() -> None:
        tracker.follow(slot.tap("reduce_mode").read(slot.stage.size))
        for job in filter(None, ask()):
            job()

    # Its palettes do not come back, so their tables would only crowd out others.
    for passed in tracker.passed:
        slot.store.drop(passed, *questions(passed).values())
    tracker.passed.clear()
    ask()  # for its textures alone: the first tap reads none of their contents, but needs them bound
    slot.stage.jobs.append(choose)


def _noise(slot: Slot) -> None:
    if slot.step.values.get("dither") == "blue-noise":
        store = slot.store
        slot.bind(
            "blue_noise",
            store.textures.get("noise", lambda: store.ctx.texture((SIDE, SIDE), 1, blue_noise())),
        )


def _partners(slot: Slot) -> None:
    first, second, pair = slot.palette("from"), slot.palette("to"), slot.step["pair"]
    texture = slot.store.listed((first, second, pair), lambda: partners(first.colors, second.colors, pair))
    slot.bind("partners", texture)


def _ramp(slot: Slot) -> None:
    shades = _searched(slot).shades
    slot.bind_palette("shades", shades)
    slot.set("shade_count", len(shades))


def _cycle(slot: Slot) -> None:
    count = len(_searched(slot))
    ranges = ((0, count - 1),) if slot.step["ranges"] is None else slot.step["ranges"]

    def orbits() -> NDArray[Any]:
        entries = np.column_stack([np.arange(count), np.ones(count), np.zeros((count, 2))])
        for first, last in ranges:
            low, high = min(first, last), min(max(first, last) + 1, count)
            entries[low:high] = low, high - low, np.sign(last - first), 0
        return entries.astype(np.float32)

    slot.bind("orbits", slot.store.listed(("orbits", count, ranges), orbits))


def _regions(slot: Slot) -> None:
    regions: tuple[tuple[int, Palette], ...] = slot.step.values["palettes"] or ()
    longest = max((len(palette.visible) for _, palette in regions), default=1)

    def entries() -> NDArray[Any]:
        table = np.full((256, longest, 4), -1, np.float32)
        for region, palette in regions:
            colors = np.resize(palette.visible.colors, (longest, 4))
            table[region] = np.column_stack([to_oklab(colors), packed_rgb(colors)])
        return table.reshape(-1, 4)

    slot.bind("entries", slot.store.listed(("regions", regions), entries))
    slot.set("entry_count", longest)
    if slot.step["mask"] is None and "mask" in slot.frame.layers:
        slot.bind("mask", slot.frame.layers["mask"])


_PREPARERS: dict[str, Callable[[Slot], None]] = {
    "nearest": _lookup("nearest"),
    "mixing": _lookup("mixing"),
    "noise": _noise,
    "partners": _partners,
    "ramp": _ramp,
    "cycle": _cycle,
    "reduce": _reduce,
    "regions": _regions,
    "hud": lambda slot: slot.bind("layer", slot.frame.layers["hud"]),
}
