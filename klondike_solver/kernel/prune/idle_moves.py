"""Moves that can wait until a column needs them (docs/proofs/search.md, Idle moves)."""

from ..board.bits import (
    ACES,
    DECK,
    SUIT,
    Cards,
    next_up,
    pairs_touched,
    parents_of,
    run_up,
    tops_of,
    up_to_the_highest,
)
from ..board.moves import Moves
from ..board.state import State, free_cards, pairs_with_room
from ..jit.compiler import Record, inlined


@inlined
def _whole_suits(cards: Cards) -> Cards:
    """Every card of the suits that the set touches."""
    return (up_to_the_highest(cards) & ACES) * SUIT


@inlined
def idle_moves(game: Record, state: State, safe: Cards) -> Moves:
    """The moves from the stock and the foundations that no card in a column is waiting for."""
    free = free_cards(state)
    face_up = state.tops | free
    full = ~pairs_with_room(face_up, free)
    returnable = state.home & ~safe if game.rules.worry_back else 0

    wanted = 0
    parents = parents_of(state.tops & ~safe) | face_up & next_up(state.home)
    while parents:
        parents = pairs_touched(parents) & full & ~safe
        landers = parents & state.stock | tops_of(state.home) & _whole_suits(parents & returnable)
        parents = parents_of(landers & ~wanted)
        wanted |= landers

    homeward = run_up(state.home | state.stock)
    awaited = DECK if homeward == DECK else up_to_the_highest(face_up & next_up(homeward))
    return Moves((state.stock | state.home) & ~wanted, state.stock & ~awaited)
