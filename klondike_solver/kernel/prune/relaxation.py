"""The relaxation, in which nothing is ever lost (docs/proofs/search.md, The relaxation).

A card that has once been a place to land stays one, and every move that can be made is made.
What cannot happen even here cannot happen at all. The cards of a *knot* are the exception: they
move only when told to, and their moves have their real consequences.
"""

from typing import NamedTuple

import numpy as np

from ..board.bits import DECK, Cards, next_up, run_up, tops_of, up_to_the_highest
from ..board.game import cards_in, slots_holding
from ..board.moves import CARD, LAND, Moves, recycles_are_free
from ..board.state import (
    Places,
    State,
    free_cards,
    places,
    slots_of,
)
from ..board.stock import last_of, reach_after_shifts, reach_this_pass, uncovered_by
from ..jit.compiler import Record, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros


class Knot(NamedTuple):
    leaving: Cards  # Cards whose first move is a choice.
    homing: Cards  # Cards whose going home is a choice. Those in the stock are `leaving` too.


class Facts(NamedTuple):
    """Bounds on what may have happened since some real state, the *origin*."""

    face_up: Cards  # May be face up in a column.
    shown: Cards  # May have been.
    played: Cards  # Locked and stock cards of the origin that may have moved.
    home: Cards  # May be home.
    certain: Cards  # Certainly free or home.
    slots: int  # May be in the stock.
    loose: int  # Those of `slots` that may have left it.
    reach: int  # Slots that this pass may bring to the top.
    recycles: int  # How many have certainly been made.


# Styles of play.
ALL_MOVES = 0
ANY_WIN = 1  # Stop, and call it won, once no card is locked or out of reach.
NO_WASTE = 2  # No stock card skips the columns, and no card is worried back.

FACTS = np.dtype([(name, np.int64) for name in Facts._fields])


@inlined
def load_facts(r: Record) -> Facts:
    return Facts(
        r.face_up, r.shown, r.played, r.home, r.certain, r.slots, r.loose, r.reach, r.recycles
    )


@inlined
def store_facts(record: Record, facts: Facts) -> None:
    record.face_up, record.shown, record.played, record.home, record.certain = facts[:5]
    record.slots, record.loose, record.reach, record.recycles = facts[5:]


@inlined
def facts_at(game: Record, origin: State) -> Facts:
    free, slots = free_cards(origin), slots_of(origin)
    reach = reach_this_pass(slots, origin.waste, game.rules.draw)
    return Facts(origin.tops | free, 0, 0, origin.home, free | origin.home, slots, 0, reach, 0)


@inlined
def _places(game: Record, origin: State, up: Cards, staying: Cards, played: Cards) -> Places:
    locked_columns = count(game.bottoms & origin.locked & ~played)
    return places(up, staying, locked_columns, game.rules.any_space)


@inlined
def _widened(game: Record, origin: State, slots: int, loose: int, reach: int) -> int:
    if recycles_are_free(game, origin):
        reach |= reach_after_shifts(slots, loose, game.rules.draw)
    return reach | uncovered_by(reach, loose, slots)


@subroutine
def play_out(game: Record, origin: State, facts: Facts, knot: Knot, style: int) -> Facts:
    """Make every move that is not the knot's choice, until none is left."""
    face_up, shown, played, home, certain, slots, loose, reach, recycles = facts
    reach = _widened(game, origin, slots, loose, reach)
    in_reach = cards_in(game, reach) & ~knot.leaving
    may_return = 0
    if game.rules.worry_back and style != NO_WASTE:
        may_return = ~(knot.homing | up_to_the_highest(home & knot.homing))
    while True:
        before = face_up + home + played
        placed, bare = _places(game, origin, face_up, certain & ~home, played)
        home = run_up(home | (bare | (0 if style == NO_WASTE else in_reach)) & ~knot.homing)
        face_up |= in_reach & placed
        went_home_since = played | certain & ~origin.home
        face_up |= (tops_of(origin.home & ~face_up) | went_home_since) & placed & may_return

        movable = (placed & ~knot.leaving | home) & ~played
        from_columns, from_stock = movable & face_up & origin.locked, movable & in_reach
        played |= from_columns | from_stock
        if style == ANY_WIN and reach == slots and not origin.locked & ~played:
            home = DECK
            break
        while from_columns:
            face_up |= game.beneath[trailing_zeros(from_columns)]
            from_columns &= from_columns - 1
        if from_stock:
            loose |= slots_holding(game, from_stock)
            if reach != slots:
                reach = _widened(game, origin, slots, loose, reach)
                in_reach = cards_in(game, reach) & ~knot.leaving
        if face_up + home + played == before:
            break
    return Facts(face_up, shown | face_up, played, home, certain, slots, loose, reach, recycles)


@inlined
def may_recycle(game: Record, origin: State, facts: Facts) -> bool:
    """Is a recycle left, where they are counted? Free ones are part of `play_out`."""
    return facts.recycles < origin.recycles and not recycles_are_free(game, origin)


@inlined
def recycled(game: Record, facts: Facts) -> Facts:
    face_up, shown, played, home, certain, slots, loose, _, recycles = facts
    reach = reach_after_shifts(slots, loose, game.rules.draw)
    return Facts(face_up, shown, played, home, certain, slots, loose, reach, recycles + 1)


@inlined
def knot_moves(game: Record, origin: State, facts: Facts, knot: Knot, style: int) -> Moves:
    placed, bare = _places(game, origin, facts.face_up, facts.certain & ~facts.home, facts.played)
    in_reach = cards_in(game, facts.reach) & knot.leaving
    landers = facts.face_up & origin.locked & knot.leaving & ~facts.played | in_reach
    if style == NO_WASTE:
        return Moves(landers & placed, bare & knot.homing & next_up(facts.home))
    if game.rules.worry_back:
        landers |= tops_of(up_to_the_highest(facts.home & knot.homing))
    return Moves(landers & placed, (bare & knot.homing | in_reach) & next_up(facts.home))


@inlined
def play_knot_move(game: Record, origin: State, facts: Facts, knot: Knot, move: int) -> Facts:
    face_up, shown, played, home, certain, slots, loose, reach, recycles = facts
    card = move & CARD
    bit = 1 << card
    if origin.stock & bit & ~certain:
        slots ^= game.step[card]
        earlier = game.step[card] - 1
        onward = reach_after_shifts(slots & ~earlier, loose & ~earlier, game.rules.draw)
        reach = last_of(slots & earlier) | reach & onward
    elif origin.locked & bit & ~played:
        face_up |= game.beneath[card]
    played |= bit & (origin.locked | origin.stock)
    if move & LAND:
        face_up |= bit
        # If it was home, it takes the higher cards of its suit off the foundation with it.
        home = run_up(home & ~bit)
    else:
        face_up &= ~(bit & knot.homing)
        home |= bit
    return Facts(face_up, shown, played, home, certain | bit, slots, loose, reach, recycles)
