"""A process that converts files for its parent, and stops when that says so or is gone."""

import _thread
import multiprocessing
import os
import signal
import threading
import time
from multiprocessing.connection import wait
from typing import Any

import numpy as np

from palettefx.batch.conversion import Conversion, Outcome
from palettefx.batch.inputs import Job
from palettefx.limits import MEGABYTE
from palettefx.signals import STOPS
from palettefx.studio import stay_on_this_thread

_CLEANING_SECONDS = 1


class _Worker:
    def __init__(self, conversion: Conversion, stop: Any) -> None:
        self._conversion = conversion
        self._is_busy = self._is_stopped = False
        # A terminal signals every process, but only the parent decides when to stop.
        for stop_signal in STOPS:
            signal.signal(stop_signal, self._interrupt)
        threading.Thread(target=self._watch, args=(stop,), daemon=True).start()

    def convert(self, jobs: list[Job]) -> list[Outcome]:
        try:
            self._is_busy = True
            return [] if self._is_stopped else self._conversion.convert(jobs)
        finally:
            self._is_busy = False

    def _interrupt(self, *unused: object) -> None:
        """Only the work is interrupted, and only once. The pool's own code would leave its queues locked."""
        if self._is_stopped and self._is_busy:
            self._is_busy = False
            raise KeyboardInterrupt

    def _watch(self, stop: Any) -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([parent.sentinel, stop])
        self._is_stopped = True
        _thread.interrupt_main()
        parent.join()
        time.sleep(_CLEANING_SECONDS)
        os._exit(1)


_workers: list[_Worker] = []


def start(conversion: Conversion, cores: int, stop: Any) -> None:
    """`stop` is the end of a pipe. Anything sent to it stops every worker."""
    # The workers fill the cores, and Mesa's software driver is quickest with no threads to wake.
    os.environ.setdefault("LP_NUM_THREADS", str(cores if cores > 1 else 0))
    # Once glibc has freed a block this large it keeps them, and no longer faults each file's in anew.
    np.empty(30 * MEGABYTE, np.uint8)
    stay_on_this_thread()
    _workers.append(_Worker(conversion, stop))


def convert(jobs: list[Job]) -> list[Outcome]:
    return _workers[0].convert(jobs)
