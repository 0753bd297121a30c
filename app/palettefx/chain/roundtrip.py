"""Changing values in a piece of YAML, while its comments and the spelling of the rest stay."""

import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from palettefx import values
from palettefx.chain.document import comments_in
from palettefx.errors import Error


class _TextResolver(VersionedResolver):
    """Every scalar stays text. Otherwise the colour `00e436` is read as a float and written as `00e-01`."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        is_text = kind is ScalarNode and value not in ("", "<<")
        return self.DEFAULT_SCALAR_TAG if is_text else super().resolve(kind, value, implicit)


def rewritten(text: str, change: Callable[[Any], None]) -> str:
    """`text` after `change` has been applied to its contents. Empty text holds an empty mapping."""
    yaml = YAML()
    yaml.Resolver = _TextResolver
    yaml.preserve_quotes, yaml.width = True, 1 << 20
    yaml.indent(mapping=2, sequence=4, offset=2)
    contents = yaml.load(text) if text else CommentedMap()
    change(contents)
    stream = io.StringIO()
    yaml.dump(contents, stream)
    return stream.getvalue()


def portable(data: Any, folder: Path) -> Any:
    """`data` as text values on one line, with its paths relative to `folder`."""
    if isinstance(data, Mapping | list):
        node: Any = (
            CommentedMap((portable(key, folder), portable(value, folder)) for key, value in data.items())
            if isinstance(data, Mapping)
            else CommentedSeq(portable(value, folder) for value in data)
        )
        node.fa.set_flow_style()
        return node
    if isinstance(data, Path):
        if data.anchor != folder.anchor:
            return data.as_posix()
        relative = Path(os.path.relpath(data, folder)).as_posix()
        return relative if relative.startswith("../") else f"./{relative}"
    if isinstance(data, str):
        return DoubleQuotedScalarString(data) if data.startswith("#") or data in ("null", "~") else str(data)
    if isinstance(data, bool | int | float) or data is None:
        return repr(data).lower().removesuffix(".0")
    raise Error("a chain that holds a picture from memory cannot be saved; give that parameter a file")


def patch(mapping: Any, changes: Mapping[str, Any], before: Mapping[str, Any] | None = None) -> None:
    """Set each key, under the spelling that `mapping` has for it. None removes it.

    Of a list that `before` has too, only the items that differ are set.
    """
    spellings = {values.canonical(key): key for key in mapping}
    for name, value in changes.items():
        key = spellings.get(values.canonical(name), name)
        old: Any = (before or {}).get(name)
        if value is None:
            mapping.pop(key, None)
        elif all(
            isinstance(item, list) and len(item) == len(value) for item in (value, old, mapping.get(key))
        ):
            for index in (index for index in range(len(value)) if value[index] != old[index]):
                mapping[key][index] = value[index]
        else:
            mapping[key] = value


def keeping_comments(original: str, edited: str) -> str:
    """`edited`, under any comments of `original` that went with what was replaced."""
    kept = comments_in(edited)
    return "".join(f"{comment}\n" for comment in comments_in(original) if comment not in kept) + edited
