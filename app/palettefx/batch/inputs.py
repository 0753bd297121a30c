"""Finding the pictures that files, folders and globs stand for."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from palettefx.color import Pixels
from palettefx.errors import Error, counted, say
from palettefx.folders import Search
from palettefx.pictures import PICTURE_SUFFIXES
from palettefx.pictures.read import read_picture

# Pictures that we cannot read, which a check must not take for clean.
_OTHER_PICTURES = frozenset(
    f".{suffix}"
    for group in (
        "ase aseprite clip kra ora pdn piskel psb psd pxo pyxel xcf",
        "avif cur dds exr hdr heic heif icns ico iff jp2 jxl ktx ktx2 lbm pam pbm pgm pnm ppm qoi",
        "svg xbm xpm",
    )
    for suffix in group.split()
)


@dataclass
class Target:
    variant: str | None
    path: Path
    # A PNG to write instead, if the result is more than the format that we chose can hold.
    fallback: Path | None = None


@dataclass
class Job:
    source: Path
    # Where it lies under the folder or pattern that found it.
    relative: Path
    targets: list[Target] = field(default_factory=list)
    problem: Error | None = None


def find_inputs(
    patterns: list[str], outputs: Iterable[str] = (), every_picture: bool = False
) -> tuple[list[Job], str]:
    """The jobs, and words for what was passed over. An output folder inside an input is not searched.

    With `every_picture`, those in formats that we cannot read become jobs too, and so fail.
    """
    search = Search(PICTURE_SUFFIXES | _OTHER_PICTURES if every_picture else PICTURE_SUFFIXES, outputs)
    return search_inputs(patterns, search), search.summary


def search_inputs(patterns: list[str], search: Search) -> list[Job]:
    jobs: list[Job] = []
    for pattern in patterns:
        path = Path(pattern)
        if os.path.isdir(path):
            base = Path(os.path.basename(os.path.realpath(path)) if len(patterns) > 1 else "")
            found = [_found(file, base / file.relative_to(path)) for file in search.under(path)]
        elif os.path.lexists(path) or not glob.has_magic(pattern):
            found = [Job(path, Path(path.name))]
        else:
            root = Path(*takewhile(lambda part: not glob.has_magic(part), path.parts))
            files = search.under(root, path.parts[len(root.parts) :])
            found = [_found(file, file.relative_to(root)) for file in files]
        while search.problems:
            problem = search.problems.pop()
            found.append(Job(Path(str(problem.file)), path, problem=problem))
        jobs += found or [Job(path, path, problem=Error("there are no pictures there", path))]
    # The same file named twice is converted once.
    return list({os.path.abspath(job.source): job for job in jobs}.values())


def find_all(patterns: list[str]) -> list[Path]:
    """For a command that needs every one of the pictures."""
    jobs, passed_over = find_inputs(patterns)
    if problem := next((job.problem for job in jobs if job.problem), None):
        raise problem
    if passed_over:
        say(f"found {counted(len(jobs), 'picture')}{passed_over}")
    return [job.source for job in jobs]


def frames_of(paths: Iterable[Path]) -> Iterator[Pixels]:
    for path in paths:
        picture = read_picture(path)
        for remark in picture.remarks:
            say(f"{path}: {remark}")
        yield from picture.frames


def _found(file: Path, relative: Path) -> Job:
    is_odd = not os.path.isfile(file) and os.path.exists(file)  # opening a pipe would wait for ever
    return Job(file, relative, problem=Error("this is not an ordinary file", file) if is_odd else None)
