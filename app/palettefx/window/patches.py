"""Replacing pygame's functions, and putting them back."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar

Name = tuple[Any, str]  # a module, and a name in it
Function = Callable[..., Any]


class Patches:
    """One set is in force at a time. Each of its `functions` is called with the real one first."""

    in_force: ClassVar["Patches | None"] = None

    def __init__(self) -> None:
        self.functions: dict[Name, Function] = {}
        self.classes: dict[Name, type] = {}
        self._originals: dict[Name, Any] = {}

    def apply(self) -> None:
        if Patches.in_force:
            Patches.in_force.undo()
        Patches.in_force = self
        present = (name for name in self.functions if hasattr(*name))
        replacements: dict[Name, Any] = {name: _stand_in(name, getattr(*name)) for name in present}
        for name, replacement in (replacements | self.classes).items():
            self._originals[name] = getattr(*name)
            setattr(*name, replacement)

    def undo(self) -> None:
        if Patches.in_force is self:
            Patches.in_force = None
            for name, original in self._originals.items():
                setattr(*name, original)

    def find(self, name: Name) -> Function | None:
        """What answers for it now, if anything does."""
        return self.functions.get(name)

    def make_way(self) -> None:
        """The game is opening a Display."""
        self.undo()


def _stand_in(name: Name, real: Function) -> Function:
    """A from-import outlives the patches that it came from, so it asks those that are now in force."""

    @wraps(real)
    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        function = Patches.in_force and Patches.in_force.find(name)
        return function(real, *arguments, **keywords) if function else real(*arguments, **keywords)

    return stand_in
