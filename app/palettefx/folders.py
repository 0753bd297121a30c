"""Searching a folder for files, and keeping count of what is passed over."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from palettefx.errors import Error, counted, located

_KINDS_NAMED = 6


class Search:
    """Finds the files that have one of `suffixes`. The folder `skipped` is not entered."""

    def __init__(self, suffixes: Collection[str], skipped: Path | None = None) -> None:
        self.problems: list[Error] = []
        self.passed_over: Counter[str] = Counter()
        self._suffixes = suffixes
        self._skipped = skipped and os.path.realpath(skipped)

    def wants(self, path: Path) -> bool:
        """Whether a file is one of those sought. If not, it is counted."""
        is_hidden, suffix = path.name.startswith("."), path.suffix.lower()
        if is_hidden or suffix not in self._suffixes:
            self.passed_over["hidden file" if is_hidden else f"{suffix or 'other'} file"] += 1
            return False
        return True

    def under(self, folder: Path) -> Iterator[Path]:
        """In order of name, through links too."""
        followed: set[str] = set()
        # Each with the real folders on the way to it.
        waiting: list[tuple[Path, tuple[str, ...]]] = [(folder, (os.path.realpath(folder),))]
        while waiting:
            parent, way = waiting.pop()
            subfolders = []
            for entry in self._entries(parent):
                path = parent / entry.name
                if not (os.path.isdir(path) if entry.is_symlink() else entry.is_dir()):
                    yield from filter(self.wants, [path])
                    continue
                name = os.path.join(way[-1], entry.name)
                real = os.path.realpath(name)
                if entry.name.startswith("."):
                    self.passed_over["hidden folder"] += 1
                elif real == self._skipped:
                    self.passed_over["output folder"] += 1
                elif real != name and (
                    name in followed or any(Path(step).is_relative_to(real) for step in way)
                ):
                    self.passed_over["repeated link"] += 1
                else:
                    followed.add(name)
                    subfolders.append((path, (*way, real)))
            waiting += reversed(subfolders)

    def _entries(self, folder: Path) -> list[os.DirEntry[str]]:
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
