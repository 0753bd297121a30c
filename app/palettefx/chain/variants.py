"""Variants: a chain's named sets of exact colour replacements."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from palettefx import limits, values
from palettefx.errors import Error, brief
from palettefx.palette.pairs import Pairs

Variants = Mapping[str, Mapping[str, str]]
NamedPairs = tuple[tuple[str, Pairs], ...]

BASE = "base"  # stands for no variant
REMOVED = "none"  # in a file, in place of the pairs of an inherited one
NAME_PATTERN = f"[A-Za-z0-9_-]{{1,{limits.VARIANT_NAME_LETTERS}}}"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def check_variant_name(name: object, others: Iterable[str] = ()) -> str:
    """`name`, if it can be a folder's on every system and differs from the `others`."""
    if not (isinstance(name, str) and re.fullmatch(NAME_PATTERN, name)):
        raise Error(
            f"a variant's name is 1 to {limits.VARIANT_NAME_LETTERS} letters from a to z, digits, "
            f"hyphens or underscores, not {brief(name)}"
        )
    if values.canonical(name) == BASE:
        raise Error(f"{brief(name)} stands for the look without a variant; choose another name")
    if _WINDOWS_DEVICE.fullmatch(name.lower()):
        raise Error(f"Windows allows no folder named {brief(name)}; choose another name")
    if taken := find_name(name, others):
        raise Error(f"there is already a variant named {brief(taken)}")
    return str(name)


def find_name(name: str | None, names: Iterable[str]) -> str | None:
    """As `names` spells it, if it is one of them."""
    return name and next((each for each in names if values.canonical(each) == values.canonical(name)), None)


def parse_variants(given: Any) -> NamedPairs:
    parsed: dict[str, Pairs] = {}
    replaced: set[str] = set()
    for name, item in _items(given):
        with values.at(name):
            if len(parsed) >= limits.CHAIN_VARIANTS:
                raise Error(f"a chain holds up to {limits.CHAIN_VARIANTS} variants")
            checked = check_variant_name(name, parsed)
            parsed[checked] = pairs = Pairs.parse({} if item is None else item)
            if (pairs.targets[:, 3] < 255).any():
                raise Error(f"a replacement in {name} has an alpha, but a variant keeps each pixel's own")
            replaced.update(_hex(pairs))
            if len(replaced) > limits.VARIANT_COLORS:
                raise Error(f"a chain's variants replace up to {limits.VARIANT_COLORS:,} colours in all")
    return tuple(parsed.items())


def _items(given: Any) -> Iterable[tuple[Any, Any]]:
    if not isinstance(given, Mapping):
        raise Error(f'variants have names and pairs, as in night: {{"ffffff": "8b9bb4"}}, not {brief(given)}')
    return given.items()


@lru_cache(maxsize=64)
def read_only(variants: NamedPairs) -> Variants:
    return MappingProxyType({name: _hex(pairs) for name, pairs in variants})


@lru_cache(maxsize=4 * limits.CHAIN_VARIANTS)
def _hex(pairs: Pairs) -> Mapping[str, str]:
    return MappingProxyType(pairs.hex)


def are_same(first: Variants, second: Variants) -> bool:
    """The order of the variants counts, and that of their pairs does not."""
    return first is second or list(first.items()) == list(second.items())


def is_removal(item: object) -> bool:
    return isinstance(item, str) and values.canonical(item) == REMOVED


def overlaid(inherited: Variants, written: Any) -> Variants:
    """What a file's `variants` make of its parent's.

    Those that it names come in its order, in the places of their namesakes and then at the end.
    """
    removed = [name for name, item in _items(written) if is_removal(item)]
    own = read_only(parse_variants({name: item for name, item in written.items() if name not in removed}))
    waiting = list(own.items())
    merged = [
        waiting.pop(0) if find_name(name, own) else (name, pairs)
        for name, pairs in inherited.items()
        if find_name(name, own) or not find_name(name, removed)
    ]
    return dict(merged + waiting)
