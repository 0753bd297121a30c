"""The built-in palettes' names and files."""

import re
from functools import cache
from pathlib import Path

from palettefx.files import data_folder


def _squeezed(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


@cache
def _files() -> dict[str, Path]:
    paths = sorted(data_folder("palettes").glob("*.gpl"), key=lambda path: path.stem)
    return {_squeezed(path.stem): path for path in paths}


def palette_names() -> list[str]:
    return [path.stem for path in _files().values()]


def builtin_file(name: str) -> Path | None:
    """The file for `pico-8`, `PICO 8` or `pico8`."""
    return _files().get(_squeezed(name))
