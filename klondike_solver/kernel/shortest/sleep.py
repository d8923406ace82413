"""Two moves that commute are tried in one order only (docs/proofs/fewest-moves.md, Sleep)."""

from ..board.bits import KINGS, Cards, children_of, pairs_touched, parents_of
from ..board.moves import CARD
from ..board.state import State
from ..compiler import Struct, inlined


@inlined
def _affected_by(game: Struct, state: State, card: int) -> Cards:
    """The cards whose moves may be allowed, forbidden or made dearer by a move of this one."""
    bit = 1 << card
    pair, turned_up = pairs_touched(bit), game.beneath[card] if state.locked & bit else 0
    places = pair | pairs_touched(turned_up)
    kings = KINGS if bit & (KINGS | game.bottoms) else 0
    return places | children_of(places) | parents_of(pair) | bit << 1 | kings


@inlined
def put_to_sleep(game: Struct, state: State, movers: Cards, move: int) -> Cards:
    """Of the cards that could have moved in its place, those that need not move next."""
    bit = 1 << (move & CARD)
    goes_first = 0 if state.stock & bit else state.stock | -bit
    return movers & goes_first & ~_affected_by(game, state, move & CARD)
