"""The pipeline that needs no window.

A GL context is current on one thread, so ours lives on a thread of its own. There it cannot take over
from a window's or a host's context, whichever was opened first, and any thread may call it.
"""

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from palettefx.errors import Error
from palettefx.render.gl.context import standalone
from palettefx.render.pipeline import Pipeline

Result = TypeVar("Result")

_WAKING_SECONDS = 0.1  # on Windows, Ctrl+C does not end a wait
_SETTLING_SECONDS = 0.5


class _Call:
    def __init__(self, work: Callable[[Pipeline], Any]) -> None:
        self.work = work
        self.result: Any = None
        self.failure: BaseException | None = None
        self.pending = threading.Lock()
        self.pending.acquire()


class _Studio:
    """Not a ThreadPoolExecutor, which refuses work once the main thread has returned."""

    def __init__(self, home: threading.Thread | None = None) -> None:
        self._process = os.getpid()
        self._calls: SimpleQueue[_Call] = SimpleQueue()
        self._pipeline: Pipeline | None = None
        self._thread = home or threading.Thread(target=self._serve, name="palettefx-gl", daemon=True)
        if home is None:
            self._thread.start()

    def call(self, work: Callable[[Pipeline], Any], give_up: Callable[[], None]) -> Any:
        if os.getpid() != self._process:
            raise Error('OpenGL does not survive a fork; start processes with the "spawn" method')
        if threading.current_thread() is self._thread:
            return self._run(work)
        self._calls.put(call := _Call(work))
        try:
            while not call.pending.acquire(timeout=_WAKING_SECONDS):
                pass
        except KeyboardInterrupt:
            give_up()
            call.pending.acquire(timeout=_SETTLING_SECONDS)  # the driver should be idle when the process ends
            raise
        if call.failure:
            raise call.failure
        return call.result

    def _serve(self) -> None:
        while True:
            self._answer(self._calls.get())

    def _answer(self, call: _Call) -> None:
        try:
            call.result = self._run(call.work)
        except BaseException as failure:
            call.failure = failure
        call.pending.release()

    def _run(self, work: Callable[[Pipeline], Any]) -> Any:
        if self._pipeline is None:
            self._pipeline = Pipeline(standalone(), is_offscreen=True)
        return work(self._pipeline)


_studios: list[_Studio] = []


def stay_on_this_thread() -> None:
    """For a new process that opens no window and draws from one thread. It saves handing each call over."""
    _studios[:] = [_Studio(threading.current_thread())]


def with_pipeline(work: Callable[[Pipeline], Result], give_up: Callable[[], None] = lambda: None) -> Result:
    """Run `work` with the windowless pipeline, on its thread. On Ctrl+C, `give_up` tells it to end early."""
    if not _studios:
        _studios.append(_Studio())
    result: Result = _studios[0].call(work, give_up)
    return result
