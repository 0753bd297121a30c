"""Adobe's swatch files: swatch exchange (.ase) and Photoshop swatches (.aco)."""

from collections.abc import Callable, Iterator

from palettefx.color import Rgba
from palettefx.errors import Error, brief
from palettefx.palette.formats import models
from palettefx.palette.formats.cursor import Cursor
from palettefx.palette.formats.entries import PaletteFile, check_part_count, gathered

_COLOR_BLOCK = 1
_ASE_MODELS: dict[bytes, tuple[str, Callable[..., Rgba]]] = {
    b"RGB ": ("3f", models.from_rgb),
    b"CMYK": ("4f", models.from_cmyk),
    b"LAB ": ("3f", lambda lightness, a, b: models.from_lab(lightness * 100, a, b)),
    b"GRAY": ("f", models.from_grey),
}
_ACO_SPACES: dict[int, tuple[str, Callable[..., Rgba]]] = {
    0: ("BxBxB3x", lambda *rgb: (*rgb, 255)),  # high bytes, since writers scale by 256 or by 257
    1: ("3H2x", lambda *hsb: models.from_hsb(*[value / 0xFFFF for value in hsb])),
    2: ("4H", lambda *paper: models.from_cmyk(*[1 - value / 0xFFFF for value in paper])),
    7: ("H2h2x", lambda *lab: models.from_lab(*[value / 100 for value in lab])),
    8: ("H6x", lambda ink: models.from_grey(1 - ink / 10_000)),
    9: ("4H", lambda *inks: models.from_cmyk(*[value / 10_000 for value in inks])),
}


def read_ase(content: bytes) -> PaletteFile:
    return PaletteFile(gathered(_ase_colors(Cursor(content, ">"))))


def read_aco(content: bytes) -> PaletteFile:
    file = Cursor(content, ">")
    colors = gathered(_aco_colors(file))
    # Version 1 may be followed by the same colours with names, which must be whole too.
    if content[1] == 1 and content[file.offset : file.offset + 2] in (b"\0", b"\0\2"):
        named = list(_aco_swatches(file))
        if not len(colors):
            colors = gathered(_aco_color(swatch) for swatch in named)
    return PaletteFile(colors)


def _ase_colors(file: Cursor) -> Iterator[Rgba]:
    (blocks,) = file.read("8xI")
    check_part_count(blocks, "blocks")
    for _ in range(blocks):
        kind, size = file.read("HI")
        block = file.section(size)
        if kind == _COLOR_BLOCK:
            block.skip(2 * block.read("H")[0])  # the name, in UTF-16
            yield _ase_color(block)


def _ase_color(block: Cursor) -> Rgba:
    (model,) = block.read("4s")
    if model.upper() not in _ASE_MODELS:
        raise block.error(f"unknown colour model {brief(model.decode('latin-1'))}")
    layout, convert = _ASE_MODELS[model.upper()]
    values = block.read(layout)
    try:
        return convert(*models.checked(values))
    except Error as error:
        raise block.error(error.cause) from None


def _aco_colors(file: Cursor) -> Iterator[Rgba]:
    return map(_aco_color, _aco_swatches(file))


def _aco_swatches(file: Cursor) -> Iterator[Cursor]:
    version, count = file.read("2H")
    if version not in (1, 2):
        raise Error("this is no Photoshop swatch file: it does not begin with version 1 or 2")
    for _ in range(count):
        yield file.section(10)
        if version == 2:
            file.skip(2 * file.read("I")[0])  # the name, in UTF-16


def _aco_color(swatch: Cursor) -> Rgba:
    (space,) = swatch.read("H")
    if space not in _ACO_SPACES:
        raise swatch.error(
            f"colour space {space} is not RGB, HSB, CMYK, Lab or grey; convert the swatches to RGB"
        )
    layout, convert = _ACO_SPACES[space]
    return convert(*swatch.read(layout))
