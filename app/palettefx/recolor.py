"""Editing a palette as an indexed editor does: each pixel keeps its entry, whatever becomes of that.

A fitted table has its pairs pointed at the new colours. An effect that chooses colours is held at the
unedited palette, and followed by a `swap` named "edits" from that to the edited one. `release` undoes this.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from palettefx.chain.chain import Chain
from palettefx.chain.step import Step
from palettefx.color import Indices, Pixels, packed_rgb, to_oklab
from palettefx.errors import Error
from palettefx.fitting import fitted_step, swap_table
from palettefx.palette.derive import partners
from palettefx.palette.fit import swapped
from palettefx.palette.lights import is_light, relit
from palettefx.palette.matching import nearest
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.palette.usage import entries_of

_EDITS, _EDITED = "edits", " (edited)"
# A table this long may stand for clusters, and leave most of the art's colours to the nearest listed one.
_LONG_TABLE = 200


class PaletteEdit:
    """Changes to the chain's palette, or to the one that a step's parameter stands for.

    Each is worked out from the state before the first, so two entries that share a colour for a while
    part again. Make a new one when this is no longer `is_current`.
    """

    def __init__(self, chain: Chain, step: Step | None = None, name: str = "") -> None:
        self._chain, self._left = chain, chain.copy()
        self._owner, self._name = _home(chain, step, name)
        self._first = self.palette
        # Which entry each of the first ones is now, and whether that is because it was deleted.
        self._fates, self._is_gone = np.arange(len(self._first)), np.zeros(len(self._first), bool)
        self._table: _Table | None = None
        self._variants = chain.variant_pairs if self._first == chain.output_palette else ()

    @property
    def palette(self) -> Palette:
        return self._owner.palette(self._name, self._chain.palette) if self._owner else self._chain.palette

    def is_current(self, chain: Chain) -> bool:
        return chain is self._chain and chain.looks_like(self._left) and chain.palette is self._left.palette

    def set_color(self, index: int, rgb: Sequence[int]) -> None:
        colors = self.palette.colors.copy()
        colors[index] = *rgb[:3], colors[index, 3] or 255
        if (colors != self.palette.colors).any():
            self._write(colors, np.arange(len(colors)))

    def insert(self, index: int, added: Pixels) -> None:
        places = np.arange(len(self.palette))
        colors = np.insert(self.palette.colors, index, Palette(added).colors, axis=0)
        self._write(colors, places + len(added) * (places >= index))

    def move(self, start: int, end: int) -> None:
        order = np.insert(np.delete(np.arange(len(self.palette)), start), end, start)
        self._write(self.palette.colors[order], np.argsort(order))

    def delete(self, index: int) -> None:
        """Its pixels go to the nearest entry that is left."""
        colors, places = np.delete(self.palette.colors, index, axis=0), np.arange(len(self.palette))
        if not len(visible := np.flatnonzero(colors[:, 3])):
            raise Error("a palette needs at least one colour")
        places[index:] -= 1
        heirs = nearest(to_oklab(self.palette.colors[index : index + 1]), to_oklab(colors[visible]))[0]
        places[index] = visible[heirs[0]]
        self._is_gone |= self._fates == index
        self._write(colors, places)

    def _write(self, colors: Pixels, places: Indices) -> None:
        """`places` says where each entry goes."""
        chain, name = self._chain, self._first.name.removesuffix(_EDITED) or "Your palette"
        palette = Palette(colors, name + _EDITED, self._first.author)
        if self._table is None and (step := _drawing_step(chain, self._owner, self._name)):
            if _chooses(step):
                step = _hold(chain, step)
                self._owner, self._name = self._owner and step, "to"
            self._table = _Table(step, self._first)
        self._fates = places[self._fates]
        if self._owner:
            self._owner[self._name] = palette
        else:
            chain.palette = palette
        now = colors[self._fates]
        if self._table:
            self._table.retarget(now, palette)
        if self._variants:
            chain.variants = {name: self._carried(pairs, now, palette) for name, pairs in self._variants}
        self._left = chain.copy()

    def _carried(self, variant: Pairs, now: Pixels, edited: Palette) -> Pairs:
        """A deleted entry's pixels do as their new entry does."""
        if is_light(variant, self._first):
            return relit(variant, self._first, edited)
        entries = entries_of(variant.sources, self._first)
        is_kept = (entries < 0) | ~self._is_gone[entries]
        sources, targets = (_moved(part, self._first, now) for part in (variant.sources, variant.targets))
        return Pairs.parse(Pairs.of(sources[is_kept], targets[is_kept]).hex)  # two may have become one


