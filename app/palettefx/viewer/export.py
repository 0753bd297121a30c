"""Converting files in the background, as `palettefx convert` does."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from palettefx.batch.conversion import Conversion
from palettefx.batch.inputs import find_inputs
from palettefx.batch.run import convert_all
from palettefx.batch.targets import Places, assign_targets, variant_folders
from palettefx.chain.chain import Chain
from palettefx.chain.origin import all_files
from palettefx.errors import Error, counted, located, printable
from palettefx.outputs import Outputs
from palettefx.signals import interruptible

_NICENESS = 15


@dataclass(frozen=True)
class _Progress:
    total: int = 0
    done: int = 0
    written: int = 0
    problem: str = ""  # the first
    has_ended: bool = False


class Export:
    """Starts at once, with the chain as it is now. Python waits for it before it exits.

    A chain with variants fills a folder for each, and `base`. The work is in a process of its own,
    since in a thread it would take the interpreter's lock from the window.
    """

    def __init__(self, inputs: list[Path], folder: Path, chain: Chain) -> None:
        self._folder, self._variants = folder, len(chain.variants)
        self._progress, self._is_cancelled = _Progress(), False
        task = [os.fspath(path) for path in inputs], folder, chain.copy(), all_files(chain)
        self._thread = threading.Thread(target=self._follow, args=task, name="palettefx-export")
        self._thread.start()

    @property
    def done(self) -> int:
        """Input files that are dealt with, well or badly."""
        return self._progress.done

    @property
    def total(self) -> int:
        """0 until the folders have been searched."""
        return self._progress.total

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def has_failed(self) -> bool:
        return bool(self._progress.problem)

    @property
    def summary(self) -> str:
        """How far it has got, and on a second line any first problem."""
        now = self._progress
        verb = "Exporting:" if self.is_running else "Exported" if now.done == now.total else "Stopped after"
        count = f"{now.written} of " * (now.written < now.total) + counted(now.total, "file")
        looks = f", as base and {counted(self._variants, 'variant')}" * bool(self._variants)
        line = f"{verb} {count} to {self._folder}{looks}"
        if not now.total:
            line = f"Exporting to {self._folder}" if self.is_running else "Nothing was exported"
        problem = now.problem.removesuffix(", or add --force")  # a button takes no options
        return printable(f"{line}\n{problem}".rstrip())

    def cancel(self) -> None:
        """It stops soon after. Files that are already written stay, and each is whole."""
        self._is_cancelled = True

    def wait(self) -> None:
        self._thread.join()

    def _follow(self, *task: Any) -> None:
        start = multiprocessing.get_context("spawn")  # OpenGL does not survive a fork
        ours, theirs = start.Pipe()
        process = start.Process(target=_export, args=(theirs, *task))
        try:
            with ours:  # closing it is the word to stop
                with theirs:
                    process.start()
                while not (self._progress.has_ended or self._is_cancelled):
                    if ours.poll(0.05):
                        self._progress = ours.recv()
        except Exception as failure:
            cause = str(failure) or "its process was stopped, perhaps for lack of memory"
            self._progress = replace(self._progress, problem=f"The export could not go on: {cause}")
        if process.pid:
            process.join()


def _export(window: Any, *task: Any) -> None:
    """In the new process. It stops once `window`, its end of a pipe, takes no more."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(KeyboardInterrupt, OSError), interruptible(), closing(_work(*task)) as reports:
        for progress in reports:
            window.send(progress)


def _work(
    inputs: list[str], folder: Path, chain: Chain, chain_files: set[Path]
) -> Generator[_Progress, None, None]:
    now, output = _Progress(), os.path.join(folder, "")
    try:
        with located():
            places: Places = variant_folders(chain, output) if chain.variants else {None: output}
            jobs = find_inputs(inputs, [output, *places.values()])[0]
            outputs = Outputs(inputs=[*chain_files, *(job.source for job in jobs)])
            assign_targets(jobs, places, None, outputs)
            yield (now := _Progress(len(jobs)))
            with closing(convert_all(jobs, Conversion(chain, outputs))) as outcomes:
                for done, outcome in enumerate(outcomes, 1):
                    problem = now.problem or str(next(iter(outcome.problems), ""))
                    yield (now := _Progress(now.total, done, now.written + (not outcome.problems), problem))
    except Error as error:
        now = replace(now, problem=now.problem or str(error))
    yield replace(now, has_ended=True)
