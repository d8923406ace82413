"""Which move to try first. Nothing here can change an answer, only how soon it comes."""

from typing import NamedTuple

from ..board.bits import Cards, children_of, next_up, pairs_touched, parents_of, twins_of
from ..board.game import cards_in
from ..board.moves import (
    CARD,
    EARLY_RECYCLE,
    GO_HOME,
    LAND,
    places_in,
    stock_in_reach,
    stock_this_pass,
)
from ..board.state import State, free_cards, pairs_with_room, slots_of
from ..board.stock import reach_next_pass, reach_this_pass
from ..compiler import Struct, inlined
from ..compiler.intrinsics import count, shift_right, trailing_zeros

_UNLOCKS = 600
_FOR_EACH_CARD_UNDER_IT = 30
_FOR_EACH_THAT_IS_WANTED = 300
_LIES_OVER_A_PARENT = 500
_TURNS_UP_A_MOVE = 400
_MAKES_A_PLACE = 700
_STOCK_GOES_HOME = 300
_FREE_CARD_GOES_HOME = 150
_STOCK_LANDS = 100
_LETS_A_TOP_GO_HOME = 800
_FOR_EACH_PLAY_LEFT_IN_REACH = 200
_TAKES_THE_TWINS_LAST_PARENT = -900
_FILLS_A_SPACE = -500
_RECYCLES_EARLY = 0
_WORRIES_BACK = -4000
_NEEDS_A_COUNTED_RECYCLE = -1500
_SKIPS_THE_COLUMNS = -500
_EACH_SLOT_PASSED = -60
_NOISE = 2047


class _Needs(NamedTuple):
    playable: Cards  # Would have a move, if they could be got at.
    wanted: Cards  # Would make a place for a top card, or for a stock card that would.
    due: Cards


@inlined
def _needs_of(game: Struct, state: State) -> _Needs:
    placed, due = places_in(game, state).placed, next_up(state.home)
    wanted = pairs_touched(parents_of(state.tops & ~placed))
    for _ in range(2):
        wanted |= pairs_touched(parents_of(wanted & state.stock & ~placed))
    return _Needs(placed | due, wanted, due)


@inlined
def _lies_over_a_parent(game: Struct, state: State, card: int) -> bool:
    is_locked, parents = state.locked >> card & 1, pairs_touched(parents_of(1 << card))
    return bool(game.buried[card] & parents * is_locked)


@inlined
def _for_unlocking(game: Struct, state: State, card: int, needs: _Needs) -> int:
    return (
        _UNLOCKS
        + _FOR_EACH_CARD_UNDER_IT * count(game.buried[card])
        + _FOR_EACH_THAT_IS_WANTED * count(game.buried[card] & (needs.wanted | needs.due))
        + _LIES_OVER_A_PARENT * _lies_over_a_parent(game, state, card)
        + _TURNS_UP_A_MOVE * int(game.beneath[card] & needs.playable != 0)
    )


@inlined
def _for_the_rhythm(game: Struct, state: State, card: int, playable: Cards, counted: bool) -> int:
    """`counted`: recycles are limited or cost points."""
    slot, draw = trailing_zeros(game.step[card]), game.rules.draw
    if counted:
        is_passed = ~stock_this_pass(game, state) >> card & 1
        return _EACH_SLOT_PASSED * slot + _NEEDS_A_COUNTED_RECYCLE * is_passed
    if draw == 1:
        return slot
    slots, before = slots_of(state) ^ 1 << slot, stock_in_reach(game, state) ^ 1 << card
    after = reach_this_pass(slots, slots & (1 << slot) - 1, draw) | reach_next_pass(slots, draw)
    gained = count(playable & cards_in(game, after)) - count(playable & before)
    return _FOR_EACH_PLAY_LEFT_IN_REACH * gained + slot  # A late card shifts the fewest others.


@inlined
def _priority(game: Struct, state: State, move: int, needs: _Needs, counted: bool) -> int:
    card = move & CARD
    if move == EARLY_RECYCLE:
        return _RECYCLES_EARLY
    if move & LAND:
        twin = trailing_zeros(twins_of(1 << card))
        priority = _TAKES_THE_TWINS_LAST_PARENT * _lies_over_a_parent(game, state, twin)
    else:
        priority = _LETS_A_TOP_GO_HOME * (state.tops >> card + 1 & 1)
    if state.locked >> card & 1:
        return priority + _for_unlocking(game, state, card, needs)
    if not state.stock >> card & 1:
        return priority + (_WORRIES_BACK if move & LAND else _FREE_CARD_GOES_HOME)
    if move & LAND:
        priority += _MAKES_A_PLACE if needs.wanted >> card & 1 else _STOCK_LANDS
    else:
        priority += _STOCK_GOES_HOME + (_SKIPS_THE_COLUMNS if game.rules.landing_points else 0)
    return priority + _for_the_rhythm(game, state, card, needs.playable, counted)


@inlined
def _noise(move: int, run: int) -> int:
    """Nothing in the first run. Each later one likes other moves."""
    mixed = (run - 1) * (move + 0x9E3779B9) * 0x2545F4914F6CDD1D
    return shift_right((mixed ^ shift_right(mixed, 31)) * 0x2545F4914F6CDD1D, 40) & _NOISE


@inlined
def take_best_move(game: Struct, state: State, frame: Struct, run: int, counted: bool) -> int:
    """Take a move out of the frame."""
    needs = _needs_of(game, state)
    best, best_priority, orphans = 0, -(1 << 30), 0
    if game.rules.any_space:
        free = free_cards(state)
        orphans = ~children_of(pairs_with_room(state.tops | free, free))
    for cards, kind in ((frame.landings, LAND), (frame.homings, GO_HOME)):
        while cards:
            move = trailing_zeros(cards) | kind
            cards &= cards - 1
            priority = _priority(game, state, move, needs, counted) + _noise(move, run)
            priority += game.bias[move]
            if kind == LAND and orphans >> (move & CARD) & 1:
                priority += _FILLS_A_SPACE
            if move == frame.advice:
                priority = 1 << 20
            if priority > best_priority:
                best, best_priority = move, priority
    if best & LAND:
        frame.landings ^= 1 << (best & CARD)
    else:
        frame.homings ^= 1 << (best & CARD)
    return best
