"""`palettefx run`."""

import argparse
import os
import runpy
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import ModuleType

from palettefx.cli.options import add_look_options, chosen_chain, whole_number, window_size
from palettefx.cli.pygame_check import require_pygame
from palettefx.errors import Error, located
from palettefx.files import absolute, exists


def _run_file(path: str) -> None:
    """As `python FILE` does. runpy would leave `__file__` relative, or make `argv[0]` absolute."""
    loader = SourceFileLoader("__main__", str(absolute(path)))
    with located(path):
        source = loader.get_data(loader.path)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__, module.__loader__ = loader.path, loader
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    exec(loader.source_to_code(source, loader.path), vars(module))


def _require_module(name: str) -> None:
    if name.startswith(".") or not find_spec(name.partition(".")[0]):
        raise Error(f"there is no module named {name}")


def run_command(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "palettefx run", description="Run an unmodified pygame game through a chain."
    )
    add_look_options(parser)
    framing = parser.add_mutually_exclusive_group()
    framing.add_argument(
        "--scale", type=whole_number(1), metavar="N", help="a window N times the game's size"
    )
    framing.add_argument("--window", type=window_size, metavar="WxH", help="a window of this size")
    framing.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument(
        "-m", dest="is_module", action="store_true", help="GAME is a module, as for python -m"
    )
    parser.add_argument(
        "game", nargs=argparse.PARSER, metavar="GAME", help="the game's file, then its arguments"
    )
    options = parser.parse_args(arguments)
    # The game's words are taken from the original, since argparse may drop a "--" among them.
    game = next(word for word in options.game if word != "--")
    starts = range(len(arguments) - len(options.game) + (options.game[0] == "--"), -1, -1)
    command = next(arguments[start:] for start in starts if arguments[start] == game)
    chain = chosen_chain(options, "default")
    if options.is_module:
        sys.path[0] = str(absolute("."))
        _require_module(game)
    elif not exists(game):
        raise Error("there is no such game", game)

    require_pygame()
    from palettefx.window.launcher import install

    install(chain, scale=options.scale, window=options.window, fullscreen=options.fullscreen)
    sys.argv = command
    if options.is_module:
        runpy.run_module(game, run_name="__main__", alter_sys=True)
    elif os.path.isdir(game) or game.endswith((".pyz", ".zip", ".pyc")):
        runpy.run_path(game, run_name="__main__")
    else:
        _run_file(game)
    return 0
