"""Moves that no line can avoid (docs/proofs/fewest-moves.md, Bounds)."""

from typing import Annotated, TypeAlias

import numpy as np

from ..board.bits import DECK, Cards, up_to_the_highest
from ..board.game import ALL_SLOTS, Game, meets_target, slots_holding
from ..board.moves import draws_left, recycle_toll
from ..board.state import State, slots_of
from ..board.stock import draws_for, last_of
from ..compiler import Struct, Words, entry_point, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from ..prune.bounds import gains, homings_to, prospects_of
from .columns import STAGES, count_landings, stage_of
from .talon import PACKET, extra_ticks, first_half_by_suit, solve_packet

NEVER = 1 << 14
"""More moves than any line has."""
_FEW_CARDS = 4

BOUNDS = np.dtype([("landings", np.uint8, STAGES), ("one", PACKET), ("other", PACKET)])
Bounds: TypeAlias = Annotated[Struct, BOUNDS]


@entry_point
def fill_bounds(game: Game, bounds: Bounds, scratch: Words) -> None:
    """Fill zeroed bounds. `scratch` has a word for each stage."""
    count_landings(game, bounds.landings, scratch)
    half = first_half_by_suit(game)
    solve_packet(game, bounds.one, half)
    solve_packet(game, bounds.other, game.start.progress & ALL_SLOTS & ~half)


@inlined
def moves_to_win(game: Struct, bounds: Struct, state: State, needed: int) -> int:
    """No line wins, and earns `needed` more points, in fewer moves."""
    spare = gains(game, state, DECK, DECK) - needed if game.rules.home_points else 0
    if spare < 0:
        return NEVER
    slots, waste, draw = slots_of(state), state.waste, game.rules.draw
    ticks = extra_ticks(bounds.one, slots, waste) + extra_ticks(bounds.other, slots, waste)
    # Where landings earn points, the packets charge for them all. Spare points excuse a few.
    excused = spare // game.rules.landing_points if game.rules.landing_points else 0
    moves: int = (
        count(DECK & ~state.home)
        + bounds.landings[stage_of(state.progress)]
        + draws_left(game, state)
        + max(draws_for(ticks, draw) - excused, 0)
    )
    return moves


@inlined
def _moves_to_fetch(game: Struct, state: State, cards: Cards) -> int:
    """A move home for these and all below them, one for each locked card in the way, and draws."""
    wanted = up_to_the_highest(cards) & ~state.home
    moving, tops = wanted, state.tops
    while tops:
        card = trailing_zeros(tops)
        tops &= tops - 1
        while game.buried[card] & wanted:
            moving |= 1 << card
            card = trailing_zeros(game.beneath[card])
    furthest = last_of(slots_holding(game, wanted & state.stock))
    undrawn = slots_of(state) & ~state.waste & max(2 * furthest - 1, 0)
    return count(moving) + draws_for(count(undrawn), game.rules.draw)


@subroutine
def moves_to_target(game: Struct, state: State) -> int:
    """No line gets enough of the target's cards home in fewer moves."""
    cards, enough = game.rules.target_cards, game.rules.target_count
    if enough == count(cards):
        return _moves_to_fetch(game, state, cards)
    if count(cards) > _FEW_CARDS or not enough:
        missing: int = max(enough - count(state.home & cards), 0)
        return missing
    fewest, choice = NEVER, cards
    while choice:
        if count(choice) == enough:
            fewest = min(fewest, _moves_to_fetch(game, state, choice))
        choice = choice - 1 & cards
    return fewest


@inlined
def moves_to_score(game: Struct, state: State, needed: int) -> int:
    """A move earns at most the points for its card, and for a turn-up while any are left."""
    card, turn_up = (
        max(game.rules.home_points, game.rules.landing_points),
        game.rules.turn_up_points,
    )
    if needed <= 0:
        return 0
    without_turn_ups = needed - turn_up * count(state.locked & ~state.tops)
    moves: int = max(-(-needed // (card + turn_up)), -(-without_turn_ups // card))
    return moves


@inlined
def _scoring_moves(game: Struct, state: State, needed: int, recycles: bool) -> int:
    prospects = prospects_of(game, state, recycles)
    spare = gains(game, state, prospects.face_up, prospects.home) - needed
    if spare < 0 or not meets_target(game, prospects.home):
        return NEVER
    moves, least_gain = homings_to(game, state, prospects.home), game.rules.home_points
    if game.rules.landing_points:
        moves += count(prospects.face_up & state.stock)
        least_gain = min(least_gain, game.rules.landing_points)
    return max(moves - spare // least_gain, 0) if least_gain else 0


@subroutine
def moves_to_earn(game: Struct, state: State, needed: int) -> int:
    """No line earns `needed` more points in fewer moves. NEVER if the relaxation has no such line.

    Either a line recycles and pays the toll, or it makes do with the present pass.
    """
    toll = -recycle_toll(game, state.recycles)
    moves = NEVER
    if state.recycles and gains(game, state, DECK, DECK) >= needed + toll:
        moves = _scoring_moves(game, state, needed + toll, True)
        if not toll:
            return moves
    return min(moves, _scoring_moves(game, state, needed, False))
