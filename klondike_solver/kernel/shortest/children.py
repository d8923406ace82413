"""A visit's children, with their bounds. They wait in the sweep's record until they are queued."""

import numpy as np

from ..board.bits import DECK, Cards
from ..board.game import NO_LINE, STATE
from ..board.moves import GO_HOME, LAND, TO_SPACE, recycles_are_free
from ..board.state import load, store
from ..compiler import Struct, inlined
from ..compiler.intrinsics import count, trailing_zeros
from ..prune.bounds import Aim, aim_from, early_recycle, may_achieve
from ..prune.cuts import RELAXATION, SLEEP
from ..prune.irregular import most_points
from ..prune.relaxation import facts_at
from .bound import NEVER, moves_to_earn, moves_to_score, moves_to_target, moves_to_win
from .layer import Arrival, Layer, fetch_chain
from .moves import Visit, after_move, settled, worthwhile_moves
from .sleep import put_to_sleep

CHILD = np.dtype(
    [("state", STATE)]
    + [(name, np.int64) for name in (*Visit._fields[1:], *Arrival._fields, "is_headway")]
)
MOST_CHILDREN = 128
_ROOMY = 512
_NARROW = 512
_LAYERS_BETWEEN_PURGES = 8


@inlined
def _aim(game: Struct, sweep: Struct, visit: Visit) -> Aim:
    return aim_from(game, visit.state, visit.points, sweep.points - 1)


@inlined
def _points_needed(aim: Aim) -> int:
    """Nothing is known of a line that may yet be reset."""
    return aim.floor + 1 if aim.reset == NO_LINE else NO_LINE


@inlined
def length_bound(game: Struct, sweep: Struct, bounds: Struct, visit: Visit) -> int:
    state = visit.state
    if game.rules.is_irregular:
        is_too_poor = most_points(game, state, visit.points) < sweep.points
        return NEVER if is_too_poor else visit.length + moves_to_target(game, state)
    needed = _points_needed(_aim(game, sweep, visit)) if game.rules.home_points else 0
    if game.rules.target_count == count(DECK):
        return visit.length + moves_to_win(game, bounds, state, needed)
    moves = max(
        moves_to_target(game, state), moves_to_score(game, state, sweep.points - visit.points)
    )
    if game.rules.cuts & RELAXATION:
        moves = max(moves, moves_to_earn(game, state, needed))
    return visit.length + moves


@inlined
def is_dead(game: Struct, sweep: Struct, visit: Visit) -> bool:
    """For a win. With another target, the relaxation is part of the bound."""
    if game.rules.target_count < count(DECK) or not game.rules.cuts & RELAXATION:
        return False
    # With nothing to count few states are dead, and one that is stays so until it is looked at.
    is_lenient = recycles_are_free(game, visit.state) and not game.rules.home_points
    if is_lenient and sweep.room > _ROOMY and sweep.headway % _LAYERS_BETWEEN_PURGES:
        return False
    return not may_achieve(game, visit.state, facts_at(game, visit.state), _aim(game, sweep, visit))


@inlined
def visit_of(child: Struct) -> Visit:
    return Visit(load(child.state), child.seats, child.parked, child.length, child.points)


@inlined
def add_children(
    game: Struct,
    sweep: Struct,
    bounds: Struct,
    visit: Visit,
    asleep: Cards,
    this: Layer,
    following: Layer,
) -> None:
    """Of the visit at the end of the trail: all that may lead to a shorter line."""
    least, parent, waiting = this.tally[0].least_bound, sweep.steps - 1, sweep.waiting
    landings, homings, parkings = worthwhile_moves(game, visit.state, visit.parked)
    aim = _aim(game, sweep, visit)
    # A narrow sweep leaves out most visits, so it needs every way to those that it keeps.
    may_sleep = game.rules.cuts & SLEEP and sweep.width > _NARROW and aim.reset == NO_LINE
    movers = landings | homings if may_sleep else 0
    landings &= ~asleep
    homings = homings & ~asleep | early_recycle(game, visit.state, visit.points, aim)
    while landings | homings | parkings:
        if landings:
            move, landings = trailing_zeros(landings) | LAND, landings & (landings - 1)
        elif homings:
            move, homings = trailing_zeros(homings) | GO_HOME, homings & (homings - 1)
        else:
            move, parkings = trailing_zeros(parkings) | TO_SPACE, parkings & (parkings - 1)
        after, child = after_move(game, visit, move), sweep.children[waiting]
        home = after.state.home
        if home != visit.state.home or game.rules.home_points:
            after = settled(game, after)  # Nothing else makes a free card safe.
        store(child.state, after.state)
        child.seats, child.parked, child.length, child.points = after[1:]
        child.bound = max(length_bound(game, sweep, bounds, after), least)
        child.parent, child.move = parent, move
        child.asleep = put_to_sleep(game, visit.state, movers * (after.state.home == home), move)
        child.is_headway = after.state.progress != visit.state.progress
        fetch_chain(following if child.is_headway else this, after.state)
        waiting += child.bound < sweep.to_beat
    sweep.waiting = waiting
