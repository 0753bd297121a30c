"""Palettes made from other palettes, as new orders of the same entries."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from palettefx import values
from palettefx.color import Indices, Pixels, to_oklab
from palettefx.palette.matching import nearest
from palettefx.palette.ramps import ramp_steps

Operation = tuple[str, Any]

OPERATIONS = ("sort", "reverse", "rotate", "shift")


def parse_operations(settings: Mapping[str, Any]) -> tuple[Operation, ...]:
    """The operations among `settings`, in the order written."""
    operations: list[Operation] = []
    for name, value in settings.items():
        with values.at(value):
            if name == "sort":
                operations.append((name, values.choice("sort order", value, ["lightness"])))
            elif name == "reverse":
                operations.append((name, values.switch(name, value)))
            elif name in OPERATIONS:
                operations.append((name, values.integer(name, value)))
    return tuple(operations)


def lightness_order(colors: Pixels) -> Indices:
    return np.argsort(to_oklab(colors)[:, 0], kind="stable")


def derive(colors: Pixels, operation: Operation) -> Pixels:
    name, amount = operation
    if name == "sort":
        return colors[lightness_order(colors)]
    if name == "reverse":
        return colors[::-1] if amount else colors
    if name == "rotate":
        return np.roll(colors, amount, axis=0)
    return colors[ramp_steps(colors, amount)]


def partners(first: Pixels, second: Pixels, pair: str) -> Pixels:
    """For each entry of `first`, the entry of `second` that replaces it."""
    if pair == "index" or (pair == "auto" and len(first) == len(second)):
        return second[np.arange(len(first)) % len(second)]
    # A transparent entry has no lightness and is near nothing.
    targets = second[second[:, 3] > 0] if second[:, 3].any() else second
    if pair == "nearest":
        return targets[nearest(to_oklab(first), to_oklab(targets))[0]]
    visible = np.flatnonzero(first[:, 3])
    ranks = np.arange(len(visible)) * (len(targets) - 1) / max(len(visible) - 1, 1)
    result = first.copy()
    result[visible[lightness_order(first[visible])]] = targets[lightness_order(targets)][
        (ranks + 0.5).astype(int)
    ]
    return result
