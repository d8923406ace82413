"""The easy game, in which nothing is ever lost (docs/search.md, Dead positions).

What cannot happen even there cannot happen at all.
"""

from typing import NamedTuple

from .bits import DECK, Cards, lowest, run_up, tops_of
from .compiler import Record, Records, compiled, inlined
from .game import cards_in
from .intrinsics import count, trailing_zeros
from .state import State, cards_with_a_place, free_cards, load, pairs_with_room, slots_of
from .stock import last_of, on_the_beat, reach_this_pass


class Prospects(NamedTuple):
    """Upper bounds on all that may happen from a state."""

    face_up: Cards  # May be face up in a column.
    in_reach: Cards  # May be on top of the waste.
    played: Cards  # Locked and stock cards that may move.
    home: Cards


@inlined
def reach_after_shifts(slots: int, played: int, draw: int) -> int:
    """The slots that a later pass may reach, once some of `played` have left the stock."""
    reach = on_the_beat(slots, draw, 0)
    for shift in range(1, draw):
        first = lowest(played)
        reach |= on_the_beat(slots, draw, draw - shift) & -(first << 1)
        played ^= first
    return reach


@compiled
def prospects_of(game: Record, state: State, may_recycle: bool) -> Prospects:
    free, slots, draw = free_cards(state), slots_of(state), game.rules.draw
    face_up, home = state.tops | free, state.home
    reach = reach_this_pass(slots, state.waste, draw)
    played = played_slots = 0
    in_reach = cards_in(game, reach | (on_the_beat(slots, draw, 0) if may_recycle else 0))
    while True:
        before = face_up + home + played
        staying = free & ~home
        room = pairs_with_room(face_up, staying)
        placed = cards_with_a_place(room, staying, count(game.bottoms & state.locked & ~played))
        home = run_up(home | face_up & room | in_reach)
        face_up |= in_reach & placed
        if game.rules.worry_back:
            face_up |= tops_of(state.home & ~face_up) & placed

        movable = (placed | home) & ~played
        from_columns, from_stock = movable & face_up & state.locked, movable & in_reach
        played |= from_columns | from_stock
        while from_columns:
            face_up |= game.beneath[trailing_zeros(from_columns)]
            from_columns &= from_columns - 1
        if from_stock and in_reach != state.stock:
            while from_stock:
                slot = game.step[trailing_zeros(from_stock)]
                played_slots |= slot
                reach |= last_of(slots & (slot - 1))
                from_stock &= from_stock - 1
            if may_recycle:
                reach |= reach_after_shifts(slots, played_slots, draw)
            in_reach = cards_in(game, reach)
        if face_up + home + played == before:
            return Prospects(face_up, in_reach, played, home)


@inlined
def is_dead(game: Record, state: State) -> bool:
    return prospects_of(game, state, state.recycles > 0).home != DECK


@compiled
def stuck_at_start(games: Records) -> tuple[Cards, Cards]:
    """The locked cards that can never move, and the cards that can never go home."""
    start = load(games[0].start)
    prospects = prospects_of(games[0], start, start.recycles > 0)
    return start.locked & ~prospects.played, DECK & ~prospects.home
