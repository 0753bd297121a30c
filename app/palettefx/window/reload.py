"""Noticing that a chain's files have changed, and reading them again."""

import time
from collections.abc import Callable
from pathlib import Path

from palettefx.chain.chain import SETTINGS, Chain
from palettefx.chain.effect import builtin_effect
from palettefx.errors import Error
from palettefx.files import Stamps

_INTERVAL = 0.1
_SETTLING = 0.05  # an editor may still be writing a file that changed this recently


class Reloader:
    def __init__(self, chain: Chain, check: Callable[[Chain], None]) -> None:
        self.error: Error | None = None
        self._check = check
        self._stamps = Stamps(chain.files)
        self._due = 0.0

    def poll(self, chain: Chain) -> Chain | None:
        """A new version of `chain`, if there is one that works. Cheap enough for every frame.

        A failed reload leaves the files marked as changed, so it is tried again until the cause is gone,
        even when that lies in a file that the last good chain did not use.
        """
        if (start := time.monotonic()) < self._due:
            return None
        self._due = start + _INTERVAL
        self._stamps.follow(chain.files)
        if not (changed := self._stamps.changed()):
            self.error = None
            return None
        if any(map(_is_settling, changed)):
            return None
        stamps = Stamps(chain.files)
        try:
            fresh = _read_again(chain, changed)
            self._check(fresh)
        except Error as error:
            self.error = error
            self._due += min(4 * (time.monotonic() - start), 0.25)
            return None
        stamps.follow(fresh.files)
        self._stamps, self.error = stamps, None
        return fresh


def _is_settling(path: Path) -> bool:
    try:
        return abs(time.time() - path.stat().st_mtime) < _SETTLING
    except OSError:
        return False


def _read_again(chain: Chain, changed: set[Path]) -> Chain:
    builtin_effect.cache_clear()
    origin = chain.origin
    if origin is None or changed.isdisjoint(chain.chain_files):
        fresh = Chain.load(chain.to_data())
        fresh.origin = origin
        return fresh
    fresh = Chain.load(origin.path)
    # A palette or scale chosen since the file was read stays, unless the edit was to that very line.
    saved, live = fresh.to_data(), chain.to_data()
    for name in SETTINGS:
        if saved[name] == origin.data[name] != live[name]:
            setattr(fresh, name, live[name])
    return fresh
