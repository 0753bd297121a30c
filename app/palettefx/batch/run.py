"""Spreading a conversion over the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress

import numpy as np

from palettefx.batch.conversion import Conversion, Outcome
from palettefx.batch.jobs import Job
from palettefx.errors import Error
from palettefx.limits import MEGABYTE

_FEWEST_FOR_WORKERS = 4
_MOST_WORKERS = 8  # each has a GL context and tables of its own
_CHUNK_FILES, _CHUNK_BYTES = 32, MEGABYTE // 4
_BYTES_FOR_A_TABLE = 8 * MEGABYTE  # of files for one worker: enough pixels to be sure of repaying it

_conversions: list[Conversion] = []


def _start_worker(conversion: Conversion, cores: int) -> None:
    # The parent decides when to stop, so that a file under way is finished whole.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # The workers fill the cores, and Mesa's software driver is quickest with no threads to wake.
    os.environ.setdefault("LP_NUM_THREADS", str(cores if cores > 1 else 0))
    # Once glibc has freed a block this large it keeps them, and no longer faults each file's in anew.
    np.empty(30 * MEGABYTE, np.uint8)
    _conversions.append(conversion)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _convert_chunk(jobs: list[Job]) -> list[Outcome]:
    return _conversions[0].convert(jobs)


def _file_size(job: Job) -> int:
    with suppress(OSError):
        return job.source.stat().st_size
    return 0


def _chunks(jobs: list[Job], sizes: list[int], most: int) -> Iterator[list[Job]]:
    """Small files travel together, since handing one over costs as much as converting it."""
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= _CHUNK_BYTES or end - start >= most or end == len(jobs):
            yield jobs[start:end]
            start, total = end, 0


def convert_all(jobs: list[Job], conversion: Conversion) -> Iterator[Outcome]:
    """Each job's outcome, in order. In processes, since moderngl holds the interpreter's lock."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers, sizes = min(cores, _MOST_WORKERS, len(jobs)), [_file_size(job) for job in jobs]
    conversion.is_long = sum(sizes) / workers > _BYTES_FOR_A_TABLE
    if workers == 1 or len(jobs) < _FEWEST_FOR_WORKERS:
        yield from (outcome for job in jobs for outcome in conversion.convert([job]))
        return
    # A fork saves the imports, but is only safe before any thread or GL context exists.
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and "pygame" not in sys.modules
    start = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(workers, start, _start_worker, (conversion, cores // workers))
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for chunk in _chunks(jobs, sizes, min(_CHUNK_FILES, len(jobs) // (4 * workers) + 1)):
            pending.append(pool.submit(_convert_chunk, chunk))
            if len(pending) > 16 * workers:
                yield from pending.popleft().result()
        yield from (outcome for future in pending for outcome in future.result())
    except BrokenExecutor:
        raise Error(
            "a worker process was stopped, perhaps for lack of memory; convert fewer files at once"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
