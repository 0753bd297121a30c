"""Stopping a command in good order, whichever way it is asked to."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

# Ctrl+C, kill, a closed terminal, and Ctrl+Break on Windows.
STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_CLEANING_SECONDS = 2


@contextmanager
def interruptible() -> Iterator[None]:
    """Each of them raises KeyboardInterrupt. Repeats are ignored for a while, so that cleaning up ends."""
    deaf_until = 0.0

    def interrupt(*unused: object) -> None:
        nonlocal deaf_until
        if monotonic() > deaf_until:
            deaf_until = monotonic() + _CLEANING_SECONDS
            raise KeyboardInterrupt

    stops = STOPS if threading.current_thread() is threading.main_thread() else []
    # One that is ignored, as under nohup, stays ignored.
    earlier = {
        stop: signal.signal(stop, interrupt) for stop in stops if signal.getsignal(stop) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for stop, handler in earlier.items():
            signal.signal(stop, signal.SIG_IGN if deaf_until else handler)


@contextmanager
def held_back() -> Iterator[None]:
    """They arrive afterwards, and never reach a process that is started inside."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
