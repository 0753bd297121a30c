"""Palettes of one colour a line: GIMP, JASC, hex and Paint.NET."""

import re
from collections.abc import Callable, Iterator

from palettefx import limits
from palettefx.color import Rgba, parse_color
from palettefx.errors import Error, brief
from palettefx.files import decode
from palettefx.palette.formats.entries import PaletteFile, check_part_count, gathered

_NUMBERS = {
    count: re.compile(r"[\s,]+".join(["([0-9]{1,9})"] * count) + r"(?![^\s,;#])(.*)") for count in (3, 4)
}
_GPL_FIELD = re.compile(r"(name|columns|channels)\s*:(.*)", re.IGNORECASE)
_CREDIT = re.compile(r"[#;]\s*(?:palette )?(name|author)\s*:(.*)", re.IGNORECASE)
_HEX_WORD = re.compile(r"[^\s,\"']+")
_COLOR_LIKE = re.compile(r"[0-9a-f]{5}|^[#\s]*[0-9]", re.IGNORECASE)
_PROSE_LETTER = re.compile(r"[^\W\d_a-filox]", re.IGNORECASE)  # not a hex digit, nor mistaken for one


def text_of(content: bytes) -> str:
    if len(content) > limits.PALETTE_TEXT_BYTES:
        raise Error(f"the text is larger than the limit of {limits.PALETTE_TEXT_BYTES // limits.MEGABYTE} MB")
    return decode(content)


def read_gpl(content: bytes) -> PaletteFile:
    fields: dict[str, str] = {}

    def colors() -> Iterator[Rgba]:
        for number, line in _after_heading(content, "GIMP Palette"):
            if line.startswith("#"):
                _note_credit(line, fields)
            elif field := _GPL_FIELD.match(line):
                fields[field[1].lower()] = field[2].strip()
            else:
                # Without this header, a fourth number is the colour's name.
                yield _decimal_color(line, number, 4 if fields.get("channels", "").upper() == "RGBA" else 3)[
                    0
                ]

    return PaletteFile(gathered(colors()), fields.get("name", ""), fields.get("author", ""))


def read_jasc(content: bytes) -> PaletteFile:
    lines = [(number, line) for number, line in _after_heading(content, "JASC-PAL") if line[0] not in "#;"]
    if len(lines) < 2:
        raise Error("the file is cut short: it ends before the number of colours")
    for (number, line), meaning in zip(lines, ("version, 0100", "number of colours"), strict=False):
        if not re.fullmatch("[0-9]{1,9}", line):
            raise Error(f"{brief(line)} is not the {meaning}", line=number)
    colors = gathered(_jasc_color(line, number) for number, line in lines[2:])
    count_line, count = lines[1][0], int(lines[1][1])
    if len(colors) != count:
        doubt = "; is it cut short?" if len(colors) < count else ""
        raise Error(f"the file promises {count} colours and holds {len(colors)}{doubt}", line=count_line)
    return PaletteFile(colors)


def read_hex(content: bytes, has_alpha_first: Callable[[str], bool] = lambda word: False) -> PaletteFile:
    fields: dict[str, str] = {}

    def colors() -> Iterator[Rgba]:
        widths: set[int] = set()
        ends_line = content[-1:].isspace()
        lines = _lines(content)
        for number, line in lines:
            _note_credit(line, fields)
            line = line.partition(";")[0].partition("//")[0]
            if _is_remark(line, may_be_title=not widths):
                continue
            for word in _HEX_WORD.finditer(line):
                if number == lines[-1][0] and not ends_line and len(word[0]) < min(widths, default=0):
                    raise Error(f"the last colour, {brief(word[0])}, looks cut short", line=number)
                widths.add(len(word[0]))
                yield _hex_color(word[0], number, has_alpha_first(word[0]))

    return PaletteFile(gathered(colors()), fields.get("name", ""), fields.get("author", ""))


def read_paint_net(content: bytes) -> PaletteFile:
    return read_hex(content, lambda word: True)


def read_txt(content: bytes) -> PaletteFile:
    """Without its header, Paint.NET's form shows in colours that have no `#`."""
    return read_hex(content, lambda word: not word.startswith("#"))


def argb_color(digits: str) -> Rgba:
    """A hex colour in which alpha, if there is any, comes first."""
    first, second, third, fourth = parse_color(digits)
    return (
        (second, third, fourth, first)
        if len(digits.strip().lower().removeprefix("0x")) >= 8
        else (first, second, third, fourth)
    )


def _lines(content: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, trimmed, with their numbers."""
    text = text_of(content).replace("\r\n", "\n").replace("\r", "\n")
    check_part_count(text.count("\n"), "lines")
    # 0x1A ends a DOS file.
    trimmed = (line.strip().strip(", \t\x1a") for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(trimmed, 1) if line]


def _after_heading(content: bytes, heading: str) -> list[tuple[int, str]]:
    lines = _lines(content)
    for place, (number, line) in enumerate(lines):
        if " ".join(line[:100].lower().split()).startswith(heading.lower()):
            return lines[place + 1 :]
        if line[0] not in "#;" and not _is_remark(line, may_be_title=True):
            raise Error(f"the file must begin with '{heading}', not {brief(line)}", line=number)
    raise Error(f"the file must begin with '{heading}'")


def _is_remark(line: str, may_be_title: bool) -> bool:
    """Whether a line is a comment or a title, and could not be a mistyped colour."""
    if not (may_be_title or line.startswith("#")) or _COLOR_LIKE.search(line):
        return False
    words = line.split(maxsplit=1)
    return words[:1] == ["#"] or (len(words) > 1 and len(_PROSE_LETTER.findall(line[:100])) >= 4)


def _note_credit(line: str, fields: dict[str, str]) -> None:
    if credit := _CREDIT.match(line):
        fields.setdefault(credit[1].lower(), credit[2])


def _hex_color(word: str, number: int, alpha_first: bool) -> Rgba:
    try:
        return argb_color(word) if alpha_first else parse_color(word)
    except Error:
        form = "aarrggbb" if alpha_first else "rrggbb"
        raise Error(
            f"{brief(word)} is not a colour; write {form}, or ';' before a comment", line=number
        ) from None


def _decimal_color(line: str, number: int, count: int) -> tuple[Rgba, str]:
    """The colour in the first `count` numbers of a line, and the rest of the line."""
    match = _NUMBERS[count].match(line)
    red, green, blue, alpha = [*map(int, match.groups()[:count]), 255][:4] if match else [256] * 4
    if not match or max(red, green, blue, alpha) > 255:
        advice = f"write {count} whole numbers from 0 to 255, or '#' before a comment"
        raise Error(f"{brief(line)} is not a colour; {advice}", line=number)
    return (red, green, blue, alpha), match[count + 1].strip()


def _jasc_color(line: str, number: int) -> Rgba:
    color, rest = _decimal_color(line, number, 3)
    # Aseprite adds alpha as a fourth number.
    return _decimal_color(line, number, 4)[0] if rest and rest[0] not in "#;" else color
