"""The fewest moves (docs/proofs/fewest-moves.md)."""

from ..engine.engine import Engine
from ..engine.packing import Packed
from ..engine.shortest import ShortestSearch
from ..engine.status import FOUND
from ..game.errors import SolverFaultError
from .budget import Budget
from .findings import Findings
from .slices import Sliced


def find_fewest_moves(
    engine: Engine, packed: Packed, findings: Findings, budget: Budget, *, at_score: bool
) -> Sliced[None]:
    """Shorten `findings.line` and raise `findings.move_count_bound` until they meet.

    With `at_score`, only lines that score as much count. Unless that score is proved the best,
    nothing is proved of the length.
    """
    assert findings.line is not None
    start, end, must_win = packed.position, findings.line.end, findings.verdict == "winnable"
    aim = packed.rules.aim
    is_provable = not at_score or end.score == findings.score_bound
    at_score &= not (must_win and aim.kind == "win" and packed.rules.score_table.wins_pay_alike)
    score = end.score if at_score else aim.score if must_win else None
    game = packed.game("length" if score is None else "length at score", any_end=not must_win)
    points, length = 0 if score is None else score - start.score, end.move_count - start.move_count
    search = ShortestSearch(game, start, points, length, budget.memory)
    bound = None
    while bound != start.move_count + search.length:
        if budget.spend_on(search) == FOUND:
            line = findings.replayed(
                engine.real_moves(packed, search.line, tidy=False), must_win=must_win
            )
            if line.end.move_count != start.move_count + search.length:
                raise SolverFaultError("a line's length is not what the search took it for")
            gain = line.end.score - end.score
            if at_score and (gain < 0 or (gain and is_provable)):
                raise SolverFaultError("a line's score is not what the search took it for")
            # While the score is open, a longer line may have chanced on more points.
            if not at_score or line.end.score >= findings.line.end.score:
                findings.line = line
        bound = start.move_count + search.proved
        findings.move_count_bound = bound if is_provable else None
        yield
