"""Converting files on every core. Pillow decodes and encodes without the interpreter's lock."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from palettefx import limits
from palettefx.batch.jobs import Job
from palettefx.chain.chain import Chain
from palettefx.errors import Error, located
from palettefx.offscreen import run_frames
from palettefx.palette.palette import Palette
from palettefx.palette.usage import strays
from palettefx.pictures.read import Picture, read_picture
from palettefx.pictures.write import holds, write_picture

_MOST_WORKERS = 16


@dataclass
class Outcome:
    job: Job
    problem: Error | None = None
    written: Path | None = None
    pixels: int = 0
    stray_pixels: int = 0


def through_chain(picture: Picture, chain: Chain, scale: int = 1) -> Picture:
    height, width = (side * scale for side in picture.frames[0].shape[:2])
    if len(picture.frames) * width * height > limits.ANIMATION_PIXELS:
        raise Error(f"the result would pass the limit of {limits.ANIMATION_PIXELS:,} pixels in all")
    times = accumulate((duration / 1000 for duration in picture.durations), initial=0.0)
    return replace(
        picture, frames=run_frames(zip(picture.frames, times, strict=False), chain, (width, height))
    )


def _convert(job: Job, chain: Chain, scale: int, checked: Palette | None) -> Outcome:
    outcome = Outcome(job, job.problem)
    if job.problem:
        return outcome
    try:
        with located(job.source):
            picture = read_picture(job.source)
            for frame in picture.frames if checked else ():
                assert checked is not None
                outcome.pixels += frame.size // 4
                outcome.stray_pixels += int(strays(frame, checked).sum())
            if job.target is not None:
                picture = through_chain(picture, chain, scale)
                target = (
                    job.fallback if job.fallback and not holds(job.target.suffix, picture) else job.target
                )
                write_picture(target, picture, chain.output_palette.colors)
                outcome.written = target
    except Error as error:
        outcome.problem = error
    except MemoryError:
        outcome.problem = Error("there is not enough memory for it", job.source)
    return outcome


def convert_all(jobs: list[Job], chain: Chain, scale: int, checked: Palette | None) -> Iterator[Outcome]:
    """Each job's outcome, in order. With `checked`, stray pixels are counted against that palette."""
    workers = min((os.cpu_count() or 1) + 2, _MOST_WORKERS)
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Outcome]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(_convert, job, chain, scale, checked))
            if len(pending) > 4 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)  # files that are under way are finished whole
