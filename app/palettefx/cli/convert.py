"""`palettefx convert`."""

import argparse
import gc
import signal
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from palettefx.batch.conversion import Conversion, Outcome
from palettefx.batch.jobs import assign_outputs, find_inputs
from palettefx.batch.run import convert_all
from palettefx.cli.options import add_look_options, chosen_chain, whole_number
from palettefx.errors import say


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("palettefx convert", description="Run pictures through a chain.")
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files, folders or globs")
    parser.add_argument("-o", "--output", help="a file for one input, or a folder")
    add_look_options(parser)
    parser.add_argument("--scale", type=whole_number(1), default=1, metavar="N", help="enlarge N times")
    parser.add_argument(
        "--format", choices=["png", "gif", "webp", "bmp", "jpg"], help="for files in a folder"
    )
    parser.add_argument("--report", action="store_true", help="count each input's off-palette pixels")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail on any off-palette pixel"
    )
    parser.add_argument("--force", action="store_true", help="allow an input to be overwritten")
    options = parser.parse_intermixed_args(arguments)
    if options.output is None and not (options.report or options.check):
        parser.error("give -o OUTPUT, or --check")
    return options


def _with_progress(outcomes: Iterable[Outcome], count: int) -> Iterable[Outcome]:
    if count == 1 or not sys.stderr.isatty():
        return outcomes
    from tqdm import tqdm

    return tqdm(outcomes, total=count, unit="file", delay=1, leave=False)


def convert_command(arguments: list[str]) -> int:
    options = _parse(arguments)
    chain = chosen_chain(options, {"effects": ["snap"]})
    jobs = find_inputs(options.inputs, Path(options.output) if options.output else None)
    if options.output is not None and not options.check:
        assign_outputs(
            jobs, options.output, options.format and f".{options.format}", options.force, chain.files
        )
    checked = chain.input_palette if options.palette is None else chain.palette
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop between files, as for Ctrl+C

    gc.freeze()  # spares each worker, and the exit, a walk through everything imported
    failed = with_strays = 0
    outcomes = convert_all(
        jobs, Conversion(chain, options.scale, checked if options.report or options.check else None)
    )
    for outcome in _with_progress(outcomes, len(jobs)):
        failed += outcome.problem is not None
        with_strays += outcome.stray_pixels > 0
        _tell(outcome, options.report)
    if options.check:
        print(f"{with_strays} of {len(jobs) - failed} files have stray pixels")
    elif options.output is not None:
        print(f"Converted {len(jobs) - failed} of {len(jobs)} files to {options.output}")
    return int(failed > 0 or (options.check and with_strays > 0))


def _tell(outcome: Outcome, lists_clean_files: bool) -> None:
    job, count = outcome.job, outcome.stray_pixels
    if sys.stderr.isatty() and (outcome.problem or outcome.pixels):
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)  # wipes the progress bar
    if outcome.problem:
        say(outcome.problem)
    elif outcome.written not in (None, job.target):
        say(f"{job.source}: the result is more than its format can hold, so it is in {outcome.written}")
    if count or (lists_clean_files and outcome.pixels):
        print(f"{job.source}: {count} stray pixel{'s' * (count != 1)} ({count / outcome.pixels:.1%})")
