"""`Chain`, as programs use it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Union

from palettefx import values
from palettefx.chain.effect_files import load_effect
from palettefx.chain.guards import pass_guard
from palettefx.chain.load import load_into
from palettefx.chain.origin import origin_of, set_origin
from palettefx.chain.presets import find_preset, palette_effect, preset_names
from palettefx.chain.recipe import PICTURE_SETTINGS, Recipe, copy_into
from palettefx.chain.step import Step
from palettefx.errors import Error, say, unknown
from palettefx.files import PathLike, absolute, exists, is_bare_name
from palettefx.palette.library import builtin_file, palette_names
from palettefx.palette.palette import Palette

ChainLike = Union["Chain", PathLike, Mapping[str, Any]]


class Chain(Recipe):
    """Effects in order, with a `palette`, `scale` and `pixel_size`. `chain[name]` gives an effect's step."""

    __slots__ = ()

    @classmethod
    def load(cls, source: ChainLike) -> "Chain":
        """A chain from a preset's name, a path, or a mapping laid out like a chain file."""
        return source if isinstance(source, Chain) else load_into(cls(), source)

    @staticmethod
    def presets() -> list[str]:
        """The names of the built-in chains."""
        return list(preset_names())

    def save(self, path: PathLike) -> Path:
        """Write it as YAML, keeping the links, anchors and comments of the file that it came from.

        If that very file would lose any of them, this writes a new one beside it and prints a line.
        Returns the file that was written.
        """
        from palettefx.chain.save import save_chain

        saved = save_chain(self, wanted := absolute(path))
        set_origin(self, saved)
        if saved.path != wanted:
            say(f"saved as {saved.path}, since {wanted.name} would lose a link, an anchor or a layout")
        return saved.path

    def add(self, effect: PathLike, settings: Any = None, *, index: int | None = None, **more: Any) -> Step:
        """Put an effect at `index`, or last: `chain.add("snap", dither="bayer4")`."""
        step = Step(load_effect(effect))
        for given in (settings, more):
            if given is not None:
                step.update(given)
        self.insert(step, len(self.steps) if index is None else values.integer("index", index))
        try:
            pass_guard(self)
        except Error:
            self.steps.remove(step)
            raise
        return step

    def copy(self) -> "Chain":
        copied = replace_contents(Chain(), self)
        copied.variant = self.variant
        return copied

    def __deepcopy__(self, memo: object) -> "Chain":
        return self.copy()


LookLike = Chain | Palette | PathLike | Mapping[str, Any]


def load_look(source: LookLike) -> Chain:
    """As `Chain.load`, but a palette or its name will do too. A preset of that name comes first."""
    is_name = isinstance(source, str) and is_bare_name(source) and find_preset(source) is None
    if isinstance(source, Palette) or (is_name and builtin_file(str(source).strip())):
        return Chain.load({"palette": source, "effects": [palette_effect()]})
    if is_name and not exists(str(source)):
        raise unknown("preset or palette", source, [*preset_names(), *palette_names()])
    return Chain.load(source)


def replace_contents(chain: Chain, other: Chain) -> Chain:
    """In place, so that code which holds `chain` or its steps sees them."""
    copy_into(chain, other)
    set_origin(chain, origin_of(other))
    return chain


def for_same_picture(chain: Chain, earlier: Chain) -> Chain:
    """`chain`, with what `earlier` says about the picture wherever it says nothing itself."""
    for name in PICTURE_SETTINGS:
        if getattr(chain, name) == getattr(Recipe(), name):
            setattr(chain, name, getattr(earlier, name))
    return chain


def in_variant(chain: Chain, name: str | None) -> Chain:
    """A copy that draws that variant, or none."""
    copied = chain.copy()
    copied.variant = name
    return copied


def without_effects(chain: Chain) -> Chain:
    """Its scaling alone."""
    return Chain.load({"scale": chain.scale, "pixel_size": chain.pixel_size})


def colors_only(chain: Chain) -> Chain:
    """A copy for a picture that is laid over others: without its scaling and its screen effects."""
    copied = chain.copy()
    copied.steps = [step for step in copied if step.effect.is_color]
    copied.pixel_size, copied.color_key = 1, None
    return copied
