"""A count that an effect keeps by the clock, worked out here since a shader's floats are too coarse."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from palettefx import values
from palettefx.errors import Error

# It fits an int, and every length up to 16 divides it, so that a pattern does not jump when the count wraps.
_WRAP = 720_720 * 2048
_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Clock:
    """From `#pragma clock NAME rate=A period=B start=C`, where A, B and C are parameters."""

    name: str
    inputs: tuple[tuple[str, str], ...]

    @classmethod
    def parse(cls, name: str, words: list[str]) -> "Clock":
        if not all("=" in word for word in words):
            raise Error("a clock names its parameters, as in: #pragma clock steps rate=speed")
        given = dict(word.split("=", 1) for word in words)
        return cls(name, tuple(values.entries("clock input", given, ("rate", "period", "start")).items()))

    def read(self, time: float, settings: Mapping[str, Any]) -> tuple[int, float]:
        """The whole part and the fraction of (time - start) * rate / period."""
        given = {
            role: settings[parameter] for role, parameter in self.inputs if settings[parameter] is not None
        }
        period = given.get("period", 1)
        count = (time - given.get("start", 0)) * given.get("rate", 1) / period if abs(period) > 1e-9 else 0
        return int(math.fmod(math.floor(count), _WRAP)), count % 1


def shader_time(time: float) -> float:
    """It starts again each day. Any later, and a float32 could not tell one frame from the next."""
    return math.fmod(time, _DAY)
