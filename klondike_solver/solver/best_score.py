"""The highest score, closed in on from both sides."""

from ..kernel.dead import score_ceiling
from ..kernel.status import EXHAUSTED, FOUND
from .effort import Effort
from .findings import Findings, SolverFaultError
from .packing import Packed
from .searches import LineSearch

_POINT_STEP = 5
"""Every event scores a multiple of this."""
_HEAD_START = 200_000
"""Nodes that the search from above has to itself. Most deals need no more."""


def find_best_score(packed: Packed, findings: Findings, effort: Effort) -> None:
    """Raise `findings.line` and lower `findings.score_bound` until they meet.

    One search improves on the best line. For a win, another starts from the ceiling and gives up
    one recycle's points at a time: it is far quicker, but has no line to show until the end.
    """
    must_win = findings.verdict == "winnable"
    line = findings.line = findings.line or findings.replayed((), must_win=False)
    game, start = packed.game(scored=True), packed.position.score
    bound = findings.score_bound = start + score_ceiling(game, must_win)
    stride = -packed.rules.points.recycle or _POINT_STEP
    memory = effort.memory // 2 if must_win else effort.memory
    floor_above, first_node = bound, effort.nodes
    from_above = None
    from_below = LineSearch(game, must_win=must_win, memory=memory)

    while line.end.score < bound:
        spent = effort.nodes - first_node
        if must_win and 4 * from_below.nodes + _HEAD_START > spent:
            if from_above is None:
                floor_above = bound - stride
                from_above = LineSearch(game, must_win=True, memory=memory)
            search, floor = from_above, max(floor_above, line.end.score)
        else:
            search, floor = from_below, line.end.score
        search.aim_between(floor - start, bound - start)
        status = search.advance(effort)
        if status == FOUND:
            line = findings.replayed(packed.real_moves(search.line), must_win=must_win)
            if not floor < line.end.score <= bound:
                raise SolverFaultError("a line's score is not what the search took it for")
            findings.line = line
        elif status == EXHAUSTED:
            bound = findings.score_bound = floor
            from_above = None
