"""A game to step through, for a player or a learner written in Python."""

from dataclasses import replace

from .arguments import check_type, whole_number
from .cards import UNKNOWN, Card
from .deal import Deal
from .errors import IllegalMoveError, InputError
from .moves import STOCK, Move
from .position import Column
from .referee import Table
from .rules import Rules
from .view import View, view_of


class Game:
    """It starts where the deal's moves end. A number stands for the deal with that seed.

    Without `rules`, the deal has its default ones. Only `deal` tells of a hidden card.
    """

    def __init__(self, deal: Deal | int, rules: Rules | None = None) -> None:
        if not isinstance(deal, Deal):
            deal = Deal.from_seed(whole_number("deal", deal, "a Deal or a seed"))
        check_type("rules", rules, Rules | None, "a Rules, or None")
        if deal.start.has_unknown_cards:
            raise InputError("a deal with unknown cards cannot be played to its end: ask odds")
        self._first = deal
        self._table = Table(deal.position(rules := rules or deal.default_rules()), rules)
        self._moves: list[Move] = []
        self._positions = [self._table.position()]
        # The unseen cards of the stock are always its last ones.
        self._unseen = [view_of(deal, rules).position.stock.count(UNKNOWN)]

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def view(self) -> View:
        """What a player who forgets nothing has seen."""
        position, unseen = self._positions[-1], self._unseen[-1]
        columns = tuple([Column(_backs(len(down)), up) for down, up in position.columns])
        stock = position.stock[: len(position.stock) - unseen] + _backs(unseen)
        return View(position._replace(columns=columns, stock=stock), self.rules)

    @property
    def deal(self) -> Deal:
        """The game so far with all its cards, for `solve`, `hint`, `odds` or `write_deal`."""
        return replace(self._first, history=(*self._first.history, *self._moves))

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those that `play` has made, and `undo` has not taken back."""
        return tuple(self._moves)

    @property
    def legal_moves(self) -> list[Move]:
        return [] if self.is_won else self._table.legal_moves()

    @property
    def score(self) -> int:
        return self._table.score

    @property
    def cards_home(self) -> int:
        return sum(self._table.foundations.values())

    @property
    def is_won(self) -> bool:
        """With a target, has it been met?"""
        return self.rules.aim.is_met(self._positions[-1])

    @property
    def is_over(self) -> bool:
        """It is won, or no move is legal. A stock that can still be turned keeps it going."""
        return self.is_won or not (self._table.stock or self._table.legal_moves())

    def play(self, move: Move | str) -> None:
        """An illegal move raises IllegalMoveError, and changes nothing."""
        check_type("move", move, Move | str, "a Move or its text")
        move = Move.parse(move) if isinstance(move, str) else move
        if self.is_won:
            raise IllegalMoveError(str(move), "the game is over")
        self._table.play(move)
        unseen = self._unseen[-1]
        self._unseen.append(min(unseen, len(self._table.stock)) if move.source == STOCK else unseen)
        self._positions.append(self._table.position())
        self._moves.append(move)

    def undo(self) -> Move:
        """Take back the last move, and return it. A card that it showed is hidden again."""
        if not self._moves:
            raise InputError("there is no move to undo")
        del self._positions[-1], self._unseen[-1]
        self._table = Table(self._positions[-1], self.rules)
        return self._moves.pop()


def _backs(count: int) -> tuple[Card, ...]:
    return (UNKNOWN,) * count
