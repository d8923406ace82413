"""A sweep for a shorter line, one layer of headway at a time (docs/fewest-moves.md, Sweeps).

*Headway* is the first move of a locked or a stock card. It cannot be undone, so a position is
met in one layer only, and only two layers need be kept. Of the rest, a trail of moves remains.
"""

import numpy as np

from .bits import ACES, DECK
from .compiler import Record, Records, Words, compiled, inlined
from .intrinsics import trailing_zeros
from .moves import GO_HOME, LAND, play
from .shortest_bound import NEVER, moves_to_earn, moves_to_win
from .shortest_layer import NONE, Layer, clear, offer, take, visit_at
from .shortest_moves import Visit, after_move, idle_cards, settled, worthwhile_moves
from .state import load, with_home
from .status import EXHAUSTED, FOUND, PAUSED

STEP = np.dtype([("parent", np.int32), ("move", np.int8)])
SWEEP = np.dtype(
    [
        (name, np.int64)
        for name in (
            # What is asked:
            "seats",  # At the start.
            "must_win",
            "points",  # What a line must earn. No line may be able to earn more.
            "to_beat",  # A line must be shorter than this.
            "width",  # The most visits to expand in a layer.
            # How it goes:
            "nodes",
            "headway",
            "room_in_layer",
            "steps",  # Of the trail.
            "least_dropped",  # No line through a visit left out for lack of room is shorter.
            "last_parent",  # The end of the line found.
            "last_move",
        )
    ]
)
_NO_MOVE = -1
_CHAINS_PER_NODE = 3


@inlined
def _start(game: Record, sweep: Record) -> Visit:
    return Visit(load(game.start), sweep.seats, 0, 0)


@compiled
def _expand(
    game: Record,
    sweep: Record,
    digs: Records,
    this: Layer,
    following: Layer,
    visit: Visit,
    least: int,
    landings: int,
    homings: int,
) -> None:
    """Offer the visit after each move to its layer. No line through them is under `least` long."""
    parent = sweep.steps - 1
    while landings | homings:
        if landings:
            move = trailing_zeros(landings) | LAND
            landings &= landings - 1
        else:
            move = trailing_zeros(homings) | GO_HOME
            homings &= homings - 1
        after = settled(game, after_move(game, visit, move))
        needed = sweep.points - after.points
        bound = after.length
        if sweep.must_win:
            bound += moves_to_win(game, digs, after.state, needed)
        else:
            bound += moves_to_earn(game, after.state, needed, sweep.must_win != 0)
        bound = max(bound, least)
        if bound >= sweep.to_beat:
            continue
        if after.state.home == DECK if sweep.must_win else needed <= 0:
            sweep.to_beat, sweep.last_parent, sweep.last_move = after.length, parent, move
            continue
        layer = this if after.state.progress == visit.state.progress else following
        if not offer(game, layer, after, bound, parent, move):
            sweep.least_dropped = min(sweep.least_dropped, bound)


@compiled
def sweep_on(
    games: Records,
    sweeps: Records,
    digs: Records,
    even: Layer,
    odd: Layer,
    trail: Records,
    last_node: int,
) -> int:
    """Look for a line shorter than `to_beat`.

    FOUND: `to_beat` has fallen to its length, and `retrace` gives it. Call again to go on.
    EXHAUSTED: no line is shorter than both `to_beat` and `least_dropped`.
    """
    game, sweep = games[0], sweeps[0]
    to_beat = sweep.to_beat
    if sweep.nodes == 0:
        sweep.nodes, sweep.room_in_layer, sweep.least_dropped = 1, sweep.width, NEVER
        clear(even, 64)
        clear(odd, 64)
        start = settled(game, _start(game, sweep))
        if start.state.home == DECK if sweep.must_win else start.points >= sweep.points:
            sweep.to_beat = min(start.length, to_beat)
            sweep.last_parent, sweep.last_move = NONE, _NO_MOVE
        else:
            offer(game, even, start, 0, NONE, _NO_MOVE)

    while sweep.to_beat == to_beat:
        if sweep.nodes >= last_node:
            return PAUSED
        this, following = (odd, even) if sweep.headway & 1 else (even, odd)

        # 1. Take the layer's most promising visit. When it has none, or no room, go on to the next.
        index = take(this, to_beat)
        least = this.tally[0].first_queue
        if index == NONE or sweep.room_in_layer == 0:
            if index != NONE:
                sweep.least_dropped = min(sweep.least_dropped, least)
            waiting = following.tally[0].nodes
            if waiting == 0:
                return EXHAUSTED
            clear(this, _CHAINS_PER_NODE * waiting + 64)
            sweep.headway += 1
            sweep.room_in_layer = min(sweep.width, (len(trail) - sweep.steps) // 4)
            continue
        sweep.nodes += 1
        node = this.nodes[index]
        visit = visit_at(game, digs, node)

        # 2. Skip it if even the easy game cannot be won, or not with enough points.
        needed = sweep.points - visit.points
        if (
            sweep.must_win
            and moves_to_earn(game, visit.state, needed, sweep.must_win != 0) == NEVER
        ):
            continue

        # 3. Add it to the trail, and try its moves.
        trail[sweep.steps].parent, trail[sweep.steps].move = node.parent, node.move
        sweep.steps += 1
        sweep.room_in_layer -= 1
        landings, homings = worthwhile_moves(game, visit.state)
        _expand(game, sweep, digs, this, following, visit, least, landings, homings)
    return FOUND


@compiled
def retrace(games: Records, sweeps: Records, trail: Records, line: Words) -> int:
    """Write the line found, with the moves of its idle cards, and return how many moves it has."""
    game, sweep = games[0], sweeps[0]
    first, step, move = len(line), sweep.last_parent, sweep.last_move
    while step != NONE:  # The trail leads backwards, so it is parked at the far end.
        first -= 1
        line[first] = move
        step, move = trail[step].parent, trail[step].move

    state, written = load(game.start), 0
    while True:
        idle = idle_cards(game, state)
        if idle:
            state = with_home(state, state.home | idle)
            for rank in range(13):
                cards = idle & ACES << rank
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
