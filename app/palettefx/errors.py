"""The error that bad input raises, and help in wording it."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from reprlib import Repr

_BRIEF = Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


class Error(Exception):
    """Base of every error that a user's input can cause."""

    def __init__(self, cause: str, file: object = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return self.cause if self.file is None else f"{place}: {self.cause}"


@contextmanager
def located(file: object = None, line: int | None = None, doing: str = "read") -> Iterator[None]:
    """Give a file and a line to any `Error` raised inside that has none yet.

    This is also the one place where the operating system's errors become ours.
    """
    try:
        yield
    except Error as error:
        if error.file is None and file is not None:
            error.file = file
            error.line = error.line or line
        raise
    except OSError as failure:
        cause = failure.strerror or str(failure)
        if isinstance(failure, FileNotFoundError) and not _has_working_folder():
            cause += " (the working folder has been deleted)"
        if file is None:
            raise Error(cause, failure.filename) from failure
        raise Error(f"cannot {doing} it: {cause}", file, line) from None


def _has_working_folder() -> bool:
    with suppress(OSError):
        return bool(os.getcwd())
    return False


def say(message: object) -> None:
    if sys.stderr is not None:  # a windowed Windows program has none
        with suppress(OSError):  # and a closed terminal takes nothing
            print(f"palettefx: {message}", file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def brief(value: object) -> str:
    """A value as a message quotes it: cut short, however large it is."""
    return _BRIEF.repr(str.__str__(value) if isinstance(value, str) else value)


def likely_meant(name: object, known: Iterable[str]) -> str | None:
    """The known name that `name` could be a typing mistake for, or the start of."""
    typed, names = str(name)[:60].lower(), list(known)
    longer = [other for other in names if len(typed) > 2 and other.startswith(typed)]
    return next(iter(get_close_matches(typed, names, n=1, cutoff=0.7) or longer[: len(longer) == 1]), None)


def unknown(kind: str, name: object, known: Iterable[str]) -> Error:
    names = list(known)
    if meant := likely_meant(name, names):
        advice = f"did you mean '{meant}'?"
    else:
        advice = f"choose from {', '.join(names)}" if names else "there are none"
    return Error(f"unknown {kind} {brief(name)}; {advice}")


def printable(text: object) -> str:
    """With escapes for the bytes of a file's name that are not UTF-8, which no font can draw."""
    return str(text).encode(errors="backslashreplace").decode()
