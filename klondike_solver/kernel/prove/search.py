"""Depth-first branch and bound, for the verdict and for the score.

With no points for anything and a floor of -1, it looks for any line that meets the target.
"""

from typing import NamedTuple

import numpy as np

from ..board.bits import DECK
from ..board.game import NO_LINE, STATE, meets_target
from ..board.moves import GO_HOME, legal_moves, play, points_after, recycles_are_free
from ..board.state import State, load, store
from ..jit.compiler import Record, Records, Words, compiled, inlined, subroutine
from ..jit.intrinsics import trailing_zeros
from ..prune.bounds import Aim, aim_from, early_recycle, may_achieve, may_reset
from ..prune.cuts import IDLE_MOVES, KILLERS, KNOTS, RELAXATION, RESTARTS, SAFE_CARDS, TABLE
from ..prune.idle_moves import idle_moves
from ..prune.knots import NO_MOVE, TRIAL, Workspace
from ..prune.nogoods import (
    NOGOOD,
    Nogood,
    learn,
    load_nogood,
    retry,
    store_nogood,
    unproved_suspects,
)
from ..prune.relaxation import facts_at
from ..prune.safe_cards import forced_cards, safe_cards
from ..prune.visits import EVERY_RUN, LAST_RUN, NOT_MET, recall, remember
from ..status import EXHAUSTED, FOUND, OUT_OF_ROOM, PAUSED
from .ordering import take_best_move

_FIRST_RUN_NODES = 500
_LONG_SEARCH_NODES = 300_000
_MOVE_CODES = 128
_NEW_START = 14
"""No card's move. Its killer is the knot that tied the last start."""
MOST_FORCED_MOVES = 52

FRAME = np.dtype(
    [
        ("state", STATE),
        ("points", np.int64),
        ("length", np.int64),  # Of the path that leads here, forced moves included.
        ("landings", np.int64),  # The moves not yet tried.
        ("homings", np.int64),
        ("move", np.int64),  # The one being tried.
        ("advice", np.int64),  # The one to try next, if a knot's escape suggested it.
        ("suspects", NOGOOD),  # The knots of the moves that failed, and their total size.
        ("least_budget", np.int64),  # For the next trial of `suspects`.
        ("states", np.int64),  # The search's count on entry.
    ]
)
SEARCH = np.dtype(
    [
        ("floor", np.int64),
        ("has_new_start", np.int64),
        ("first_points", np.int64),  # What a line has at the start.
        ("line_length", np.int64),
        ("depth", np.int64),
        ("states", np.int64),
        ("run", np.int64),
        ("next_restart", np.int64),
        ("stored", np.int64),  # How many failures have been written to the table.
        ("killers", NOGOOD, _MOVE_CODES),  # For each move, the knot that it last tied.
        ("trial", TRIAL),
    ]
)


class Memory(NamedTuple):
    """All that a search keeps from one slice to the next."""

    searches: Records  # Just one.
    frames: Records
    path: Words  # With room for a move from each frame, and the forced ones.
    line: Words  # The best path so far.
    table: Records
    nogoods: Records
    met: Records


@inlined
def _spares_safe_cards(game: Record, state: State, floor: int) -> bool:
    """Points earned early may be lost in a fall to 0, so no card is safe until none can pay."""
    return game.rules.cuts & SAFE_CARDS != 0 and not may_reset(game, state, floor)


@inlined
def _settled(
    game: Record, state: State, points: int, path: Words, length: int
) -> tuple[State, int, int]:
    while True:
        forced = forced_cards(game, state)
        if not forced:
            return state, points, length
        path[length] = move = trailing_zeros(forced) | GO_HOME
        points = points_after(game, state, move, points)
        state, length = play(game, state, move), length + 1


