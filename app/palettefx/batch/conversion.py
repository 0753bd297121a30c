"""One file's way through a chain: read, count strays, render, write."""

import os
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import numpy as np

from palettefx import limits
from palettefx.batch.inputs import Job
from palettefx.chain.chain import Chain
from palettefx.color import Pixels, without_key
from palettefx.errors import Error, located
from palettefx.offscreen import run_frames
from palettefx.outputs import Outputs
from palettefx.palette.palette import Palette
from palettefx.palette.usage import strays
from palettefx.pictures import gif
from palettefx.pictures.read import Picture, read_picture
from palettefx.pictures.write import holds, picture_bytes
from palettefx.render.lookup.policy import Filling
from palettefx.studio import with_pipeline


@dataclass
class Outcome:
    source: Path
    problem: Error | None = None
    remarks: list[str] = field(default_factory=list)
    # None unless strays were counted.
    visible_pixels: int | None = None
    stray_pixels: int = 0


@dataclass
class Conversion:
    chain: Chain
    outputs: Outputs
    scale: int = 1
    # The palette to count stray pixels against, if they are to be counted.
    checked: Palette | None = None
    is_long: bool = False

    def convert(self, jobs: list[Job]) -> list[Outcome]:
        """A fault of one file is in its outcome. One that every file would have is raised."""
        if any(job.target for job in jobs):
            with_pipeline(lambda pipeline: pipeline.check(self.chain))
        return [self._convert(job) for job in jobs]

    def _convert(self, job: Job) -> Outcome:
        outcome = Outcome(job.source, job.problem)
        if job.problem:
            return outcome
        try:
            with located(job.source):
                picture = read_picture(job.source)
                outcome.remarks += picture.remarks
                if self.checked is not None:
                    frames = [without_key(frame, self.chain.color_key) for frame in picture.frames]
                    outcome.visible_pixels = sum(int(np.count_nonzero(frame[..., 3])) for frame in frames)
                    outcome.stray_pixels = sum(int(strays(frame, self.checked).sum()) for frame in frames)
                if job.target is not None:
                    picture = self._rendered(picture)
                    outcome.remarks += self._write(picture, job.target, job.fallback)
        except Error as error:
            outcome.problem = error
        except MemoryError:
            outcome.problem = Error("there is not enough memory for it", job.source)
        return outcome

    def _rendered(self, picture: Picture) -> Picture:
        height, width = (side * self.scale for side in picture.frames[0].shape[:2])
        if len(picture.frames) * width * height > limits.ANIMATION_PIXELS:
            raise Error(f"the result would pass the limit of {limits.ANIMATION_PIXELS:,} pixels in all")
        times = accumulate((duration / 1000 for duration in picture.durations), initial=0.0)
        frames, filling = (
            zip(picture.frames, times, strict=False),
            Filling.NOW if self.is_long else Filling.GRADUALLY,
        )
        return picture.with_frames(run_frames(frames, self.chain, (width, height), filling=filling))

    def _write(self, picture: Picture, target: Path, fallback: Path | None) -> list[str]:
        """Returns what the user should know about the result."""
        remarks = []
        if fallback and not holds(target.suffix, picture):
            stale = f", and {target} is left as it was" * os.path.exists(target)
            remarks.append(f"the result is more than its format can hold, so it is in {fallback}{stale}")
            target = fallback
        count = len(picture.frames)
        if target.suffix.lower() == ".gif" and (dropped := count - len(gif.playable(picture).frames)):
            remarks.append(f"dropped {dropped} of {count} frames, since a GIF shows at most 50 a second")
        self.outputs.write(target, picture_bytes(target, picture, self._order(picture)))
        return remarks

    def _order(self, picture: Picture) -> Pixels | None:
        """A palette that no effect draws in does not take the place of a picture's own table."""
        return None if picture.indexed and not self.chain.palettes_in_use else self.chain.index_order
