"""Finding the inputs of a conversion, and giving each an output of its own."""

import glob
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from palettefx import limits
from palettefx.errors import Error
from palettefx.pictures.opening import opened
from palettefx.pictures.read import PICTURE_SUFFIXES
from palettefx.pictures.stills import is_ours
from palettefx.pictures.write import WRITE_SUFFIXES

_OTHER_PICTURES = (
    ".tif",
    ".tiff",
    ".tga",
    ".avif",
    ".ico",
    ".psd",
    ".ase",
    ".aseprite",
    ".jxl",
    ".qoi",
    ".svg",
)


@dataclass
class Job:
    source: Path
    # Where it lies under the folder or pattern that found it.
    relative: Path
    target: Path | None = None
    # A PNG to write instead, if the result is more than the format that we chose can hold.
    fallback: Path | None = None
    problem: Error | None = None
    # The input folder that it was found in.
    folder: Path | None = None

    def is_near(self, path: Path) -> bool:
        """Whether `path` is beside the source or in its input folder, where originals are kept."""
        parent = path.parent.resolve()
        return parent == self.source.parent.resolve() or bool(
            self.folder and parent.is_relative_to(self.folder.resolve())
        )


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".")


def _walk(folder: Path, skipped: Path | None, problems: list[Job]) -> Iterator[Path]:
    def note(error: OSError) -> None:
        path = Path(error.filename)
        problems.append(Job(path, path, problem=Error(f"cannot read it: {error.strerror}", path)))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(
            name for name in folders if not name.startswith(".") and Path(parent, name).resolve() != skipped
        )
        yield from filter(_is_picture, (Path(parent, name) for name in sorted(names)))


def find_inputs(patterns: list[str], output: Path | None = None) -> list[Job]:
    """Files, folders and globs. An output folder inside an input folder is not searched."""
    skipped = output.resolve() if output else None
    jobs: list[Job] = []
    for pattern in patterns:
        path = Path(pattern)
        if path.is_dir():
            base = Path(path.resolve().name) if len(patterns) > 1 else Path()
            found = [
                Job(file, base / file.relative_to(path), folder=path) for file in _walk(path, skipped, jobs)
            ]
        elif path.exists() or not glob.has_magic(pattern):
            found = [Job(path, Path(path.name))]
        else:
            root = Path(*takewhile(lambda part: not glob.has_magic(part), path.parts))
            is_inside = skipped is not None and root.resolve() in skipped.parents
            files = (Path(match) for match in sorted(glob.glob(pattern, recursive=True)))
            found = [
                Job(file, file.relative_to(root))
                for file in files
                if _is_picture(file)
                and file.is_file()
                and not (is_inside and skipped in file.resolve().parents)
            ]
        jobs += found or [Job(path, path, problem=Error("there are no pictures there", path))]
    # The same file named twice is converted once.
    return list({_resolved(job.source): job for job in jobs}.values())


def _suffix_for(source: Path) -> str:
    """An animation keeps its format, and every still becomes a PNG."""
    suffix = source.suffix.lower()
    if suffix in (".gif", ".webp"):
        with suppress(OSError, Error), source.open("rb") as file, opened(file, limits.IMAGE_PIXELS) as image:
            if getattr(image, "is_animated", False):
                return source.suffix
    return source.suffix if suffix in (".png", ".apng") else ".png"


def _resolved(path: Path) -> str:
    folder, name = os.path.split(path)
    return os.path.join(_real_folder(os.getcwd(), folder), name)


@lru_cache(maxsize=256)
def _real_folder(working_folder: str, folder: str) -> str:
    return os.path.realpath(os.path.join(working_folder, folder))


def _place(path: Path) -> str:
    """Equal for paths that are one file on any system, though it may ignore letter case."""
    return (os.path.realpath(path) if os.path.islink(path) else _resolved(path)).casefold()


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def assign_outputs(
    jobs: list[Job], output: str, suffix: str | None, force: bool, protected: Iterable[Path]
) -> None:
    """Set each job's `target`, or its `problem`. `protected` are other files that the run reads."""
    folder, live = Path(output), [job for job in jobs if not job.problem]
    if folder.suffix.lower() in WRITE_SUFFIXES and not folder.is_dir() and not output.endswith(("/", os.sep)):
        if len(live) > 1:
            raise Error(f"{len(live)} pictures cannot go into the one file {output}; give a folder")
        if suffix and folder.suffix.lower().replace("jpeg", "jpg") != suffix:
            raise Error(f"its name and --format {suffix[1:]} disagree", output)
        targets = [folder] * len(live)
    elif folder.is_file() or (folder.suffix.lower() in _OTHER_PICTURES and not folder.is_dir()):
        raise Error(
            f"give a folder, or a name that ends in one of {', '.join(sorted(WRITE_SUFFIXES))}", output
        )
    else:
        targets = _in_folder(live, folder, suffix)
    places = [_place(target) for target in targets]
    claims = Counter(places)
    inputs = {_identity(path) for path in (*(job.source for job in jobs), *protected)} - {None}
    for job, target, place in zip(live, targets, places, strict=True):
        job.target, existing = target, _identity(target)
        if claims[place] > 1:
            job.problem = Error(
                f"another input would also be written to {target}; convert them apart", job.source
            )
        elif existing in inputs and existing != _identity(job.source):
            job.problem = Error(f"its output would overwrite {target}, which this run reads", job.source)
        elif existing in inputs and not force:
            job.problem = Error(
                "its output would overwrite it; choose another -o, or add --force", job.source
            )
        elif existing and not force and target != folder and job.is_near(target) and not is_ours(target):
            job.problem = Error(
                f"{target} is among the originals; choose another -o, or add --force", job.source
            )
        elif suffix is None and target != folder and target.suffix.lower() in (".gif", ".webp"):
            fallback = target.with_name(f"{target.name}.png")
            job.fallback = None if claims[_place(fallback)] or _identity(fallback) in inputs else fallback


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
