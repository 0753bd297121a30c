"""The policy for what is kept of each question: its solver, its answers so far, and a table of them all.

A table is 16 MB and many frames' work, so a question earns one. Once the lack of it has cost a fifth of
its price, each frame spends on it as much as that frame lost.
"""

import math
from collections.abc import Hashable
from enum import Enum, auto

import moderngl
import numpy as np

from palettefx import limits
from palettefx.providers.provider import Question
from palettefx.render.gl.cache import Cache
from palettefx.render.gl.textures import Target, largest_side, padded
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.solver import Solver, answer_format
from palettefx.render.resources import Resources, least_cost

_EARNED_SHARE = 0.2
_SMALLEST_SLICE = 2.5e-4  # seconds
_MOST_PRUNED_FOR = 6_000_000  # answers; pruning for more would save time overall, but stall a frame
_NO_NUMBERS = np.zeros((1, 1), np.uint32)


class Filling(Enum):
    """When a table is made."""

    GRADUALLY = auto()
    NOW = auto()  # where the work ahead is known to be long
    NEVER = auto()  # where palettes come and go too fast


class Table(Target):
    """The answer for every colour, as fx_cube_texel lays them out."""

    def __init__(self, ctx: moderngl.Context, question: Question) -> None:
        self.width, self.rows_left = _table_size(question)
        super().__init__(ctx, padded(ctx, _table_size(question)), answer_format(question))


class AnswerList(Target):
    """The answers for the first `count` cells of a directory."""

    count = 1


class Account(Solver):
    """A solver, with the seconds that the lack of its table has cost, and those saved up for filling it."""

    lost = saved_up = 0.0
    last_asked = 0


class Keeper:
    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        share = limits.TABLE_BYTES // 100
        self.tables: Cache[Table] = resources.cache(65 * share, lambda held: least_cost(held.nbytes))
        self._accounts: Cache[Account] = resources.cache(7 * share, lambda held: least_cost(held.nbytes))
        self._lists: Cache[AnswerList] = resources.cache(21 * share, lambda held: least_cost(held.nbytes))
        self._directories: Cache[Directory] = resources.cache(7 * share, lambda held: held.nbytes)
        # Until which frame each place that overflowed its directory goes without one.
        self.crowded: dict[Hashable, int] = {}

    @property
    def no_directory(self) -> moderngl.Texture:
        """Something of the right type, for a sampler that is not read."""
        return self.resources.listed("no directory", _NO_NUMBERS)

    def whole_table(self, question: Question) -> Table | None:
        table = self.tables.find(question)
        return None if table is None or table.rows_left else table

    def account(self, question: Question) -> Account:
        return self._accounts.get(question, lambda: Account(self.resources, question))

    def directory(self, site: Hashable, bits: int) -> Directory:
        return self._directories.get((site, bits), lambda: Directory(self.resources.ctx, bits))

    def answer_list(self, question: Question, directory: Directory) -> AnswerList:
        size = directory.answers_size
        return self._lists.get(
            (question, directory.edition, size),
            lambda: AnswerList(self.resources.ctx, size, answer_format(question)),
        )

    def fill_if_cheaper(self, question: Question, seconds: float) -> None:
        """The whole table now, if doing without it would take more than that."""
        if self.account(question).seconds(1 << 3 * question.bits) <= seconds and (
            table := self._table(question)
        ):
            self._fill(question, table, math.inf)

    def charge(self, question: Question, lost: float, filling: Filling) -> None:
        """Note the seconds that this frame lost for want of the table, and spend as many on it."""
        account = self.account(question)
        account.lost += lost
        if filling is not Filling.NEVER and account.lost >= _EARNED_SHARE * account.seconds(
            1 << 3 * question.bits
        ):
            account.saved_up = min(account.saved_up, _SMALLEST_SLICE) + lost
            if account.saved_up >= _SMALLEST_SLICE and (table := self._table(question)):
                account.saved_up -= self._fill(question, table, account.saved_up)
        account.last_asked = self.tables.frame
        self._accounts.weigh(question)

    def _table(self, question: Question) -> Table | None:
        """A new one drops only tables unused since its own question last came, so those in turn stay put."""
        ctx, (width, height) = self.resources.ctx, _table_size(question)
        if table := self.tables.find(question):
            return table
        room = (width + 1) * (height + 1) * answer_format(question).texel_bytes
        if max(width, height) < largest_side(ctx) and self.tables.make_room(
            room, self.account(question).last_asked
        ):
            return self.tables.get(question, lambda: Table(ctx, question))
        return None

    def _fill(self, question: Question, table: Table, seconds: float) -> float:
        """Returns the seconds spent."""
        account, answers = self.account(question), table.rows_left * table.width
        if (
            spent := account.prune(
                answers if seconds == math.inf else min(answers, _MOST_PRUNED_FOR), seconds
            )
        ) < seconds:
            band = account.seconds(4 * table.width)
            rows = int(min(4 * ((seconds - spent) / band + 1), table.rows_left + 3)) // 4 * 4
            rows = min(rows, table.rows_left)
            table.rows_left -= rows
            account.solve(None, table, (0, table.rows_left, table.width, rows))
            spent += rows / 4 * band
        self._accounts.weigh(question)
        return spent


def _table_size(question: Question) -> tuple[int, int]:
    return 16 << question.bits, 1 << 2 * (question.bits - 2)
