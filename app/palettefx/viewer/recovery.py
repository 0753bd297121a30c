"""Unsaved changes, kept when the viewer quits."""

import json
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from palettefx.chain.chain import Chain
from palettefx.chain.origin import origin_of, set_origin
from palettefx.errors import Error, located
from palettefx.files import state_folder, write_bytes

_EARLIER_KEPT = 9


def recovery_file() -> Path:
    return state_folder() / "recovery.yaml"


def _note_file() -> Path:
    """Says which file the changes were made to, and what it held then."""
    return recovery_file().with_suffix(".json")


def _set_aside() -> None:
    """Move the recovery file to the head of the earlier ones, so that none is lost by being passed over."""
    newest = recovery_file()
    paths = [newest, *(newest.with_stem(f"recovery-{number}") for number in range(1, _EARLIER_KEPT + 1))]
    with located(newest, doing="move"):
        _note_file().unlink(missing_ok=True)
        for newer, older in reversed(list(pairwise(paths))) if newest.exists() else ():
            if newer.exists():
                newer.replace(older)


def keep(chain: Chain) -> None:
    from palettefx.chain.save import save_chain

    _set_aside()
    save_chain(chain.copy(), recovery_file(), must_load=False)
    if origin := origin_of(chain):
        write_bytes(_note_file(), json.dumps([str(origin.path), origin.text]).encode())


def recover() -> Chain:
    """It belongs to its old file again, unless that has been edited since."""
    chain = Chain.load(recovery_file())
    set_origin(chain, None)
    with suppress(OSError, ValueError, Error):
        path, text = json.loads(_note_file().read_bytes())
        origin = origin_of(Chain.load(Path(path)))
        set_origin(chain, origin if origin and origin.text == text else None)
    _set_aside()
    return chain
