"""Putting names to the unknown cards of a view."""

from collections.abc import Sequence

from ...game.cards import UNKNOWN, Card
from ...game.position import Cards, Column, Position
from ...game.view import View


def with_last_card(view: View) -> View:
    """If only one card is unknown, it is the one that is missing."""
    missing = view.unseen_cards
    return View(with_cards(view.position, missing), view.rules) if len(missing) == 1 else view


def with_cards(
    position: Position, cards: Sequence[Card], *, face_up_only: bool = False
) -> Position:
    """With these cards in place of unknown ones."""
    supply = iter(cards)

    def named(pile: Cards, shown: int) -> Cards:
        start = max(len(pile) - shown, 0) if face_up_only else 0
        return (*pile[:start], *[next(supply) if c == UNKNOWN else c for c in pile[start:]])

    columns = [Column(named(down, 0), named(up, len(up))) for down, up in position.columns]
    stock, waste = named(position.stock, 0), named(position.waste, 1)
    return position._replace(columns=tuple(columns), stock=stock, waste=waste)
