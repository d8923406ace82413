"""A deal that resists is tried in draw 1 for a while (docs/proofs/search.md, The detour).

Its knots need not track the stock's rhythm there, so a loss can be far quicker to prove.
"""

from ..board.moves import recycles_are_free
from ..board.state import load
from ..compiler import Struct, inlined
from ..prune.cuts import DETOUR
from ..prune.visits import LAST_RUN
from .memory import Memory, clear_entries

DETOUR_STARTS, DETOUR_ENDS = 15_000, 400_000
"""In nodes. Few deals get that far, and most of those are won in draw 1 at once."""


@inlined
def draw_to_search(search: Struct, real_draw: int) -> int:
    return 1 if search.is_on_detour else real_draw


@inlined
def take_or_leave_the_detour(game: Struct, memory: Memory, real_draw: int) -> None:
    """At a restart. Neither game reads the other's table, nor draw 1 the real game's traps."""
    search, trial = memory.searches[0], memory.trials[0]
    is_open = game.rules.cuts & DETOUR and recycles_are_free(game, load(game.start))
    is_due = search.detour_starts <= trial.nodes < search.detour_ends and search.run < LAST_RUN
    is_taken = bool(is_open and is_due and real_draw > 1)
    if is_taken != search.is_on_detour:
        clear_entries(memory)
        search.is_on_detour, search.first_outline = is_taken, trial.traps if is_taken else 0
        game.rules.draw = draw_to_search(search, real_draw)
