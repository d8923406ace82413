"""A game as its player sees it."""

from dataclasses import dataclass

from .cards import FULL_DECK, UNKNOWN, Card
from .deal import Deal
from .moves import DRAW, Move
from .position import Column, Position
from .referee import Table, legal_moves
from .rules import Rules


@dataclass(frozen=True)
class View:
    """In `position`, every card that the player has not seen is `UNKNOWN`."""

    position: Position
    rules: Rules

    @property
    def legal_moves(self) -> list[Move]:
        return legal_moves(self.position, self.rules)

    @property
    def unseen_cards(self) -> list[Card]:
        """The cards that the `UNKNOWN`s stand for, in suit order."""
        seen = set(self.position.cards())
        return [card for card in FULL_DECK if card not in seen]


def view_of(deal: Deal, rules: Rules) -> View:
    """What a player who forgets nothing knows after the deal's moves.

    No face-down card has been seen. A stock card has if it was typed on a board, or ever drawn.
    """
    position, start = deal.position(rules), deal.opening(rules)
    unseen = set() if deal.stock_seen or start.recycles else set(start.stock)
    table = Table(start, rules)
    for move in deal.history:
        if not unseen:
            break
        if move == DRAW:
            unseen -= set(table.stock[: rules.draw])
        table.play(move)
    stock = tuple([UNKNOWN if card in unseen else card for card in position.stock])
    return view_of_board(position._replace(stock=stock), rules)


def view_of_board(position: Position, rules: Rules) -> View:
    """For a position whose named stock cards have all been seen."""
    columns = tuple([Column((UNKNOWN,) * len(down), up) for down, up in position.columns])
    return View(position._replace(columns=columns), rules)
