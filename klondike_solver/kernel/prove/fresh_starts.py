"""The best win if a recycle can wipe the score (docs/proofs/search.md, A score that stops at 0).

In draw 1 with unlimited passes, a line's score is what it earns after it last stands at 0. Up to
then every stock card is in reach and points mean nothing. So the states that can be reached are
taken in order of the points that they leave on offer, and each is searched as a fresh start.
"""

import numpy as np

from ..board.bits import DECK
from ..board.game import NO_LINE, POINT_STEP, STATE
from ..board.moves import EARLY_RECYCLE, GO_HOME, LAND, legal_moves, play
from ..board.state import State, key_of, load, store
from ..jit.compiler import Record, Records, compiled, inlined
from ..jit.intrinsics import count, trailing_zeros
from ..prune.bounds import Aim, gains, may_achieve
from ..prune.relaxation import facts_at
from ..prune.table import entry_for
from ..status import EXHAUSTED, OUT_OF_ROOM
from .records import Memory
from .search import search_lines

NONE = -1
MOST_MOVES = 64
_LEVELS = 160

NODE = np.dtype([("state", STATE)] + [(name, np.int64) for name in ("parent", "move", "next")])
STARTS = np.dtype(
    [
        ("score", np.int64),  # Of the position itself.
        ("size", np.int64),
        ("current", np.int64),  # The node being searched. NONE: the position, as it stands.
        ("level", np.int64),  # No start that is left has more steps of points on offer.
        ("waiting", np.int64, _LEVELS),  # The first node at each level.
    ]
)


@inlined
def _add(
    game: Record, starts: Record, queue: Records, seen: Records, state: State, move: int
) -> None:
    entry = seen[entry_for(seen, key_of(state))]
    if entry.value:
        return
    entry.value = 1
    # What is home now may yet be taken back for nothing, and earn again.
    again = game.rules.home_points * count(state.home) if game.rules.worry_back else 0
    level = (gains(game, state, DECK, DECK) + again) // POINT_STEP
    node = queue[starts.size]
    store(node.state, state)
    node.state.waste, node.parent, node.move = 0, starts.current, move
    node.next, starts.waiting[level] = starts.waiting[level], starts.size
    starts.size += 1


@inlined
def _add_what_follows(game: Record, starts: Record, queue: Records, seen: Records) -> None:
    state = load(game.start)
    if starts.current == NONE:
        starts.level = _LEVELS - 1
        starts.waiting[:] = NONE
        _add(game, starts, queue, seen, state, EARLY_RECYCLE)
    elif may_achieve(game, state, facts_at(game, state), Aim(NO_LINE, NO_LINE)):
        landings, homings = legal_moves(game, state)
        for cards, kind in ((landings, LAND), (homings, GO_HOME)):
            while cards:
                move = trailing_zeros(cards) | kind
                _add(game, starts, queue, seen, play(game, state, move), move)
                cards &= cards - 1


@compiled
def search_fresh_starts(
    games: Records,
    memory: Memory,
    floor: int,
    ceiling: int,
    pause_at: int,
    last_node: int,
    most_stored: int,
    all_starts: Records,
    queue: Records,
    seen: Records,
) -> tuple[int, int, int]:
    """As `search_lines`, in a game whose score has no floor. The starts share its table."""
    game, search, starts = games[0], memory.searches[0], all_starts[0]
    while True:
        status, nodes, length = search_lines(
            games, memory, floor, ceiling, pause_at, last_node, most_stored
        )
        if status != EXHAUSTED:
            return status, nodes, length
        if starts.size + MOST_MOVES > len(queue):
            return OUT_OF_ROOM, nodes, length
        _add_what_follows(game, starts, queue, seen)
        while starts.level >= 0 and starts.waiting[starts.level] == NONE:
            starts.level -= 1
        if starts.level < 0 or POINT_STEP * starts.level - starts.score <= search.floor:
            return EXHAUSTED, nodes, length
        starts.current = starts.waiting[starts.level]
        starts.waiting[starts.level] = queue[starts.current].next
        game.start = queue[starts.current].state
        search.has_new_start, search.first_points = True, -starts.score
