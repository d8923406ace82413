"""The relaxation again, one draw after another (docs/proofs/lazy.md, The outlook)."""

from typing import NamedTuple

import numpy as np

from ..board.bits import DECK, Cards, children_of, lowest, next_up, run_up
from ..board.game import cards_beneath, cards_in, meets_target
from ..board.state import State, free_cards, places, slots_of
from ..board.stock import last_of, reach_after_shifts
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count
from ..prune.bounds import gains


class Outlook(NamedTuple):
    """Bounds on what may have happened since some real state, the *origin*."""

    face_up: Cards  # May have been face up in a column.
    played: Cards  # May be free or home.
    home: Cards
    placed: Cards  # May have had somewhere to land.
    wanted: Cards  # Room for these to land, had there been more, might have widened the rest.


OUTLOOK = np.dtype([(name, np.int64) for name in Outlook._fields])


@inlined
def load_outlook(record: Struct) -> Outlook:
    return Outlook(record.face_up, record.played, record.home, record.placed, record.wanted)


@inlined
def store_outlook(record: Struct, outlook: Outlook) -> None:
    record.face_up, record.played, record.home, record.placed, record.wanted = outlook


@inlined
def _with_column_moves(game: Struct, origin: State, outlook: Outlook) -> Outlook:
    face_up, played, home, _, wanted = outlook
    free = free_cards(origin)
    while True:
        placed, bare = places(face_up, free & ~home, count(game.bottoms & ~played), False)
        before, home = home, run_up(home | bare)
        moving = (placed | home) & face_up & ~played
        if home == before and not moving:
            wanted |= face_up & ~played | children_of(face_up & next_up(home))
            return Outlook(face_up, played, home, placed, wanted)
        played, face_up = played | moving, face_up | cards_beneath(game, moving)


@inlined
def column_outlook(game: Struct, origin: State) -> Outlook:
    """Before any stock card is played."""
    free = free_cards(origin)
    now = Outlook(origin.tops | free, free | origin.home, origin.home, 0, 0)
    return _with_column_moves(game, origin, now)


@inlined
def meets_aim(game: Struct, origin: State, outlook: Outlook, floor: int) -> bool:
    """`floor` is what the rest of the line must beat."""
    home = outlook.home
    return meets_target(game, home) and gains(game, origin, outlook.face_up, home) > floor


@inlined
def may_skip_columns(game: Struct, origin: State, floor: int) -> bool:
    return bool(gains(game, origin, DECK, DECK) - game.rules.landing_points > floor)


@subroutine
def through_the_stock(
    game: Struct, origin: State, outlook: Outlook, tops: int, floor: int
) -> tuple[bool, Cards]:
    """May a line meet the aim if this pass's draws show the slots `tops`? If not, `wanted`."""
    slots, loose, recycles = slots_of(origin), 0, 0
    skipping = DECK if may_skip_columns(game, origin, floor) else 0
    while True:
        before = outlook.face_up + outlook.home
        while tops:
            face_up, played, home, placed, wanted = outlook
            drawn = slots & 2 * lowest(tops) - 1
            deepest = last_of(drawn & ~loose)
            in_reach = cards_in(game, drawn & -max(deepest, 1))
            landing, homing = in_reach & placed & ~face_up, in_reach & next_up(home) & skipping
            if not landing | homing:
                outlook = Outlook(face_up, played, home, placed, wanted | in_reach & ~face_up)
                tops &= tops - 1
                continue
            played |= landing | homing
            loose |= deepest if cards_in(game, deepest) & played else 0
            outlook = Outlook(face_up | landing, played, home | homing, placed, wanted)
            outlook = _with_column_moves(game, origin, outlook)
            if meets_aim(game, origin, outlook, floor):
                return True, 0
        is_stuck = recycles and outlook.face_up + outlook.home == before
        if recycles == origin.recycles or is_stuck:
            return False, outlook.wanted
        tops, recycles = reach_after_shifts(slots, loose, game.rules.draw), recycles + 1
