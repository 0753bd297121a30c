"""Saving a chain. Only the settings and effects that changed are rewritten; other lines stay as they are."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError

from palettefx import limits, values
from palettefx.chain.chain import SETTINGS, Chain, Origin
from palettefx.chain.document import comments_in, parse_document
from palettefx.chain.load import parse_chain
from palettefx.chain.presets import preset_folder
from palettefx.chain.roundtrip import keeping_comments, patch, portable, rewritten
from palettefx.chain.step import Step, identities, numbered
from palettefx.errors import Error, located
from palettefx.files import is_bare_name, write_bytes
from palettefx.palette.palette import Palette

_BARE_ITEM = re.compile(r"(-\s+(?:\"[^\"]*\"|'[^']*'|[^#\n]*?)):?( +#.*)?$", re.MULTILINE)


def is_builtin(path: Path) -> bool:
    return path.resolve().is_relative_to(preset_folder().resolve())


def save_chain(chain: Chain, path: Path, must_load: bool = True) -> None:
    """Each draft is read back first, since what is saved must load as the same chain."""
    with located(path):
        if is_builtin(path):
            raise Error("this is a built-in preset; save the chain under another name")
        _detach_stale_palettes(chain)
        problem = "a file that it uses has changed"
        for text in _drafts(chain, path):
            try:
                if len(text.encode()) > limits.TEXT_FILE_BYTES:
                    raise Error("it is too large; keep its palettes in files of their own")
                if parse_chain(text, path).looks_like(chain):
                    break
            except Error as error:
                problem = error.cause
        else:
            if must_load:
                raise Error(f"the chain would not load again: {problem}")
    write_bytes(path, text.encode())


def _detach_stale_palettes(chain: Chain) -> None:
    """A palette whose file has gone or changed is saved as its colours."""

    def current(palette: Palette) -> Palette:
        with suppress(Error):
            if palette.file is None or Palette.load(palette.to_data()) == palette:
                return palette
        return Palette(palette.colors, palette.name, palette.author)

    chain.palette = current(chain.palette)
    for step in chain:
        step.values |= {
            name: current(value) for name, value in step.values.items() if isinstance(value, Palette)
        }


def _drafts(chain: Chain, path: Path) -> Iterator[str]:
    """From the most faithful to the plainest."""
    origin = None if chain.origin is None or is_builtin(chain.origin.path) else chain.origin
    for keeps_parent in (True, False) if origin else ():
        assert origin is not None
        with suppress(YAMLError, Error, LookupError, TypeError, AttributeError):
            edited = _Editor(origin, chain, path.parent, keeps_parent).text()
            yield edited.replace("\n", "\r\n") if "\r\n" in origin.text else edited
    # A layout that cannot be edited line by line, such as one with aliases, still keeps its comments.
    comments = "".join(f"{comment}\n" for comment in comments_in(origin.text if origin else ""))
    data = portable(chain.to_data(), path.parent)
    head = {name: data[name] for name in SETTINGS if name != "pixel_size" or chain.pixel_size > 1}
    items = "".join(_new_item(source, own, "  ") for item in data["effects"] for source, own in item.items())
    yield (
        comments
        + rewritten("", lambda top: top.update(head))
        + (f"effects:\n{items}" if items else "effects: []\n")
    )


def _new_item(source: str, settings: Any, indent: str) -> str:
    entry = rewritten("", lambda top: top.update({source: settings}))
    return f"{indent}- {entry if settings else entry.removesuffix(': {}' + chr(10)) + chr(10)}"


@dataclass
class _Block:
    """The lines of one key or list item, and the comments and blank lines above them."""

    lead: str
    code: str


def _blocks(lines: list[str], starts: list[int]) -> tuple[list[_Block], str]:
    """Cut before each line in `starts`. Also returns the comments that trail the last block."""
    blocks, taken = [], 0
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        while end > start + 1 and lines[end - 1].strip()[:1] in ("", "#"):
            end -= 1
        blocks.append(_Block("".join(lines[taken:start]), "".join(lines[start:end])))
        taken = end
    return blocks, "".join(lines[taken:])


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {name: new.get(name) for name in {**new, **old} if old.get(name) != new.get(name)}


class _Editor:
    def __init__(self, origin: Origin, chain: Chain, folder: Path, keeps_parent: bool) -> None:
        self.origin, self.chain, self.folder = origin, chain, folder
        self.parent = origin.parent if keeps_parent else None
        self.flattens = origin.parent is not None and not keeps_parent
        self.old = portable(origin.data, origin.path.parent)
        self.new = portable(chain.to_data(), folder)

    def text(self) -> str:
        lines = [f"{line}\n" for line in self.origin.text.splitlines()]
        document = parse_document(self.origin.text)
        cut, trail = _blocks(lines, [key.line - 1 for key in document])
        blocks = {values.canonical(key): block for key, block in zip(document, cut, strict=True)}
        changed = {
            name: self.new[name]
            for name in SETTINGS
            if self.old[name] != self.new[name] or (self.flattens and name not in blocks)
        }
        if self.flattens:
            blocks["extends"].code = ""
        elif self.parent is not None and self.folder != self.origin.path.parent:
            parent_file = self.parent.chain_files[0]
            changed["extends"] = (
                parent_file.stem if is_builtin(parent_file) else portable(parent_file, self.folder)
            )
        for name, value in changed.items():
            block = blocks.get(name) or _Block("", "")
            block.code = _edited_setting(block.code, name, value, self.old.get(name))
            blocks = blocks if name in blocks else _inserted(blocks, name, block)
        if self.old["effects"] != self.new["effects"] or self.flattens:
            key = next((key for key in document if values.canonical(key) == "effects"), None)
            block = blocks.setdefault("effects", _Block("", "effects:\n"))
            block.code = self._effects(block.code, document.get(key) or [], key.line if key else 0)
        return "".join(block.lead + block.code for block in blocks.values()) + trail

    def _effects(self, code: str, items: list[Any], first_line: int) -> str:
        heading, *lines = code.splitlines(keepends=True)
        if "[" in heading.partition("#")[0]:  # a list on one line becomes one effect a line
            heading = keeping_comments(code, re.sub(r" *\[[^#\n]*?( +#.*)?$", r"\1", heading, count=1))
            known = {}
        else:
            cut = _blocks(lines, [item.line - first_line - 1 for item in items])[0] if items else []
            known = dict(zip(numbered(map(_item_name, items)), zip(items, cut, strict=True), strict=True))
        indent = next((block.code.partition("-")[0] for _, block in known.values()), "  ")
        old_items = [next(iter(item.items())) for item in self.old["effects"]]
        old = dict(zip(self.origin.steps, old_items, strict=True))
        inherited = dict(zip(identities(self.parent or []), self.parent or [], strict=True))
        written = []
        for identity, step, item in zip(identities(self.chain), self.chain, self.new["effects"], strict=True):
            source, settings = next(iter(item.items()))
            from_parent = (
                portable(inherited[identity].settings(), self.folder) if identity in inherited else {}
            )
            settings.update({name: self._current(step, name) for name in from_parent if name not in settings})
            if identity in known and Path(old[identity][0]).name == Path(source).name:
                parsed, block = known.pop(identity)
                changes = settings if self.flattens else {}
                changes = {**changes, **_changes(old[identity][1], settings)}
                moved = source if source != old[identity][0] else None
                edited = (
                    _edited_item(block.code, parsed, step, changes, moved) if changes or moved else block.code
                )
                written.append(block.lead + edited)
            elif identity not in inherited or from_parent != settings:
                own = {
                    name: value
                    for name, value in settings.items()
                    if name == "name" or from_parent.get(name) != value
                }
                written.append(_new_item(source, portable(own, self.folder), indent))
        if not written:
            heading = re.sub(r"^(\w+ *):", r"\1: []", heading, count=1, flags=re.MULTILINE)
        return heading + "".join(written) + "".join(block.lead for _, block in known.values())

    def _current(self, step: Step, name: str) -> Any:
        """A default, spelled out because the parent says otherwise."""
        value = (
            step.parameter(name).to_data(step.values[name]) if name in step.values else getattr(step, name)
        )
        return portable(value, self.folder)


def _edited_setting(code: str, name: str, new: Any, old: Any) -> str:
    return keeping_comments(code, rewritten(code, lambda top: patch(top, {name: new}, {name: old})))


def _inserted(blocks: dict[str, _Block], name: str, block: _Block) -> dict[str, _Block]:
    """A new setting goes before the effects, and below the comments that head the file."""
    names = list(blocks)
    place = names.index("effects") if "effects" in blocks else len(names)
    if place == 0:
        block.lead, blocks["effects"].lead = blocks["effects"].lead, ""
    return {key: blocks.get(key, block) for key in (*names[:place], name, *names[place:])}


def _item_name(item: Any) -> str:
    source, settings = next(iter(item.items())) if isinstance(item, Mapping) else (item, None)
    named = (
        [value for key, value in settings.items() if values.canonical(key) == "name"]
        if isinstance(settings, Mapping)
        else []
    )
    if named:
        return str(named[0])
    return values.canonical(source) if is_bare_name(source) else Path(source.replace("\\", "/")).stem


def _edited_item(code: str, parsed: Any, step: Step, changes: Mapping[str, Any], moved: str | None) -> str:
    indent, code = code.partition("-")[0], textwrap.dedent(code)
    if not isinstance(parsed, Mapping) or next(iter(parsed.values())) is None:
        code = _BARE_ITEM.sub(r"\1: {}\2", code, count=1)

    def change(items: Any) -> None:
        item = items[0]
        source, settings = next(iter(item.items()))
        if isinstance(settings, CommentedMap):
            if not settings:
                settings.fa.set_flow_style()
            patch(settings, changes)
        else:  # a bare value, which stands for the first parameter
            first = next(iter(step.effect.parameters))
            expanded = portable({}, Path())
            patch(expanded, {first: settings, **changes})
            item[source] = expanded[first] if list(expanded) == [first] else expanded
        if moved:
            item.insert(0, moved, item.pop(source))
            item.ca.items.update({moved: item.ca.items.pop(source)} if source in item.ca.items else {})

    # The library indents a list by two, and keeps each comment in its column.
    edited = textwrap.dedent(rewritten(textwrap.indent(code, "  "), change))
    return textwrap.indent(keeping_comments(code, edited), indent)
