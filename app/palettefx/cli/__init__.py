"""The `palettefx` command. Each subcommand imports what it needs when it runs, to start quickly."""

import os
import sys
from importlib import import_module

from palettefx.errors import Error, say

# Each subcommand's module, which defines NAME_command.
_COMMANDS = {
    "run": "run",
    "convert": "convert",
    "palette": "palette",
    "list": "listing",
    "init": "project",
    "check": "project",
    "doctor": "project",
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    is_command = bool(arguments) and arguments[0] in _COMMANDS
    name, rest = (arguments[0], arguments[1:]) if is_command else ("view", arguments)
    if name != "run":  # a game's environment is its own
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and we give them no work
    command = getattr(import_module(f"palettefx.cli.{_COMMANDS.get(name, name)}"), f"{name}_command")
    try:
        return int(command(rest))
    except Error as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
