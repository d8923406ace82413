"""Depth-first branch and bound, for the verdict and for the score.

With no points for anything and a floor of -1, it looks for any line that meets the target.
"""

from ...engine.status import ENTRIES_FULL, EXHAUSTED, FOUND, PAUSED, STACK_FULL, TRAPS_FULL
from ..board.bits import DECK
from ..board.game import NO_LINE, Game, meets_target
from ..board.moves import legal_moves, play, points_after, recycles_are_free, shows_unknown
from ..board.state import State, load, store
from ..compiler import Array, Struct, entry_point, inlined, subroutine
from ..prune.bounds import early_recycle, may_achieve
from ..prune.cuts import KNOTS, RELAXATION, RESTARTS, TRANSPOSITIONS, TRAPS
from ..prune.irregular import most_points
from ..prune.knots import NO_MOVE
from ..prune.nogoods import (
    Nogood,
    conclude,
    learn,
    load_nogood,
    store_nogood,
    trapped_by,
    why_dead,
)
from ..prune.origin import Origin, has_traps, origin_at, spares_safe_cards
from ..prune.relaxation import facts_at
from ..prune.safe_cards import settled
from ..prune.traps import is_full, narrow, wants_room
from ..prune.visits import EVERY_RUN, LAST_RUN, NOT_MET, recall, remember
from .detour import DETOUR_ENDS, DETOUR_STARTS, draw_to_search, take_or_leave_the_detour
from .memory import Memory, clear_entries, workspace_of
from .ordering import take_best_move

_FIRST_RUN_NODES = 400
MOST_FORCED_MOVES = 52


@inlined
def _origin_of(game: Struct, search: Struct, frame: Struct) -> Origin:
    return origin_at(game, load(frame.state), frame.points, search.floor, frame.first_outline)


@inlined
def _is_on_path(frames: Array, depth: int, state: State, points: int) -> bool:
    while depth >= 0 and frames[depth].state.progress == state.progress:
        frame = frames[depth]
        is_drawn_alike = (frame.state.waste, frame.state.recycles) == (state.waste, state.recycles)
        if frame.state.home == state.home and is_drawn_alike:
            return bool(frame.points >= points)
        depth -= 1
    return False


@inlined
def _enter(game: Struct, frame: Struct, origin: Origin, points: int) -> None:
    store(frame.state, origin.state)
    frame.landings, frame.homings = legal_moves(game, origin.state)
    frame.landings &= ~origin.safe
    frame.homings |= early_recycle(game, origin.state, points, origin.aim)
    frame.points, frame.advice, frame.has_too_many_suspects = points, NO_MOVE, False
    store_nogood(frame.suspects, Nogood(0, 0, 0))


@inlined
def _may_circle(game: Struct, frames: Array, depth: int) -> bool:
    """May the moves of this frame lead back to the path, on which not all has been tried?"""
    is_level = depth > 0 and frames[depth - 1].state.progress == frames[depth].state.progress
    return bool(game.rules.worry_back and is_level)


@inlined
def _leave(game: Struct, search: Struct, memory: Memory, nogood: Nogood) -> None:
    """Remember that the top frame fails, and pop it."""
    frame = memory.frames[search.depth]
    search.depth -= 1
    if not game.rules.cuts & TRANSPOSITIONS:
        return
    search.stored += 1
    number = search.stored % len(memory.nogoods)
    store_nogood(memory.nogoods[number], nogood)
    # A restart leaves the path unfinished.
    run = search.run if _may_circle(game, memory.frames, search.depth + 1) else EVERY_RUN
    remember(game, memory.entries, load(frame.state), frame.points, run, number)


@inlined
def _is_rationed(game: Struct) -> bool:
    """For a score, counted passes above draw 1 put most of the stock in every knot.

    Under an irregular table, no knot tells why a line has too few points.
    """
    if game.rules.is_irregular:
        return True
    is_counted = not recycles_are_free(game, load(game.start))
    return bool(game.rules.home_points and game.rules.draw > 1 and is_counted)


@inlined
def _may_learn(game: Struct, search: Struct, memory: Memory) -> bool:
    """Where trials are rationed, they get half of the nodes."""
    is_overdrawn = _is_rationed(game) and memory.trials[0].nodes > 2 * search.states
    return bool(search.depth >= 0 and game.rules.cuts & KNOTS and not is_overdrawn)


@inlined
def _judge(
    game: Struct, search: Struct, memory: Memory, origin: Origin, points: int
) -> tuple[bool, Nogood]:
    """Is this state known to fail, trapped or dead?"""
    state, workspace = origin.state, workspace_of(memory)
    number = recall(game, memory.entries, state, points, search.run)
    if number != NOT_MET:
        return True, load_nogood(memory.nogoods[number])
    has_plain_bound = game.rules.is_irregular and game.rules.cuts & RELAXATION
    if has_plain_bound and most_points(game, state, points) <= search.floor:
        return True, Nogood(0, 0, 0)
    nogood = trapped_by(game, workspace, origin)
    if nogood.size or not game.rules.cuts & RELAXATION:
        return nogood.size > 0, nogood
    # Most first dives win, and a dead state is found as well a few moves on.
    is_diving = not (memory.trials[0].traps or search.stored or game.rules.home_points)
    if is_diving and search.depth & 3 != 3:
        return False, nogood
    if may_achieve(game, state, facts_at(game, state), origin.aim):
        return False, nogood
    return True, why_dead(game, workspace, origin) if _may_learn(game, search, memory) else nogood


