"""Palettes in JSON: Lospec's, Pixelorama's, and a bare list of colours."""

import json
from typing import Any

from palettefx.color import Rgba, parse_color
from palettefx.errors import Error, brief
from palettefx.palette.formats import models
from palettefx.palette.formats.entries import PaletteFile, check_color_count, check_part_count, gathered
from palettefx.palette.formats.text import argb_color, text_of


def read_json(content: bytes) -> PaletteFile:
    document = _parsed(text_of(content))
    if not isinstance(document, dict):
        document = {"colors": document}
    fields = {key.lower(): value for key, value in document.items()}
    entries = fields.get("colors", fields.get("colours"))
    if not isinstance(entries, list):
        raise Error('this JSON is no palette: it has no "colors" list')
    check_color_count(len(entries))
    placed = sorted(
        (_placed_color(entry, place) for place, entry in enumerate(entries)), key=lambda pair: pair[0]
    )
    name, author = (text if isinstance(text := fields.get(key), str) else "" for key in ("name", "author"))
    return PaletteFile(gathered(color for _, color in placed), name, author)


def _parsed(text: str) -> Any:
    check_part_count(text.count("[") + text.count("{") + text.count(":") // 2, "lists and objects")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if not rest:
            cause = "the JSON is cut short"
        elif text[: error.pos + 1].rstrip("]} \t\r\n").endswith(",") and rest[0] in ",]}":
            cause = "JSON allows a comma only between values"
        else:
            cause = f"the JSON is broken or cut short at {brief(rest.splitlines()[0])}: {error.msg}"
        raise Error(cause, line=error.lineno) from None
    except RecursionError:
        raise Error("the JSON is nested too deeply") from None
    except ValueError:
        raise Error("the JSON holds a number with too many digits") from None


def _placed_color(entry: Any, place: int) -> tuple[int, Rgba]:
    """An entry's slot in the palette, and its colour."""
    try:
        if isinstance(entry, str | list):  # a bare number could be decimal, or hex without its quotes
            return place, parse_color(entry)
        if isinstance(entry, dict) and isinstance(slot := entry.get("index", place), int):
            return slot, _pixelorama_color(entry)
    except (Error, ValueError):
        pass
    raise Error(f'entry {place} of "colors", {brief(entry)}, is not a colour; write one as "1d2b53"')


def _pixelorama_color(entry: dict[str, Any]) -> Rgba:
    if isinstance(digits := entry.get("data"), str):
        return argb_color(digits)
    text = entry.get("color")
    if not isinstance(text, str):
        raise ValueError
    channels = text.strip("() ").split(",", 4)
    if len(channels) not in (3, 4):
        return parse_color(text)
    return models.from_rgb(*models.checked([float(channel) for channel in channels]))
