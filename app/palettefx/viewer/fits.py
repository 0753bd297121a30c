"""The fit that the user is waiting for, and putting its result into the chain."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass

from palettefx.chain.chain import Chain
from palettefx.chain.variants import NamedPairs
from palettefx.fitting import fitted_step
from palettefx.refit import Tables, take_table

_PATIENCE = 0.03  # seconds; a fit that is this quick shows with the change that asked for it


@dataclass
class _Fit:
    chain: Chain
    variants: NamedPairs  # as they were when it began
    fitted: Future[Chain]
    is_own_step: bool


class Fits:
    """A fit that is no step of its own, as after a change of palette, is undone with that change.

    For those, `completed` gets the chain and a copy of it from just before.
    """

    def __init__(self, tables: Tables, completed: Callable[[Chain, Chain], None]) -> None:
        self._tables, self._completed = tables, completed
        self._fit: _Fit | None = None

    @property
    def is_running(self) -> bool:
        return self._fit is not None

    @property
    def is_completing_a_change(self) -> bool:
        return self._fit is not None and not self._fit.is_own_step

    def begin(self, chain: Chain, fitted: Future[Chain] | None = None, is_own_step: bool = False) -> None:
        """It takes the place of any other. Without `fitted`, it is a fit to the chain's own palette."""
        if self._fit:
            self._fit.fitted.cancel()
        self._fit = _Fit(chain, chain.variant_pairs, fitted or self._tables.fitted(chain), is_own_step)
        self.settle(_PATIENCE)

    def settle(self, seconds: float | None = None) -> bool:
        """Take in a fit that ends within that time, or whenever it does. Whether there was one."""
        if self._fit is None or not wait([self._fit.fitted], seconds).done:
            return False
        fit, self._fit = self._fit, None
        chain, before, fitted = fit.chain, fit.chain.copy(), fit.fitted.result()
        if chain.variant_pairs == fit.variants:
            chain.variants = dict(fitted.variant_pairs)
        is_taken = take_table(chain, fitted)
        if not fit.is_own_step:
            self._completed(chain, before)
        if fitted_step(chain) and not is_taken:
            self.begin(chain, is_own_step=fit.is_own_step)
            self.settle(seconds)
        return True
