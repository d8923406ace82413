"""Moves that no line can avoid (docs/fewest-moves.md, Bounds)."""

import numpy as np

from ..board.bits import DECK
from ..board.game import ALL_SLOTS
from ..board.state import State, slots_of
from ..jit.compiler import Record, Records, Words, compiled, inlined
from ..jit.intrinsics import count
from ..prune.bounds import prospects_of
from .columns import STAGES, count_landings, stage_of
from .moves import draws_for
from .talon import PACKET, extra_ticks, first_half_by_suit, solve_packet

NEVER = 1 << 14
"""More moves than any line has."""
_POINT_STEP = 5
"""The least that a scoring event earns."""

TABLES = np.dtype([("landings", np.uint8, STAGES), ("one", PACKET), ("other", PACKET)])


@compiled
def fill_tables(games: Records, all_tables: Records, scratch: Words) -> None:
    """Fill zeroed tables. `scratch` has a word for each stage."""
    game, tables = games[0], all_tables[0]
    count_landings(game, tables.landings, scratch)
    half = first_half_by_suit(game)
    solve_packet(game, tables.one, half)
    solve_packet(game, tables.other, game.start.progress & ALL_SLOTS & ~half)


@inlined
def _points_for(game: Record, state: State, face_up: int, home: int) -> int:
    """The most that a line earns if only these cards show in a column, and only those go home."""
    rules = game.rules
    points: int = (
        rules.home_points * count(home & ~state.home)
        + rules.landing_points * count(face_up & state.stock)
        + rules.turn_up_points * count(face_up & state.locked & ~state.tops)
    )
    return points


@inlined
def moves_to_win(game: Record, tables: Record, state: State, needed: int) -> int:
    """No line wins, and earns `needed` more points, in fewer moves."""
    spare = _points_for(game, state, DECK, DECK) - needed
    if spare < 0:
        return NEVER
    slots, waste, draw = slots_of(state), state.waste, game.rules.draw
    ticks = extra_ticks(tables.one, slots, waste) + extra_ticks(tables.other, slots, waste)
    # Where landings earn points, the packets charge for them all. Spare points excuse a few.
    excused = spare // _POINT_STEP
    moves: int = (
        count(DECK & ~state.home)
        + tables.landings[stage_of(state.progress)]
        + draws_for(count(slots & ~waste), draw)
        + max(draws_for(ticks, draw) - excused, 0)
    )
    return moves


@inlined
def _scoring_moves(game: Record, state: State, needed: int, recycles: bool, must_win: bool) -> int:
    prospects = prospects_of(game, state, recycles)
    spare = _points_for(game, state, prospects.face_up, prospects.home) - needed
    if spare < 0 or (must_win and prospects.home != DECK):
        return NEVER
    moves = count(prospects.home & ~state.home)
    if game.rules.landing_points:
        moves += count(prospects.face_up & state.stock)
    return max(moves - spare // _POINT_STEP, 0)


@compiled
def moves_to_earn(game: Record, state: State, needed: int, must_win: bool) -> int:
    """No line earns `needed` more points in fewer moves. NEVER if the relaxation has no such line.

    Either a line recycles and pays the toll, or it makes do with the present pass.
    """
    toll = -game.rules.recycle_points
    moves = NEVER
    if state.recycles and _points_for(game, state, DECK, DECK) >= needed + toll:
        moves = _scoring_moves(game, state, needed + toll, True, must_win)
        if not toll:
            return moves
    return min(moves, _scoring_moves(game, state, needed, False, must_win))
