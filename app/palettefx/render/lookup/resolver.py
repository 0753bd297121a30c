"""Giving a draw its answers on this very frame, while a lookup has no whole table."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import moderngl

from palettefx.color import Pixels, Size, bounds, least_alpha, packed
from palettefx.providers.provider import Question
from palettefx.render.gl.pace import DRAW_SECONDS
from palettefx.render.gl.program import Binding, Rect
from palettefx.render.gl.textures import Target, padded
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.policy import AnswerList, Filling, LookupCache

# A lookup's mode, as in lookup.glsl. From BY_COLOR up it is also the alpha that marks a missed colour.
TABLE, BY_PIXEL, ASK, BY_COLOR = range(4)

_PASS_WORK = 4  # of drawing a pixel once more, in the distances that `Pace` counts
_LISTING_SECONDS = 150e-6  # on the CPU, to find and list a picture's new colours
_CROWDED_FRAMES = 64


class Site(NamedTuple):
    """Where a lookup is, which is the same from frame to frame."""

    scope: Hashable
    owner: Hashable


class Lookup:
    """One `nearest_index` or `choose` of a draw."""

    def __init__(
        self, cache: LookupCache, question: Question, site: Site, binding: Binding, uniform: str
    ) -> None:
        self.question, self.site = question, site
        self._cache, self._binding, self._uniform = cache, binding, uniform
        self.has_table = False
        self.lost = 0.0  # seconds, for want of it
        if not self.use_table():
            self.account = cache.account(question)

    def use_table(self) -> bool:
        if table := self._cache.whole_table(self.question):
            self.use(TABLE, table.texture)
            self.has_table = True
        return self.has_table

    def use(self, mode: int, answers: moderngl.Texture, directory: moderngl.Texture | None = None) -> None:
        sharp, textures = self._cache.resources.sharp, self._binding.textures
        self._binding.uniforms[self._uniform + "_mode"] = mode
        self._binding.uniforms[self._uniform + "_depth"] = self.question.bits
        textures[self._uniform + "_answers"] = answers, sharp
        textures[self._uniform + "_directory"] = directory or self._cache.resources.zeros, sharp


class Resolver:
    """For a draw of `size`. `home` is where it will go, if trials may go there too."""

    def __init__(
        self,
        cache: LookupCache,
        filling: Filling,
        binding: Binding,
        size: Size,
        home: tuple[Target, Rect] | None,
    ) -> None:
        self._cache, self._filling, self._binding = cache, filling, binding
        self._size, self._home = size, home
        self._pace, self._pixels = cache.resources.pace, size[0] * size[1]
        self._pass_seconds = DRAW_SECONDS + self._pace.seconds(self._pixels * _PASS_WORK)

    def answer(self, lookups: list[Lookup]) -> Pixels | None:
        """Returns the draw's pixels, if a trial has already put them in their place."""
        cache, drawn, reads_back = self._cache, None, self._is_worth_reading_back(lookups)
        lost = self._trial_seconds() if reads_back else self._pass_seconds
        for lookup in lookups:
            lookup.lost = lost / len(lookups)
            cache.reserve(lookup.site.owner, lookup.account, self._pixels)
        if not (lookups := self._left_without_tables(lookups)):
            return None
        for tries_left in reversed(range(self._tries(lookups) if reads_back else 0)):
            try:
                drawn = self._by_color(lookups)
                break
            except OverflowError:
                if not tries_left:
                    cache.crowded[lookups[0].site] = cache.tables.frame + _CROWDED_FRAMES
        else:
            self._by_pixel(lookups)
        for lookup in lookups:
            if not lookup.has_table:
                cache.charge(lookup.account, lookup.lost, self._filling, self._pixels)
        return drawn

    def _left_without_tables(self, lookups: list[Lookup]) -> list[Lookup]:
        """After making each table that takes less time than this one frame would lose without it."""
        for lookup in lookups if self._filling is not Filling.NEVER else ():
            if lookup.account.table_seconds <= (math.inf if self._filling is Filling.NOW else lookup.lost):
                self._cache.fill(lookup.account)
                lookup.use_table()
        return [lookup for lookup in lookups if not lookup.has_table]

    def _is_worth_reading_back(self, lookups: list[Lookup]) -> bool:
        if self._cache.crowded.get(lookups[0].site, 0) > self._cache.tables.frame:
            return False
        stall = self._pace.stall_seconds
        return not stall or sum(map(self._by_pixel_seconds, lookups)) > stall + self._pixels * 1e-9

    def _scratch(self) -> Target:
        return self._cache.resources.target("trial", padded(self._cache.resources.ctx, self._size))

    # Each distinct colour once

    def _trial_seconds(self) -> float:
        """Beyond those of a draw from a table. Only away from home is a trial a draw of its own."""
        drawing = self._pass_seconds - DRAW_SECONDS if self._home else 3 * self._pass_seconds
        return drawing + self._pace.stall_seconds

    def _directory(self, lookup: Lookup) -> Directory:
        return self._cache.directory(lookup.site, lookup.question.bits)

    def _tries(self, lookups: list[Lookup]) -> int:
        """An overflow empties the directory, so a second try helps only if earlier pictures took up room."""
        return 2 if any(self._directory(lookup).count > 1 for lookup in lookups) else 1

    def _by_color(self, lookups: list[Lookup]) -> Pixels | None:
        """Try the draw with the colours known so far. Where one is missing, the pixel shows which."""
        directories = [self._caught_up(lookup, mode) for mode, lookup in enumerate(lookups, BY_COLOR)]
        target, rect = self._home or (self._scratch(), (0, 0, *self._size))
        self._binding.draw(target.framebuffer, rect)
        pixels = unsure = target.read(self._size, corner=rect[:2])
        left = top = 0  # of `unsure`, in `pixels`
        while least_alpha(unsure) < BY_COLOR + len(lookups):
            # A pixel that has a mark's alpha by chance only adds a needless colour.
            words, missed = packed(unsure), []
            alphas = words >> 24
            for index, (lookup, directory) in enumerate(zip(lookups, directories, strict=True)):
                colors = words[alphas == BY_COLOR + index]
                if len(colors) and directory.add(colors, self._pixels):
                    lookup.lost += _LISTING_SECONDS
                    self._solve_listed(lookup, directory, BY_COLOR + index)
                    missed.append(index)
            # A pixel shows only its first miss, so after the last lookup's there is none left to find.
            if not missed or (missed == [len(lookups) - 1] and not self._home):
                break
            # New colours tend to come in at one edge, or with one sprite, so only that part is tried again.
            x, y, width, height = bounds((alphas >= BY_COLOR) & (alphas < BY_COLOR + len(lookups)))
            left, top = left + x, top + y
            corner = rect[0] + left, rect[1] + top
            self._binding.draw(target.framebuffer, rect, (*corner, width, height))
            unsure = target.read((width, height), corner=corner)
            pixels[top : top + height, left : left + width] = unsure
        return pixels if self._home else None

    def _caught_up(self, lookup: Lookup, mode: int) -> Directory:
        directory = self._directory(lookup)
        answers = self._cache.answer_list(lookup.account, directory)
        is_kept = directory.keep_for(directory.count - answers.count, self._pixels)
        self._solve_listed(lookup, directory, mode, answers if is_kept else None)
        return directory

    def _solve_listed(
        self, lookup: Lookup, directory: Directory, mode: int, answers: AnswerList | None = None
    ) -> None:
        solver, answers = lookup.account, answers or self._cache.answer_list(lookup.account, directory)
        if behind := (directory.count - answers.count) * directory.answers_each:
            lookup.lost += self._pass_seconds + solver.seconds(behind)
            solver.prune(behind)
            for rect in directory.answer_rects(answers.count):
                solver.solve(directory.cells, answers, rect, directory.in_blocks)
            answers.count = directory.count
        lookup.use(mode, answers.texture, directory.numbers)

    # Every pixel, with nothing read back

    def _by_pixel_seconds(self, lookup: Lookup) -> float:
        return self._pass_seconds + DRAW_SECONDS + lookup.account.seconds(self._pixels)

    def _by_pixel(self, lookups: list[Lookup]) -> None:
        """Draw only as far as each lookup in turn, which shows what it asks, and answer that picture."""
        for lookup in lookups:
            lookup.lost = self._by_pixel_seconds(lookup)
        lookups, rect, scratch = self._left_without_tables(lookups), (0, 0, *self._size), self._scratch()
        target = self._cache.resources.target
        targets = [target(lookup.site, scratch.size, lookup.account.shape.format) for lookup in lookups]
        for lookup, answers in zip(lookups, targets, strict=True):
            lookup.use(ASK, answers.texture)
        for lookup, answers in zip(lookups, targets, strict=True):
            self._binding.draw(scratch.framebuffer, rect, fx_bottom_up=False)
            lookup.account.prune(self._pixels)
            lookup.account.solve(scratch.texture, answers, rect)
            lookup.use(BY_PIXEL, answers.texture)
