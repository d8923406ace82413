"""The order of the searches: the verdict, then the score, then the length."""

from ..engine.engine import Engine, borrowed_engine
from ..engine.packing import Packed
from .budget import Budget, LimitReachedError
from .fewest_moves import find_fewest_moves
from .findings import Findings
from .result import Goal
from .scores import find_best_score
from .scores.regular import regular_for_wins
from .slices import Sliced
from .verdict import find_unknown_card, find_verdict

_SHARE_TO_SHORTEN = 0.1


def run_stages(findings: Findings, goal: Goal, partial: bool, budget: Budget) -> Sliced[None]:
    packed = Packed(findings.position, findings.rules)
    with borrowed_engine() as engine:
        if findings.rules.target != "win" and findings.rules.aim.is_met(findings.position):
            findings.end_at_once()
            return
        if packed.unknown:
            yield from find_unknown_card(engine, packed, findings, budget)
            if findings.rules.target == "win":
                findings.verdict = "unwinnable"
                return
        yield from find_verdict(engine, packed, findings, budget)
        budget.report()
        yield  # So that the verdict can be shown before the line is improved.
        won = findings.verdict == "winnable"
        # Where the target is itself a score, every line that meets it is as good as another.
        at_score = "score" in goal and not (won and findings.rules.aim.score is not None)
        if at_score and won:
            packed = regular_for_wins(packed)
        if at_score and (won or partial):
            find = _score_or_shorten if "moves" in goal else find_best_score
            yield from find(engine, packed, findings, budget)
        if "moves" in goal and findings.line is not None:
            yield from find_fewest_moves(engine, packed, findings, budget, at_score=at_score)


def _score_or_shorten(
    engine: Engine, packed: Packed, findings: Findings, budget: Budget
) -> Sliced[None]:
    """If a limit leaves the score open, what was kept back goes on shortening the line."""
    try:
        with budget.keeping_back(_SHARE_TO_SHORTEN):
            yield from find_best_score(engine, packed, findings, budget)
    except LimitReachedError as stop:
        if stop.limit != "interrupt":
            yield from find_fewest_moves(engine, packed, findings, budget, at_score=True)
        raise
