"""A chain's values as a document holds them, and as YAML spells them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

_PLAIN = re.compile(r"(?!null$)-?[\w./][\w./+-]*")


class Table(dict[Any, Any]):
    """A mapping that is written one entry a line."""


class Quoted(str):
    """Text that other readers of YAML might take for a number, such as 001100."""


def quoted_table(pairs: Mapping[str, str]) -> Table:
    return Table({Quoted(source): Quoted(target) for source, target in pairs.items()})


def portable(data: Any, folder: Path) -> Any:
    """`data` with text for every value, and its paths relative to `folder`."""
    if isinstance(data, Mapping):
        entries = {portable(key, folder): portable(value, folder) for key, value in data.items()}
        return Table(entries) if isinstance(data, Table) else entries
    if isinstance(data, list):
        return [portable(value, folder) for value in data]
    if isinstance(data, Path):
        if data.anchor != folder.anchor:
            return data.as_posix()
        relative = Path(os.path.relpath(data, folder)).as_posix()
        return relative if relative.startswith("../") else f"./{relative}"
    if isinstance(data, str) or data is None:
        return data
    assert isinstance(data, bool | int | float)
    return repr(data).lower().removesuffix(".0")


def needs_lines(data: Any) -> bool:
    """Whether it holds a `Table`, which brackets would run together."""
    if isinstance(data, Table):
        return bool(data)
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return any(map(needs_lines, parts))


def scalar(text: str | None) -> str:
    if isinstance(text, Quoted):
        return f'"{text}"'
    if text is None or _PLAIN.fullmatch(text):
        return text or "null"
    return yaml.safe_dump(str(text), default_style='"', allow_unicode=True, width=1 << 30).rstrip("\n")
