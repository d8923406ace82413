"""Solve one deal."""

from collections.abc import Callable

from ..engine import loading
from ..game.deal import Deal
from ..game.rules import Rules
from .arguments import check_goal, checked_question
from .budget import Budget, LimitReachedError
from .easy_verdicts import easy_result
from .findings import Findings
from .limits import Limits
from .result import Goal, Result, Stop
from .slices import Cancel, Sliced, finish

_DEFAULT_LIMITS = Limits()


def solve(
    deal: Deal | int,
    rules: Rules | None = None,
    *,
    optimize: Goal | None = None,
    partial: bool = False,
    limits: Limits = _DEFAULT_LIMITS,
    on_progress: Callable[[Result], None] | None = None,
    cancel: Cancel | None = None,
) -> Result:
    """Prove whether the deal can be won, and find the best line for the goal.

    `optimize` defaults to "score", or with a target to "none". `partial` also finds the best score
    of a lost deal; Vegas scoring implies it. `on_progress` gets the result so far when the verdict
    is known, and a few times a second. A limit, `cancel` or Ctrl-C ends the search with the best
    result so far, and `stopped_by` says which it was.

    A number stands for the deal with that seed. Any number of threads may call this at once.
    """
    if optimize == "none" and on_progress is None and cancel is None:
        deal, rules = checked_question(deal, rules, limits)
        if result := easy_result(deal, rules, partial or rules.system.is_money, limits):
            return result
    return finish(solve_in_slices(deal, rules, optimize, partial, limits, on_progress, cancel))


def solve_in_slices(
    deal: Deal | int,
    rules: Rules | None,
    optimize: Goal | None,
    partial: bool,
    limits: Limits,
    on_progress: Callable[[Result], None] | None = None,
    cancel: Cancel | None = None,
) -> Sliced[Result]:
    deal, rules = checked_question(deal, rules, limits, cancel, on_progress)
    optimize = default_goal(rules) if optimize is None else optimize
    check_goal(optimize)
    findings = Findings(deal.position(rules), rules)
    partial = partial or rules.system.is_money
    return search(deal, findings, optimize, partial, limits, on_progress, cancel)


def default_goal(rules: Rules) -> Goal:
    return "score" if rules.target == "win" else "none"


def search(
    deal: Deal,
    findings: Findings,
    optimize: Goal,
    partial: bool,
    limits: Limits,
    on_progress: Callable[[Result], None] | None,
    cancel: Cancel | None,
) -> Sliced[Result]:
    """`solve`, for a question that has been checked."""

    def result(stopped_by: Stop | None = None) -> Result:
        line = findings.line
        end = line.end if line else None
        return Result(
            deal=deal,
            rules=findings.rules,
            optimize=optimize,
            partial=partial,
            verdict=findings.verdict,
            moves=line.moves if line else (),
            move_count=end.move_count if end else None,
            recycles=end.recycles if end else None,
            score=end.score if end else None,
            score_optimal=end is not None and end.score == findings.score_bound,
            moves_optimal=end is not None and end.move_count == findings.move_count_bound,
            score_bound=findings.score_bound,
            move_count_bound=findings.move_count_bound,
            stopped_by=stopped_by,
            nodes=budget.nodes,
            seconds=budget.seconds,
        )

    with loading:
        from .stages import run_stages

    budget = Budget(limits, cancel, on_progress and (lambda: on_progress(result())))
    try:
        yield from run_stages(findings, optimize, partial, budget)
    except LimitReachedError as stop:
        return result(stop.limit)
    except MemoryError:
        return result("memory")
    except KeyboardInterrupt:
        return result("interrupt")
    return result()
