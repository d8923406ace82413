"""A *layer* holds the visits that have made the same headway: a table and a queue in one."""

from typing import Annotated, NamedTuple

import numpy as np

from ..board.bits import LANE_WIDTH, Cards
from ..board.game import ALL_SLOTS, UNLIMITED, cards_in
from ..board.layout import TALON_SIZE
from ..board.moves import has_as_good_recycles, recycle_toll
from ..board.state import State, key_of, slots_of
from ..board.stock import draws_for
from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import count, prefetch
from ..prune.bounds import may_reset
from ..prune.cuts import RICHER_VISITS
from ..prune.hashing import bucket_of
from .columns import locked_with
from .moves import Visit

NONE = -1
NODE = np.dtype(
    [
        ("key", np.int64),
        ("tops", np.int64),
        ("seats", np.int64),
        ("parked", np.int64),
        ("asleep", np.int64),
        ("drawing", np.int32),  # The waste's slots, and above those the recycles left.
        ("parent", np.int32),  # Its place in the trail.
        ("next_in_chain", np.int32),
        ("next_in_queue", np.int32),
        ("points", np.int32),
        ("length", np.int16),
        ("move", np.uint8),
        ("is_outdone", np.int8),
    ],
    align=True,
)
TALLY = np.dtype([(name, np.int64) for name in ("nodes", "chains", "least_bound")])

_LEAST_CHAINS = 256
_CHAINS_PER_NODE = 3


class Arrival(NamedTuple):
    """How a visit was reached."""

    bound: int  # On the length of any line through it.
    parent: int
    move: int
    asleep: Cards  # Those that need not move next.


class Layer(NamedTuple):
    nodes: Annotated[Array, NODE]
    chains: Annotated[Array, np.int32]  # The first node of each hash chain.
    queues: Annotated[Array, np.int32]  # The first node with each bound on its length.
    tally: Annotated[Array, TALLY]  # One: what is in use, and the first queue that may hold a node.


@subroutine
def clear(layer: Layer, nodes_before: int) -> None:
    """Empty the layer. It will be about as large as the one before it."""
    tally = layer.tally[0]
    tally.nodes, tally.least_bound = 0, len(layer.queues)
    tally.chains = min(_CHAINS_PER_NODE * nodes_before + _LEAST_CHAINS, len(layer.chains))
    for index in range(tally.chains):
        layer.chains[index] = NONE
    for index in range(len(layer.queues)):
        layer.queues[index] = NONE


@inlined
def visit_at(game: Struct, node: Struct) -> Visit:
    progress, home = node.key >> 16, 0
    for lane in range(4):
        home = home << LANE_WIDTH | (1 << (node.key >> 4 * lane & 15)) - 1
    locked, stock = locked_with(game, node.tops), cards_in(game, progress & ALL_SLOTS)
    state = State(
        locked,
        node.tops,
        stock,
        home,
        progress,
        node.drawing & ALL_SLOTS,
        node.drawing >> TALON_SIZE,
    )
    return Visit(state, node.seats, node.parked, _word(node.length), _word(node.points))


@inlined
def _word(field: int) -> int:
    """Widen a narrow field, so that every visit has the same compiled type."""
    return field + 0


class _Terms(NamedTuple):
    """All that may differ between two visits with the same cards in the same piles."""

    seats: int
    drawn: int
    recycles: int
    length: int
    points: int


@inlined
def _outdoes(game: Struct, talon: int, may_fall: bool, one: _Terms, other: _Terms) -> bool:
    """Can one visit copy any line of the other's, and end up no worse?"""
    seats, drawn, recycles, length, points = one
    draw = game.rules.draw
    length += count(seats & ~other.seats)
    richer_will_do = game.rules.cuts & RICHER_VISITS != 0 and not may_fall
    if length > other.length and not (richer_will_do and points > other.points):
        return False
    gap = other.drawn - drawn
    if gap < 0 or (other.drawn != talon and draws_for(gap, draw) * draw != gap):
        if may_fall:  # The other may be its own early recycle.
            return False
        length += draws_for(talon - drawn, draw)
        points += recycle_toll(game, recycles)
        recycles -= recycles != UNLIMITED
        gap = other.drawn
        if gap != talon and draws_for(gap, draw) * draw != gap:
            return False
    length += draws_for(gap, draw)
    is_short_enough = length <= other.length or (richer_will_do and points > other.points)
    is_as_rich = points >= other.points and has_as_good_recycles(game, recycles, other.recycles)
    return is_short_enough and is_as_rich


@inlined
def _chain_of(layer: Layer, state: State) -> int:
    return bucket_of(key_of(state), layer.tally[0].chains)


@inlined
def fetch_chain(layer: Layer, state: State) -> None:
    """Start to load what `offer` reads first. A wide layer is far larger than the cache."""
    prefetch(layer.chains, _chain_of(layer, state))


@inlined
def fetch_node(layer: Layer, state: State) -> None:
    """And what it reads next."""
    first = layer.chains[_chain_of(layer, state)]
    prefetch(layer.nodes, max(first, 0))


@inlined
def offer(game: Struct, layer: Layer, visit: Visit, arrival: Arrival) -> bool:
    """Queue the visit, unless another outdoes it. False if it is lost for lack of room."""
    state, tally = visit.state, layer.tally[0]
    key, chain = key_of(state), _chain_of(layer, state)
    talon = count(slots_of(state))
    may_fall = may_reset(game, state, game.floor)
    new = _Terms(visit.seats, count(state.waste), state.recycles, visit.length, visit.points)
    index = layer.chains[chain]
    while index != NONE:
        node = layer.nodes[index]
        if node.key == key and node.parked == visit.parked and not node.is_outdone:
            old = _Terms(
                node.seats,
                count(node.drawing & ALL_SLOTS),
                node.drawing >> TALON_SIZE,
                _word(node.length),
                _word(node.points),
            )
            if _outdoes(game, talon, may_fall, old, new):
                return True
            node.is_outdone = _outdoes(game, talon, may_fall, new, old)
        index = node.next_in_chain

    if tally.nodes == len(layer.nodes):
        return False
    node = layer.nodes[tally.nodes]
    node.key, node.tops, node.drawing = key, state.tops, state.recycles << TALON_SIZE | state.waste
    node.seats, node.parked, node.length, node.points = visit[1:]
    bound, node.parent, node.move, node.asleep = arrival
    node.is_outdone = False
    node.next_in_chain, layer.chains[chain] = layer.chains[chain], tally.nodes
    node.next_in_queue, layer.queues[bound] = layer.queues[bound], tally.nodes
    tally.least_bound = min(tally.least_bound, bound)
    tally.nodes += 1
    return True


@inlined
def take(layer: Layer, limit: int, wanted: bool) -> int:
    """Bring `least_bound` up to the first node that is not outdone, and take it if `wanted`.

    NONE if it is not, or if no node has a bound under the limit.
    """
    tally = layer.tally[0]
    while tally.least_bound < limit:
        index: int = layer.queues[tally.least_bound]
        if index == NONE:
            tally.least_bound += 1
            continue
        node = layer.nodes[index]
        if not (wanted or node.is_outdone):
            break
        layer.queues[tally.least_bound] = node.next_in_queue
        prefetch(layer.nodes, max(node.next_in_queue, 0))
        if not node.is_outdone:
            return index
    return NONE
