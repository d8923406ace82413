"""A sweep for a shorter line, one layer of headway at a time (docs/proofs/fewest-moves.md, Sweeps).

*Headway* is the first move of a locked or a stock card. It cannot be undone, so a position is
met in one layer only, and only two layers need be kept. Of the rest, a trail of moves remains.
"""

import numpy as np

from ..board.bits import ACES, DECK
from ..board.game import NO_LINE, STATE, meets_target
from ..board.moves import GO_HOME, LAND, TO_SPACE, play, recycles_are_free
from ..board.state import State, load, store, with_home
from ..jit.compiler import Record, Records, Words, compiled, inlined
from ..jit.intrinsics import count, trailing_zeros
from ..prune.bounds import Aim, aim_from, early_recycle, may_achieve
from ..prune.cuts import RELAXATION
from ..prune.relaxation import facts_at
from ..status import EXHAUSTED, FOUND, PAUSED
from .bound import NEVER, moves_to_earn, moves_to_score, moves_to_target, moves_to_win
from .layer import NONE, Layer, clear, fetch_chain, fetch_node, offer, take, visit_at
from .moves import Visit, after_move, free_safe_cards, settled, worthwhile_moves

STEP = np.dtype([("parent", np.int32), ("move", np.uint8)])
_CHILD = np.dtype(
    [("state", STATE)] + [(name, np.int64) for name in (*Visit._fields[1:], "bound", "move")]
)
_MOST_MOVES = 128
SWEEP = np.dtype(
    [
        (name, np.int64)
        for name in (
            # What is asked:
            "seats",  # At the start.
            "points",  # What a line must earn.
            "to_beat",  # A line must be shorter than this.
            "width",  # The most visits to expand in one layer.
            # What is found:
            "proved",  # No line is shorter than this.
            "line_length",
            # How it goes:
            "nodes",
            "headway",
            "room",  # How many more visits this layer may expand.
            "steps",  # Of the trail.
            "least_dropped",  # No line through a visit that was left out is shorter than this.
            "last_parent",  # The last step of the line found.
            "last_move",
        )
    ]
    + [("children", _CHILD, _MOST_MOVES)]
)
_ROOMY = 4096
_LAYERS_BETWEEN_PURGES = 5
_TRAIL_SHARE = 4
"""A layer may take one part in so many of what is left of the trail."""


@inlined
def _aim(game: Record, sweep: Record, visit: Visit) -> Aim:
    return aim_from(game, visit.state, visit.points, sweep.points - 1)


@inlined
def _points_needed(aim: Aim) -> int:
    """Nothing is known of a line that may yet fall to a score of 0."""
    return aim.floor + 1 if aim.reset == NO_LINE else NO_LINE


@inlined
def _length_bound(game: Record, sweep: Record, tables: Record, visit: Visit) -> int:
    state, needed = visit.state, _points_needed(_aim(game, sweep, visit))
    if game.rules.target_count == count(DECK):
        return visit.length + moves_to_win(game, tables, state, needed)
    moves = max(
        moves_to_target(game, state), moves_to_score(game, state, sweep.points - visit.points)
    )
    if game.rules.cuts & RELAXATION:
        moves = max(moves, moves_to_earn(game, state, needed))
    return visit.length + moves


@inlined
def _is_dead(game: Record, sweep: Record, visit: Visit, aim: Aim) -> bool:
    """For a win. With another target, the relaxation is part of the bound."""
    if game.rules.target_count < count(DECK) or not game.rules.cuts & RELAXATION:
        return False
    # With nothing to count few states are dead, and one that is stays so until it is looked at.
    is_lenient = recycles_are_free(game, visit.state) and not game.rules.home_points
    if is_lenient and sweep.room > _ROOMY and sweep.headway % _LAYERS_BETWEEN_PURGES:
        return False
    return not may_achieve(game, visit.state, facts_at(game, visit.state), aim)


@inlined
def _layer_after(visit: Visit, state: State, this: Layer, following: Layer) -> Layer:
    return this if state.progress == visit.state.progress else following


@inlined
def _arrive(
    game: Record, sweep: Record, layer: Layer, visit: Visit, bound: int, parent: int, move: int
) -> None:
    """Drop the visit if it is too long, note it if it ends a line, and otherwise queue it."""
    if bound >= sweep.to_beat:
        return
    is_met = meets_target(game, visit.state.home)
    if is_met and visit.points >= sweep.points:
        sweep.to_beat, sweep.last_parent, sweep.last_move = visit.length, parent, move
    elif is_met and (game.rules.target_count or visit.state.home == DECK):
        return  # The game is over, with too few points.
    elif not offer(game, layer, visit, bound, parent, move):
        sweep.least_dropped = min(sweep.least_dropped, bound)


