"""Krita's palettes: XML in a zip archive."""

import zipfile
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from xml.parsers import expat

from palettefx import limits
from palettefx.color import Rgba
from palettefx.errors import Error, brief
from palettefx.palette.formats import models
from palettefx.palette.formats.entries import PaletteFile, check_part_count, gathered

_MEMBER = "colorset.xml"
_CHANNELS = {"RGB": "rgb", "sRGB": "rgb", "Lab": "Lab", "CMYK": "cmyk", "Gray": "g", "XYZ": "xyz"}


@dataclass
class _Entry:
    group: int
    line: int
    position: tuple[int, int] = (0, 0)
    color: Rgba | None = None


@dataclass
class _ColorSet:
    """Collects entries as the XML parser reports elements."""

    parser: expat.XMLParserType
    header: dict[str, str] = field(default_factory=dict)
    entries: list[_Entry] = field(default_factory=list)
    open_tags: list[str] = field(default_factory=list)
    groups: int = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        parent = self.open_tags[-1] if self.open_tags else None
        self.open_tags.append(tag)
        if parent is None:
            self.header = attributes
        elif tag == "Group":
            self.groups += 1
        elif tag == "ColorSetEntry":
            self.entries.append(
                _Entry(self.groups if parent == "Group" else 0, self.parser.CurrentLineNumber)
            )
        elif parent == "ColorSetEntry" and self.entries:
            self._describe(self.entries[-1], tag, attributes)

    def end(self, _tag: str) -> None:
        self.open_tags.pop()

    def _describe(self, entry: _Entry, tag: str, attributes: dict[str, str]) -> None:
        try:
            if tag == "Position":
                entry.position = int(attributes["row"][:20]), int(attributes["column"][:20])
            elif tag in _CHANNELS:
                entry.color = _color(tag, attributes, self.header.get("version", "1.0"))
        except (KeyError, ValueError, Error):
            raise _fault(
                f"<{tag}> has a missing or impossible value: {brief(attributes)}", entry.line
            ) from None


def read_kpl(content: bytes) -> PaletteFile:
    xml = _unzipped(content)
    check_part_count(max(xml.count(b"<"), xml.count(b"=")), "XML tags or attributes")
    parser = expat.ParserCreate()
    colorset = _ColorSet(parser)
    parser.StartElementHandler, parser.EndElementHandler = colorset.start, colorset.end
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two, for an unknown encoding
        raise _fault(f"the XML is broken: {error}", parser.CurrentLineNumber) from None
    colors = []
    for entry in sorted(colorset.entries, key=lambda entry: (entry.group, entry.position)):
        if entry.color is None:
            raise _fault(f"the entry has no colour in {', '.join(_CHANNELS)}", entry.line)
        colors.append(entry.color)
    return PaletteFile(gathered(colors), colorset.header.get("name", ""))


def _unzipped(content: bytes) -> bytes:
    if content.count(b"PK\1\2") > limits.ARCHIVE_MEMBERS:
        raise Error(f"the archive has more than the limit of {limits.ARCHIVE_MEMBERS:,} files")
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if _MEMBER not in archive.namelist():
                raise Error(f"this archive is no Krita palette: it has no {_MEMBER}")
            # zipfile cannot stop the other methods part way.
            if archive.getinfo(_MEMBER).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Error("the archive is compressed in a way that Krita does not use")
            with archive.open(_MEMBER) as member:
                xml = member.read(limits.ARCHIVE_MEMBER_BYTES + 1)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        RuntimeError,
        OverflowError,
    ) as error:
        raise Error(f"the archive is cut short or damaged: {error}") from None
    if len(xml) > limits.ARCHIVE_MEMBER_BYTES:
        raise Error(
            f"{_MEMBER} expands past the limit of {limits.ARCHIVE_MEMBER_BYTES // limits.MEGABYTE} MB"
        )
    return xml


def _refuse_declarations(_name: str, _system: str | None, _public: str | None, has_declarations: int) -> None:
    if has_declarations:
        raise Error(f"{_MEMBER} declares XML entities, which a palette has no use for")


def _color(model: str, attributes: dict[str, str], version: str) -> Rgba:
    # Krita has written decimal commas in some locales.
    values = models.checked([float(attributes[channel].replace(",", ".")) for channel in _CHANNELS[model]])
    if model == "Lab":
        lightness, a, b = values
        if version == "1.0":
            return models.from_lab(lightness * 100, a * 255 - 128, b * 255 - 128)
        return models.from_lab(lightness, a, b)
    if model == "CMYK":
        return models.from_cmyk(*values)
    if model == "XYZ":
        return models.from_xyz(*values)
    rgb = [*values] * 3 if model == "Gray" else values
    is_linear = "-g10" in attributes.get("space", "")  # how Krita's own profiles name gamma 1.0
    return models.from_light(*rgb) if is_linear else models.from_rgb(*rgb)


def _fault(cause: str, line: int) -> Error:
    return Error(f"{_MEMBER}, line {line}: {cause}")
