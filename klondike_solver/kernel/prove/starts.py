"""The fresh starts: every state that can be reached, in order of the points left on offer."""

import numpy as np

from ..board.bits import DECK
from ..board.game import NO_LINE, STATE
from ..board.moves import EARLY_RECYCLE, GO_HOME, LAND, legal_moves, play
from ..board.state import State, key_of, load, store
from ..compiler import Array, Struct, inlined
from ..compiler.intrinsics import count, trailing_zeros
from ..prune.bounds import Aim, gains, may_achieve
from ..prune.hashing import entry_for
from ..prune.relaxation import facts_at

NONE = -1
MOST_MOVES = 64
_LEVELS = 160
_KEY_BITS = 56

START = np.dtype(
    [
        ("state", STATE),
        ("parent", np.int32),
        ("next", np.int32),
        ("move", np.uint8),
        ("follows_column_move", bool),
    ],
    align=True,
)
STARTS = np.dtype(
    [
        ("size", np.int64),
        ("current", np.int64),  # The node being searched. NONE before the first.
        ("level", np.int64),  # No start that is left has more points on offer than so many levels.
        ("waiting", np.int64, _LEVELS),  # The first node at each level.
        # For the lazy search:
        ("nodes", np.int64),  # Of all the starts but the current one.
        ("is_searching", np.int64),
    ]
)


@inlined
def _points_in_a_level(game: Struct) -> int:
    """So that the levels hold all that a whole deal has on offer."""
    rules = game.rules
    most: int = 52 * rules.home_points + 24 * rules.landing_points + 21 * rules.turn_up_points
    return -(-most // (_LEVELS - 1))


@inlined
def _level_of(game: Struct, state: State) -> int:
    # What is home now may yet be taken back for nothing, and earn again.
    again = game.rules.home_points * count(state.home) if game.rules.worry_back else 0
    level: int = -(-(gains(game, state, DECK, DECK) + again) // _points_in_a_level(game))
    return level


@inlined
def _node_for(
    game: Struct, starts: Struct, queue: Array, seen: Array, state: State, move: int
) -> Struct:
    """Queue the state, unless it is there. In draw 1, how far the stock is drawn hides no card."""
    drawn = count(state.waste) if game.rules.draw > 1 else 0
    entry = seen[entry_for(seen, key_of(state) | drawn << _KEY_BITS)]
    if not entry.value:
        node, level = queue[starts.size], _level_of(game, state)
        store(node.state, state)
        node.parent, node.move, node.follows_column_move = starts.current, move, False
        node.next, starts.waiting[level] = starts.waiting[level], starts.size
        starts.size = entry.value = starts.size + 1
    return queue[entry.value - 1]


@inlined
def _add_what_follows(game: Struct, starts: Struct, queue: Array, seen: Array, floor: int) -> None:
    if starts.current == NONE:
        starts.level = _LEVELS - 1
        starts.waiting[:] = NONE
        _node_for(game, starts, queue, seen, load(game.start), EARLY_RECYCLE)
        return
    state = load(queue[starts.current].state)
    if may_achieve(game, state, facts_at(game, state), Aim(NO_LINE, NO_LINE)):
        landings, homings = legal_moves(game, state)
        for cards, kind in ((landings, LAND), (homings, GO_HOME)):
            while cards:
                move = trailing_zeros(cards) | kind
                after = play(game, state, move)
                if _points_in_a_level(game) * _level_of(game, after) > floor:
                    node = _node_for(game, starts, queue, seen, after, move)
                    node.follows_column_move |= after.stock == state.stock
                cards &= cards - 1


@inlined
def take_start(game: Struct, starts: Struct, queue: Array, seen: Array, floor: int) -> bool:
    """Make the next start current. False if none has more than `floor` on offer."""
    _add_what_follows(game, starts, queue, seen, floor)
    while starts.level >= 0 and starts.waiting[starts.level] == NONE:
        starts.level -= 1
    if starts.level < 0 or _points_in_a_level(game) * starts.level <= floor:
        return False
    starts.current = starts.waiting[starts.level]
    starts.waiting[starts.level] = queue[starts.current].next
    return True