@inlined
def _next_layer(sweep: Record, this: Layer, following: Layer, trail: Records) -> bool:
    """Leave out whatever this layer still holds. False if the following one is empty."""
    waiting = following.tally[0]
    sweep.least_dropped = min(sweep.least_dropped, this.tally[0].least_bound)
    sweep.proved = min(sweep.to_beat, sweep.least_dropped, waiting.least_bound)
    sweep.headway += 1
    sweep.room = min(sweep.width, (len(trail) - sweep.steps) // _TRAIL_SHARE)
    clear(this, waiting.nodes)
    return bool(waiting.nodes)


@compiled
def sweep_on(
    games: Records,
    sweeps: Records,
    all_tables: Records,
    even: Layer,
    odd: Layer,
    trail: Records,
    line: Words,
    last_node: int,
) -> int:
    """Look for a line shorter than `to_beat`, and raise `proved` on the way.

    FOUND: `line` holds one, and `to_beat` has fallen to its length. Call again for a better one.
    EXHAUSTED: the sweep is over. If it left out nothing that matters, `proved` is `to_beat`.
    """
    game, sweep, tables = games[0], sweeps[0], all_tables[0]
    to_beat, game.floor = sweep.to_beat, sweep.points - 1
    if sweep.nodes == 0:
        sweep.nodes, sweep.least_dropped = 1, NEVER
        clear(even, sweep.nodes)
        clear(odd, sweep.nodes)
        start = settled(game, Visit(load(game.start), sweep.seats, 0, 0, 0))
        _arrive(game, sweep, odd, start, _length_bound(game, sweep, tables, start), NONE, 0)

    while sweep.to_beat == to_beat:
        # 1. Take the visit with the least bound. If there is none, or no room, go on a layer.
        this, following = (odd, even) if sweep.headway & 1 else (even, odd)
        if sweep.nodes >= last_node and sweep.headway:
            return PAUSED
        index = take(this, to_beat, sweep.room > 0)
        if index == NONE:
            if _next_layer(sweep, this, following, trail):
                continue
            return EXHAUSTED
        node, least = this.nodes[index], this.tally[0].least_bound
        visit = visit_at(game, node)
        sweep.nodes += 1

        # 2. Skip it if even the relaxation cannot be won, or not with enough points.
        aim = _aim(game, sweep, visit)
        if _is_dead(game, sweep, visit, aim):
            continue

        # 3. Add it to the trail.
        step = sweep.steps
        trail[step].parent, trail[step].move = node.parent, node.move
        sweep.steps += 1
        sweep.room -= 1

        # 4. Make each move. Headway leads to the following layer, and the rest back to this one.
        landings, homings, parkings = worthwhile_moves(game, visit.state, visit.parked)
        homings |= early_recycle(game, visit.state, visit.points, aim)
        waiting = 0
        while landings | homings | parkings:
            if landings:
                move, landings = trailing_zeros(landings) | LAND, landings & (landings - 1)
            elif homings:
                move, homings = trailing_zeros(homings) | GO_HOME, homings & (homings - 1)
            else:
                move, parkings = trailing_zeros(parkings) | TO_SPACE, parkings & (parkings - 1)
            after = settled(game, after_move(game, visit, move))
            bound = max(_length_bound(game, sweep, tables, after), least)
            if bound < to_beat:
                child, waiting = sweep.children[waiting], waiting + 1
                store(child.state, after.state)
                child.seats, child.parked, child.length, child.points = after[1:]
                child.bound, child.move = bound, move
                fetch_chain(_layer_after(visit, after.state, this, following), after.state)

        # 5. Queue them, now that the memory which they need is on its way.
        for index in range(waiting):
            state = load(sweep.children[index].state)
            fetch_node(_layer_after(visit, state, this, following), state)
        for index in range(waiting):
            child = sweep.children[index]
            after = Visit(load(child.state), child.seats, child.parked, child.length, child.points)
            layer = _layer_after(visit, after.state, this, following)
            _arrive(game, sweep, layer, after, child.bound, step, child.move)

    sweep.line_length = _retrace(game, sweep, trail, line)
    return FOUND


@inlined
def _retrace(game: Record, sweep: Record, trail: Records, line: Words) -> int:
    """Write the line found, with the moves of its safe cards, and return how many moves it has."""
    first, step, move = len(line), sweep.last_parent, sweep.last_move
    while step != NONE:  # The trail leads backwards, so its moves are parked at the far end.
        first -= 1
        line[first] = move
        step, move = trail[step].parent, trail[step].move

    state, written = load(game.start), 0
    while True:
        leaving = free_safe_cards(game, state)
        if leaving:
            state = with_home(state, state.home | leaving)
            for rank in range(13):
                cards = leaving & ACES << rank
                while cards:
                    line[written] = trailing_zeros(cards) | GO_HOME
                    written += 1
                    cards &= cards - 1
        elif first < len(line):
            line[written] = line[first]
            state = play(game, state, line[written])
            first, written = first + 1, written + 1
        else:
            return written
