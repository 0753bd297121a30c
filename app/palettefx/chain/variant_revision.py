"""What a chain's file should say under `variants`: what it said, with the least change."""

from collections.abc import Mapping
from typing import Any

from palettefx.chain.spelling import Quoted, Table
from palettefx.chain.variants import REMOVED, Variants, are_same, find_name, is_removal, overlaid
from palettefx.palette.pairs import Pairs


def revised_variants(written: Mapping[str, Any], inherited: Variants, wanted: Variants) -> Mapping[str, Any]:
    """`written` itself, if it needs no change."""
    if are_same(overlaid(inherited, written), wanted):
        return written
    gone = [
        *(name for name, item in written.items() if is_removal(item)),
        *(find_name(name, written) or name for name in inherited),
    ]
    removals = {name: REMOVED for name in gone if not find_name(name, wanted)}
    every = {name: _revised_pairs(written, name, pairs) for name, pairs in wanted.items()}
    own = {
        name: item
        for name, item in every.items()
        if inherited.get(name) != wanted[name] or not is_removal(written.get(name, REMOVED))
    }
    # Only a file that names the inherited ones can put them in another order.
    return Table((own if are_same(overlaid(inherited, own | removals), wanted) else every) | removals)


def _revised_pairs(written: Mapping[str, Any], name: str, pairs: Mapping[str, str]) -> Any:
    """Each colour that is still there keeps its spelling."""
    item = written.get(find_name(name, written) or name, {})
    item = {} if is_removal(item) else item
    if (before := Pairs.parse(item or {}).hex) == pairs:
        return item
    keys = dict(zip(before, item or {}, strict=True))
    return Table(
        (keys.get(source, Quoted(source)), item[keys[source]] if before.get(source) == new else Quoted(new))
        for source, new in pairs.items()
    )
