"""Noticing that a chain's files have changed, and reading them again."""

import time
from pathlib import Path

from palettefx.chain.chain import Chain
from palettefx.chain.effect_files import builtin_effect, load_effect
from palettefx.chain.guards import Check
from palettefx.chain.origin import all_files, changed_files, origin_of
from palettefx.chain.parameter import STEP_KEYS
from palettefx.chain.recipe import SETTINGS
from palettefx.chain.step import Step, by_identity, identities
from palettefx.chain.variants import Variants, are_same, find_name
from palettefx.errors import Error
from palettefx.files import Stamps
from palettefx.kinds import Kind

_INTERVAL = 0.1
_SETTLING = 0.05  # an editor may still be writing a file that changed this recently


class Reloader:
    def __init__(self, chain: Chain, check: Check) -> None:
        self.error: Error | None = None
        self._check = check
        self._stamps = Stamps(all_files(chain))
        self._due = 0.0
        for path in changed_files(chain):
            self._stamps.mark_changed(path)

    def poll(self, chain: Chain) -> Chain | None:
        """A new version of `chain`, if there is one that works. Cheap enough for every frame.

        A failed reload leaves the files marked as changed, so it is tried again until the cause is gone,
        even when that lies in a file that the last good chain did not use.
        """
        if (start := time.monotonic()) < self._due:
            return None
        self._due = start + _INTERVAL
        self._stamps.follow(all_files(chain))
        if not (changed := self._stamps.changed()):
            self.error = None
            return None
        if any(map(_is_settling, changed)):
            return None
        stamps = Stamps(all_files(chain))
        try:
            fresh = _read_again(chain)
            self._check(fresh)
        except Error as error:
            self.error = error
            self._due += min(4 * (time.monotonic() - start), 0.25)
            return None
        stamps.follow(all_files(fresh))
        self._stamps, self.error = stamps, None
        return fresh


def _is_settling(path: Path) -> bool:
    try:
        return abs(time.time() - path.stat().st_mtime) < _SETTLING
    except OSError:
        return False


def _read_again(chain: Chain) -> Chain:
    """Pictures in memory stay, unless the edit was to that very parameter."""
    fresh = _merged_with_file(chain)
    live = by_identity(chain)
    for identity, step in by_identity(fresh).items():
        if (old := live.get(identity)) is None:
            continue
        before, now = old.as_saved().settings(), step.settings()
        for name, image in old.in_memory.items():
            parameter = step.effect.parameters.get(name)
            if parameter and parameter.kind is Kind.IMAGE and now.get(name) == before.get(name):
                step[name] = image
    return fresh


def _merged_with_file(chain: Chain) -> Chain:
    """What was changed since the file was read stays, unless the edit was to that very part of it."""
    builtin_effect.cache_clear()
    origin = origin_of(chain)
    fresh = Chain.load(origin.path if origin else {})
    now, live = fresh.to_data(), chain.to_data()
    before = origin.data if origin else now
    for name in SETTINGS:
        if now[name] == before[name] != live[name]:
            setattr(fresh, name, live[name])
    fresh.variants = _variants_again(before.get("variants", {}), fresh.variants, chain.variants)
    if origin is None or now["effects"] == before["effects"]:
        fresh.steps = [_step_again(step) for step in chain]
        return fresh
    earlier = dict(zip(origin.steps, before["effects"], strict=True))
    edited = {
        identity: (step, item)
        for identity, step, item in zip(identities(fresh), fresh, now["effects"], strict=True)
    }
    for index, (identity, step) in enumerate(by_identity(chain).items()):
        if identity not in earlier and identity not in edited:
            fresh.steps.insert(index, _step_again(step))
        elif identity in edited and edited[identity][1] == earlier.get(identity):
            edited[identity][0].become(_step_again(step))
    return fresh


def _variants_again(before: Variants, now: Variants, live: Variants) -> Variants:
    """Each is as the file has it if the edit was to that variant, and otherwise as it is live."""
    if are_same(before, now):
        return live
    edited = [name for name in (*before, *now) if before.get(name) != now.get(name)]
    own = {name: pairs for name, pairs in live.items() if not find_name(name, edited)}
    return {name: pairs for name, pairs in now.items() if name in own or name in edited} | own


def _step_again(step: Step) -> Step:
    """With its files read again, and without any setting that its shader no longer has."""
    again = Step(load_effect(step.source))
    known = {*again.effect.parameters, *STEP_KEYS}
    again.update({name: value for name, value in step.as_saved().settings().items() if name in known})
    return again
