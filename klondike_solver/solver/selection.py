"""Picking the winnable deals out of many, or those of some grades."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from ..engine import loading
from ..game.deal import Deal
from ..game.rules import Rules
from .arguments import checked_question
from .difficulty import GAMES, Grade, Grading, grade_in_slices
from .limits import Limits
from .result import Verdict
from .slices import Sliced
from .solve import solve_in_slices

if TYPE_CHECKING:
    from ..engine.grading import LossFilter

_SEEDS_IN_A_SLICE = 32

Candidate = tuple[Deal | int, Rules]
"""A deal, or a seed that its dealer has, and the rules that it is played under."""


class Judgement(NamedTuple):
    """Only a deal that is picked comes with its `deal`, and its `grading` if grades were asked."""

    rules: Rules
    verdict: Verdict | None = None
    """None if it was not solved, since it would be of another grade."""
    deal: Deal | None = None
    grading: Grading | None = None


@dataclass(frozen=True)
class Selection:
    """With no `grades`, every winnable deal is picked.

    Most deals show in a few games that they are of another grade, which is quicker than a verdict.
    So the games come first.
    """

    grades: tuple[Grade, ...]
    limits: Limits
    dealer: str = "native"

    def judge(self, candidates: Iterable[Candidate]) -> Iterator[Judgement]:
        """One for each, in order. It is a job for workers."""
        return filter(None, self.judge_in_slices(candidates))

    def judge_in_slices(
        self, candidates: Iterable[Candidate]
    ) -> Generator[Judgement | None, None, None]:
        """The same, with None between slices."""
        for (rules, are_seeds), group in groupby(candidates, _kind_of):
            deals = (deal for deal, _ in group)
            while some := list(islice(deals, _SEEDS_IN_A_SLICE if are_seeds else 1)):
                gradings = yield from self._gradings(some, rules)
                for deal, grading in zip(some, gradings, strict=True):
                    if self.grades and not grading:
                        yield Judgement(rules)
                    else:
                        yield (yield from self._solved(deal, rules, grading))

    def _gradings(self, deals: list[Deal | int], rules: Rules) -> Sliced[list[Grading | None]]:
        """Of one deal or several seeds. None for one that is of no wanted grade."""
        if not self.grades:
            return [None] * len(deals)
        with loading:
            from ..engine.packing import Packed, layouts_of

        first, _ = checked_question(self._dealt(deals[0]), rules, self.limits)
        packed = Packed(first.position(rules), rules)
        if packed.unknown:
            grading = yield from grade_in_slices(first, rules)
            return [grading if grading.grade in self.grades else None]
        seeds = [deal for deal in deals if isinstance(deal, int)]
        layouts = layouts_of(seeds, self.dealer) if seeds else packed.layout
        losses = _filter_for(self.grades).losses(layouts, packed)
        return [None if each is None else Grading.of(each) for each in losses]

    def _solved(self, deal: Deal | int, rules: Rules, grading: Grading | None) -> Sliced[Judgement]:
        result = yield from solve_in_slices(self._dealt(deal), rules, "none", False, self.limits)
        if result.stopped_by == "interrupt":
            raise KeyboardInterrupt
        if result.verdict != "winnable":
            return Judgement(rules, result.verdict)
        return Judgement(rules, result.verdict, result.deal, grading)

    def _dealt(self, deal: Deal | int) -> Deal:
        return deal if isinstance(deal, Deal) else Deal.from_seed(deal, self.dealer)


def _kind_of(candidate: Candidate) -> tuple[Rules, bool]:
    deal, rules = candidate
    return rules, isinstance(deal, int)


@cache
def _filter_for(grades: tuple[Grade, ...]) -> "LossFilter":
    with loading:
        from ..engine.grading import LossFilter

    return LossFilter([Grading.of(losses).grade in grades for losses in range(GAMES + 1)])
