"""The rows of an array parameter: as they are given, as a file says them, and as a shader holds them."""

import struct
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from palettefx import values
from palettefx.chain.spelling import Quoted
from palettefx.color import Rgba, parse_color, to_hex
from palettefx.errors import Error, brief, counted
from palettefx.kinds import Kind

if TYPE_CHECKING:
    from palettefx.chain.parameter import Parameter

WHITE = 255, 255, 255, 255


@dataclass(frozen=True)
class Rows:
    """Up to `capacity` values of `item`. A coloured row is a tuple of the item's numbers, then a colour."""

    item: "Parameter"
    capacity: int
    # The names of the item's numbers, if the declaration gives them.
    columns: tuple[str, ...] = ()
    is_colored: bool = False

    @property
    def slots(self) -> int:
        """How many of a shader's uniform vectors it takes."""
        return self.capacity * (1 + self.is_colored)

    @property
    def shape(self) -> str:
        return f"[{', '.join([*self.columns, *['colour'] * self.is_colored])}]"

    @property
    def fresh(self) -> Any:
        """What a new row starts as."""
        return self._row(self.item.default)

    def parse(self, value: Any) -> tuple[Any, ...]:
        name = self.item.name
        rows = value.tolist() if isinstance(value, np.ndarray) else value
        if not values.is_list(rows):
            raise Error(f"{name} must be a list, not {brief(value)}")
        if len(rows) > self.capacity:
            raise Error(f"{name} holds up to {counted(self.capacity, 'row')}, not {len(rows):,}")
        parsed = []
        for number, row in enumerate(rows, 1):
            try:
                parsed.append(self._row(row))
            except Error as error:
                raise Error(
                    f"row {number} of {name}: {error.cause}", line=getattr(row, "line", None)
                ) from None
        return tuple(parsed)

    def _row(self, row: Any) -> Any:
        length = self.item.length
        if not self.columns and self.item.kind is not Kind.VECTOR:
            return self.item.parse(row)
        if not self.columns and not values.is_list(row):  # [1, 2] would pass for two rows
            raise Error(f"a row is a list of {length} numbers, not {brief(row)}")
        if not self.columns:
            return self.item.parse(row)
        parts = list(row) if values.is_list(row) else [row]
        if len(parts) - length not in ((0, 1, 3) if self.is_colored else (0,)):
            raise Error(f"a row is {self.shape}, not {brief(row)}")
        read = values.integer if self.item.is_whole else values.number
        numbers = map(read, self.columns, parts)
        return (*numbers, _color(parts[length:])) if self.is_colored else tuple(numbers)

    def to_data(self, rows: tuple[Any, ...]) -> list[Any]:
        if self.is_colored:
            return [[*row[:-1], Quoted(to_hex(row[-1]))] for row in rows]
        return [list(row) if self.columns else self.item.to_data(row) for row in rows]

    def uniforms(self, rows: tuple[Any, ...]) -> dict[str, Any]:
        """By what each adds to the parameter's name. Rows that were not given are zeros."""
        length, uniforms = self.item.length, dict[str, Any](_size=len(rows))
        if self.item.kind is Kind.COLOR:
            return uniforms | {"": self._packed_colors(rows, length)}
        if self.is_colored:
            uniforms["_color"] = self._packed_colors(tuple(row[-1] for row in rows), 3)
        is_plain = length == 1 and not self.columns
        numbers = rows if is_plain else tuple(chain.from_iterable(row[:length] for row in rows))
        return uniforms | {"": self._packed(numbers, length, "i" if self.item.is_whole else "f")}

    def _packed_colors(self, colors: tuple[Rgba, ...], length: int) -> bytes:
        return self._packed(
            tuple([channel / 255 for color in colors for channel in color[:length]]), length, "f"
        )

    def _packed(self, numbers: tuple[float, ...], length: int, code: str) -> bytes:
        return struct.pack(f"{len(numbers)}{code}", *numbers).ljust(4 * length * self.capacity, b"\0")


def _color(parts: list[Any]) -> Rgba:
    """Nothing, one colour, or its three channels, as a row of a numpy array has them."""
    if len(parts) == 3:
        return parse_color([values.integer("a channel of the colour", part, 0, 255) for part in parts])
    return parse_color(parts[0]) if parts else WHITE
