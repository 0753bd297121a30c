"""`palettefx` with no subcommand: the viewer."""

import argparse
import re
from pathlib import Path

from palettefx.cli.options import add_look_options, chosen_chain, whole_number
from palettefx.color import Size

_OTHER_COMMANDS = """\
other commands, each with its own --help:
  palettefx run GAME.py         an unmodified pygame game, through a chain
  palettefx convert INPUT...    pictures and animations, through a chain
  palettefx palette ...         show, convert or extract a palette
  palettefx list ...            palettes, effects, presets or scenes
  palettefx init                write a starter chain
  palettefx check CHAIN         validate a chain and compile its shaders
  palettefx doctor              report the driver, versions and problems
"""


def _window_size(text: str) -> Size:
    if not (match := re.fullmatch(r"([1-9]\d{1,3})x([1-9]\d{1,3})", text.lower())):
        raise argparse.ArgumentTypeError(f"write it as 1280x720, not {text!r}")
    return int(match[1]), int(match[2])


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: object, **more: object) -> None:
        from importlib.metadata import version

        print(f"palettefx {version('palettefx')}")
        parser.exit()


def view_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "palettefx",
        description="Try palettes and effects live. Press H in the window for the keys.",
        epilog=_OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scene", nargs="?", default="demo", help="a scene's name, an image or a Python file")
    add_look_options(parser)
    parser.add_argument("--window", type=_window_size, metavar="WxH", help="the window's size")
    parser.add_argument(
        "--frames", type=whole_number(1), metavar="N", help="quit after N frames; needs no display"
    )
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    options = parser.parse_args(arguments)

    from palettefx.viewer.scenes import load_scene
    from palettefx.viewer.start import run_viewer

    scene = load_scene(options.scene)
    chain = chosen_chain(options, scene.chain or "default")
    is_own = options.chain is not None or options.palette is not None
    run_viewer(scene, chain, is_own, options.window, options.frames, options.screenshot)
    return 0
