"""Moves and their notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from .arguments import check_type, whole_number
from .cards import UNKNOWN, Card
from .errors import InputError

Pile = int
COLUMNS = range(1, 8)
STOCK: Pile = 0
WASTE: Pile = 8
FOUNDATION: Pile = 9
_PILE_LETTERS = "S1234567WF"
_PILES = range(len(_PILE_LETTERS))
_CARD_MOVE = re.compile(r"(..):([1-7WF])-([1-7WF])")


class _MoveFields(NamedTuple):
    card: Card
    source: Pile
    target: Pile


class Move(_MoveFields):
    """`card` is the highest card of the run that moves. Columns are piles 1 to 7."""

    __slots__ = ()

    def __new__(cls, card: Card | str, source: Pile | str, target: Pile | str) -> Self:
        """A card or a pile may be given by its name: `Move("AS", "W", "F")`."""
        if not isinstance(card, Card):
            check_type("card", card, str, "a Card")
            card = Card.parse(card)
        if not (type(source) is type(target) is int and source in _PILES and target in _PILES):
            source, target = _pile("source", source), _pile("target", target)
        return tuple.__new__(cls, (card, source, target))

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move as `str` writes it: `draw`, `recycle`, `AS:W-F` or `7H:3-5`."""
        check_type("text", text, str, "a move's name, such as '7H:3-5'")
        if text == "draw":
            return DRAW
        if text == "recycle":
            return RECYCLE
        match = _CARD_MOVE.fullmatch(text)
        if match is None:
            raise InputError(f"{text!r} is not a move: write draw, recycle or, say, 7H:3-5")
        card, source, target = match.groups()
        return Move(Card.parse(card), _PILE_LETTERS.index(source), _PILE_LETTERS.index(target))

    def __str__(self) -> str:
        if self.source == STOCK:
            return "draw"
        if self.target == STOCK:
            return "recycle"
        return f"{self.card}:{_PILE_LETTERS[self.source]}-{_PILE_LETTERS[self.target]}"

    def __repr__(self) -> str:
        return str(self)


def _pile(name: str, pile: object) -> Pile:
    wanted = "a column from 1 to 7, the stock (0 or S), the waste (8 or W) or a foundation (9 or F)"
    if isinstance(pile, str) and len(pile) == 1 and pile.upper() in _PILE_LETTERS:
        return _PILE_LETTERS.index(pile.upper())
    if (number := whole_number(name, pile, wanted)) not in _PILES:
        raise InputError(f"{name} must be {wanted}, not {number}")
    return number


DRAW = Move(UNKNOWN, STOCK, WASTE)
RECYCLE = Move(UNKNOWN, WASTE, STOCK)


def move_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
