"""Which of the user's work is on disk, and where a save may go."""

import os
from pathlib import Path

from palettefx.chain.chain import Chain
from palettefx.chain.origin import (
    Origin,
    changed_files,
    file_of,
    is_as_read,
    origin_of,
    preset_of,
    set_origin,
)
from palettefx.files import absolute, names_a_folder, typed_path, unused_path


def own_file(chain: Chain) -> Path | None:
    return None if preset_of(chain) else file_of(chain)


def typed_file(text: str, folder: Path, default: str) -> Path:
    """The file that a name typed in the panel stands for. `default` fills in what it leaves out."""
    text = text.strip()
    path = absolute(typed_path(text, folder))
    if names_a_folder(text, folder):
        return path / default
    return path if path.suffix else path.with_name(path.name + Path(default).suffix)


def export_folder(inputs: list[Path], typed: str = "") -> Path:
    """Beside the first input. Inside an open folder, the results would be taken for more art."""
    first = inputs[0]
    name = first.name if len(inputs) == 1 and os.path.isdir(first) else "art"
    return absolute(typed_path(typed.strip() or f"{name}-recoloured", first.parent))


class Ledger:
    def __init__(self, chain: Chain) -> None:
        # What the command line or a scene gave, which is not work to be lost.
        self.given: Chain | None = chain.copy()
        self._origins: dict[Path, Origin] = {}
        self._unsaved: dict[Path | None, Chain] = {}

    def is_modified(self, chain: Chain) -> bool:
        return not is_as_read(chain) and not (self.given is not None and chain.looks_like(self.given))

    def note(self, chain: Chain) -> None:
        """Changes stay worth recovering while other chains are tried, until they are saved or undone."""
        if origin := origin_of(chain):
            self._origins[origin.path] = origin
        # Going back to a preset as it ships does not undo an earlier tuning of it.
        if (is_modified := self.is_modified(chain)) or own_file(chain):
            self.forget(chain)
        if is_modified:
            self._unsaved[file_of(chain)] = chain.copy()

    def forget(self, chain: Chain) -> None:
        self._unsaved.pop(file_of(chain), None)

    def brought_up_to_date(self, earlier: Chain) -> Chain:
        """A chain from the history, as a change to what its file holds now."""
        if origin := origin_of(earlier):
            set_origin(earlier, self._origins.get(origin.path, origin))
        return earlier

    @property
    def unsaved(self) -> list[Chain]:
        """The most valuable last: changes to the user's own files, then the most recent."""
        return sorted(self._unsaved.values(), key=lambda chain: own_file(chain) is not None)

    def save(self, chain: Chain, typed: str | None) -> str:
        """Only the chain's own file is ever replaced, and only if it holds no edits that the chain lacks."""
        own, before = own_file(chain), chain.copy()
        usual = own or Path("look.yaml")
        wanted = absolute(usual) if typed is None else typed_file(typed, usual.parent, usual.name)
        is_replaceable = wanted == own and own not in changed_files(chain)
        path = chain.save(wanted if is_replaceable else unused_path(wanted))
        self.forget(before)
        self.given = None
        self.note(chain)
        return f"Saved {path}" + f", so that {wanted.name} loses nothing" * (path != wanted)
