"""A sweep for a shorter line, one layer of headway at a time (docs/proofs/fewest-moves.md, Sweeps).

*Headway* is the first move of a locked or a stock card. It cannot be undone, so a position is
met in one layer only, and only two layers need be kept. Of the rest, a trail of moves remains.
"""

from typing import Annotated

import numpy as np

from ...engine.status import EXHAUSTED, FOUND, LAYER_FULL, PAUSED, TRAIL_FULL
from ..board.bits import ACES, DECK
from ..board.game import Game, meets_target
from ..board.moves import GO_HOME, play
from ..board.state import load, with_home
from ..compiler import Array, Struct, Words, entry_point, inlined
from ..compiler.intrinsics import trailing_zeros
from .bound import NEVER, Bounds
from .children import CHILD, MOST_CHILDREN, add_children, is_dead, length_bound, visit_of
from .layer import NONE, Arrival, Layer, clear, fetch_node, offer, take, visit_at
from .moves import Visit, free_safe_cards, settled

STEP = np.dtype([("parent", np.int32), ("move", np.uint8)])
_BATCH = 32
"""Children to queue at once, so that their loads from memory overlap."""
_MOST_WAITING = _BATCH + MOST_CHILDREN
SWEEP = np.dtype(
    [
        (name, np.int64)
        for name in (
            # What is asked:
            "seats",  # At the start.
            "points",  # What a line must earn.
            "to_beat",  # A line must be shorter than this.
            "width",  # The most visits to expand in one layer.
            "most_nodes",  # What a layer may grow to.
            "most_steps",  # What the trail may grow to.
            # What is found:
            "proved",  # No line is shorter than this.
            "line_length",
            # How it goes:
            "nodes",
            "headway",
            "room",  # How many more visits this layer may expand.
            "steps",  # Of the trail.
            "waiting",  # How many of the children.
            "least_dropped",  # No line through a visit that was left out is shorter than this.
            "last_parent",  # The last step of the line found.
            "last_move",
        )
    ]
    + [("children", CHILD, _MOST_WAITING)]
)
_TRAIL_SHARE = 4
"""A layer may take one part in so many of what is left of the trail."""


@inlined
def _arrive(game: Struct, sweep: Struct, layer: Layer, visit: Visit, arrival: Arrival) -> None:
    """Drop the visit if it is too long, note it if it ends a line, and otherwise queue it."""
    bound, parent, move, _ = arrival
    if bound >= sweep.to_beat:
        return
    is_met = meets_target(game, visit.state.home)
    if is_met and visit.points >= sweep.points:
        sweep.to_beat, sweep.last_parent, sweep.last_move = visit.length, parent, move
    elif is_met and (game.rules.target_count or visit.state.home == DECK):
        return  # The game is over, with too few points.
    elif not offer(game, layer, visit, arrival):
        sweep.least_dropped = min(sweep.least_dropped, bound)


@inlined
def _queue_children(game: Struct, sweep: Struct, this: Layer, following: Layer) -> None:
    children, sweep.waiting = sweep.children[: sweep.waiting], 0
    for child in children:
        fetch_node(following if child.is_headway else this, load(child.state))
    for child in children:
        layer = following if child.is_headway else this
        arrival = Arrival(child.bound, child.parent, child.move, child.asleep)
        _arrive(game, sweep, layer, visit_of(child), arrival)


@inlined
def _wants_room(sweep: Struct, layer: Layer) -> bool:
    size = len(layer.nodes)
    return bool(size < sweep.most_nodes and size < layer.tally[0].nodes + _MOST_WAITING)


@inlined
def _next_layer(sweep: Struct, this: Layer, following: Layer) -> bool:
    """Leave out whatever this layer still holds. False if the following one is empty."""
    waiting = following.tally[0]
    sweep.least_dropped = min(sweep.least_dropped, this.tally[0].least_bound)
    sweep.proved = min(sweep.to_beat, sweep.least_dropped, waiting.least_bound)
    sweep.headway += 1
    sweep.room = min(sweep.width, (sweep.most_steps - sweep.steps) // _TRAIL_SHARE)
    clear(this, waiting.nodes)
    return bool(waiting.nodes)


@entry_point
def sweep_on(
    game: Game,
    sweep: Annotated[Struct, SWEEP],
    bounds: Bounds,
    even: Layer,
    odd: Layer,
    trail: Annotated[Array, STEP],
    line: Words,
    last_node: int,
) -> int:
    """Look for a line shorter than `to_beat`, and raise `proved` on the way.

    FOUND: `line` holds one, and `to_beat` has fallen to its length. Call again for a better one.
    EXHAUSTED: the sweep is over. If it left out nothing that matters, `proved` is `to_beat`.
    """
    to_beat, game.floor = sweep.to_beat, sweep.points - 1
    if sweep.nodes == 0:
        sweep.nodes, sweep.least_dropped = 1, NEVER
        clear(even, sweep.nodes)
        clear(odd, sweep.nodes)
        start = settled(game, Visit(load(game.start), sweep.seats, 0, 0, 0))
        bound = length_bound(game, sweep, bounds, start)
        _arrive(game, sweep, odd, start, Arrival(bound, NONE, 0, 0))

    while sweep.to_beat == to_beat:
        # 1. Take the visit with the least bound.
        this, following = (odd, even) if sweep.headway & 1 else (even, odd)
        if sweep.nodes >= last_node and sweep.headway:
            return PAUSED
        if _wants_room(sweep, this) or _wants_room(sweep, following):
            return LAYER_FULL
        if sweep.steps == len(trail):
            return TRAIL_FULL
        index = take(this, to_beat, sweep.room > 0) if sweep.waiting < _BATCH else NONE

        # 2. Unless even the relaxation fails, add it to the trail and make each move.
        if index != NONE:
            node, step = this.nodes[index], trail[sweep.steps]
            visit = visit_at(game, node)
            sweep.nodes += 1
            if not is_dead(game, sweep, visit):
                step.parent, step.move = node.parent, node.move
                sweep.steps, sweep.room = sweep.steps + 1, sweep.room - 1
                add_children(game, sweep, bounds, visit, node.asleep, this, following)

        # 3. With a full batch, no visit or no room, queue the children. Then go on a layer.
        elif sweep.waiting:
            _queue_children(game, sweep, this, following)
        elif not _next_layer(sweep, this, following):
            return EXHAUSTED

    sweep.line_length = _retrace(game, sweep, trail, line)
    return FOUND


@inlined
def _retrace(game: Struct, sweep: Struct, trail: Array, line: Words) -> int:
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
