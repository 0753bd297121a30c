"""YAML as plain data that knows its lines.

Scalars stay text, so `001100` is still a colour when its parameter reads it, and no tag can run code.
"""

import re
from typing import Any

import yaml

from palettefx import limits
from palettefx.errors import Error, brief

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_HASH_COLOR = re.compile(r"#(?:[0-9a-f]{8}|[0-9a-f]{6})\b", re.IGNORECASE)


class Text(str):
    line: int


class List(list[Any]):
    line: int


class Map(dict[Any, Any]):
    line: int


class _Builder:
    """Builds from parser events, so that limits apply before any deep or large value exists."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, _LOADER)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.count = 0
        self.lost_colors = _colors_in_comments(text)

    def document(self) -> Any:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if (value := self.value(event, 1)) is not None:
                    documents.append(value)
                if len(documents) > 1:
                    raise Error("a chain file holds one document; remove the ---", line=_line(event))
        return documents[0] if documents else None

    def value(self, event: Any, depth: int) -> Any:
        line, before = _line(event), self.count
        if depth > limits.YAML_DEPTH:
            raise Error(f"nested deeper than the limit of {limits.YAML_DEPTH}", line=line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Error(f"*{event.anchor} names no earlier value", line=line)
            result, size = self.anchors[event.anchor]
            self.spend(size, line)
            return result
        self.spend(1, line)
        if not isinstance(event, yaml.ScalarEvent):
            result = self.collection(event, depth)
        elif not event.style and event.value in ("", "~", "null"):
            self.refuse_lost_color(range(line, line + 1))
            result = None
        else:
            result = Text(event.value)
        if result is not None:
            result.line = line
        if event.anchor:
            self.anchors[event.anchor] = result, self.count - before
        return result

    def collection(self, start: Any, depth: int) -> List | Map:
        items = List()
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            items.append(self.value(event, depth + 1))
        if start.flow_style:
            self.refuse_lost_color(range(_line(start), _line(event)))
        if isinstance(start, yaml.SequenceStartEvent):
            return items
        mapping, merged = Map(), Map()
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Text):
                raise Error("a key must be plain text", line=getattr(key, "line", _line(start)))
            if key in mapping:
                raise Error(f"{brief(key)} is given twice", line=key.line)
            if key == "<<" and isinstance(value, Map):
                merged.update(value)
            else:
                mapping[key] = value
        mapping.update({key: value for key, value in merged.items() if key not in mapping})
        return mapping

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


def comments_in(text: str) -> list[str]:
    unquoted = ((line, _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), line)) for line in text.splitlines())
    return [
        line[found.end() - 1 :].rstrip() for line, bare in unquoted if (found := re.search(r"(^|\s)#", bare))
    ]


def _colors_in_comments(text: str) -> dict[int, str]:
    found = {}
    for number, line in enumerate(text.splitlines(), 1):
        bare = _QUOTED.sub("", line)
        if "#" in bare and (match := _HASH_COLOR.match(bare, bare.index("#"))):
            found[number] = match[0]
    return found


def parse_document(text: str) -> Any:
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
