"""A real state, with the aim and the cuts that apply from it."""

from typing import NamedTuple

from ..board.bits import Cards
from ..board.game import NO_LINE
from ..board.state import State
from ..compiler import Struct, inlined
from .bounds import Aim, aim_from, may_reset
from .cuts import SAFE_CARDS, TRAPS
from .safe_cards import safe_cards

NO_TRAP = -1


class Origin(NamedTuple):
    state: State
    aim: Aim
    safe: Cards
    first_outline: int  # No trap before it can hold what follows. NO_TRAP if traps are off.


@inlined
def has_traps(origin: Origin) -> bool:
    return origin.first_outline != NO_TRAP


@inlined
def spares_safe_cards(game: Struct, state: State, floor: int) -> bool:
    """Points earned early may be lost in a reset, so no card is safe until none can pay."""
    return game.rules.cuts & SAFE_CARDS != 0 and not may_reset(game, state, floor)


@inlined
def origin_at(game: Struct, state: State, points: int, floor: int, first_outline: int) -> Origin:
    aim = aim_from(game, state, points, floor)
    safe = safe_cards(game, state) if spares_safe_cards(game, state, floor) else 0
    is_sound = game.rules.cuts & TRAPS and aim.reset == NO_LINE
    return Origin(state, aim, safe, first_outline if is_sound else NO_TRAP)
