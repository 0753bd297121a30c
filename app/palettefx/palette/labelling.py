"""The cheapest choice for each node of a graph, when its links have costs too."""

import numpy as np

from palettefx.color import Floats, Indices

_ROUNDS = 30
_MOST_POLISHES = 200


class Labelling:
    """`own` is (choices, nodes). `shared` is (choices of `first`, choices of `second`, links)."""

    def __init__(self, own: Floats, shared: Floats, first: Indices, second: Indices) -> None:
        self._own, self._shared, self._first, self._second = own, shared, first, second
        self._nodes, self._links = np.arange(own.shape[1]), np.arange(len(first))
        rows = np.arange(len(own))[:, None] * own.shape[1]
        self._places = np.concatenate([rows + first, rows + second]).ravel()

    def solve(self) -> Indices:
        """A good answer, though not surely the best. It costs no more than every node's first choice."""
        starts = self._believed(), np.zeros_like(self._nodes)
        return min(map(self._polished, starts), key=self._cost)

    def _cost(self, choices: Indices) -> float:
        shared = self._shared[choices[self._first], choices[self._second], self._links]
        return float(self._own[choices, self._nodes].sum() + shared.sum())

    def _totals(self, to_first: Floats, to_second: Floats) -> Floats:
        """Each node's own costs, plus what each of its links hands it."""
        handed = np.bincount(self._places, np.concatenate([to_first, to_second]).ravel(), self._own.size)
        return np.asarray(self._own + handed.reshape(self._own.shape), np.float32)

    def _believed(self) -> Indices:
        """By damped min-sum belief propagation, which can move a whole ramp at once."""
        to_first = to_second = np.zeros(self._shared.shape[1:], np.float32)
        for _ in range(_ROUNDS):
            totals = self._totals(to_first, to_second)
            back = (self._shared + (totals[:, self._second] - to_second)[None]).min(1)
            forth = (self._shared + (totals[:, self._first] - to_first)[:, None]).min(0)
            to_first, to_second = (to_first + back - back.min(0)) / 2, (to_second + forth - forth.min(0)) / 2
        return np.asarray(self._totals(to_first, to_second).argmin(0))

    def _polished(self, choices: Indices) -> Indices:
        """Until no one node can do better. Of two that are linked, only the one that gains more moves."""
        first, second, links = self._first, self._second, self._links
        for _ in range(_MOST_POLISHES):
            totals = self._totals(
                self._shared[:, choices[second], links], self._shared[choices[first], :, links].T
            )
            gains = totals[choices, self._nodes] - totals.min(0)
            if not (moves := gains > 0).any():
                break
            moves[np.where(gains[first] < gains[second], first, second)] = False
            choices = np.where(moves, totals.argmin(0), choices)
        return choices
