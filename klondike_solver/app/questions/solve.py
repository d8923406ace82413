"""Can the deal be won, and how?"""

from dataclasses import dataclass, field, replace
from typing import Annotated

from ...solver.blockage import Blocked, blockage_in_slices, blocking_cards
from ...solver.difficulty import GAMES, Grading, grade_in_slices
from ...solver.limits import Limits
from ...solver.result import Goal, Result
from ...solver.slices import Sliced
from ...solver.solve import solve_in_slices
from ..choices import LIMITS, PARTIAL, goal_param
from ..params import Param
from ..request import Answer, Progress, Request, outcome_of, solve_on_the_way
from ..wording.loss import WORRY_BACK_WINS, describe_loss
from ..wording.solution import describe_progress, describe_solution, describe_verdict
from ..wording.text import Board, Marked, Section, Text
from ..wording.words import describe_heading


@dataclass
class Solution:
    """A search's result, and what was worked out after it."""

    result: Result
    blockage: list[Blocked] = field(default_factory=list)
    is_won_with_worry_back: bool = False
    grading: Grading | None = None


@dataclass(frozen=True, kw_only=True)
class Question(Request):
    """Say whether DEAL can be won, and show the best way to win it.

    The solver sees the face-down cards too. At a limit, or on Ctrl-C, it gives the best line found
    so far, and says what is proved of it.
    """

    optimize: Annotated[Goal | None, goal_param("score; with a target, none")] = None
    partial: Annotated[bool, PARTIAL] = False
    limits: Annotated[Limits, LIMITS] = field(default_factory=Limits)
    grade: Annotated[bool, Param("If it can be won, say how hard it is.")] = False

    def _answer(self, progress: Progress) -> Sliced[Answer]:
        deal, rules = self.game.load(progress.notes)
        position = deal.position(rules)
        board: Text = [[describe_heading(deal, rules)], [Board(position, rules)]]
        progress.opening = board

        def report(so_far: Result, is_final: bool = False) -> None:
            progress.status = "" if is_final else describe_progress(so_far)
            if is_final or so_far.verdict != "unknown":
                verdict: Section = [describe_verdict(so_far.verdict, position, rules)]
                progress.opening = [*board, verdict]

        yield
        goal, limits = self.optimize, self.limits
        result = yield from solve_in_slices(deal, rules, goal, self.partial, limits, report)
        report(result, is_final=True)
        solution = Solution(result)
        try:
            if result.stopped_by != "interrupt":
                yield from self._look_further(solution)
        except KeyboardInterrupt:
            solution.result = replace(result, stopped_by="interrupt")
        return Answer(
            self._fields(solution),
            lambda: [*progress.opening, *_describe(solution, limits)],
            outcome_of(result.verdict != "unknown", solution.result.stopped_by),
            solution,
        )

    def _look_further(self, solution: Solution) -> Sliced[None]:
        result, deal, rules = solution.result, solution.result.deal, solution.result.rules
        yield  # So that the verdict is shown first.
        if result.verdict == "winnable" and self.grade:
            solution.grading = yield from grade_in_slices(deal, rules)
        if result.verdict != "unwinnable":
            return
        solution.blockage = yield from blockage_in_slices(deal.position(rules), rules)
        points = rules.score_table
        may_worry_back = points.to_foundation + points.foundation_to_column <= 0
        if may_worry_back and not rules.worry_back and result.stopped_by is None:
            # This was not asked for, so it must not take long.
            memory = min(self.limits.memory_mib, 64)
            brief = Limits(seconds=self.limits.seconds and 2, nodes=200_000, memory_mib=memory)
            retry = yield from solve_on_the_way(
                deal, replace(rules, worry_back=True), "none", brief
            )
            solution.is_won_with_worry_back = retry.verdict == "winnable"

    def _fields(self, solution: Solution) -> dict[str, object]:
        fields = solution.result.to_dict()
        fields["blocking_cards"] = list(map(str, blocking_cards(solution.blockage))) or None
        fields["winnable_with_worry_back"] = solution.is_won_with_worry_back or None
        if self.grade:
            fields["difficulty"], fields["grade"] = solution.grading or (None, None)
        return fields


def _describe(solution: Solution, limits: Limits) -> Text:
    result, text = solution.result, list[Section]()
    if result.verdict == "unwinnable":
        text += describe_loss(result.deal.position(result.rules), solution.blockage)
    if solution.is_won_with_worry_back:
        text.append([f"{WORRY_BACK_WINS} To see how, add --worry-back."])
    text += describe_solution(result, limits)
    if grading := solution.grading:
        losses = f"{round(grading.difficulty * GAMES):,} of {GAMES:,} games"
        grade = f"Grade: {grading.grade}. A simulated player who plans nothing lost {losses}."
        text.append([Marked("plain", grade)])
    return text
