"""Unsaved changes, kept when the viewer quits."""

from itertools import pairwise
from pathlib import Path

from platformdirs import user_state_path

from palettefx.chain.chain import Chain
from palettefx.errors import Error

_EARLIER_KEPT = 9


def recovery_file() -> Path:
    return user_state_path("palettefx", appauthor=False) / "recovery.yaml"


def _set_aside() -> Path:
    """Move the recovery file to the head of the earlier ones, so that none is lost by being passed over."""
    newest = recovery_file()
    paths = [newest, *(newest.with_stem(f"recovery-{number}") for number in range(1, _EARLIER_KEPT + 1))]
    try:
        for newer, older in reversed(list(pairwise(paths))) if newest.exists() else ():
            if newer.exists():
                newer.replace(older)
    except OSError as error:
        raise Error(f"cannot move it: {error.strerror}", error.filename) from None
    return paths[1]


def keep(chain: Chain) -> Path:
    _set_aside()
    chain.copy().save(recovery_file())
    return recovery_file()


def recover() -> Chain:
    return Chain.load(_set_aside())
