"""Moves that no line can avoid (docs/fewest-moves.md, The bound)."""

import numpy as np

from .bits import ACES, DECK, KINGS, Cards, children_of, pairs_touched
from .compiler import Record, Records, compiled, inlined
from .dead import Prospects, prospects_of
from .intrinsics import count, trailing_zeros
from .layout import COLUMN_COUNT, TALON_SIZE
from .shortest_moves import draws_for
from .state import State, slots_of

NEVER = 1 << 14
"""More moves than any line has."""
_POINT_STEP = 5

DIG = np.dtype([("locked", np.int64), ("tops", np.int64), ("landings", np.int64)])
"""One stage in digging out the columns. The columns' part of `State.progress` numbers them."""


@inlined
def _lowest_of_each_suit(cards: Cards) -> Cards:
    stoppers = cards | KINGS << 1
    return cards & ~(stoppers - ACES)


@compiled
def plan_digs(games: Records, digs: Records) -> None:
    """Work out, for every stage, the fewest locked cards that must land on their way home."""
    game = games[0]
    digs[-1].locked, digs[-1].tops = game.start.locked, game.start.tops
    for stage in range(len(digs) - 1, 0, -1):
        tops = digs[stage].tops
        while tops:
            card = trailing_zeros(tops)
            tops &= tops - 1
            after = digs[stage - (game.step[card] >> TALON_SIZE)]
            after.locked = digs[stage].locked ^ 1 << card
            after.tops = digs[stage].tops ^ (1 << card | game.beneath[card])

    digs[0].landings = 0
    for stage in range(1, len(digs)):
        locked, tops, fewest = digs[stage].locked, digs[stage].tops, NEVER
        may_go_home = _lowest_of_each_suit(locked)
        may_land = children_of(pairs_touched(DECK & ~locked | tops))
        if count(tops) < COLUMN_COUNT:
            may_land |= KINGS
        movable = tops & (may_go_home | may_land)
        while movable:
            card = trailing_zeros(movable)
            movable &= movable - 1
            rest = digs[stage - (game.step[card] >> TALON_SIZE)].landings
            fewest = min(fewest, rest + (~may_go_home >> card & 1))
        digs[stage].landings = fewest


@inlined
def _points_within(game: Record, state: State, prospects: Prospects) -> int:
    rules = game.rules
    points: int = (
        rules.home_points * count(prospects.home & ~state.home)
        + rules.landing_points * count(prospects.face_up & state.stock)
        + rules.turn_up_points * count(prospects.face_up & state.locked & ~state.tops)
    )
    return points


@inlined
def moves_to_win(game: Record, digs: Records, state: State, needed: int) -> int:
    """No line wins, and earns `needed` more points, in fewer moves."""
    spare = _points_within(game, state, Prospects(DECK, DECK, DECK, DECK)) - needed
    if spare < 0:
        return NEVER
    moves: int = (
        count(DECK & ~state.home)
        + digs[state.progress >> TALON_SIZE].landings
        + draws_for(count(slots_of(state) & ~state.waste), game.rules.draw)
    )
    if game.rules.landing_points:
        moves += max(count(state.stock) - spare // _POINT_STEP, 0)
    return moves


@inlined
def _moves_within(game: Record, state: State, needed: int, recycling: bool, must_win: bool) -> int:
    prospects = prospects_of(game, state, recycling)
    spare = _points_within(game, state, prospects) - needed
    if spare < 0 or (must_win and prospects.home != DECK):
        return NEVER
    scoring_moves = count(prospects.home & ~state.home)
    if game.rules.landing_points:
        scoring_moves += count(prospects.face_up & state.stock)
    return max(scoring_moves - spare // _POINT_STEP, 0)


@compiled
def moves_to_earn(game: Record, state: State, needed: int, must_win: bool) -> int:
    """No line earns `needed` more points in fewer moves, as the easy game shows."""
    toll = -game.rules.recycle_points
    everything = _points_within(game, state, Prospects(DECK, DECK, DECK, DECK))
    moves = NEVER
    for recycling in (True, False):
        if not recycling or (state.recycles and everything - toll >= needed):
            moves = min(
                moves, _moves_within(game, state, needed + toll * recycling, recycling, must_win)
            )
            if not toll or (must_win and moves < NEVER):
                break
    return moves
