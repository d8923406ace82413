"""Moves between states. A card *lands* in a column or goes *home*; draws and hops are implied."""

from typing import NamedTuple

from ..compiler import Struct, inlined
from ..compiler.intrinsics import count
from .bits import Cards, next_up, tops_of
from .game import UNLIMITED, cards_in
from .state import Places, State, free_cards, places, slots_of
from .stock import draws_for, reach_next_pass, reach_this_pass

# A move is a card, plus one of these.
GO_HOME = 0
LAND = 64
SHOW = 128  # Only draw until the card is on top.
TO_SPACE = 192  # Land in an empty column, even if a parent is bare.
CARD, KIND = 63, 192

EARLY_RECYCLE = 15
"""Draw to the end and recycle, before any card calls for it. No card has this bit."""


class Moves(NamedTuple):
    landings: Cards
    homings: Cards


@inlined
def stock_this_pass(game: Struct, state: State) -> Cards:
    return cards_in(game, reach_this_pass(slots_of(state), state.waste, game.rules.draw))


@inlined
def stock_in_reach(game: Struct, state: State) -> Cards:
    slots, draw = slots_of(state), game.rules.draw
    next_pass = reach_next_pass(slots, draw) if state.recycles else 0
    return cards_in(game, reach_this_pass(slots, state.waste, draw) | next_pass)


@inlined
def shows_unknown(game: Struct, state: State) -> bool:
    """Has an unknown card been turned up, or can draws bring one to the top?"""
    if not game.rules.unknown:
        return False
    hidden = state.locked & ~state.tops | state.stock & ~stock_in_reach(game, state)
    return bool(game.rules.unknown & ~hidden)


@inlined
def places_in(game: Struct, state: State) -> Places:
    free = free_cards(state)
    return places(state.tops | free, free, count(state.tops), game.rules.any_space)


@inlined
def returnable_cards(game: Struct, state: State) -> Cards:
    cards: Cards = tops_of(state.home) & game.rules.worry_back
    return cards


@inlined
def legal_moves(game: Struct, state: State) -> Moves:
    placed, bare = places_in(game, state)
    stock = stock_in_reach(game, state)
    landers = state.tops | stock | returnable_cards(game, state)
    return Moves(landers & placed, (bare | stock) & next_up(state.home))


@inlined
def recycles_are_free(game: Struct, state: State) -> bool:
    return state.recycles == UNLIMITED and not game.rules.recycle_points


@inlined
def is_stock_open(game: Struct, state: State) -> bool:
    """Is every stock card always in reach, at no cost?"""
    return game.rules.draw == 1 and recycles_are_free(game, state)


@inlined
def is_legal(game: Struct, state: State, move: int) -> bool:
    """As `legal_moves` has it, with only the work that this one card needs."""
    card = 1 << (move & CARD)
    if state.stock & card:
        if not (is_stock_open(game, state) or stock_in_reach(game, state) & card):
            return False
        return (places_in(game, state).placed if move & LAND else next_up(state.home)) & card != 0
    placed, bare = places_in(game, state)
    if move & LAND:
        return (state.tops | returnable_cards(game, state)) & placed & card != 0
    return bare & next_up(state.home) & card != 0


@inlined
def needs_recycle(game: Struct, state: State, card: int) -> bool:
    """Is this a stock card that the present pass cannot reach?"""
    return (state.stock & ~stock_this_pass(game, state)) >> card & 1 == 1


@inlined
def draws_left(game: Struct, state: State) -> int:
    """The draws that finish the present pass."""
    return draws_for(count(slots_of(state) & ~state.waste), game.rules.draw)


@inlined
def draws_to(game: Struct, state: State, card: int) -> int:
    """The draws that bring a stock card to the top, on both sides of a recycle if it needs one."""
    through_card, draw = slots_of(state) & (2 * game.step[card] - 1), game.rules.draw
    if needs_recycle(game, state, card):
        return draws_left(game, state) + draws_for(count(through_card), draw)
    return draws_for(count(through_card & ~state.waste), draw)


@inlined
def play(game: Struct, state: State, move: int) -> State:
    locked, tops, stock, home, progress, waste, recycles = state
    if move == EARLY_RECYCLE:
        return State(locked, tops, stock, home, progress, 0, recycles - (recycles != UNLIMITED))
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
def recycle_toll(game: Struct, recycles_left: int) -> int:
    """What the next recycle scores."""
    toll: int = game.rules.recycle_points if recycles_left <= game.rules.charged_from else 0
    return toll


@inlined
def has_as_good_recycles(game: Struct, left: int, others_left: int) -> bool:
    """Where recycles earn, more of them may only mean that more of the next are unpaid."""
    return left == others_left or (left > others_left and game.rules.recycle_points <= 0)


@inlined
def points_after(game: Struct, state: State, move: int, points: int) -> int:
    """The points earned since the start, given those before the move."""
    rules, card = game.rules, move & CARD
    if move == EARLY_RECYCLE or (rules.recycle_points and needs_recycle(game, state, card)):
        points = max(points + recycle_toll(game, state.recycles), rules.least_points)
    if move == EARLY_RECYCLE:
        return points
    if state.locked >> card & 1 and game.beneath[card]:
        points += rules.turn_up_points
    if not move & LAND:
        points += rules.home_points
    elif state.stock >> card & 1:
        points += rules.landing_points
    elif state.home >> card & 1:
        points += rules.worry_points
    floored: int = max(points, rules.least_points)
    return floored
