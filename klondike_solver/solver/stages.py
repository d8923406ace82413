"""The order of the searches: the verdict, then the score, then the length."""

from ..kernel.engine import Engine, Packed, engine
from .budget import Budget, LimitReachedError
from .fewest_moves import find_fewest_moves
from .findings import Findings
from .result import Goal
from .scores import find_best_score
from .verdict import find_unknown_card, find_verdict

_SHARE_TO_SHORTEN = 0.1


def run_stages(findings: Findings, goal: Goal, partial: bool, budget: Budget) -> None:
    packed = Packed(findings.position, findings.rules)
    with engine() as ours:
        if findings.rules.target != "win" and findings.rules.aim.is_met(findings.position):
            findings.end_at_once()
            return
        if packed.unknown:
            find_unknown_card(ours, packed, findings, budget)
            if findings.rules.target == "win":
                findings.verdict = "unwinnable"
                return
        find_verdict(ours, packed, findings, budget)
        budget.report()
        won = findings.verdict == "winnable"
        # One line that reaches a score is as good as another.
        at_score = "score" in goal and not (won and findings.rules.aim.score is not None)
        if at_score and (won or partial):
            find = _score_or_shorten if "moves" in goal else find_best_score
            find(ours, packed, findings, budget)
        if "moves" in goal and findings.line is not None:
            find_fewest_moves(ours, packed, findings, budget, at_score=at_score)


def _score_or_shorten(ours: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
    """If a limit leaves the score open, what was kept back goes on shortening the line."""
    try:
        with budget.keeping_back(_SHARE_TO_SHORTEN):
            find_best_score(ours, packed, findings, budget)
    except LimitReachedError as stop:
        if stop.limit != "interrupt":
            find_fewest_moves(ours, packed, findings, budget, at_score=True)
        raise
