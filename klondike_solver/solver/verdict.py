"""Can the position be won?"""

from ..game.moves import Move
from ..kernel.engine import Engine, Packed
from .budget import Budget, LimitReachedError
from .findings import Findings


def find_verdict(engine: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
    search = engine.line_search(packed.game("verdict"), budget.memory)
    if budget.finds_a_line(search):
        findings.line = findings.replayed(
            engine.real_moves(packed, search.line, tidy=findings.is_shown), must_win=True
        )
        findings.verdict = "winnable"
    else:
        findings.verdict = "unwinnable"


def find_unknown_card(engine: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
    """With unknown cards, all that can be proved is that none of them can be shown."""
    moves: tuple[Move, ...] = ()
    if not packed.position.shows_unknown_card:
        search = engine.reveal_search(packed, budget.memory)
        if not budget.finds_a_line(search):
            findings.verdict = "unwinnable"
            return
        moves = engine.real_moves(packed, search.line, tidy=False)
    findings.line = findings.replayed(moves, must_win=False)
    raise LimitReachedError("unknown-cards")