class _Table:
    """A `swap` that draws in `palette`, as it was before the edits."""

    def __init__(self, step: Step, palette: Palette) -> None:
        self._step, self._palette = step, palette
        self._pins, self._pairs = step.values["pins"], step.values["pairs"] or Pairs()
        if step["fitted"]:
            self._pairs = self._pairs.within(palette)
        self._from = step.palette("from", palette)
        self._lists_all = step.values["from"] is None and len(self._pairs) >= _LONG_TABLE
        if self._lists_all:
            step["from"] = palette  # or else an edited entry would draw in the unlisted colours near it
        # The entries of `from` that pixels can reach, and the entry of the palette that each leads to.
        colors = self._from.colors
        is_first = entries_of(colors, self._from) == np.arange(len(colors))
        listed = [pairs.sources for pairs in (self._pins, self._pairs) if pairs]
        is_listed = np.isin(packed_rgb(colors), packed_rgb(np.vstack([colors[:0], *listed])))
        leads = entries_of(partners(colors, palette.colors, step["pair"]), palette)
        if step["pair"] == "index":
            leads = np.arange(len(colors)) % len(palette)
        self._reached = np.flatnonzero(is_first & ~is_listed & (leads >= 0))
        self._leads = leads[self._reached]

    def retarget(self, now: Pixels, edited: Palette) -> None:
        """`now` has the colour that each entry of the first palette has become."""
        step, sources, wanted = self._step, self._from.colors[self._reached], now[self._leads]
        if is_edits(step):
            wanted[:, 3] = 255  # as an effect that chooses colours leaves alpha alone
        unaided = sources
        if step.values["from"] is not None:
            unaided = partners(self._from.colors, edited.colors, step["pair"])[self._reached]
        is_needed = (unaided != wanted).any(1) | self._lists_all
        sources[:, 3] = 255
        pairs = Pairs.of(
            np.vstack([self._pairs.sources, sources[is_needed]]),
            np.vstack([_moved(self._pairs.targets, self._palette, now), wanted[is_needed]]),
        )
        if pairs or step.values["pairs"]:
            step["pairs"] = pairs or None
        if self._pins:
            step["pins"] = Pairs.of(self._pins.sources, _moved(self._pins.targets, self._palette, now))


def is_edits(step: Step) -> bool:
    return step.source == "swap" and step.name.partition("-")[0] == _EDITS and step["tolerance"] == 0


def is_held(chain: Chain) -> bool:
    """Whether an effect still chooses from the chain's palette as it was before some edits."""
    return bool(_chains_edits(chain))


def after_edits(colors: Pixels, chain: Chain) -> Pixels:
    """What the colours that a held effect chooses come out as."""
    for edits in _chains_edits(chain):
        colors = swapped(to_oklab(colors), swap_table(edits, chain))
    return colors


def release(chain: Chain) -> None:
    """Let the effects choose from the chain's palette again. Call it before giving the chain another."""
    for edits in _chains_edits(chain):
        _remove(chain, edits)
    if (step := fitted_step(chain)) and step.values["to"] is None:
        step.reset("from")  # which a long table holds


def shown_value(chain: Chain, step: Step, name: str) -> Any:
    """Of any parameter, as if the step were not held."""
    edits = name in step.effect.palettes and _edits_of(chain, step)
    return edits.values["to"] if edits else step.values[name]


def let_go(chain: Chain, step: Step, name: str) -> None:
    """Call it before giving a parameter another value. The edits to its palette go, if it has any."""
    if edits := name in step.effect.palettes and _edits_of(chain, step):
        _remove(chain, edits)


def _moved(colors: Pixels, first: Palette, now: Pixels) -> Pixels:
    """Each of `colors` that was an entry of `first`, as that entry is now."""
    entries, moved = entries_of(colors, first), colors.copy()
    moved[entries >= 0, :3] = now[entries[entries >= 0], :3]
    return moved


def _home(chain: Chain, step: Step | None, name: str) -> tuple[Step | None, str]:
    """The step and parameter where edits to a parameter's palette are kept. No step means the chain."""
    if step is None:
        return None, ""
    if edits := _edits_of(chain, step):
        step, name = edits, "to"
    is_chains = len(step.effect.palettes) == 1 or _drawing_step(chain, step, name)
    return (None, "") if is_chains and step.values[name] is None else (step, name)


def _drawing_step(chain: Chain, owner: Step | None, name: str) -> Step | None:
    """The first that gives pixels the colours of the chain's palette, or of `owner`'s. Later ones follow."""
    for step in [owner] if owner else chain:
        if not step.effect.palettes:
            continue
        last = step.effect.palettes[-1]
        is_its = name == last if owner else step.values[last] is None
        is_chooser = step.enabled and _chooses(step) and not (owner and len(step.effect.palettes) > 1)
        if is_its and (
            is_chooser or (is_edits(step) and _held_by(chain, step)) or step is fitted_step(chain)
        ):
            return step
    return None


def _chooses(step: Step) -> bool:
    """Whether it gives each pixel exactly some colour of one palette, with no table made for that."""
    effect, given = step.effect, step.values
    if step.source == "swap":
        is_unset = all(given[name] is None for name in ("from", "to", "tolerance"))
        return is_unset and not given["fitted"] and not given["keep_shading"]
    return len(effect.palettes) == 1 and (effect.is_exact or effect.is_builtin)


def _hold(chain: Chain, step: Step) -> Step:
    held = step.palette(step.effect.palettes[0], chain.palette)
    names = (f"{_EDITS}-{number}" if number > 1 else _EDITS for number in count(1))
    settings = {"name": next(name for name in names if name not in chain), "from": held, "pair": "index"}
    edits = chain.add("swap", settings, tolerance=0, key=step.key, index=chain.steps.index(step) + 1)
    for name in step.effect.palettes:
        step[name] = held
    return edits


def _remove(chain: Chain, edits: Step) -> None:
    if step := _held_by(chain, edits):
        for name in step.effect.palettes:
            step.reset(name)
    chain.steps.remove(edits)


def _held_by(chain: Chain, edits: Step) -> Step | None:
    """The nearest step before it that draws in its `from`."""
    for step in reversed(chain.steps[: chain.steps.index(edits)]):
        held = step.values[step.effect.palettes[-1]] if step.effect.palettes else None
        if held is not None and held == edits.values["from"]:
            return step
    return None


def _edits_of(chain: Chain, step: Step) -> Step | None:
    return next((edits for edits in chain if is_edits(edits) and _held_by(chain, edits) is step), None)


def _chains_edits(chain: Chain) -> list[Step]:
    return [step for step in chain if is_edits(step) and step.values["to"] is None]
