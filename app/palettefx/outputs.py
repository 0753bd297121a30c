"""The one rule for the files that commands write.

A file is replaced only with --force, or if it is our own output and has not been edited since. To know
our own, a format with room for a comment ends in a seal, which travels with the file. For other formats
we keep a receipt in the user's state folder.
"""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from palettefx.errors import Error, located
from palettefx.files import exists, replacing, state_folder

_MARK = b"palettefx:"
_DIGITS = 24
_MOST_AFTER_SEAL = 16
SEAL_BYTES = len(_MARK) + _DIGITS


def seal(before: bytes | memoryview, bytes_after: int) -> bytes:
    """Text that vouches for all that comes before it in a file, and for the length of the file's ending."""
    digest = sha256(before)
    digest.update(bytes([bytes_after]))
    return _MARK + digest.hexdigest()[:_DIGITS].encode()


def _is_sealed(content: bytes) -> bool:
    start = content.rfind(_MARK, -SEAL_BYTES - _MOST_AFTER_SEAL)
    after = len(content) - start - SEAL_BYTES
    return min(start, after) >= 0 and content.startswith(seal(memoryview(content)[:start], after), start)


def _receipt(path: Path) -> Path:
    return state_folder() / "written" / sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:_DIGITS]


def _is_own(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return _is_sealed(content) or _receipt(path).read_bytes() == sha256(content).digest()
    return False


def identity(path: Path) -> tuple[int, int] | None:
    """Equal for all the names of one file, or None if there is no such file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


class Outputs:
    """Writes one command's results. `inputs` are the files that it reads, which only `force` gives up."""

    def __init__(self, force: bool = False, inputs: Iterable[Path] = ()) -> None:
        self._force = force
        self.inputs = {identity(path) for path in inputs} - {None}

    def write(self, path: Path, content: bytes) -> None:
        """Write the file whole, or raise an `Error` and leave it as it is."""
        if self.check(path, content):
            with replacing(path) as file:
                file.write(content)
            if not _is_sealed(content):
                # Without a receipt, the worst that follows is a refusal.
                with suppress(Error), replacing(_receipt(path)) as receipt:
                    receipt.write(sha256(content).digest())
        else:
            with suppress(OSError):
                os.utime(path)  # build tools go by the date

    def check(self, path: Path, content: bytes | None = None) -> bool:
        """Raise if `path` may not be written. False if it already holds `content`."""
        with located(path, doing="write"):
            if not exists(path):
                return True
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                raise Error("this is not an ordinary file; choose another output")
            if self._force:
                return True
            if (present := path.read_bytes()) == content:
                return False
            if identity(path) in self.inputs:
                reason = "it is an input of this command"
            elif not mode & stat.S_IWUSR:
                reason = "it is read-only"
            elif not _is_own(path, present):
                reason = "palettefx did not write it, or it has been edited since"
            else:
                return True
            raise Error(f"not replaced, because {reason}; choose another output, or add --force")