@subroutine
def _back_up(game: Struct, search: Struct, memory: Memory, nogood: Nogood) -> None:
    """The top frame's move failed. Leave every frame that a knot shows to fail as well."""
    while _may_learn(game, search, memory):
        frame = memory.frames[search.depth]
        origin = _origin_of(game, search, frame)
        nogood = learn(game, workspace_of(memory), frame, origin, nogood)
        if not nogood.size:
            return
        _leave(game, search, memory, nogood)


@inlined
def _why_exhausted(game: Struct, search: Struct, memory: Memory) -> Nogood:
    """The nogood of the top frame, whose moves all failed without one knot to explain it."""
    frame = memory.frames[search.depth]
    origin = _origin_of(game, search, frame)
    has_gaps = _is_rationed(game) or _may_circle(game, memory.frames, search.depth)
    if has_traps(origin) and not has_gaps:
        return conclude(game, workspace_of(memory), frame, origin)
    return load_nogood(frame.suspects)


@entry_point
def begin_search(memory: Memory, keeps_traps: bool) -> None:
    """Forget the last question. The trials' memory needs no clearing, as they are numbered."""
    search = memory.searches[0]
    search.floor = NO_LINE
    search.states = search.run = search.stored = memory.trials[0].nodes = 0
    search.has_new_start = search.first_points = search.has_found = 0
    search.depth, search.most_stored = -1, len(memory.entries) // 2
    search.detour_starts, search.detour_ends = DETOUR_STARTS, DETOUR_ENDS
    search.is_on_detour = search.first_outline = 0
    if not keeps_traps:
        memory.trials[0].traps = 0
    clear_entries(memory)


@entry_point
def search_lines(
    game: Game, memory: Memory, floor: int, ceiling: int, pause_at: int, last_node: int
) -> tuple[int, int, int]:
    """Look for a line that meets the target and earns more than `floor`, up to `ceiling`.

    Returns a status, the nodes so far, and the length of `line`. After FOUND, call again for a
    better one. The floor never falls, since the hash table holds what fails to beat it.
    """
    search, frames, path = memory.searches[0], memory.frames, memory.path
    trial, counted = memory.trials[0], not recycles_are_free(game, load(game.start))
    search.floor, trial.last_node = max(search.floor, floor), last_node
    status, workspace, real_draw = PAUSED, workspace_of(memory), game.rules.draw
    game.rules.draw = draw_to_search(search, real_draw)
    # For a verdict, traps do most of the table's work, so a small one may as well forget.
    overbooking = 3 if game.rules.cuts & TRAPS and not game.rules.home_points else 0
    has_restarts = game.rules.cuts & RESTARTS
    while trial.nodes < pause_at and search.floor < ceiling:
        length = frames[search.depth].length if search.depth >= 0 else 0
        if wants_room(workspace):
            status = TRAPS_FULL
            break
        wants_entries = search.stored >> overbooking >= search.most_stored
        if wants_entries or length + MOST_FORCED_MOVES + 2 > len(frames):
            status = ENTRIES_FULL if wants_entries else STACK_FULL
            break

        # 1. Now and then start again in another order, so that one bad move cannot trap us.
        is_due = trial.nodes >= search.next_restart and search.run < LAST_RUN
        is_called_off = search.is_on_detour and not search.detour_ends
        if search.run == 0 or is_called_off or (is_due and search.depth >= 0 and has_restarts):
            search.run, search.depth = search.run + 1, -1
            search.next_restart = trial.nodes + trial.nodes // 16 + _FIRST_RUN_NODES
            if is_full(workspace):
                trial.traps = search.first_outline = 0
            take_or_leave_the_detour(game, memory, real_draw)
            state, points, length = load(game.start), search.first_points, 0
        elif search.has_new_start:
            search.has_new_start = False
            state, points, length = load(game.start), search.first_points, 0
        elif search.depth < 0:
            status = EXHAUSTED
            break
        else:
            # 2. Make the next move, or leave a state that has none.
            frame = frames[search.depth]
            if frame.landings | frame.homings == 0:
                nogood = _why_exhausted(game, search, memory)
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
        if spares_safe_cards(game, state, search.floor):
            state, points, length = settled(game, state, points, path, length)

        # 4. Keep the line if it is the best so far. It ends where it meets a target.
        if meets_target(game, state.home) or shows_unknown(game, state):
            if search.is_on_detour:  # A win there says nothing.
                search.detour_ends = 0
                continue
            if points > search.floor:
                search.floor, search.line_length, search.has_found = points, length, True
                for index in range(length):
                    memory.line[index] = path[index]
            if game.rules.target_count or state.home == DECK:
                continue

        # 5. Skip a circle of worry-backs.
        if game.rules.worry_back and _is_on_path(frames, search.depth, state, points):
            continue

        # 6. Back up from a state that is known or can be shown to fail. Otherwise enter it.
        first_outline = search.first_outline
        if search.depth >= 0:
            first_outline = frames[search.depth].first_outline
        origin = origin_at(game, state, points, search.floor, first_outline)
        fails, nogood = _judge(game, search, memory, origin, points)
        if fails:
            _back_up(game, search, memory, nogood)
        else:
            search.depth += 1
            frame, moved = frames[search.depth], DECK & ~(state.locked | state.stock)
            frame.length = length
            frame.first_outline = narrow(workspace, first_outline, DECK, moved)
            _enter(game, frame, origin, points)
    game.rules.draw = real_draw
    status, search.has_found = FOUND if search.has_found else status, False
    return status, trial.nodes, search.line_length
