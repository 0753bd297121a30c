"""Searching a folder for files, and keeping count of what is passed over."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from palettefx.errors import Error, counted, located

Parts = tuple[str, ...]

_KINDS_NAMED = 6


def _matches(names: Parts, pattern: Parts, is_folder: bool) -> bool:
    """A folder matches if something in it could."""
    if not pattern or not names:
        return not names and is_folder == bool(pattern)
    if pattern[0] == "**":
        return is_folder or any(
            _matches(names[skipped:], pattern[1:], False) for skipped in range(len(names) + 1)
        )
    return fnmatch(names[0], pattern[0]) and _matches(names[1:], pattern[1:], is_folder)


class Search:
    """Finds the files that have one of `suffixes`. The folders `skipped` are not entered."""

    def __init__(self, suffixes: Collection[str], skipped: Iterable[str] = ()) -> None:
        self.problems: list[Error] = []
        self.passed_over: Counter[str] = Counter()
        self.entered: list[Path] = []
        self._suffixes = suffixes
        self._skipped = {os.path.realpath(folder) for folder in skipped}

    def under(self, folder: Path, pattern: Parts = ("**",)) -> Iterator[Path]:
        """Those that match a glob's parts, in order of name and through links too."""
        # Each with its names below `folder`, and the real folders on the way to it.
        waiting: list[tuple[Parts, Parts]] = [((), (os.path.realpath(folder),))]
        followed: set[str] = set()
        while waiting:
            above, way = waiting.pop()
            parent, subfolders = folder.joinpath(*above), []
            for entry in self._entries(parent):
                path, names = parent / entry.name, (*above, entry.name)
                is_folder = os.path.isdir(path) if entry.is_symlink() else entry.is_dir()
                if entry.is_symlink() and not path.suffix and not os.path.exists(path):
                    if _matches(names, pattern, is_folder=True):
                        self.problems.append(Error("this link leads nowhere", path))
                elif not _matches(names, pattern, is_folder):
                    self.passed_over.update(["folder"] * (is_folder and _matches(names, pattern, False)))
                elif reason := self._reason_to_pass(path, is_folder, way, followed):
                    self.passed_over[reason] += 1
                elif is_folder:
                    subfolders.append((names, (*way, os.path.realpath(path))))
                else:
                    yield path
            waiting += reversed(subfolders)

    def _reason_to_pass(self, path: Path, is_folder: bool, way: Parts, followed: set[str]) -> str | None:
        if path.name.startswith("."):
            return "hidden folder" if is_folder else "hidden file"
        if not is_folder:
            return None if (suffix := path.suffix.lower()) in self._suffixes else f"{suffix or 'other'} file"
        real, place = os.path.realpath(path), os.path.join(way[-1], path.name)
        if real in self._skipped:
            return "output folder"
        if real != place and (place in followed or any(Path(step).is_relative_to(real) for step in way)):
            return "repeated link"
        followed.add(place)
        return None

    def _entries(self, folder: Path) -> list[os.DirEntry[str]]:
        self.entered.append(folder)
        try:
            with located(folder), os.scandir(folder) as entries:
                return sorted(entries, key=lambda entry: entry.name)
        except Error as error:
            self.problems.append(error)
            return []

    @property
    def summary(self) -> str:
        """To end a sentence with. Empty if nothing was passed over."""
        kinds = self.passed_over.most_common()
        parts = [counted(count, kind) for kind, count in kinds[:_KINDS_NAMED]]
        parts += [f"{more} more"] if (more := sum(count for _, count in kinds[_KINDS_NAMED:])) else []
        return f"; passed over {', '.join(parts)}" if parts else ""
