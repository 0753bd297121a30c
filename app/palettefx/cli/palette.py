"""`palettefx palette show`, `convert` and `extract`."""

import argparse
import os
import sys
from pathlib import Path

import numpy as np

from palettefx.cli.options import add_color_key_option, add_force_option, whole_number
from palettefx.color import Pixels, parse_color, without_key
from palettefx.outputs import Outputs
from palettefx.palette.formats import PaletteFile, palette_bytes
from palettefx.palette.palette import Palette

_SWATCH_SIDE = 32
_LONGEST_STRIP = 8192


def swatch(color: Pixels) -> str:
    return "\x1b[48;2;{};{};{}m  \x1b[0m".format(*color[:3]) if color[3] else ".."


def wants_color() -> bool:
    return not os.environ.get("NO_COLOR") and (sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR")))


def _print(palette: Palette) -> None:
    print(
        f"{palette.name or 'Palette'}, {len(palette)} colours"
        + (f", by {palette.author}" * bool(palette.author))
    )
    cells = [
        f"{index:>{len(str(len(palette)))}} {(swatch(color) * 2 + ' ') * wants_color()}#{digits}"
        for index, (color, digits) in enumerate(zip(palette.colors, palette.hex, strict=True))
    ]
    for start in range(0, len(cells), 4):
        print("   ".join(cells[start : start + 4]))


def _drawn(palette: Palette, path: Path) -> bytes:
    """An enlarged strip, which is itself a palette file."""
    from palettefx.pictures.write import still_bytes

    side = min(_SWATCH_SIDE, max(_LONGEST_STRIP // len(palette), 1))
    strip = np.repeat(np.repeat(palette.colors[None], side, 0), side, 1)
    return still_bytes(path, strip, palette.colors)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("palettefx palette")
    actions = parser.add_subparsers(dest="action", required=True)
    show = actions.add_parser("show", help="swatches in the terminal, or as a PNG")
    convert = actions.add_parser("convert", help="write .gpl, .hex, .txt, .pal, .act, .json or .png")
    extract = actions.add_parser("extract", help="make a palette from pictures")
    for action in (show, convert):
        action.add_argument("palette", help="a name, a file, or colours with commas between them")
        action.add_argument("--row", type=whole_number(0), metavar="N", help="one row of a sheet, from 0")
        action.add_argument("--table", action="store_true", help="an indexed image's own table")
    convert.add_argument("target", nargs="?", metavar="OUTPUT")
    extract.add_argument("images", nargs="+", metavar="IMAGE", help="files, folders or globs")
    extract.add_argument("--colors", "--colours", type=whole_number(1), default=16, metavar="N")
    add_color_key_option(extract)
    for action in (show, convert, extract):
        action.add_argument("-o", "--output", metavar="FILE")
        add_force_option(action)
    options = parser.parse_args(arguments)
    if options.output and getattr(options, "target", None):
        convert.error("give one palette, and one file to write")
    options.output = options.output or getattr(options, "target", None)
    if options.action == "convert" and not options.output:
        convert.error("give the file to write")
    return options


def palette_command(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.action == "extract":
        from palettefx.batch.inputs import find_all, frames_of
        from palettefx.palette.extract import extract

        key = parse_color(options.color_key) if options.color_key else None
        inputs = find_all(options.images)
        palette = extract((without_key(frame, key) for frame in frames_of(inputs)), options.colors)
    else:
        part = ({} if options.row is None else {"row": options.row}) | (
            {"table": True} if options.table else {}
        )
        palette = Palette.load({"file": options.palette, **part} if part else options.palette)
        inputs = [palette.file] if palette.file else []
    if options.output is None:
        _print(palette)
        return 0
    output = Path(options.output)
    if options.action == "show":
        content = _drawn(palette, output)
    else:
        content = palette_bytes(output, PaletteFile(palette.colors, palette.name, palette.author))
    Outputs(options.force, inputs).write(output, content)
    print(f"Wrote {len(palette)} colours to {output}")
    return 0
