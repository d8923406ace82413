"""The relaxation, in which nothing is ever lost (docs/proofs/search.md, The relaxation).

A card that has once been a place to land stays one, and every move that can be made is made.
What cannot happen even here cannot happen at all. The cards of a *knot* are the exception: they
move only when told to, and their moves have their real consequences.
"""

from typing import NamedTuple

import numpy as np

from ..board.bits import (
    DECK,
    KINGS,
    Cards,
    children_of,
    folded,
    next_up,
    outnumbering,
    pairs_beneath,
    parents_of,
    run_up,
    up_to_the_highest,
)
from ..board.game import cards_beneath, cards_in, slots_holding
from ..board.layout import COLUMN_COUNT
from ..board.moves import CARD, LAND, Moves, is_stock_open, recycles_are_free
from ..board.state import Places, State, free_cards, places, slots_of
from ..board.stock import last_of, reach_after_shifts, reach_this_pass, uncovered_by
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count


class Knot(NamedTuple):
    leaving: Cards  # Cards whose first move is a choice, or is remembered if it has been made.
    homing: Cards  # Cards whose going home is a choice. Those of the stock are `leaving` too.


class Facts(NamedTuple):
    """Bounds on what may have happened, up to some real state, the *origin*, and since."""

    face_up: Cards  # May be face up in a column.
    shown: Cards  # May have been, or are counted as if they had.
    played: Cards  # May be free or home.
    home: Cards  # May be home.
    certain: Cards  # Certainly free or home.
    slots: int  # May be in the stock.
    loose: int  # Those of `slots` that may have left it.
    reach: int  # Slots that this pass may bring to the top.
    recycles: int  # How many have certainly been made since the origin.
    forgone: int  # Points given up since then, by worry-backs and by skipping the columns.


# Styles of play.
ALL_MOVES = 0
ANY_WIN = 1  # Stop, and call it won, once no card is locked or out of reach.
FORGO_NOTHING = 2  # No stock card skips the columns, and no card is worried back.

FACTS = np.dtype([(name, np.int64) for name in Facts._fields])


@inlined
def load_facts(r: Struct) -> Facts:
    return Facts(
        *(r.face_up, r.shown, r.played, r.home, r.certain),
        *(r.slots, r.loose, r.reach, r.recycles, r.forgone),
    )


@inlined
def store_facts(record: Struct, facts: Facts) -> None:
    record.face_up, record.shown, record.played, record.home, record.certain = facts[:5]
    record.slots, record.loose, record.reach, record.recycles, record.forgone = facts[5:]


@inlined
def facts_at(game: Struct, origin: State) -> Facts:
    free, slots = free_cards(origin), slots_of(origin)
    moved, reach = free | origin.home, reach_this_pass(slots, origin.waste, game.rules.draw)
    face_up = origin.tops | free
    return Facts(face_up, face_up | moved, moved, origin.home, moved, slots, 0, reach, 0, 0)


@inlined
def blurred(game: Struct, facts: Facts, forgotten: Cards, lent: Cards) -> Facts:
    """Wider facts: the `forgotten` cards may not have moved, and the `lent` may be face up."""
    face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone = facts
    forgotten &= certain & (game.locked | game.stock)
    face_up |= forgotten & game.locked | lent
    refilled = slots_holding(game, forgotten & game.stock)
    certain, slots, loose = certain ^ forgotten, slots | refilled, loose | refilled
    reach |= last_of(slots)  # Every pass ends there, or on a card that it uncovers.
    return Facts(face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone)


@inlined
def _places(game: Struct, face_up: Cards, certain: Cards, home: Cards, played: Cards) -> Places:
    staying, locked_columns = certain & ~home, count(game.bottoms & ~played)
    if game.rules.any_space:
        return places(face_up, staying, locked_columns, True)
    # Twins that have both moved lie on two parents, which must be face up at once too.
    once, twice = folded(face_up)
    heads = twice & (KINGS | folded(face_up & game.locked & ~certain)[0])
    room = outnumbering(once, pairs_beneath(heads, twice), parents_of(staying))
    has_space = locked_columns + count(staying & KINGS) < COLUMN_COUNT
    return Places(children_of(room) | (KINGS if has_space else 0), face_up & room)


