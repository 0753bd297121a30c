"""`Pairs`: colours, each with the one that replaces it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from palettefx import values
from palettefx.color import Pixels, parse_color, to_hex, to_oklab
from palettefx.errors import Error, brief
from palettefx.palette.derive import partners
from palettefx.palette.matching import nearest
from palettefx.palette.palette import Palette
from palettefx.palette.usage import strays


@dataclass(frozen=True)
class Pairs:
    _bytes: bytes = b""

    @classmethod
    def of(cls, sources: Pixels, targets: Pixels) -> "Pairs":
        return cls(np.hstack([sources, targets]).tobytes())

    @classmethod
    def to_nearest(cls, colors: Pixels, palette: Palette) -> "Pairs":
        return cls.of(colors, colors).within(palette)

    @classmethod
    def parse(cls, given: object) -> "Pairs":
        if isinstance(given, Pairs):
            return given
        if not isinstance(given, Mapping):
            raise Error(f'write each colour and its replacement, as "5fcde4": "2ce8f5", not {brief(given)}')
        table = {}
        for key, target in given.items():
            with values.at(key):
                if (source := parse_color(key))[3] < 255:
                    raise Error(f"{brief(key)} has an alpha, but pixels are matched by their colour alone")
                if source in table:
                    raise Error(f"{to_hex(source)} is given twice")
                if target is None:
                    raise Error(f"{to_hex(source)} has no replacement; give one or remove it")
                table[source] = parse_color(target)
        return cls(b"".join(bytes(source + target) for source, target in table.items()))

    @property
    def sources(self) -> Pixels:
        return np.frombuffer(self._bytes, np.uint8).reshape(-1, 8)[:, :4]

    @property
    def targets(self) -> Pixels:
        return np.frombuffer(self._bytes, np.uint8).reshape(-1, 8)[:, 4:]

    @property
    def hex(self) -> dict[str, str]:
        return dict(zip(map(to_hex, self.sources.tolist()), map(to_hex, self.targets.tolist()), strict=True))

    def leave(self, palette: Palette) -> NDArray[np.bool_]:
        """Which pairs lead to a visible colour that the palette lacks."""
        return strays(self.targets, palette)

    def within(self, palette: Palette) -> "Pairs":
        """Each source that would leave the palette gets its nearest colour there instead."""
        targets, leaving, entries = self.targets.copy(), self.leave(palette), palette.visible.colors
        if leaving.any():
            targets[leaving, :3] = entries[nearest(to_oklab(self.sources[leaving]), to_oklab(entries))[0], :3]
        return Pairs.of(self.sources, targets)

    def __len__(self) -> int:
        return len(self._bytes) // 8

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(self._bytes + other._bytes)


def whole_table(
    first: Palette, second: Palette, pair: str, pairs: Pairs | None, pins: Pairs | None, fitted: bool
) -> Pairs:
    """The earliest of equal sources is the one that is matched, so pins come first."""
    palettes = Pairs.of(first.colors, partners(first.colors, second.colors, pair))
    return (pins or Pairs()) + (pairs.within(second) if pairs and fitted else pairs or Pairs()) + palettes
