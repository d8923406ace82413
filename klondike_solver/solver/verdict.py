"""Can the position be won?"""

from ..kernel.status import FOUND, PAUSED
from . import searches
from .effort import Effort, LimitReachedError
from .findings import Findings
from .packing import Packed


def find_verdict(packed: Packed, findings: Findings, effort: Effort) -> None:
    game = packed.game(scored=False)
    search = searches.for_points_over(-1, game, must_win=True, memory=effort.memory)
    while (status := search.advance(effort)) == PAUSED:
        pass
    if status == FOUND:
        findings.line = findings.replayed(packed.real_moves(search.line), must_win=True)
    findings.verdict = "winnable" if status == FOUND else "unwinnable"


def find_unknown_card(packed: Packed, findings: Findings, effort: Effort) -> None:
    """With unknown cards, all that can be proved is that none of them can be shown."""
    game = packed.game(scored=False)
    search = searches.for_unknown_card(packed.unknown, game, memory=effort.memory)
    while (status := search.advance(effort)) == PAUSED:
        pass
    if status == FOUND:
        findings.line = findings.replayed(packed.real_moves(search.line), must_win=False)
        raise LimitReachedError("unknown-cards")
    findings.verdict = "unwinnable"