@inlined
def _widened(game: Struct, origin: State, slots: int, loose: int, reach: int) -> int:
    if recycles_are_free(game, origin):
        reach |= reach_after_shifts(slots, loose, game.rules.draw)
    return reach | uncovered_by(reach, loose, slots)


@subroutine
def play_out(game: Struct, origin: State, facts: Facts, knot: Knot, style: int) -> Facts:
    """Make every move that is not the knot's choice, until none is left."""
    face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone = facts
    reach = _widened(game, origin, slots, loose, reach)
    in_reach = cards_in(game, reach)
    may_return = 0
    if game.rules.worry_back and style != FORGO_NOTHING:
        may_return = ~(knot.homing | up_to_the_highest(home & knot.homing))
    # Leaving an open stock shifts no other card, so there only a landing is worth a choice.
    skips_freely = DECK if is_stock_open(game, origin) and not game.rules.landing_points else 0
    while True:
        before, waiting = face_up + home + played, knot.leaving & ~played
        placed, bare = _places(game, face_up, certain, home, played)
        skipping = 0 if style == FORGO_NOTHING else in_reach & (skips_freely | ~waiting)
        home = run_up(home | (bare | skipping) & ~knot.homing)
        under_a_sure_card = (certain & ~face_up) >> 1
        face_up |= (in_reach & ~waiting | home & may_return & ~under_a_sure_card) & placed

        movable = (placed & ~waiting | home) & ~played
        from_columns, from_stock = movable & face_up & game.locked, movable & in_reach
        played |= from_columns | from_stock
        if style == ANY_WIN and reach == slots and not game.locked & ~played:
            home = DECK
            break
        face_up |= cards_beneath(game, from_columns)
        if from_stock:
            loose |= slots_holding(game, from_stock)
            if reach != slots:
                reach = _widened(game, origin, slots, loose, reach)
                in_reach = cards_in(game, reach)
        if face_up + home + played == before:
            break
    shown |= face_up
    return Facts(face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone)


@inlined
def may_recycle(game: Struct, origin: State, facts: Facts) -> bool:
    """Is a recycle left, where they are counted? Free ones are part of `play_out`."""
    return facts.recycles < origin.recycles and not recycles_are_free(game, origin)


@inlined
def recycled(game: Struct, facts: Facts) -> Facts:
    face_up, shown, played, home, certain, slots, loose, _, recycles, forgone = facts
    reach = reach_after_shifts(slots, loose, game.rules.draw)
    return Facts(face_up, shown, played, home, certain, slots, loose, reach, recycles + 1, forgone)


@inlined
def knot_moves(game: Struct, facts: Facts, knot: Knot, style: int) -> Moves:
    placed, bare = _places(game, facts.face_up, facts.certain, facts.home, facts.played)
    waiting = knot.leaving & ~facts.played
    in_reach = cards_in(game, facts.reach) & waiting
    landers = facts.face_up & waiting | in_reach
    if style == FORGO_NOTHING:
        return Moves(landers & placed, bare & knot.homing & next_up(facts.home))
    if game.rules.worry_back:
        under_a_sure_card = up_to_the_highest(facts.certain & ~facts.face_up) >> 1
        landers |= facts.home & knot.homing & ~under_a_sure_card
    return Moves(landers & placed, (bare & knot.homing | in_reach) & next_up(facts.home))


@inlined
def play_knot_move(game: Struct, facts: Facts, move: int) -> Facts:
    face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone = facts
    card = move & CARD
    bit = 1 << card
    if game.stock & bit & ~certain:
        slots ^= game.step[card]
        earlier = game.step[card] - 1
        onward = reach_after_shifts(slots & ~earlier, loose & ~earlier, game.rules.draw)
        reach = last_of(slots & earlier) | reach & onward
        forgone += 0 if move & LAND else game.rules.landing_points
    elif bit & ~played:
        face_up |= game.beneath[card]
    elif bit & home:
        forgone -= game.rules.worry_points + game.rules.home_points
    if move & LAND:
        # If it was home, it takes the higher cards of its suit off the foundation with it.
        face_up, home = face_up | bit, run_up(home & ~bit)
    else:
        face_up, home = face_up & ~bit, home | bit
    shown, played, certain = shown | bit, played | bit, certain | bit
    return Facts(face_up, shown, played, home, certain, slots, loose, reach, recycles, forgone)
