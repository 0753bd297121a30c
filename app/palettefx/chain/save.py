"""Saving a chain. What its author wrote stays: links, anchors, comments and layout."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from palettefx import limits
from palettefx.chain.chain import Chain, Origin
from palettefx.chain.load import parse_chain
from palettefx.chain.presets import preset_folder
from palettefx.chain.revision import Revision
from palettefx.chain.source import Source
from palettefx.chain.splice import spliced
from palettefx.chain.step import identities
from palettefx.errors import Error, located
from palettefx.files import exists, unused_path, write_bytes
from palettefx.outputs import identity
from palettefx.palette.palette import Palette


def save_chain(chain: Chain, path: Path, must_load: bool = True) -> Origin:
    """Returns what was written. That is a new file if the chain's own would lose some of what it says."""
    with located(path, doing="write"):
        if identity(path.parent) == identity(preset_folder()):
            raise Error("this is the folder of the built-in presets; save the chain somewhere else")
        _detach_lost_palettes(chain)
        origin = None if chain.preset else chain.origin
        saved, is_faithful = _edited(chain, origin, path) if origin else (None, True)
        if saved is None:
            saved = _afresh(chain, origin, path)
            if must_load and (problem := _problem(saved, chain)):
                raise Error(f"the chain would not load again: {problem}")
    if origin and not is_faithful and identity(path) in {identity(origin.path)} - {None}:
        saved = replace(saved, path=unused_path(path))
    write_bytes(saved.path, saved.text.encode())
    return saved


def _edited(chain: Chain, origin: Origin, path: Path) -> tuple[Origin | None, bool]:
    """The text of `origin` with the changes, if that can be had, and whether it keeps all that was there."""
    with suppress(Error):
        saved, keeps_sharing = _revised(chain, origin, path)
        if not _problem(saved, chain):
            return saved, keeps_sharing
    return None, False


def _afresh(chain: Chain, origin: Origin | None, path: Path) -> Origin:
    """A new text that says the whole chain, under any comments of the old one."""
    comments = "".join(f"{comment}\n" for comment in (Source(origin.text).comments() if origin else []))
    return _revised(chain, Origin(path, comments, {}, [], [], set(), None), path)[0]


def _revised(chain: Chain, origin: Origin, path: Path) -> tuple[Origin, bool]:
    source = Source(origin.text)
    revision = Revision(chain, origin, source.root.value if source.root else {}, path.parent)
    text, keeps_sharing = spliced(source, revision.document)
    saved = Origin(path, text, chain.to_data(), identities(chain), revision.items, chain.files, origin.parent)
    return saved, keeps_sharing


def _problem(saved: Origin, chain: Chain) -> str | None:
    """Why the text does not give the chain. A fault in a file that it links to is that file's."""
    if len(saved.text.encode()) > limits.TEXT_FILE_BYTES:
        return "it is too large; keep its palettes in files of their own"
    if not _parents_are_current(saved):
        return None
    try:
        expected = Chain.load(chain.to_data())
    except Error:
        return None
    try:
        return None if parse_chain(saved.text, saved.path).looks_like(expected) else "it would look different"
    except Error as error:
        return error.cause if error.file is None else None


def _parents_are_current(origin: Origin) -> bool:
    above = None if origin.parent is None else origin.parent.origin
    return above is None or (above.is_current and _parents_are_current(above))


def _detach_lost_palettes(chain: Chain) -> None:
    """A newly chosen palette is saved as its colours, if its file is gone or now has others."""
    linked = chain.origin.files if chain.origin else set()

    def current(palette: Palette) -> Palette:
        if palette.file is None or palette.file in linked:
            return palette
        try:
            is_lost = not exists(palette.file) or Palette.load(palette.to_data()) != palette
        except Error:  # a typing mistake, which will be mended
            is_lost = False
        return Palette(palette.colors, palette.name, palette.author) if is_lost else palette

    if chain.palette.file:
        chain.palette = current(chain.palette)
    for step in chain:
        step.values |= {
            name: current(value) for name, value in step.values.items() if isinstance(value, Palette)
        }