@inlined
def _is_on_path(frames: Records, depth: int, state: State, points: int) -> bool:
    while depth >= 0 and frames[depth].state.progress == state.progress:
        frame = frames[depth]
        if (frame.state.home, frame.state.waste) == (state.home, state.waste):
            return bool(frame.points >= points)
        depth -= 1
    return False


@inlined
def _enter(game: Record, frame: Record, state: State, points: int, aim: Aim) -> None:
    store(frame.state, state)
    frame.landings, frame.homings = legal_moves(game, state)
    frame.homings |= early_recycle(game, state, points, aim)
    safe = safe_cards(game, state) if _spares_safe_cards(game, state, points + aim.floor) else 0
    frame.landings &= ~safe
    if game.rules.cuts & IDLE_MOVES:
        idle = idle_moves(game, state, safe)
        frame.landings &= ~idle.landings
        frame.homings &= ~idle.homings
    frame.points, frame.advice, frame.least_budget = points, NO_MOVE, 0
    store_nogood(frame.suspects, Nogood(0, 0, 0))


@inlined
def _leave(game: Record, search: Record, memory: Memory, nogood: Nogood) -> None:
    """Remember that the top frame fails, and pop it."""
    frame = memory.frames[search.depth]
    search.depth -= 1
    if not game.rules.cuts & TABLE:
        return
    search.stored += 1
    number = search.stored % len(memory.nogoods)
    store_nogood(memory.nogoods[number], nogood)
    # Its moves may have led back to the path, which a restart leaves unfinished.
    may_circle = (
        game.rules.worry_back
        and search.depth >= 0
        and memory.frames[search.depth].state.progress == frame.state.progress
    )
    run = search.run if may_circle else EVERY_RUN
    remember(game, memory.table, load(frame.state), frame.points, run, number)


@inlined
def _is_plain_run(game: Record, search: Record) -> bool:
    """Above draw 1 a few deals have no small knot, so a long search does half its runs without."""
    is_long = search.trial.nodes >= _LONG_SEARCH_NODES
    is_free = recycles_are_free(game, load(game.start))
    return bool(game.rules.draw > 1 and is_free and is_long and search.run & 4)


@inlined
def _learning_may_pay(game: Record, search: Record) -> bool:
    """Counted recycles draw most of the stock into every knot, so trials get half the nodes."""
    if game.rules.draw > 1 and not recycles_are_free(game, load(game.start)):
        return bool(search.trial.nodes <= 2 * search.states)
    return not _is_plain_run(game, search)


@inlined
def _judge(
    game: Record, search: Record, memory: Memory, state: State, points: int, aim: Aim, move: int
) -> tuple[bool, Nogood]:
    """Is this state known to fail, dead, or tied by the knot that its move tied last time?"""
    number = recall(game, memory.table, state, points, search.run)
    if number != NOT_MET:
        return True, load_nogood(memory.nogoods[number])
    if game.rules.cuts & RELAXATION and not may_achieve(game, state, facts_at(game, state), aim):
        return True, Nogood(0, 0, 1)
    if move == NO_MOVE or not game.rules.cuts & KILLERS or _is_plain_run(game, search):
        return False, Nogood(0, 0, 0)
    killer = load_nogood(search.killers[move])
    workspace = Workspace(search.trial, memory.met)
    nogood = retry(game, workspace, state, aim, killer, 2 * killer.size + 10)
    if not nogood.size:
        search.killers[move].size = 0
    return nogood.size > 0, nogood


@subroutine
def _back_up(game: Record, search: Record, memory: Memory, nogood: Nogood) -> None:
    """The top frame's move failed. Leave every frame that a knot shows to fail as well."""
    if not (game.rules.cuts & KNOTS and _learning_may_pay(game, search)):
        return
    while search.depth >= 0:
        frame = memory.frames[search.depth]
        aim = aim_from(game, load(frame.state), frame.points, search.floor)
        nogood = learn(game, Workspace(search.trial, memory.met), search, frame, aim, nogood)
        if not nogood.size:
            return
        _leave(game, search, memory, nogood)
        if search.depth < 0:
            store_nogood(search.killers[_NEW_START], nogood)


