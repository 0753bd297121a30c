"""Giving a draw its answers on this very frame, from a table or without one."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import moderngl

from palettefx.color import Packed, Pixels, Size, packed
from palettefx.providers.provider import Question
from palettefx.render.gl.pace import DRAW_SECONDS
from palettefx.render.gl.program import Binding, Rect
from palettefx.render.gl.textures import Target, padded
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.keeper import Filling, Keeper
from palettefx.render.lookup.solver import answer_format

# A lookup's mode, as in data.glsl. From BY_COLOR up it is also the alpha that marks a missed colour.
TABLE, BY_PIXEL, TAP, BY_COLOR = range(4)

_PASS_WORK = 4  # of drawing a pixel once more, in the distances that `Pace` counts
_CROWDED_FRAMES = 64


@dataclass(slots=True)
class Lookup:
    """One `nearest_index` or `choose` of a draw."""

    question: Question
    site: Hashable  # the same from frame to frame
    uniform: str
    binding: Binding
    has_table: bool = False

    def use(self, mode: int, answers: moderngl.Texture, directory: moderngl.Texture, keeper: Keeper) -> None:
        self.binding.uniforms[f"{self.uniform}_mode"] = mode
        self.binding.textures[f"{self.uniform}_answers"] = answers, keeper.resources.sharp
        self.binding.textures[f"{self.uniform}_directory"] = directory, keeper.resources.sharp

    def use_table(self, keeper: Keeper) -> bool:
        if table := keeper.whole_table(self.question):
            self.use(TABLE, table.texture, keeper.no_directory, keeper)
        self.has_table = table is not None
        return self.has_table


class Answering:
    """For a draw of `size`. `home` is where it will go, if trials may go there too."""

    def __init__(
        self, keeper: Keeper, binding: Binding, size: Size, home: tuple[Target, Rect] | None
    ) -> None:
        self._keeper, self._binding, self._size, self._home = keeper, binding, size, home
        self._resources, self._pace = keeper.resources, keeper.resources.pace
        self._pixels = size[0] * size[1]
        self._pass_seconds = DRAW_SECONDS + self._pace.seconds(self._pixels * _PASS_WORK)
        self._lost: dict[Question, float] = {}

    def answer(self, lookups: list[Lookup], filling: Filling) -> Pixels | None:
        """Returns the draw's pixels, if a trial has already put them in their place."""
        keeper = self._keeper
        if lookups := self._without_tables(lookups, filling, is_by_pixel=False):
            self._lost = {lookup.question: self._pass_seconds / len(lookups) for lookup in lookups}
        drawn = None
        if self._is_worth_reading_back(lookups):
            try:
                drawn = self._by_color(lookups)
            except OverflowError:
                keeper.crowded[lookups[0].site] = keeper.tables.frame + _CROWDED_FRAMES
                self._by_pixel(self._without_tables(lookups, filling, is_by_pixel=True))
        else:
            self._by_pixel(self._without_tables(lookups, filling, is_by_pixel=True))
        for question, lost in self._lost.items():
            keeper.charge(question, lost, filling)
        return drawn

    def _without_tables(self, lookups: list[Lookup], filling: Filling, is_by_pixel: bool) -> list[Lookup]:
        """Those that are left after making each table that is quicker than this one frame without it."""
        for lookup in lookups if filling is not Filling.NEVER else ():
            otherwise = self._by_pixel_seconds(lookup) if is_by_pixel else self._pass_seconds
            self._keeper.fill_if_cheaper(lookup.question, math.inf if filling is Filling.NOW else otherwise)
        return [lookup for lookup in lookups if not lookup.use_table(self._keeper)]

    def _by_pixel_seconds(self, lookup: Lookup) -> float:
        return self._pass_seconds + DRAW_SECONDS + self._keeper.account(lookup.question).seconds(self._pixels)

    def _is_worth_reading_back(self, lookups: list[Lookup]) -> bool:
        if not lookups or self._keeper.crowded.get(lookups[0].site, 0) > self._keeper.tables.frame:
            return False
        return sum(map(self._by_pixel_seconds, lookups)) > self._pace.read_back_seconds(self._pixels)

    # Each distinct colour once

    def _by_color(self, lookups: list[Lookup]) -> Pixels | None:
        """Try the draw with the colours known so far. Where one is missing, the pixel shows which."""
        directories = [self._directory(lookup) for lookup in lookups]
        for mode, (lookup, directory) in enumerate(zip(lookups, directories, strict=True), BY_COLOR):
            self._solve_listed(lookup, directory, mode)
        target, rect = self._home or (self._scratch(), (0, 0, *self._size))
        first = 0
        while first < len(lookups):
            self._binding.draw(target.framebuffer, rect)
            pixels = target.read(self._size, corner=rect[:2])
            missed = [
                index
                for index, colors in _marked(packed(pixels).ravel(), range(first, len(lookups)))
                if self._learn(lookups[index], directories[index], BY_COLOR + index, colors)
            ]
            if not missed:
                return pixels if self._home else None
            first = missed[0] + 1  # a pixel shows only its first miss, so later lookups may have more
        return None

    def _directory(self, lookup: Lookup) -> Directory:
        """Begun afresh if this question would have to answer many colours that may have left the picture."""
        directory = self._keeper.directory(lookup.site, lookup.question.bits)
        behind = directory.count - self._keeper.answer_list(lookup.question, directory).count
        directory.caught_up += behind
        if (
            behind > min(self._pixels, 2 * directory.first_count + 256)
            or directory.caught_up > 128 * directory.count
        ):
            directory.clear()
        return directory

    def _learn(self, lookup: Lookup, directory: Directory, mode: int, colors: Packed) -> bool:
        """Whether any was new. A pixel that has a mark's alpha by chance only adds a needless colour."""
        try:
            if is_new := directory.add(colors):
                self._solve_listed(lookup, directory, mode)
        except OverflowError:
            directory.clear()
            raise
        return is_new

    def _solve_listed(self, lookup: Lookup, directory: Directory, mode: int) -> None:
        answers = self._keeper.answer_list(lookup.question, directory)
        if behind := (directory.count - answers.count) * directory.answers_each:
            solver = self._keeper.account(lookup.question)
            self._lost[lookup.question] += self._pass_seconds + solver.seconds(behind)
            solver.prune(behind)
            for rect in directory.answer_rects(answers.count):
                solver.solve(directory.cells, answers, rect, directory.in_blocks)
            answers.count = directory.count
        lookup.use(mode, answers.texture, directory.numbers, self._keeper)

    # Every pixel, with nothing read back

    def _by_pixel(self, lookups: list[Lookup]) -> None:
        """Draw only as far as each lookup in turn, which shows what it asks, and answer that picture."""
        keeper, rect = self._keeper, (0, 0, *self._size)
        size = padded(self._resources.ctx, self._size)
        targets = [self._resources.target(each.site, size, answer_format(each.question)) for each in lookups]
        for lookup, answers in zip(lookups, targets, strict=True):
            lookup.use(TAP, answers.texture, keeper.no_directory, keeper)
        for lookup, answers in zip(lookups, targets, strict=True):
            self._lost[lookup.question] = self._by_pixel_seconds(lookup)
            self._binding.draw(self._scratch().framebuffer, rect, fx_bottom_up=False)
            solver = keeper.account(lookup.question)
            solver.prune(self._pixels)
            solver.solve(self._scratch().texture, answers, rect)
            lookup.use(BY_PIXEL, answers.texture, keeper.no_directory, keeper)

    def _scratch(self) -> Target:
        return self._resources.target("trial", padded(self._resources.ctx, self._size))


def _marked(pixels: Packed, lookups: range) -> Iterator[tuple[int, Packed]]:
    """Each lookup's index, with the pixels that bear its mark, if any do."""
    if pixels.min() < BY_COLOR + lookups.stop << 24:
        alphas = pixels >> 24
        for index in lookups:
            if len(colors := pixels[alphas == BY_COLOR + index]):
                yield index, colors
