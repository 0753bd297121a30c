"""Making YAML text say something else, while its comments, anchors and the spelling of the rest stay."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from palettefx.chain.document import MERGE, Node, parse_document
from palettefx.chain.source import Entry, Source
from palettefx.chain.spelling import needs_lines, scalar
from palettefx.errors import Error


class Items(list[Any]):
    """A list that is written one item a line, and knows which of the text's items each one was."""

    def __init__(self, items: Iterable[tuple[int | None, Any]]) -> None:
        listed = list(items)
        super().__init__(item for _, item in listed)
        self.sources = [source for source, _ in listed]


class _Wanted(NamedTuple):
    """An entry to write, and the number of the one in the text that it stands for."""

    source: int | None
    key: str | None
    value: Any


def spliced(source: Source, document: dict[str, Any]) -> tuple[str, bool]:
    """The new text, and whether every alias that was not itself changed still follows its anchor."""
    splicer = _Splicer(source)
    result = splicer.whole(document)
    if parse_document(result) != document:
        raise Error("its layout is not one that can be edited")
    return result.replace("\n", source.newline), splicer.keeps_sharing


class _Splicer:
    """Each method gives the new text for one node. They must be called in the order of that text."""

    def __init__(self, source: Source) -> None:
        self.keeps_sharing = True
        self._source, self._text = source, source.text
        self._shared = {id(node.value): node for node in source.nodes() if node.is_aliased}
        # What each anchor holds, once the new text has come to it.
        self._defined: dict[Node, Any] = {}
        # Comments from text that was replaced, which go above the entry that held them.
        self._loose: list[str] = []

    def whole(self, document: dict[str, Any]) -> str:
        root = self._source.root
        if root is None:
            entries = (self._new_entry(_Wanted(None, *pair), "") for pair in document.items())
            return self._text[1:-1] + "".join(f"{entry}\n" for entry in entries)
        opening = self._text.rindex("\n", 0, self._source.start(root))
        body = self._value(root, document, opening, None)
        text = (
            self._text[:opening] + self._lines(self._loose, "") + body + self._text[self._source.end(root) :]
        )
        return text[1:-1]

    def _value(self, node: Node, new: Any, opening: int, indent: str | None, is_item: bool = False) -> str:
        """From `opening` to the node's end. `indent` is that of its entry, if a block holds that."""
        gap = "" if node.is_block else self._text[opening : self._source.start(node)]
        if node.original or node.is_aliased:
            return gap + self._shared_value(node, new, opening)
        unfolds = indent is not None and needs_lines(new) and new != node.value
        if (node.is_block or not unfolds) and (edited := self._edited(node, new, opening)) is not None:
            return gap + edited
        self._discard(node, opening)
        anchor = f"&{node.anchor} " if node.anchor else ""
        if indent is not None and (block := self._new_block(new, indent, is_item)):
            return (" " * bool(anchor) + anchor).rstrip(" ") + block
        space = gap or " " * (self._text[opening - 1] in ":-")
        return space + anchor + self._flow(new, is_item and not anchor)

    def _discard(self, node: Node, opening: int) -> None:
        start = opening if node.is_block else self._source.start(node)
        self._loose += self._source.comments(start, self._source.end(node))

    def _edited(self, node: Node, new: Any, opening: int) -> str | None:
        """None if it must be replaced as a whole."""
        if node.children and (wanted := self._wanted(node, new)):
            return self._block(node, wanted, opening) if node.is_block else self._bracketed(node, wanted)
        return self._text[self._source.start(node) : self._source.end(node)] if new == node.value else None

    def _wanted(self, node: Node, new: Any) -> list[_Wanted]:
        old = node.value
        if isinstance(old, list) and isinstance(new, list):
            sources = new.sources if isinstance(new, Items) else range(len(new) * (len(new) == len(old)))
            return [_Wanted(source, None, item) for source, item in zip(sources, new, strict=False)]
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return []
        own = {key.value: number for number, key in enumerate(node.children[::2])}
        merged = node.children[2 * own[MERGE] + 1].value if MERGE in own else {}
        if not merged.keys() <= new.keys():
            self.keeps_sharing = False
            return []
        if len(own) == len(new) == 1 and not merged:  # an effect keeps its place when its path changes
            own = dict.fromkeys(new, 0)
        wanted = [
            _Wanted(own.get(key), key, value)
            for key, value in new.items()
            if key in own or key not in merged or value != merged[key]
        ]
        if MERGE in own:
            wanted.insert(own[MERGE], _Wanted(own[MERGE], MERGE, merged))
        return wanted

    # Collections

    def _block(self, node: Node, wanted: list[_Wanted], opening: int) -> str | None:
        source, text = self._source, self._text
        entries = source.entries(node)
        indent, is_inline = source.indent(entries[0].start), source.line_end(opening) > entries[0].start
        if is_inline and wanted[0].source != 0:  # its first entry shares a line with a hyphen
            return None
        # Each entry has the lines above it, and the rest of its last line.
        cuts = [opening if is_inline else source.line_end(opening)]
        cuts += [source.line_end(source.end(entry.value)) for entry in entries]
        kept, parts = {item.source for item in wanted}, [text[opening : cuts[0]]]
        for item in wanted:
            if (number := item.source) is None:
                parts.append(f"\n{indent}{self._new_entry(item, indent)}")
                continue
            first = next((above + 1 for above in reversed(range(number)) if above in kept), 0)
            of_removed_entries = source.comments(cuts[first], cuts[number])
            parts.append(self._lines(of_removed_entries, indent))
            entry, waiting = entries[number], len(self._loose)
            body, end = self._entry(entry, item, indent), source.end(entry.value)
            # The comment after an entry of one line stays on that line, though the entry may have grown.
            first_line = len(body if "\n" in text[entry.start : end] else body.partition("\n")[0])
            body = body[:first_line] + text[end : cuts[number + 1]] + body[first_line:]
            if not (is_inline and number == 0):
                body = "".join(f"{comment}\n{indent}" for comment in self._loose[waiting:]) + body
                del self._loose[waiting:]
            parts.append(text[cuts[number] : entry.start] + body)
        after_kept = max((number + 1 for number in kept if number is not None), default=0)
        return "".join(parts) + self._lines(source.comments(cuts[after_kept], cuts[-1]), indent)

    def _bracketed(self, node: Node, wanted: list[_Wanted]) -> str:
        """What lies between the entries stays where it is, for as many entries as there are."""
        source, entries = self._source, self._source.entries(node)
        starts = [source.start(node), *(source.end(entry.value) for entry in entries)]
        gaps = list(zip(starts, [*(entry.start for entry in entries), source.end(node)], strict=True))
        kept = {item.source for item in wanted}
        removed = [
            (entry.start, starts[number + 1]) for number, entry in enumerate(entries) if number not in kept
        ]
        self._loose += [
            comment for span in (*removed, *gaps[len(wanted) : -1]) for comment in source.comments(*span)
        ]
        parts = []
        for place, item in enumerate(wanted):
            parts.append(self._text[slice(*gaps[place])] if place < len(entries) else ", ")
            is_new = item.source is None
            parts.append(
                self._new_entry(item, None) if is_new else self._entry(entries[item.source or 0], item, None)
            )
        return "".join(parts) + self._text[slice(*gaps[-1])]

    def _entry(self, entry: Entry, item: _Wanted, indent: str | None) -> str:
        is_renamed = entry.key is not None and entry.key.value != item.key
        head = f"{scalar(item.key)}:" if is_renamed else self._text[entry.start : entry.opening]
        return head + self._value(entry.value, item.value, entry.opening, indent, is_item=entry.key is None)

    # Anchors

    def _shared_value(self, node: Node, new: Any, opening: int) -> str:
        """A mapping that differs from the shared one merges it, and adds the difference."""
        old = self._defined.get(node.original or node, node.value)
        if new == old:
            return self._use(node, opening)
        if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
            used = self._use(node, opening)
            changes = [_Wanted(None, key, value) for key, value in new.items() if value != old.get(key)]
            if not node.is_block:
                return f"{{{MERGE}: {', '.join([used, *(self._new_entry(item, None) for item in changes)])}}}"
            indent = self._source.indent(self._source.entries(node)[0].start)
            lines = [
                MERGE + ":" + used.replace("\n", "\n  "),
                *(self._new_entry(item, indent) for item in changes),
            ]
            return self._lines(lines, indent)
        self._discard(node, opening)
        holds_old = isinstance(new, dict) and any(value is old for value in new.values())
        if node.original is None and node not in self._defined and not holds_old:
            self._defined[node] = new  # its aliases can stay if they have changed alike
            return " " * node.is_block + f"&{node.anchor} {self._flow(new)}"
        return " " * node.is_block + self._flow(new)

    def _use(self, node: Node, opening: int) -> str:
        """The first use carries the anchor, wherever that now is."""
        if node.original is None and node not in self._defined:
            self._defined[node] = node.value
            return self._edited(node, node.value, opening) or ""
        self._discard(node, opening)
        return " " * node.is_block + self._reference(node.original or node)

    def _reference(self, original: Node) -> str:
        if original in self._defined:
            return f"*{original.anchor}"
        self._defined[original] = original.value
        return f"&{original.anchor} {self._spelled(original.value)}"

    # New text

    def _new_entry(self, item: _Wanted, indent: str | None) -> str:
        is_item = item.key is None
        head = "-" * (indent is not None) if is_item else f"{scalar(item.key)}:"
        if indent is not None and (block := self._new_block(item.value, indent, is_item)):
            return head + block
        return head + " " * bool(head) + self._flow(item.value, is_item)

    def _new_block(self, value: Any, indent: str, is_item: bool) -> str:
        """What follows a colon or a hyphen at `indent`, for a value that has lines of its own."""
        if isinstance(value, Items):
            wanted = [_Wanted(None, None, item) for item in value]
        else:
            wanted = [_Wanted(None, *pair) for pair in value.items()] if needs_lines(value) else []
        inner = indent + "  "
        lines = self._lines([self._new_entry(item, inner) for item in wanted], inner)
        return f" {lines.lstrip()}" if is_item and lines else lines

    def _flow(self, value: Any, is_item: bool = False) -> str:
        if value is not None and (original := self._shared.get(id(value))):
            if self._defined.get(original, value) == value:
                return self._reference(original)
            self.keeps_sharing = False
        text = self._spelled(value)
        return text[1:-1] if is_item and isinstance(value, dict) and len(value) == 1 else text

    def _spelled(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{scalar(key)}: {self._flow(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(self._flow(item, is_item=True) for item in value) + "]"
        return scalar(value)

    @staticmethod
    def _lines(lines: list[str], indent: str) -> str:
        return "".join(f"\n{indent}{line}" for line in lines)
