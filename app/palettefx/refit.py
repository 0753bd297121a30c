"""Fitting a chain's table again to the art on show, on a thread of its own."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from palettefx.carry import Source, carried_pins, carried_variants
from palettefx.chain.chain import Chain
from palettefx.chain.origin import file_of, is_as_read
from palettefx.color import Pixels
from palettefx.fitting import (
    before_table,
    fitted_step,
    is_outdated,
    pairs_of,
    pins_of,
    survey,
    target_palette,
    up_to,
)
from palettefx.palette.drawing import Drawing
from palettefx.palette.fit import fit_pairs
from palettefx.palette.pairs import Pairs
from palettefx.palette.palette import Palette
from palettefx.recolor import release

_MOST_TABLES = 256


class Tables:
    """Work in the background is on a copy of the chain, which the caller may go on changing."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "palettefx-fit")
        self._art: Sequence[Pixels] = ()
        self.art_number = 0
        self._surveyed: tuple[Chain, Future[Drawing]] | None = None
        self._tables: dict[Hashable, Pairs] = {}
        self._pins = self._variants = Source(Chain(), None)

    def show(self, art: Sequence[Pixels]) -> None:
        self._art, self.art_number, self._surveyed = art, self.art_number + 1, None

    def drawing(self, chain: Chain) -> Future[Drawing]:
        """Of the art as it reaches the chain's table."""
        earlier = before_table(chain)
        if not earlier.steps:
            earlier.pixel_size = 1  # no effect sees it
        if self._surveyed is None or not self._surveyed[0].looks_like(earlier):
            self._surveyed = earlier, self._worker.submit(survey, self._art, earlier)
        return self._surveyed[1]

    def fitted(self, chain: Chain) -> Future[Chain]:
        """With new pairs in its fitted step."""
        copy, drawing = chain.copy(), self.drawing(chain)
        return self._worker.submit(lambda: refitted(copy, drawing.result()))

    def with_palette(self, chain: Chain, palette: Palette) -> Future[Chain]:
        """As choosing that palette leaves it."""
        source = self._variants = self._variants.renewed(chain, chain.variant_pairs)
        self.switch(changed := chain.copy(), palette)
        step = fitted_step(changed)
        is_due = step and step.values["to"] is None and (palette != chain.palette or is_outdated(chain))
        if not (is_due or any(chain.variants.values())):
            return _ready(changed)
        key, drawing = self._key(changed, self.art_number), self.drawing(changed)
        known = self._tables.get(key) or self._tables.get(self._key(changed, file_of(chain)))

        def refit_and_carry() -> Chain:
            if step and is_due:
                step["pairs"] = known or pairs_of(refitted(changed, drawing.result()))
                self._remember(key, pairs_of(changed))
            changed.variants = dict(carried_variants(source.chain, changed, drawing.result()))
            source.values.add(changed.variant_pairs)
            return changed

        return self._worker.submit(refit_and_carry)

    def switch(self, chain: Chain, palette: Palette) -> None:
        """The part of a change of palette that takes no time. This changes `chain` itself."""
        source = self._pins = self._pins.renewed(chain, pins_of(chain))
        release(chain)
        chain.palette = palette
        if (step := fitted_step(chain)) and pins_of(chain):
            step["pins"] = pins = carried_pins(source.chain, chain)
            source.values.add(pins)

    def keep(self, chain: Chain) -> None:
        """So that its palette gets this table back. One from a file stands for any art."""
        if pairs_of(chain) and not is_outdated(chain):
            made_for = file_of(chain) if is_as_read(chain) else self.art_number
            self._remember(self._key(chain, made_for), pairs_of(chain))

    @staticmethod
    def _key(chain: Chain, made_for: Hashable) -> Hashable:
        return chain.palette, made_for, file_of(chain), pins_of(chain), repr(before_table(chain).steps)

    def after(self, chain: Chain) -> Future[Drawing]:
        """Of the art after the chain's effects at the game's size."""
        return self._worker.submit(survey, self._art, up_to(chain, chain.upscale_position))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _remember(self, key: Hashable, pairs: Pairs) -> None:
        self._tables[key] = pairs
        if len(self._tables) > _MOST_TABLES:
            self._tables.pop(list(self._tables)[1], None)  # the first is the one that a chain came with


def _ready(chain: Chain) -> Future[Chain]:
    future: Future[Chain] = Future()
    future.set_result(chain)
    return future


def refitted(chain: Chain, drawing: Drawing) -> Chain:
    """In place. A chain file may serve more art than this, so its table still lists the colours it had."""
    step, palette, pins = fitted_step(chain), target_palette(chain), pins_of(chain)
    if step and drawing.areas.any():
        new, pinned = fit_pairs(drawing, palette, pins).hex, pins.hex
        old = pairs_of(chain).within(palette).hex if file_of(chain) else {}
        step["pairs"] = new | {source: old[source] for source in old if source not in pinned} | new
    return chain


def take_table(chain: Chain, fitted: Chain) -> bool:
    """Give `chain` the pairs of `fitted`, unless it has changed in a way that they depend on."""
    step = fitted_step(chain)
    if step is None or (target_palette(chain), pins_of(chain)) != (target_palette(fitted), pins_of(fitted)):
        return False
    step["pairs"] = pairs_of(fitted)
    return True
