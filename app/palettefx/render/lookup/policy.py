"""The policy for what is kept of each question: its solver, its answers so far, and a table of them all.

A table is 16 MB and many frames' work, so a question earns one. Once the lack of it has cost a fifth of
its price, each frame spends on it as much as the one before lost. So a single picture spends nothing.
"""

import math
from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

import moderngl

from palettefx import limits
from palettefx.color import Size
from palettefx.kinds import Format
from palettefx.providers.provider import Question
from palettefx.render.gl.cache import Cache
from palettefx.render.gl.textures import Target, largest_side, padded
from palettefx.render.lookup.bands import band_rects
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.solver import Solver, answer_format
from palettefx.render.resources import Resources, least_cost

SMALL_PICTURE = 100_000  # pixels

_ACCOUNT_BYTES, _DIRECTORY_BYTES = 7 * limits.MEGABYTE, 10 * limits.MEGABYTE
# Tables get whatever lists leave of the rest.
_ANSWER_BYTES = limits.TABLE_BYTES - _ACCOUNT_BYTES - _DIRECTORY_BYTES
_LIST_BYTES = 34 * limits.MEGABYTE
_EARNED_SHARE = 0.2
_SMALLEST_SLICE = 2.5e-4  # seconds
_PATCH = 512  # answers that are filled in together
_MOST_PRUNED_FOR = 6_000_000  # answers; pruning for more would save time overall, but stall a frame


class Filling(Enum):
    """When a table is made."""

    GRADUALLY = auto()
    NOW = auto()  # where the work ahead is known to be long
    NEVER = auto()  # where palettes come and go too fast


class Shape(NamedTuple):
    size: Size
    format: Format


class Table(Target):
    """The answer for every colour, as fx_cube_texel lays them out."""

    def __init__(self, ctx: moderngl.Context, question: Question) -> None:
        self.shape = _shape(question)
        self.filled, self.texels = 0, math.prod(self.shape.size)
        super().__init__(ctx, padded(ctx, self.shape.size), self.shape.format)


class AnswerList(Target):
    """The answers for the first `count` cells of a directory."""

    count = 1

    def grow(self, ctx: moderngl.Context, size: Size) -> None:
        content, area = self.texture.read(), self.size
        self.release()
        super().__init__(ctx, size, self.format)
        self.texture.write(content, area)


class Account(Solver):
    """A solver, with the seconds that the lack of its table has cost, and those saved up for filling it."""

    def __init__(self, resources: Resources, question: Question) -> None:
        super().__init__(resources, question)
        self.table_seconds = self.seconds(1 << 3 * question.bits)
        self.shape = _shape(question)
        self.lost = self.saved_up = 0.0
        self.last_asked = 0


class LookupCache:
    def __init__(self, resources: Resources, has_deadlines: bool) -> None:
        self.resources = resources
        self.fears_stalls = has_deadlines and resources.pace.is_software
        self._reserved: set[tuple[Hashable, Shape]] = set()
        self.tables: Cache[Table] = resources.cache(_ANSWER_BYTES, _cost)
        self._lists: Cache[AnswerList] = resources.cache(_LIST_BYTES, _cost)
        self._accounts: Cache[Account] = resources.cache(_ACCOUNT_BYTES, _cost)
        self._directories: Cache[Directory] = resources.cache(_DIRECTORY_BYTES, _cost)
        # Until which frame each place that overflowed its directory goes without one.
        self.crowded: dict[Hashable, int] = {}

    def whole_table(self, question: Question) -> Table | None:
        table = self.tables.find(question)
        return None if table is None or table.filled < table.texels else table

    def account(self, question: Question) -> Account:
        return self._accounts.get(question, lambda: Account(self.resources, question))

    def directory(self, site: Hashable, bits: int) -> Directory:
        return self._directories.get((site, bits), lambda: Directory(self.resources.ctx, bits))

    def answer_list(self, account: Account, directory: Directory) -> AnswerList:
        ctx, key, size = self.resources.ctx, (account.question, directory.edition), directory.answers_size
        answers = self._lists.get(key, lambda: AnswerList(ctx, size, account.shape.format))
        if answers.size != size:
            answers.grow(ctx, size)
            self._lists.weigh(key)
        self._share_budget()
        return answers

    def _share_budget(self) -> None:
        self.tables.budget = _ANSWER_BYTES - min(self._lists.total, _LIST_BYTES)

    def _reuses_tables(self, pixels: int) -> bool:
        """Making a table takes a software driver longer than a whole frame of a small picture."""
        return self.fears_stalls and pixels < SMALL_PICTURE

    def reserve(self, owner: Hashable, account: Account, pixels: int) -> None:
        """Make a lookup one table, while its first frame waits for compiles anyway, to be handed on later."""
        if self._reuses_tables(pixels) and (owner, account.shape) not in self._reserved:
            self._reserved.add((owner, account.shape))
            self._table(account, reuses=False)

    def charge(self, account: Account, lost: float, filling: Filling, pixels: int) -> None:
        """Spend on the table what earlier frames saved up, and note the seconds that this one lost."""
        if account.saved_up >= _SMALLEST_SLICE:
            account.saved_up -= self.fill(account, account.saved_up, self._reuses_tables(pixels))
        account.lost += lost
        if filling is not Filling.NEVER and account.lost >= _EARNED_SHARE * account.table_seconds:
            account.saved_up = min(account.saved_up, _SMALLEST_SLICE) + lost
        account.last_asked = self.tables.frame
        self._accounts.weigh(account.question)

    def fill(self, account: Account, seconds: float = math.inf, reuses: bool = False) -> float:
        """Work on its table, if it can have one. Returns the seconds spent."""
        if not (table := self._table(account, reuses)):
            return 0
        left = table.texels - table.filled
        spent = account.prune(left if seconds == math.inf else min(left, _MOST_PRUNED_FOR), seconds)
        if spent < seconds:
            count = min(_PATCH * math.ceil(min((seconds - spent) / account.seconds(_PATCH), left)), left)
            for rect in band_rects(table.filled, table.filled + count, table.shape.size[0]):
                account.solve(None, table, rect)
            table.filled += count
            spent += account.seconds(count)
        self._accounts.weigh(account.question)
        return spent

    def _table(self, account: Account, reuses: bool) -> Table | None:
        """It displaces only tables unused since its own question last came, so those in turn stay put."""
        ctx, question, shape = self.resources.ctx, account.question, account.shape
        if table := self.tables.find(question):
            return table
        if reuses:
            if table := self.tables.hand_over(question, lambda held: held.shape == shape, account.last_asked):
                table.filled = 0
            return table
        room = math.prod(padded(ctx, shape.size)) * shape.format.texel_bytes
        self._lists.make_room(_LIST_BYTES + self.tables.total + room - _ANSWER_BYTES, account.last_asked)
        self._share_budget()
        if max(shape.size) < largest_side(ctx) and self.tables.make_room(room, account.last_asked):
            return self.tables.get(question, lambda: Table(ctx, question))
        return None


def _cost(held: Target | Account | Directory) -> int:
    return least_cost(held.nbytes)


def _shape(question: Question) -> Shape:
    """At least one band high."""
    return Shape((16 << question.bits, max(1 << 2 * (question.bits - 2), 4)), answer_format(question))
