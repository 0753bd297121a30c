"""Undo and redo, as copies of the chain."""

from palettefx.chain.chain import Chain
from palettefx.chain.origin import origin_of, set_origin

_DEPTH = 200


class History:
    def __init__(self, chain: Chain) -> None:
        self._states = [chain.copy()]
        self._position = 0

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position + 1 < len(self._states)

    @property
    def present(self) -> Chain:
        return self._states[self._position]

    def record(self, chain: Chain) -> bool:
        """Whether `chain` was a change."""
        if is_same(chain, self.present):
            set_origin(self.present, origin_of(chain))
            return False
        self._states = [*self._states[: self._position + 1], chain.copy()][-_DEPTH:]
        self._position = len(self._states) - 1
        return True

    def amend(self, before: Chain, after: Chain) -> None:
        """For what completes the last step, if that left the chain as `before`."""
        if is_same(before, self.present):
            self._states[self._position] = after.copy()

    def retract(self, chain: Chain) -> None:
        """If it is the last step, the next takes its place."""
        self._position -= self.can_undo and is_same(chain, self.present)

    def step(self, direction: int) -> Chain:
        self._position += direction
        return self._states[self._position].copy()


def is_same(first: Chain, second: Chain) -> bool:
    """In settings, and in the text of their effects too."""
    return first.looks_like(second) and all(a.effect is b.effect for a, b in zip(first, second, strict=True))
