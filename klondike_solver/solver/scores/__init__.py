"""The highest score, closed in on from both sides (docs/proofs/search.md, The best score).

The *climb* keeps improving the best line. For a win, the *descent* also tries the highest score
not yet ruled out. That is far quicker, but has little to show until it ends.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...engine.engine import Engine, is_lazy_if_prepaid
from ...engine.packing import Packed, follow
from ..budget import Budget, LimitReachedError
from ..findings import Findings
from ..slices import Sliced
from ..verdict import find_verdict
from .bounds import ScoreBounds
from .descents import descent_for
from .resets import has_fresh_starts

_HEAD_START = 50_000
"""Nodes that the descent has to itself. Most deals need no more."""
_DESCENT_SHARE = 11
"""After that, its nodes for each one of the climb."""
_SLICE_OF_THE_CLIMB = 2048
_NODES_WITHOUT_WORRY_BACK = 5_000_000


def find_best_score(
    engine: Engine, packed: Packed, findings: Findings, budget: Budget
) -> Sliced[None]:
    """Raise `findings.line` and lower `findings.score_bound` until they meet."""
    bounds = ScoreBounds(engine, packed, findings, budget)
    yield from _without_worry_back(bounds, budget)
    descent = descent_for(bounds)
    climb = _climb_along_the_line(bounds) if bounds.descends else _climb(bounds)
    first_node, climbed = budget.nodes, 0
    while bounds.best < bounds.bound:
        before = budget.nodes
        if bounds.descends and before - first_node < _HEAD_START + (1 + _DESCENT_SHARE) * climbed:
            next(descent, None)
        else:
            next(climb, None)
            climbed += budget.nodes - before
        yield


def _without_worry_back(bounds: ScoreBounds, budget: Budget) -> Sliced[None]:
    """Where a score can be reset, start from that game's best line.

    Worry-back seldom beats that line, and the lazy search finds it far sooner.
    """
    if not (bounds.descends and bounds.packed.rules.worry_back and bounds.best < bounds.bound):
        return
    position, rules = bounds.packed.position, replace(bounds.packed.rules, worry_back=False)
    if not (has_fresh_starts(rules) and is_lazy_if_prepaid(rules)):
        return
    packed, findings = Packed(position, rules), Findings(position, rules)

    def stages() -> Sliced[None]:
        yield from find_verdict(bounds.engine, packed, findings, budget)
        if findings.verdict == "winnable":
            yield from find_best_score(bounds.engine, packed, findings, budget)
        yield  # So that its last line is taken too.

    last_node = budget.nodes + _NODES_WITHOUT_WORRY_BACK
    try:
        for _ in stages():
            if findings.line:
                bounds.offer(findings.line)
            if budget.nodes >= last_node:
                return
            yield
    except LimitReachedError as stop:
        if stop.limit != "memory":  # The search with worry-back may need less.
            raise


def _climb(bounds: ScoreBounds) -> Iterator[None]:
    search = bounds.engine.line_search(bounds.game, bounds.memory)
    yield from bounds.improve(search, bounds.start, bounds.best, bounds.bound)
    bounds.lower_to(bounds.best)


def _climb_along_the_line(bounds: ScoreBounds) -> Iterator[None]:
    """A hard deal has few ways to win, so a better win is most likely near the one in hand."""
    game, memory, score = bounds.game.copy(), bounds.budget.memory - bounds.memory, None
    while score != bounds.best:
        keeps_traps, score = score is not None, bounds.best
        follow(game, bounds.line)
        search = bounds.engine.line_search(game, memory, second=True, keeps_traps=keeps_traps)
        for _ in bounds.improve(search, bounds.start, score, bounds.bound, _SLICE_OF_THE_CLIMB):
            yield
            if bounds.best != score:
                break
    bounds.lower_to(bounds.best)
