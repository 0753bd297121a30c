"""GL objects, kept while they are useful and within a budget."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar


class Releasable(Protocol):
    def release(self) -> None: ...


Held = TypeVar("Held", bound=Releasable)


@dataclass(slots=True)
class _Item(Generic[Held]):
    held: Held
    frame: int
    cost: int


class Cache(Generic[Held]):
    """Drops the least recently used past its budget, but nothing that the current frame uses."""

    def __init__(self, budget: int, cost: Callable[[Held], int]) -> None:
        self.budget = budget
        self.total = 0
        self.frame = 0
        self._cost = cost
        self._items: OrderedDict[Hashable, _Item[Held]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._items)

    def find(self, key: Hashable) -> Held | None:
        if (item := self._items.get(key)) is None:
            return None
        item.frame = self.frame
        self._items.move_to_end(key)
        return item.held

    def get(self, key: Hashable, make: Callable[[], Held]) -> Held:
        if (held := self.find(key)) is None:
            self._items[key] = _Item(held := make(), self.frame, 0)
            self.weigh(key)
        return held

    def hand_over(self, key: Hashable, suits: Callable[[Held], bool], unused_since: int) -> Held | None:
        """Move to `key` the latest object that suits, of those that have not been used since that frame."""
        for old_key, item in reversed(self._items.items()):
            if item.frame < unused_since and suits(item.held):
                self._items[key] = self._items.pop(old_key)
                return self.find(key)
        return None

    def weigh(self, key: Hashable) -> None:
        """For an object that has changed its size."""
        item = self._items[key]
        before, item.cost = item.cost, self._cost(item.held)
        self.total += item.cost - before

    def make_room(self, room: int, unused_since: int) -> bool:
        """Whether `room` more fits, after dropping only what has not been used since that frame."""
        while self._items and self.total + room > self.budget:
            key, item = next(iter(self._items.items()))
            if item.frame >= unused_since:
                break
            del self._items[key]
            self.total -= item.cost
            item.held.release()
        return self.total + room <= self.budget

    def trim(self) -> None:
        if self.total > self.budget:
            self.make_room(0, self.frame)

    def release(self) -> None:
        self.make_room(self.budget + 1, self.frame + 1)
