"""Where each value and comment of a YAML document lies in its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from palettefx.chain.document import Node, parse_tree
from palettefx.errors import Error

_COMMENT = re.compile("#[^\n\x85\u2028\u2029]*")
_COLON = re.compile(r" *:")
_HYPHEN = re.compile(r"(?:\s|#.*\n|[&!]\S*\s)*-")


@dataclass(frozen=True)
class Entry:
    """A key with its value, or an item of a list."""

    key: Node | None
    value: Node
    start: int  # at its key or hyphen
    opening: int  # after its colon or hyphen


class Source:
    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if "\r\n" in text else "\n"
        # Padded, so that every line lies between two line breaks.
        self.text = "\n" + re.sub("\r\n?", "\n", text) + "\n"
        self.root = parse_tree(self.text)
        self._lines = [0, *(match.end() for match in re.finditer("[\n\x85\u2028\u2029]", self.text))]
        letters = list(self.text)
        for node in self.nodes():
            if isinstance(node.value, str):
                start, end = self.start(node), self.end(node)
                letters[start:end] = "_" * (end - start)
        self._without_scalars = "".join(letters)

    def nodes(self) -> Iterator[Node]:
        waiting = [self.root] if self.root else []
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children

    def start(self, node: Node) -> int:
        return self._lines[node.start[0]] + node.start[1]

    def end(self, node: Node) -> int:
        """A block ends with its last line, and so holds the comment there."""
        if node.is_block:
            return self.line_end(self.end(node.children[-1]))
        end = self._lines[node.end[0]] + node.end[1]
        return end - (end > self.start(node) and self.text[end - 1] == "\n")  # as after a | scalar

    def line_end(self, place: int) -> int:
        return self.text.index("\n", place)

    def indent(self, place: int) -> str:
        return " " * (place - self.text.rindex("\n", 0, place) - 1)

    def comments(self, start: int = 0, end: int | None = None) -> list[str]:
        return [comment.rstrip() for comment in _COMMENT.findall(self._without_scalars[start:end])]

    def entries(self, node: Node) -> list[Entry]:
        if isinstance(node.value, dict):
            pairs = zip(node.children[::2], node.children[1::2], strict=True)
            return [
                Entry(key, value, self.start(key), self._after(_COLON, self.end(key))) for key, value in pairs
            ]
        if not node.is_block:
            return [Entry(None, item, self.start(item), self.start(item)) for item in node.children]
        places = [self.start(node), *map(self.end, node.children)]
        openings = (self._after(_HYPHEN, place) for place in places[:-1])
        return [
            Entry(None, item, place - 1, place) for item, place in zip(node.children, openings, strict=True)
        ]

    def _after(self, mark: re.Pattern[str], place: int) -> int:
        if not (found := mark.match(self._without_scalars, place)):
            raise Error("its layout is not one that can be edited")
        return found.end()
