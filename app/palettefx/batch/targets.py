"""Giving each input of a conversion an output of its own."""

import os
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from palettefx import limits
from palettefx.batch.inputs import Job
from palettefx.errors import Error
from palettefx.files import exists
from palettefx.outputs import Outputs, identity
from palettefx.pictures.opening import opened
from palettefx.pictures.write import WRITE_SUFFIXES

_FILE_SUFFIX = re.compile(r"\.\d*[a-z][a-z0-9]*", re.IGNORECASE)  # as in look.cube, but not v1.2


def assign_targets(jobs: list[Job], output: str, suffix: str | None, outputs: Outputs) -> None:
    """Set each job's `target`, or its `problem`."""
    path, live = Path(output), [job for job in jobs if not job.problem]
    is_folder = _is_folder(output)
    if not is_folder and len(live) > 1:
        raise Error(f"{len(live)} pictures cannot go into the one file {output}; give a folder")
    if not is_folder and suffix and path.suffix.lower().replace("jpeg", "jpg") != suffix:
        raise Error(f"its name and --format {suffix[1:]} disagree", output)
    targets = _in_folder(live, path, suffix) if is_folder else [path] * len(live)
    real_folder = lru_cache(maxsize=None)(os.path.realpath)

    def place(path: Path) -> str:
        """Equal for paths that are one file on any system, though it may ignore letter case."""
        folder, name = os.path.split(path)
        return (
            os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(folder), name)
        ).casefold()

    places = [place(target) for target in targets]
    claims = Counter(places)
    for job, target, its_place in zip(live, targets, places, strict=True):
        job.target, existing = target, identity(target)
        if claims[its_place] > 1:
            job.problem = Error(
                f"another input would also be written to {target}; convert them apart", job.source
            )
        elif existing in outputs.inputs and existing != identity(job.source):
            # Even with --force, since the result would depend on which of the two came first.
            job.problem = Error(
                f"its output would replace {target}, which this run reads; choose another -o", job.source
            )
        elif suffix is None and is_folder and target.suffix.lower() in (".gif", ".webp"):
            fallback = target.with_name(f"{target.name}.png")
            job.fallback = (
                None if claims[place(fallback)] or identity(fallback) in outputs.inputs else fallback
            )


def _is_folder(output: str) -> bool:
    """A name that looks like a file's is that file, or an error."""
    if not output:
        raise Error("the name after -o is empty")
    path = Path(output)
    is_there, has_slash = exists(path), output.endswith(("/", os.sep))
    if is_there and path.is_dir():
        return True
    if path.suffix.lower() in WRITE_SUFFIXES and not has_slash:
        return False
    if is_there or (_FILE_SUFFIX.fullmatch(path.suffix) and not has_slash):
        advice = "this file is in the way of a folder" if is_there else "for a folder, end it with /"
        raise Error(
            f"a picture's name must end in one of {', '.join(sorted(WRITE_SUFFIXES))}; {advice}", output
        )
    return True


def _in_folder(jobs: list[Job], folder: Path, suffix: str | None) -> list[Path]:
    """Where hero.jpg and hero.png would meet, the first becomes hero.jpg.png."""
    targets = [folder / job.relative.with_suffix(suffix or _suffix_for(job.source)) for job in jobs]
    claims = Counter(str(target).casefold() for target in targets)
    return [
        target.with_name(job.source.name + target.suffix)
        if claims[str(target).casefold()] > 1 and job.source.suffix != target.suffix
        else target
        for job, target in zip(jobs, targets, strict=True)
    ]


def _suffix_for(source: Path) -> str:
    """An animation keeps its format, and every still becomes a PNG."""
    suffix = source.suffix.lower()
    if suffix in (".gif", ".webp"):
        with suppress(OSError, Error), source.open("rb") as file, opened(file, limits.IMAGE_PIXELS) as image:
            if getattr(image, "is_animated", False):
                return source.suffix
    return source.suffix if suffix in (".png", ".apng") else ".png"
