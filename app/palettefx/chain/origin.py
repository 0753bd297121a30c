"""Which file a chain came from, and whether either has changed since."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from palettefx.chain.presets import preset_folder
from palettefx.chain.recipe import PICTURE_SETTINGS, Recipe, copy_into
from palettefx.chain.step import Identity, identities
from palettefx.errors import Error
from palettefx.files import read_text
from palettefx.palette.palette import Palette


@dataclass(frozen=True)
class Origin:
    """The file that a chain was read from, as it was then."""

    path: Path
    text: str
    data: dict[str, Any] = field(default_factory=dict)
    steps: list[Identity] = field(default_factory=list)
    # The step that each item of its `effects` made or changed.
    items: list[Identity] = field(default_factory=list)
    # The palettes that it linked to, each with its file.
    palettes: set[tuple[Path, Palette]] = field(default_factory=set)
    parent: Recipe | None = None

    @classmethod
    def of(
        cls, chain: Recipe, path: Path, text: str, items: list[Identity], parent: Recipe | None
    ) -> "Origin":
        held = [chain.palette, *(value for step in chain for value in step.values.values())]
        linked = {(value.file, value) for value in held if isinstance(value, Palette) and value.file}
        return cls(path, text, chain.to_data(), identities(chain), items, linked, parent)

    @property
    def is_current(self) -> bool:
        """Whether the file still holds that text."""
        try:
            return read_text(self.path) == self.text
        except Error:
            return False


_origins: WeakKeyDictionary[Recipe, Origin | None] = WeakKeyDictionary()


def origin_of(chain: Recipe) -> Origin | None:
    return _origins.get(chain)


def set_origin(chain: Recipe, origin: Origin | None) -> None:
    _origins[chain] = origin


def file_of(chain: Recipe) -> Path | None:
    return origin.path if (origin := origin_of(chain)) else None


def preset_of(chain: Recipe) -> str | None:
    """The name of the preset that it was read from, whatever has been changed since."""
    return path.stem if (path := file_of(chain)) and path.parent == preset_folder() else None


def as_saved(chain: Recipe) -> Recipe:
    """A copy that holds only what a file can say."""
    copy_into(saved := Recipe(), chain)
    saved.steps = [step.as_saved() for step in chain]
    return saved


def is_as_read(chain: Recipe) -> bool:
    """Whether it still says what its file did. On a preset, what describes the picture is no change."""
    if (origin := origin_of(chain)) is None:
        return False
    unchanged = {name: origin.data[name] for name in PICTURE_SETTINGS if preset_of(chain)}
    return as_saved(chain).to_data() | unchanged == origin.data


def _lineage(chain: Recipe | None) -> list[Origin]:
    origin = None if chain is None else origin_of(chain)
    return [origin, *_lineage(origin.parent)] if origin else []


def chain_files(chain: Recipe) -> list[Path]:
    """Its own file and those that it extends."""
    return [origin.path for origin in _lineage(chain)]


def changed_files(chain: Recipe) -> list[Path]:
    """Those of `chain_files` that no longer hold what was read from them."""
    return [origin.path for origin in _lineage(chain) if not origin.is_current]


def all_files(chain: Recipe) -> set[Path]:
    """Every file that went into it."""
    used = {*chain_files(chain), *(path for step in chain for path in step.files)}
    return used | ({chain.palette.file} if chain.palette.file else set())
