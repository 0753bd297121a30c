"""`Pairs`: colours, each with the one that replaces it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from palettefx import values
from palettefx.color import Packed, Pixels, packed, parse_color, to_hex
from palettefx.errors import Error, brief


@dataclass(frozen=True)
class Pairs:
    _bytes: bytes = b""

    @classmethod
    def of(cls, sources: Pixels, targets: Pixels) -> "Pairs":
        return cls(np.hstack([sources, targets]).tobytes())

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

    def targets_outside(self, colors: Pixels) -> Packed:
        """The visible ones that are not among `colors`."""
        visible = packed(self.targets)[self.targets[:, 3] > 0]
        return np.setdiff1d(visible & 0xFFFFFF, packed(colors) & 0xFFFFFF)

    def __len__(self) -> int:
        return len(self._bytes) // 8
