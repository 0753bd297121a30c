"""`fit`: a chain whose `swap` has a table of pairs, made for some art."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from palettefx.chain.chain import Chain, ChainLike
from palettefx.chain.presets import palette_effect
from palettefx.chain.recipe import Recipe
from palettefx.chain.step import Step
from palettefx.color import Pixels, check_pixels, without_key
from palettefx.errors import Error, counted
from palettefx.palette.drawing import Drawing, Score
from palettefx.palette.fit import fit_pairs, score_swap
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette, PaletteLike

_MEASURES = ("edges lost, %", "lightness steps flipped, %", "harsh edges, %", "colour error")


class Fit(NamedTuple):
    """The chain, and how the art fares in it and under a plain `snap`. Print it for a table of both."""

    chain: Chain
    fitted: Score
    snapped: Score

    def __str__(self) -> str:
        step = _table_step(self.chain)
        assert step is not None
        pins, palette = step.values["pins"] or Pairs(), _target(step, self.chain)
        heading = f"Fitted {counted(len(step.values['pairs']), 'colour')} to {palette.name or 'the palette'}"
        lines = [heading + f", around {counted(len(pins), 'pin')}" * bool(pins)]
        lines.append(f"{'':28}{'snap':>7}{'fit':>7}")
        rows = zip(_MEASURES, self.snapped, self.fitted, strict=True)
        lines += [f"  {name:26}{before:7.1f}{after:7.1f}" for name, before, after in rows]
        if outside := int(pins.leave(palette).sum()):
            lines.append(f"The palette lacks the target of {counted(outside, 'pin')}.")
        return "\n".join(lines)


def fit(
    art: Any,
    palette: PaletteLike | None = None,
    *,
    chain: ChainLike | None = None,
    pins: Any = None,
    color_key: Any = None,
) -> Fit:
    """Choose where the colours of `art` go in `palette`, so that its ramps stay distinct and in order.

    `art` is a file, a folder, a glob, an array, a Surface or a PIL image, or a list of them.
    `chain` is an earlier one to start from, which is not changed. Its pins and its other effects stay.
    `pins` maps more colours to the targets that they must have. `color_key` counts as transparent.
    """
    result = Chain() if chain is None else Chain.load(chain).copy()
    if palette is not None:
        result.palette = palette
    elif not result.has_palette:
        raise Error("give a palette to fit the art to, or a chain that has one")
    if color_key is not None:
        result.color_key = color_key
    step = _table_step(result) or _add_table_step(result)
    for name in step.effect.palettes if palette is not None else ():
        step.reset(name)
    # Pairs that no fit wrote are the user's own choices.
    own = ({} if step["fitted"] else step["pairs"] or {}) | (step["pins"] or {}) | Pairs.parse(pins or {}).hex
    if own:
        step["pins"] = own
    step["fitted"] = True
    drawing = _survey(_frames(art), result, step)
    if not drawing.areas.any():
        raise Error("there are no colours to fit: no picture has a visible pixel")
    pinned, target = step.values["pins"] or Pairs(), _target(step, result)
    step["pairs"] = pairs = fit_pairs(drawing, target, pinned)
    entries = target.visible.colors
    sources = np.vstack([pinned.sources, pairs.sources, entries])
    targets = np.vstack([pinned.targets, pairs.targets, entries])
    return Fit(result, score_swap(drawing, sources, targets), score_swap(drawing, entries, entries))


def fitted_step(chain: Recipe) -> Step | None:
    """The one whose pairs `fit` wrote."""
    return step if (step := _table_step(chain)) and step["fitted"] else None


def is_outdated(chain: Recipe) -> bool:
    """Whether its palette has changed under a fitted table."""
    step = fitted_step(chain)
    return bool(step and (step.values["pairs"] or Pairs()).leave(_target(step, chain)).any())


def _enabled(builtin: str, chain: Recipe) -> list[Step]:
    return [step for step in chain if step.enabled and step.source == builtin]


def _table_step(chain: Recipe) -> Step | None:
    """One with a `tolerance` replaces a few colours that were picked by hand, and is no fit."""
    for step in _enabled("swap", chain):
        given = step.values
        if given["tolerance"] is None and (given["pairs"], given["pins"]) != (None, None):
            return step
    return None


def _add_table_step(chain: Chain) -> Step:
    """In place of the first `snap`, or else after the colour effects."""
    if not (snaps := _enabled(palette_effect(), chain)):
        return chain.add("swap", index=chain.upscale_position)
    old = chain.steps.pop(place := chain.steps.index(snaps[0]))
    own_palette = dict.fromkeys(("from", "to"), old["palette"]) if old["palette"] else {}
    return chain.add("swap", own_palette, index=place, key=old.key)


def _target(step: Step, chain: Recipe) -> Palette:
    return step.palette("to", chain.palette, chain.color_key)


def _survey(frames: Iterable[Pixels], chain: Chain, step: Step) -> Drawing:
    """Of the art as it reaches `step`."""
    earlier = chain.copy()
    del earlier.steps[chain.steps.index(step) :]
    if any(other.enabled for other in earlier):
        from palettefx.offscreen import apply

        frames = (apply(frame, earlier) for frame in frames)
    return Drawing.of(without_key(frame, chain.color_key) for frame in frames)


def _frames(art: Any) -> Iterator[Pixels]:
    is_several = isinstance(art, Iterable) and not isinstance(art, str | bytes | np.ndarray)
    for item in art if is_several else [art]:
        if isinstance(item, str | os.PathLike):
            from palettefx.batch.inputs import find_all, frames_of

            yield from frames_of(find_all([os.fspath(item)]))
        elif isinstance(item, np.ndarray):
            check_pixels(item)
            yield item if item.shape[2] == 4 else np.pad(item, ((0, 0), (0, 0), (0, 1)), constant_values=255)
        elif hasattr(item, "get_view"):
            from palettefx.render.surfaces import surface_pixels

            yield surface_pixels(item)
        elif hasattr(item, "getpixel"):
            from palettefx.pictures.picture import image_pixels

            yield image_pixels(item)
        else:
            raise Error(f"fit takes paths, uint8 arrays, Surfaces or PIL images, not {type(item).__name__}")
