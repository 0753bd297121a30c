"""The `palettefx` command. Each subcommand imports what it needs when it runs, to start quickly."""

import io
import os
import sys
from collections.abc import Callable
from importlib import import_module

from palettefx.errors import Error, located, say
from palettefx.signals import interruptible

# Each subcommand's module, which defines NAME_command.
COMMANDS = {
    "run": "run",
    "convert": "convert",
    "fit": "fit",
    "palette": "palette",
    "list": "listing",
    "init": "project",
    "check": "project",
    "doctor": "doctor",
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    is_command = bool(arguments) and arguments[0] in COMMANDS
    name, rest = (arguments[0], arguments[1:]) if is_command else ("view", arguments)
    try:
        # A game's environment, signals and errors are its own.
        return _command(name)(rest) if name == "run" else _as_our_process(name, rest)
    except Error as error:
        if not isinstance(error.__cause__, BrokenPipeError):  # as after `| head`
            say(error)
        return 1
    except KeyboardInterrupt:
        return 130


def _command(name: str) -> Callable[[list[str]], int]:
    module = import_module(f"palettefx.cli.{COMMANDS.get(name, name)}")
    command: Callable[[list[str]], int] = getattr(module, f"{name}_command")
    return command


def _as_our_process(name: str, arguments: list[str]) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and we give them no work
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does
    with interruptible(), located():
        try:
            return _command(name)(arguments)
        finally:
            _flush()


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again at exit
        raise
