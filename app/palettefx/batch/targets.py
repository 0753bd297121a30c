"""Giving each input of a conversion an output of its own."""

import os
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from palettefx import limits
from palettefx.batch.inputs import Job, Target
from palettefx.chain.recipe import Recipe
from palettefx.chain.variants import BASE
from palettefx.errors import Error
from palettefx.files import exists
from palettefx.outputs import Outputs, identity
from palettefx.pictures.opening import opened
from palettefx.pictures.write import WRITE_SUFFIXES

_FILE_SUFFIX = re.compile(r"\.\d*[a-z][a-z0-9]*", re.IGNORECASE)  # as in look.cube, but not v1.2


# The file or folder for each variant. None stands for the base.
Places = dict[str | None, str]


def variant_folders(chain: Recipe, output: str) -> Places:
    if not _is_folder(output):
        raise Error(f"each variant gets a folder, so they cannot go into the one file {output}")
    return {name: os.path.join(output, name or BASE, "") for name in (None, *chain.variants)}


def assign_targets(jobs: list[Job], destinations: Places, suffix: str | None, outputs: Outputs) -> None:
    """Set each job's `targets`, or its `problem`."""
    output = next(iter(destinations.values()))
    path, live = Path(output), [job for job in jobs if not job.problem]
    is_folder = _is_folder(output)
    if not is_folder and len(live) > 1:
        raise Error(f"{len(live)} pictures cannot go into the one file {output}; give a folder")
    if not is_folder and suffix and path.suffix.lower().replace("jpeg", "jpg") != suffix:
        raise Error(f"its name and --format {suffix[1:]} disagree", output)
    names = _names(live, suffix) if is_folder else [Path()] * len(live)
    for job, name in zip(live, names, strict=True):
        job.targets = [Target(variant, where / name) for variant, where in destinations.items()]
    targets = [(job, target) for job in live for target in job.targets]
    real_folder = lru_cache(maxsize=None)(os.path.realpath)

    def place(path: Path) -> str:
        """Equal for paths that are one file on any system, though it may ignore letter case."""
        folder, name = os.path.split(path)
        return (
            os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(folder), name)
        ).casefold()

    places = [place(target.path) for _, target in targets]
    claims = Counter(places)
    for (job, target), its_place in zip(targets, places, strict=True):
        existing = identity(path := target.path)
        if claims[its_place] > 1:
            job.problem = Error(
                f"another input would also be written to {path}; convert them apart", job.source
            )
        elif existing in outputs.inputs and existing != identity(job.source):
            # Even with --force, since the result would depend on which of the two came first.
            job.problem = Error(
                f"its output would replace {path}, which this run reads; choose another -o", job.source
            )
        elif suffix is None and is_folder and path.suffix.lower() in (".gif", ".webp"):
            fallback = path.with_name(f"{path.name}.png")
            target.fallback = (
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


def _names(jobs: list[Job], suffix: str | None) -> list[Path]:
    """Within a folder. Where hero.jpg and hero.png would meet, the first becomes hero.jpg.png."""
    targets = [job.relative.with_suffix(suffix or _suffix_for(job.source)) for job in jobs]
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
