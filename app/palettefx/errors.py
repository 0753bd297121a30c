"""The error that bad input raises, and help in wording it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
def located(file: object, line: int | None = None) -> Iterator[None]:
    """Give a file and a line to any `Error` raised inside that has none yet."""
    try:
        yield
    except Error as error:
        if error.file is None:
            error.file = file
            error.line = error.line or line
        raise


def say(message: object) -> None:
    if sys.stderr is not None:  # a windowed Windows program has none
        print(f"palettefx: {message}", file=sys.stderr, flush=True)


def brief(value: object) -> str:
    """A value as a message quotes it: cut short, however large it is."""
    return _BRIEF.repr(str.__str__(value) if isinstance(value, str) else value)


def unknown(kind: str, name: object, known: Iterable[str]) -> Error:
    names = list(known)
    nearest = get_close_matches(str(name)[:60].lower(), names, n=1, cutoff=0.5)
    if nearest:
        advice = f"did you mean '{nearest[0]}'?"
    else:
        advice = f"choose from {', '.join(names)}" if names else "there are none"
    return Error(f"unknown {kind} {brief(name)}; {advice}")
