"""`palettefx palette show`, `convert` and `extract`."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from palettefx.cli.options import whole_number
from palettefx.color import Pixels
from palettefx.errors import Error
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


def _draw(palette: Palette, path: Path) -> None:
    """An enlarged strip, which is itself a palette file."""
    from palettefx.pictures.write import write_still

    side = min(_SWATCH_SIDE, max(_LONGEST_STRIP // len(palette), 1))
    strip = np.repeat(np.repeat(palette.colors[None], side, 0), side, 1)
    write_still(path, strip, palette.colors)


def _frames(paths: list[Path]) -> Iterator[Pixels]:
    from palettefx.pictures.read import read_picture

    return (frame for path in paths for frame in read_picture(path).frames)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("palettefx palette")
    actions = parser.add_subparsers(dest="action", required=True)
    show = actions.add_parser("show", help="swatches in the terminal, or as a PNG")
    convert = actions.add_parser("convert", help="write .gpl, .hex, .txt, .pal, .act, .json or .png")
    extract = actions.add_parser("extract", help="make a palette from pictures")
    for action in (show, convert):
        action.add_argument("palette", help="a name, a file, or colours with commas between them")
        action.add_argument("--row", type=whole_number(0), metavar="N", help="one row of a sheet, from 0")
    convert.add_argument("target", nargs="?", metavar="OUTPUT")
    extract.add_argument("images", nargs="+", metavar="IMAGE", help="files, folders or globs")
    extract.add_argument("--colors", "--colours", type=whole_number(1), default=16, metavar="N")
    for action in (show, convert, extract):
        action.add_argument("-o", "--output", metavar="FILE")
        action.add_argument("--force", action="store_true", help="allow an input to be overwritten")
    options = parser.parse_args(arguments)
    options.output = options.output or getattr(options, "target", None)
    if options.action == "convert" and not options.output:
        convert.error("give the file to write")
    return options


def palette_command(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.action == "extract":
        from palettefx.batch.jobs import find_inputs
        from palettefx.palette.extract import extract

        jobs = find_inputs(options.images)
        if problem := next((job.problem for job in jobs if job.problem), None):
            raise problem
        inputs = [job.source for job in jobs]
        palette = extract(_frames(inputs), options.colors)
    else:
        palette = Palette.load(
            options.palette if options.row is None else {"file": options.palette, "row": options.row}
        )
        inputs = [palette.file] if palette.file else []
    if options.output is None:
        _print(palette)
        return 0
    output = Path(options.output)
    if not options.force and output.exists() and any(map(output.samefile, inputs)):
        raise Error("this is an input; choose another output, or add --force", output)
    if options.action == "show":
        _draw(palette, output)
    else:
        palette.save(output)
    print(f"Wrote {len(palette)} colours to {output}")
    return 0
