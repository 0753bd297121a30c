"""Reading the fields of a binary file without running off its end."""

import struct
from typing import Any

from palettefx.errors import Error


class Cursor:
    def __init__(self, content: bytes, byte_order: str, offset: int = 0, end: int | None = None) -> None:
        self._content = content
        self._byte_order = byte_order
        self._end = len(content) if end is None else end
        self.offset = offset

    @property
    def remaining(self) -> int:
        return self._end - self.offset

    def skip(self, size: int) -> int:
        """Pass `size` bytes, and give the offset of the first."""
        if not 0 <= size <= self.remaining:
            raise self.error("the file is cut short or damaged")
        self.offset += size
        return self.offset - size

    def read(self, layout: str) -> tuple[Any, ...]:
        """The next fields, as `struct` describes them."""
        layout = self._byte_order + layout
        return struct.unpack_from(layout, self._content, self.skip(struct.calcsize(layout)))

    def section(self, size: int) -> "Cursor":
        """Pass `size` bytes, and give a cursor over just those."""
        return Cursor(self._content, self._byte_order, self.skip(size), self.offset)

    def error(self, cause: str) -> Error:
        return Error(f"{cause} (at byte {self.offset})")
