"""Can the position be won?"""

from ..game.moves import Move
from .budget import Budget, LimitReachedError
from .findings import Findings
from .packing import Packed
from .searches import LineSearch, RevealSearch


def find_verdict(packed: Packed, findings: Findings, budget: Budget) -> None:
    game = packed.game(scored=False)
    search = LineSearch(game, must_win=True, memory=budget.memory)
    if search.finds_a_line(budget):
        findings.line = findings.replayed(packed.real_moves(search.line), must_win=True)
        findings.verdict = "winnable"
    else:
        findings.verdict = "unwinnable"


def find_unknown_card(packed: Packed, findings: Findings, budget: Budget) -> None:
    """With unknown cards, all that can be proved is that none of them can be shown."""
    moves: tuple[Move, ...] = ()
    if not packed.position.shows_unknown_card:
        search = RevealSearch(packed.game(scored=False), packed.unknown, memory=budget.memory)
        if not search.finds_a_line(budget):
            findings.verdict = "unwinnable"
            return
        moves = packed.real_moves(search.line)
    findings.line = findings.replayed(moves, must_win=False)
    raise LimitReachedError("unknown-cards")
