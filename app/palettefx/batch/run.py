"""Spreading a conversion over the cores."""

import multiprocessing
import os
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress

from palettefx import signals
from palettefx.batch import worker
from palettefx.batch.conversion import Conversion, Outcome
from palettefx.batch.inputs import Job
from palettefx.errors import Error
from palettefx.limits import MEGABYTE

_FEWEST_FOR_WORKERS = 4
_MOST_WORKERS = 8  # each has a GL context and tables of its own
_CHUNK_FILES, _CHUNK_BYTES = 32, MEGABYTE // 4
_BYTES_FOR_A_TABLE = 8 * MEGABYTE  # of files for one worker: enough pixels to be sure of repaying it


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


def convert_all(jobs: list[Job], conversion: Conversion) -> Generator[Outcome, None, None]:
    """Each job's outcome, in order. In processes, since moderngl holds the interpreter's lock."""
    if not jobs:
        return
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers, sizes = min(cores, _MOST_WORKERS, len(jobs)), [_file_size(job) for job in jobs]
    conversion.is_long = sum(sizes) / workers > _BYTES_FOR_A_TABLE
    if workers == 1 or len(jobs) < _FEWEST_FOR_WORKERS:
        yield from (outcome for job in jobs for outcome in conversion.convert([job]))
        return
    # A fork saves the imports, but is only safe before any thread or GL context exists.
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and "pygame" not in sys.modules
    start = multiprocessing.get_context("fork" if can_fork else "spawn")
    stopped, stop = start.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, start, worker.start, (conversion, cores // workers, stopped))
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for chunk in _chunks(jobs, sizes, min(_CHUNK_FILES, len(jobs) // (4 * workers) + 1)):
            with signals.held_back():  # this starts workers, and Python drops a Ctrl+C during a fork
                pending.append(pool.submit(worker.convert, chunk))
            if len(pending) > 16 * workers:
                yield from pending.popleft().result()
        yield from (outcome for future in pending for outcome in future.result())
    except BrokenExecutor:
        raise Error(
            "a worker process was stopped, perhaps for lack of memory; convert fewer files at once"
        ) from None
    finally:
        stop.send_bytes(b"stop")
        pool.shutdown(cancel_futures=True)
