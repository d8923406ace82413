"""Depth-first branch and bound, for the verdict and for the score.

With no points for anything and a floor of -1, it looks for any win.
"""

import numpy as np

from ..board.bits import DECK
from ..board.game import STATE
from ..board.moves import (
    GO_HOME,
    LAND,
    forced_cards,
    legal_moves,
    play,
    points_for,
    recycles_are_free,
    safe_cards,
)
from ..board.state import State, load, store
from ..jit.compiler import Record, Records, Words, compiled, inlined, subroutine
from ..jit.intrinsics import trailing_zeros
from ..prune.bounds import Aim, may_achieve
from ..prune.idle_moves import idle_moves
from ..prune.knots import NO_MOVE, Workspace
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
from ..prune.visits import EVERY_RUN, LAST_RUN, NOT_MET, recall, remember
from ..status import EXHAUSTED, FOUND, OUT_OF_ROOM, PAUSED
from .ordering import take_best_move

# The parts that can be switched off, to test them alone and to measure their worth.
SAFE_CARDS, TABLE, DEAD_POSITIONS, KNOTS, KILLERS, RESTARTS, IDLE_MOVES = (1 << n for n in range(7))
ALL_PARTS = 127

_FIRST_RUN_NODES = 500
_LONG_SEARCH_NODES = 300_000

FRAME = np.dtype(
    [
        ("state", STATE),
        ("score", np.int64),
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
        ("parts", np.int64),
        ("must_win", np.int64),
        ("floor", np.int64),
        ("ceiling", np.int64),
        ("line_length", np.int64),
        ("depth", np.int64),
        ("states", np.int64),
        ("run", np.int64),
        ("next_restart", np.int64),
        ("nogood_count", np.int64),
        ("killers", NOGOOD, 2 * LAND),  # For each move, the knot that it last tied.
    ]
)


@inlined
def _settled(game: Record, search: Record, state: State, line: Words) -> tuple[State, int, int]:
    """Send the safe cards home. Returns the state, the points, and the moves put in `line`."""
    points = length = 0
    while search.parts & SAFE_CARDS:
        forced = forced_cards(game, state)
        if not forced:
            break
        move = trailing_zeros(forced) | GO_HOME
        if length < len(line):
            line[length] = move
        points += points_for(game, state, move)
        state, length = play(game, state, move), length + 1
    return state, points, length


@subroutine
def _write_line(game: Record, search: Record, path: Records, line: Words) -> None:
    state, _, length = _settled(game, search, load(game.start), line)
    for depth in range(len(path)):
        line[length] = path[depth].move
        moved = play(game, state, path[depth].move)
        state, _, forced = _settled(game, search, moved, line[length + 1 :])
        length += 1 + forced
    search.line_length = length


@inlined
def _is_on_path(frames: Records, depth: int, state: State) -> bool:
    while depth >= 0 and frames[depth].state.progress == state.progress:
        if frames[depth].state.home == state.home:
            return True
        depth -= 1
    return False


@inlined
def _aim(search: Record, score: int) -> Aim:
    return Aim(search.floor - score, search.must_win != 0)


@inlined
def _enter(game: Record, search: Record, frame: Record, state: State, score: int) -> None:
    store(frame.state, state)
    frame.landings, frame.homings = legal_moves(game, state)
    safe = safe_cards(game, state) if search.parts & SAFE_CARDS else 0
    frame.landings &= ~safe
    if search.parts & IDLE_MOVES:
        idle = idle_moves(game, state, safe)
        frame.landings &= ~idle.landings
        frame.homings &= ~idle.homings
    frame.score, frame.states = score, search.states
    frame.advice, frame.least_budget = NO_MOVE, 0
    store_nogood(frame.suspects, Nogood(0, 0, 0))


@subroutine
def _leave(
    game: Record, search: Record, frames: Records, table: Records, nogoods: Records, nogood: Nogood
) -> None:
    """Remember that the top frame fails, and pop it."""
    frame = frames[search.depth]
    search.depth -= 1
    if not search.parts & TABLE:
        return
    search.nogood_count += 1
    number = search.nogood_count % len(nogoods)
    store_nogood(nogoods[number], nogood)
    # Its moves may have led back to the path, which a restart leaves unfinished.
    may_circle = (
        game.rules.worry_back
        and search.depth >= 0
        and frames[search.depth].state.progress == frame.state.progress
    )
    run = search.run if may_circle else EVERY_RUN
    remember(game, table, load(frame.state), frame.score, run, number)


@inlined
def _is_plain_run(game: Record, workspace: Workspace, search: Record) -> bool:
    """Above draw 1 a few deals have no small knot, so a long search does half its runs without."""
    is_long = workspace.trials[0].nodes >= _LONG_SEARCH_NODES
    is_free = recycles_are_free(game, load(game.start))
    return bool(game.rules.draw > 1 and is_free and is_long and search.run & 4)


