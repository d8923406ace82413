"""The fresh starts: every state that can be reached, in order of the points left on offer."""

import numpy as np

from ..board.bits import DECK
from ..board.game import STATE
from ..board.moves import EARLY_RECYCLE, GO_HOME, LAND, legal_moves, play
from ..board.state import State, key_of, load, store
from ..compiler import Array, Struct, inlined
from ..compiler.intrinsics import count, trailing_zeros
from ..prune.bounds import gains
from ..prune.hashing import entry_for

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
        # For the lazy search: an earlier start, or the position itself, has every line that it has.
        ("is_outdone", bool),
    ],
    align=True,
)
STARTS = np.dtype(
    [
        ("size", np.int64),
        ("current", np.int64),  # The node being searched. NONE before the first.
        ("level", np.int64),  # No start that is left has more points on offer than so many levels.
        ("waiting", np.int64, _LEVELS),  # The first node at each level.
        ("ends_with_recycle", np.int64),  # Every way to a start does. If not, a recycle is a move.
        ("is_lost", np.int64),  # The current start is, and so all that follows it.
        ("next_screening", np.int64),  # In nodes: when a start may next be searched for that.
        # For the lazy search:
        ("nodes", np.int64),  # Of all the starts but the current one.
        ("is_searching", np.int64),
        ("is_won", np.int64),  # Its last search found a win.
        ("patience", np.int64),  # The most nodes for one start.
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
    """Queue the state, unless it is there with as many free recycles."""
    is_stock_open = game.rules.draw == 1 and starts.ends_with_recycle
    drawn = 0 if is_stock_open else count(state.waste)
    entry = seen[entry_for(seen, key_of(state) | drawn << _KEY_BITS)]
    if not entry.value or queue[entry.value - 1].state.recycles < state.recycles:
        node, level = queue[starts.size], _level_of(game, state)
        store(node.state, state)
        node.parent, node.move, node.is_outdone = starts.current, move, False
        node.next, starts.waiting[level] = starts.waiting[level], starts.size
        starts.size = entry.value = starts.size + 1
    return queue[entry.value - 1]


@inlined
def _add_what_follows(game: Struct, starts: Struct, queue: Array, seen: Array, floor: int) -> None:
    if starts.current == NONE:
        starts.level = _LEVELS - 1
        starts.waiting[:] = NONE
        first = _node_for(game, starts, queue, seen, load(game.start), 0)
        first.is_outdone = not game.start.waste
    elif not starts.is_lost:
        state = load(queue[starts.current].state)
        landings, homings = legal_moves(game, state)
        homings |= 1 << EARLY_RECYCLE if state.waste and not starts.ends_with_recycle else 0
        for cards, kind in ((landings, LAND), (homings, GO_HOME)):
            while cards:
                move = trailing_zeros(cards) | kind
                after = play(game, state, move)
                if _points_in_a_level(game) * _level_of(game, after) > floor:
                    node = _node_for(game, starts, queue, seen, after, move)
                    node.is_outdone |= after.stock == state.stock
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
