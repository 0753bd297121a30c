"""YAML as plain data that knows its lines.

Scalars stay text, so `001100` is still a colour when its parameter reads it, and no tag can run code.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from palettefx import limits
from palettefx.errors import Error, brief

MERGE = "<<"

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_HASH_COLOR = re.compile(r"#(?:[0-9a-f]{8}|[0-9a-f]{6})\b", re.IGNORECASE)


class Text(str):
    line: int


class List(list[Any]):
    line: int


class Map(dict[Any, Any]):
    line: int
    # Those that it has through an anchor, and so in common with other mappings.
    shared_keys: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Node:
    """A value as it is written: from which line and column to which, and in what parts."""

    value: Any
    start: tuple[int, int]
    end: tuple[int, int]
    anchor: str | None = None
    children: list["Node"] = field(default_factory=list)  # a mapping's keys and values take turns
    is_block: bool = False
    is_aliased: bool = False
    original: "Node | None" = None  # of an alias


class _Builder:
    """Builds from parser events, so that limits apply before any deep or large value exists."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, _LOADER)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.count = 0
        self.lost_colors = _colors_in_comments(text)

    def document(self) -> Node | None:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if (node := self.node(event, 1)).value is not None:
                    documents.append(node)
                if len(documents) > 1:
                    raise Error("a chain file holds one document; remove the ---", line=_line(event))
        return documents[0] if documents else None

    def node(self, event: Any, depth: int) -> Node:
        line, before = _line(event), self.count
        if depth > limits.YAML_DEPTH:
            raise Error(f"nested deeper than the limit of {limits.YAML_DEPTH}", line=line)
        node = Node(None, _place(event.start_mark), _place(event.end_mark))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(node, event.anchor, line)
        self.spend(1, line)
        if not isinstance(event, yaml.ScalarEvent):
            self.collection(node, event, depth)
        elif not event.style and event.value in ("", "~", "null"):
            self.refuse_lost_color(range(line, line + 1))
        else:
            node.value = Text(event.value)
        if node.value is not None:
            node.value.line = line
        if event.anchor:
            node.anchor = event.anchor
            self.anchors[event.anchor] = node, self.count - before
        return node

    def alias(self, node: Node, anchor: Any, line: int) -> Node:
        if anchor not in self.anchors:
            raise Error(f"*{anchor} names no earlier value", line=line)
        original, size = self.anchors[anchor]
        self.spend(size, line)
        node.value, node.original, original.is_aliased = original.value, original, True
        if isinstance(node.value, Map):
            node.value.shared_keys = tuple(node.value)
        return node

    def collection(self, node: Node, start: Any, depth: int) -> None:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            node.children.append(self.node(event, depth + 1))
        if start.flow_style:
            self.refuse_lost_color(range(_line(start), _line(event)))
        items = List(child.value for child in node.children)
        node.value = items if isinstance(start, yaml.SequenceStartEvent) else _mapping(items, _line(start))
        node.end, node.is_block = _place(event.end_mark), not start.flow_style

    def spend(self, values: int, line: int) -> None:
        self.count += values
        if self.count > limits.YAML_VALUES:
            raise Error(f"more than the limit of {limits.YAML_VALUES:,} values, aliases counted", line=line)

    def refuse_lost_color(self, lines: range) -> None:
        for line in lines:
            if color := self.lost_colors.get(line):
                raise Error(f'{color} starts a YAML comment; quote it: "{color}"', line=line)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _place(mark: Any) -> tuple[int, int]:
    return mark.line, mark.column


def _mapping(items: List, line: int) -> Map:
    mapping, merged = Map(), Map()
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Text):
            raise Error("a key must be plain text", line=getattr(key, "line", line))
        if key in mapping:
            raise Error(f"{brief(key)} is given twice", line=key.line)
        if key == MERGE and isinstance(value, Map):
            merged.update(value)
        else:
            mapping[key] = value
    mapping.update({key: value for key, value in merged.items() if key not in mapping})
    mapping.shared_keys = tuple(merged)
    return mapping


def _colors_in_comments(text: str) -> dict[int, str]:
    found = {}
    for number, line in enumerate(text.splitlines(), 1):
        bare = _QUOTED.sub("", line)
        if "#" in bare and (match := _HASH_COLOR.match(bare, bare.index("#"))):
            found[number] = match[0]
    return found


def parse_document(text: str) -> Any:
    root = parse_tree(text)
    return root.value if root else None


def parse_tree(text: str) -> Node | None:
    builder = _Builder(text)
    try:
        return builder.document()
    except yaml.MarkedYAMLError as error:
        lines = text.splitlines() or [""]
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
        if error.context_mark and "flow" in (error.context or ""):
            builder.refuse_lost_color(range(error.context_mark.line + 1, line + 1))
        if re.match(r" *\t", lines[line - 1]):
            raise Error("YAML cannot be indented with tabs; use spaces", line=line) from None
        if "\xa0" in "".join(lines[max(line - 2, 0) : line]):
            raise Error(
                "a no-break space stands here or on the line above; type an ordinary one", line=line
            ) from None
        if "quoted" in (error.context or "") and "\\" in lines[line - 1]:
            raise Error(
                "in double quotes a backslash is an escape; write / or use single quotes", line=line
            ) from None
        builder.refuse_lost_color(range(line, line + 1))
        raise Error(f"this is not valid YAML: {error.problem}", line=line) from None
    except (yaml.YAMLError, UnicodeError):
        raise Error("this is not valid YAML: it holds characters that are not text") from None
