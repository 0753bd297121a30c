"""Lets whatever shows a chain refuse an effect as it is added, such as one that does not compile."""

from collections.abc import Callable
from weakref import WeakKeyDictionary, WeakMethod

from palettefx.chain.recipe import Recipe

Check = Callable[[Recipe], None]

_guards: WeakKeyDictionary[Recipe, WeakMethod[Check]] = WeakKeyDictionary()


def guard(chain: Recipe, method: Check) -> None:
    """It holds for as long as the method's object lives."""
    _guards[chain] = WeakMethod(method)


def pass_guard(chain: Recipe) -> None:
    if chain in _guards and (check := _guards[chain]()):
        check(chain)
