"""The order of the searches: the verdict, then the score, then the length."""

from .best_score import find_best_score
from .budget import Budget
from .fewest_moves import find_fewest_moves
from .findings import Findings
from .packing import Packed
from .result import Goal
from .verdict import find_unknown_card, find_verdict


def run_stages(findings: Findings, goal: Goal, partial: bool, budget: Budget) -> None:
    packed = Packed(findings.position, findings.rules)
    if packed.unknown:
        find_unknown_card(packed, findings, budget)
        return
    find_verdict(packed, findings, budget)
    budget.report()
    won = findings.verdict == "winnable"
    if goal in ("score", "score,moves") and (won or partial):
        find_best_score(packed, findings, budget)
    if goal in ("moves", "score,moves") and findings.line is not None:
        find_fewest_moves(packed, findings, budget, at_score=goal == "score,moves")