@compiled
def begin_search(searches: Records, table: Records) -> None:
    """Forget the last question. The trials' memory needs no clearing, as they are numbered."""
    search = searches[0]
    search.floor = NO_LINE
    search.states = search.run = search.stored = search.trial.nodes = 0
    search.has_new_start = search.first_points = 0
    search.depth = -1
    for move in range(_MOVE_CODES):
        search.killers[move].size = 0
    for index in range(len(table)):
        table[index].key = 0


@compiled
def search_lines(
    games: Records,
    memory: Memory,
    floor: int,
    ceiling: int,
    pause_at: int,
    last_node: int,
    most_stored: int,
) -> tuple[int, int, int]:
    """Look for a line that meets the target and earns more than `floor`, up to `ceiling`.

    Returns a status, the nodes so far, and the length of `line`. After FOUND, call again for a
    better one. The floor never falls, since the table holds what fails to beat it.
    """
    game, search, frames, path = games[0], memory.searches[0], memory.frames, memory.path
    trial, counted = search.trial, not recycles_are_free(game, load(game.start))
    search.floor, trial.last_node = max(search.floor, floor), last_node
    status, found = PAUSED, False
    while trial.nodes < pause_at and search.floor < ceiling:
        length = frames[search.depth].length if search.depth >= 0 else 0
        if length + MOST_FORCED_MOVES + 2 > len(frames) or search.stored >= most_stored:
            status = OUT_OF_ROOM
            break

        # 1. Now and then start again in another order, so that one bad move cannot trap us.
        is_due = trial.nodes >= search.next_restart and search.run < LAST_RUN
        if search.run == 0 or (is_due and search.depth >= 0 and game.rules.cuts & RESTARTS):
            search.run, search.depth = search.run + 1, -1
            search.next_restart = trial.nodes + trial.nodes // 8 + _FIRST_RUN_NODES
            state, points, length, move = load(game.start), search.first_points, 0, NO_MOVE
        elif search.has_new_start:
            search.has_new_start = False
            state, points, length, move = load(game.start), search.first_points, 0, _NEW_START
        elif search.depth < 0:
            status = EXHAUSTED
            break
        else:
            # 2. Make the next move, or leave a state that has none.
            frame = frames[search.depth]
            if frame.landings | frame.homings == 0:
                nogood = unproved_suspects(search, frame)
                _leave(game, search, memory, nogood)
                _back_up(game, search, memory, nogood)
                continue
            state = load(frame.state)
            move = frame.move = path[length] = take_best_move(
                game, state, frame, search.run, counted
            )
            points = points_after(game, state, move, frame.points)
            state, length = play(game, state, move), length + 1
        search.states += 1
        trial.nodes += 1

        # 3. Send the safe cards home.
        if _spares_safe_cards(game, state, search.floor):
            state, points, length = _settled(game, state, points, path, length)

        # 4. Keep the line if it is the best so far. It ends where it meets a target.
        if meets_target(game, state.home):
            if points > search.floor:
                search.floor, search.line_length, found = points, length, True
                for index in range(length):
                    memory.line[index] = path[index]
            if game.rules.target_count or state.home == DECK:
                continue

        # 5. Skip a circle of worry-backs.
        if game.rules.worry_back and _is_on_path(frames, search.depth, state, points):
            continue

        # 6. Back up from a state that is known or can be shown to fail. Otherwise enter it.
        aim = aim_from(game, state, points, search.floor)
        fails, nogood = _judge(game, search, memory, state, points, aim, move)
        if fails:
            _back_up(game, search, memory, nogood)
        else:
            search.depth += 1
            frame = frames[search.depth]
            frame.length, frame.states = length, search.states
            _enter(game, frame, state, points, aim)
    return FOUND if found else status, trial.nodes, search.line_length
