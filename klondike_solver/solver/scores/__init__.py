"""The highest score, closed in on from both sides (docs/proofs/search.md, The best score).

The *climb* keeps improving the best line. For a win, the *descent* also tries the highest score
not yet ruled out. That is far quicker, but has little to show until it ends.
"""

from collections.abc import Iterator

from ...engine.engine import Engine
from ...engine.packing import Packed, follow
from ..budget import Budget
from ..findings import Findings
from ..slices import Sliced
from .bounds import ScoreBounds
from .descents import descent_for

_HEAD_START = 50_000
"""Nodes that the descent has to itself. Most deals need no more."""
_DESCENT_SHARE = 11
"""After that, its nodes for each one of the climb."""
_SLICE_OF_THE_CLIMB = 2048


def find_best_score(
    engine: Engine, packed: Packed, findings: Findings, budget: Budget
) -> Sliced[None]:
    """Raise `findings.line` and lower `findings.score_bound` until they meet."""
    bounds = ScoreBounds(engine, packed, findings, budget)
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


def _climb(bounds: ScoreBounds) -> Iterator[None]:
    search = bounds.engine.line_search(bounds.game, bounds.memory)
    yield from bounds.improve(search, bounds.start, bounds.best, bounds.bound)
    bounds.lower_to(bounds.best)


def _climb_along_the_line(bounds: ScoreBounds) -> Iterator[None]:
    """A hard deal has few ways to win, so a better win is most likely near the one in hand."""
    game, score = bounds.game.copy(), None
    while score != bounds.best:
        keeps_traps, score = score is not None, bounds.best
        follow(game, bounds.line)
        search = bounds.engine.line_search(
            game, bounds.memory, second=True, keeps_traps=keeps_traps
        )
        yield from bounds.improve(search, bounds.start, score, score + 1, _SLICE_OF_THE_CLIMB)
    bounds.lower_to(bounds.best)
