"""One file's way through a chain: read, count strays, render, write."""

from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from palettefx import limits
from palettefx.batch.jobs import Job
from palettefx.chain.chain import Chain
from palettefx.errors import Error, located
from palettefx.offscreen import render_run, with_renderer
from palettefx.palette.palette import Palette
from palettefx.palette.usage import strays
from palettefx.pictures.read import Picture, read_picture
from palettefx.pictures.write import holds, write_picture
from palettefx.render.lookup import Filling
from palettefx.render.renderer import Renderer


@dataclass
class Outcome:
    job: Job
    problem: Error | None = None
    written: Path | None = None
    pixels: int = 0
    stray_pixels: int = 0


@dataclass
class Conversion:
    chain: Chain
    scale: int = 1
    # The palette to count stray pixels against, if they are to be counted.
    checked: Palette | None = None
    is_long: bool = False

    def convert(self, jobs: list[Job]) -> list[Outcome]:
        """A fault of one file is in its outcome. One that every file would have is raised."""
        if not any(job.target for job in jobs):
            return [self._convert(job, None) for job in jobs]

        def work(renderer: Renderer) -> list[Outcome]:
            renderer.chain, filling = self.chain, renderer.filling
            renderer.filling = Filling.NOW if self.is_long else filling
            try:
                return [self._convert(job, renderer) for job in jobs]
            finally:
                renderer.filling = filling

        return with_renderer(work)

    def _convert(self, job: Job, renderer: Renderer | None) -> Outcome:
        outcome = Outcome(job, job.problem)
        if job.problem:
            return outcome
        try:
            with located(job.source):
                picture = read_picture(job.source)
                if self.checked is not None:
                    outcome.pixels = sum(frame.size // 4 for frame in picture.frames)
                    outcome.stray_pixels = sum(
                        int(strays(frame, self.checked).sum()) for frame in picture.frames
                    )
                if renderer is not None and job.target is not None:
                    picture = self._rendered(picture, renderer)
                    target = (
                        job.fallback if job.fallback and not holds(job.target.suffix, picture) else job.target
                    )
                    write_picture(target, picture, self.chain.output_palette.colors)
                    outcome.written = target
        except Error as error:
            outcome.problem = error
        except MemoryError:
            outcome.problem = Error("there is not enough memory for it", job.source)
        return outcome

    def _rendered(self, picture: Picture, renderer: Renderer) -> Picture:
        height, width = (side * self.scale for side in picture.frames[0].shape[:2])
        if len(picture.frames) * width * height > limits.ANIMATION_PIXELS:
            raise Error(f"the result would pass the limit of {limits.ANIMATION_PIXELS:,} pixels in all")
        times = accumulate((duration / 1000 for duration in picture.durations), initial=0.0)
        return replace(
            picture, frames=render_run(renderer, zip(picture.frames, times, strict=False), (width, height))
        )
