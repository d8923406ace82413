"""Moves between states. A card *lands* in a column or goes *home*; draws and hops are implied."""

from typing import NamedTuple

from ..jit.compiler import Record, inlined
from ..jit.intrinsics import count
from .bits import (
    ACES,
    Cards,
    next_up,
    pairs_complete,
    parents_of,
    tops_of,
)
from .game import UNLIMITED, cards_in
from .state import State, cards_with_a_place, free_cards, pairs_with_room, slots_of
from .stock import reach_next_pass, reach_this_pass

# A move is a card, plus one of these.
GO_HOME = 0
LAND = 64
SHOW = 128  # Only draw until the card is on top.
CARD = 63


class Moves(NamedTuple):
    landings: Cards
    homings: Cards


@inlined
def stock_this_pass(game: Record, state: State) -> Cards:
    return cards_in(game, reach_this_pass(slots_of(state), state.waste, game.rules.draw))


@inlined
def stock_in_reach(game: Record, state: State) -> Cards:
    slots, draw = slots_of(state), game.rules.draw
    next_pass = reach_next_pass(slots, draw) if state.recycles else 0
    return cards_in(game, reach_this_pass(slots, state.waste, draw) | next_pass)


@inlined
def legal_moves(game: Record, state: State) -> Moves:
    free = free_cards(state)
    room = pairs_with_room(state.tops | free, free)
    stock = stock_in_reach(game, state)
    worried = tops_of(state.home) if game.rules.worry_back else 0
    return Moves(
        (state.tops | stock | worried) & cards_with_a_place(room, free, count(state.tops)),
        ((state.tops | free) & room | stock) & next_up(state.home),
    )


@inlined
def _above_only(cards: Cards) -> Cards:
    """The cards with no child outside the set."""
    return parents_of(pairs_complete(cards)) | ACES


@inlined
def safe_cards(game: Record, state: State) -> Cards:
    """The cards, home or due there, that no line needs in a column (docs/search.md, Safe cards)."""
    due = next_up(state.home)
    # A stock card that earns points by landing may want a parent even when it could go home.
    ready = state.home | (due & ~state.stock if game.rules.landing_points else due)
    safe = _above_only(ready & _above_only(ready))
    if not game.rules.worry_back:
        safe |= _above_only(state.home)
    return safe & ready


@inlined
def recycles_are_free(game: Record, state: State) -> bool:
    return state.recycles == UNLIMITED and not game.rules.recycle_points


@inlined
def stock_is_open(game: Record, state: State) -> bool:
    """Is every stock card always in reach, at no cost?"""
    return game.rules.draw == 1 and recycles_are_free(game, state)


@inlined
def forced_cards(game: Record, state: State) -> Cards:
    """The safe cards that can go home now without changing what the stock can reach."""
    free = free_cards(state)
    face_up = state.tops | free
    stock = state.stock if stock_is_open(game, state) else 0
    due = (face_up & pairs_with_room(face_up, free) | stock) & next_up(state.home)
    return due & safe_cards(game, state) if due else 0


@inlined
def needs_recycle(game: Record, state: State, card: int) -> bool:
    """Is this a stock card that the present pass cannot reach?"""
    return (state.stock & ~stock_this_pass(game, state)) >> card & 1 == 1


@inlined
def play(game: Record, state: State, move: int) -> State:
    locked, tops, stock, home, progress, waste, recycles = state
    card = move & CARD
    bit = 1 << card
    if locked & bit:
        locked ^= bit
        tops ^= bit | game.beneath[card]
        progress -= game.step[card]
    elif stock & bit:
        if recycles != UNLIMITED and needs_recycle(game, state, card):
            recycles -= 1
        stock ^= bit
        progress -= game.step[card]
        waste = progress & (game.step[card] - 1)
    home = home & ~bit if move & LAND else home | bit
    return State(locked, tops, stock, home, progress, waste, recycles)


@inlined
def points_for(game: Record, state: State, move: int) -> int:
    rules, card = game.rules, move & CARD
    points: int = 0 if move & LAND else rules.home_points
    if state.stock >> card & 1:
        points += rules.landing_points if move & LAND else 0
        points += rules.recycle_points if needs_recycle(game, state, card) else 0
    elif state.locked >> card & 1:
        points += rules.turn_up_points if game.beneath[card] else 0
    elif move & LAND:
        points += rules.worry_points
    return points
