"""Why a position is dead, in terms that a player can check."""

from typing import NamedTuple

from ..game.cards import ACE, FULL_DECK, Card
from ..game.moves import COLUMNS
from ..game.position import Position
from ..game.rules import Rules
from .warmup import warm_up


class Blocked(NamedTuple):
    """A card that can never leave its column."""

    card: Card
    column: int
    parents: tuple[Card, ...]  # What it could lie on. None of them is ever bare for it.
    needs_home: Card | None  # The lowest card below it in its suit that can never go home.
    covered_by: Card | None  # The blocked card that lies on it.


def find_blockage(position: Position, rules: Rules) -> list[Blocked]:
    """The blocked cards, from the top of each column down. Empty if the relaxation has none."""
    if position.has_unknown_cards:
        return []
    warm_up()
    from ..kernel.engine import Packed, engine

    with engine() as ours:
        stuck, never_home = ours.stuck_cards(Packed(position, rules))
    blocked = []
    for number, column in zip(COLUMNS, position.columns, strict=True):
        above = None
        for card in reversed(column.face_down + column.face_up[:1]):
            if card in stuck:
                parents = tuple(c for c in FULL_DECK if card.fits_on(c) and card.rank != ACE)
                lower = (Card(rank, card.suit) for rank in range(ACE, card.rank))
                needs_home = next((c for c in lower if c in never_home), None)
                blocked.append(Blocked(card, number, parents, needs_home, above))
                above = card
    return blocked