@inlined
def _learning_may_pay(game: Record, workspace: Workspace, search: Record) -> bool:
    """Counted recycles draw most of the stock into every knot, so trials get half the nodes."""
    if game.rules.draw > 1 and not recycles_are_free(game, load(game.start)):
        return bool(workspace.trials[0].nodes <= 2 * search.states)
    return not _is_plain_run(game, workspace, search)


@inlined
def _judge(
    game: Record,
    workspace: Workspace,
    search: Record,
    table: Records,
    nogoods: Records,
    state: State,
    score: int,
    move: int,
) -> tuple[bool, Nogood]:
    """Is this state known to fail, dead, or tied by the knot that its move tied last time?"""
    number = recall(game, table, state, score, search.run)
    if number != NOT_MET:
        return True, load_nogood(nogoods[number])
    aim = _aim(search, score)
    if search.parts & DEAD_POSITIONS and not may_achieve(game, state, facts_at(game, state), aim):
        return True, Nogood(0, 0, 1)
    if move == NO_MOVE or not search.parts & KILLERS or _is_plain_run(game, workspace, search):
        return False, Nogood(0, 0, 0)
    harm = load_nogood(search.killers[move])
    nogood = retry(game, workspace, state, aim, harm, 2 * harm.size + 10)
    if not nogood.size:
        search.killers[move].size = 0
    return nogood.size > 0, nogood


@subroutine
def _back_up(
    game: Record,
    workspace: Workspace,
    search: Record,
    frames: Records,
    table: Records,
    nogoods: Records,
    nogood: Nogood,
) -> None:
    """The top frame's move failed. Leave every frame that a knot shows to fail as well."""
    if not _learning_may_pay(game, workspace, search):
        return
    while search.depth >= 0 and search.parts & KNOTS:
        frame = frames[search.depth]
        nogood = learn(game, workspace, search, frame, _aim(search, frame.score), nogood)
        if not nogood.size:
            return
        _leave(game, search, frames, table, nogoods, nogood)


@compiled
def search_lines(
    games: Records,
    searches: Records,
    frames: Records,
    table: Records,
    line: Words,
    last_node: int,
    nogoods: Records,
    trials: Records,
    met: Records,
) -> int:
    """Look for a line that earns more than `floor` (a win, if `must_win`).

    FOUND: `line` holds one, and `floor` has risen to its points. Call again for a better one.
    EXHAUSTED: no line earns more than `floor`.
    """
    game, search, trial, workspace = games[0], searches[0], trials[0], Workspace(trials, met)
    counted = not recycles_are_free(game, load(game.start))
    found = False
    while trial.nodes < last_node and search.floor < search.ceiling:
        if search.depth + 1 == len(frames):
            return FOUND if found else OUT_OF_ROOM

        # 1. Now and then start again in another order, so that one bad move cannot trap us.
        is_due = trial.nodes >= search.next_restart and search.run < LAST_RUN
        if search.run == 0 or (is_due and search.depth >= 0 and search.parts & RESTARTS):
            search.run, search.depth = search.run + 1, -1
            search.next_restart = trial.nodes + trial.nodes // 8 + _FIRST_RUN_NODES
            state, score, move = load(game.start), 0, NO_MOVE
        elif search.depth < 0:
            return FOUND if found else EXHAUSTED
        else:
            # 2. Make the next move, or leave a state that has none.
            frame = frames[search.depth]
            state, score, move = load(frame.state), frame.score, NO_MOVE
            if frame.landings | frame.homings == 0:
                nogood = unproved_suspects(search, frame)
                _leave(game, search, frames, table, nogoods, nogood)
                _back_up(game, workspace, search, frames, table, nogoods, nogood)
                continue
            move = frame.move = take_best_move(game, state, frame, search.run, counted)
            score += points_for(game, state, move)
            state = play(game, state, move)
        state, points, _ = _settled(game, search, state, line[:0])
        score += points
        search.states += 1
        trial.nodes += 1

        # 3. Keep the line if it is the best so far.
        if score > search.floor and (state.home == DECK or not search.must_win):
            search.floor, found = score, True
            _write_line(game, search, frames[: search.depth + 1], line)
            if score >= search.ceiling:
                break

        # 4. Skip a circle of worry-backs.
        if game.rules.worry_back and _is_on_path(frames, search.depth, state):
            continue

        # 5. Back up from a state that is known or can be shown to fail. Otherwise enter it.
        fails, nogood = _judge(game, workspace, search, table, nogoods, state, score, move)
        if fails:
            _back_up(game, workspace, search, frames, table, nogoods, nogood)
        else:
            search.depth += 1
            _enter(game, search, frames[search.depth], state, score)
    return FOUND if found else PAUSED
