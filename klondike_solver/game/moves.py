"""Moves and their notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .cards import UNKNOWN, Card
from .errors import InputError

Pile = int
COLUMNS = range(1, 8)
STOCK: Pile = 0
WASTE: Pile = 8
FOUNDATION: Pile = 9
_PILE_LETTERS = "S1234567WF"
_CARD_MOVE = re.compile(r"(..):([1-7WF])-([1-7WF])")


class Move(NamedTuple):
    """`card` is the highest card of the run that moves. Columns are piles 1 to 7."""

    card: Card
    source: Pile
    target: Pile

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move as `str` writes it: `draw`, `recycle`, `AS:W-F` or `7H:3-5`."""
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


DRAW = Move(UNKNOWN, STOCK, WASTE)
RECYCLE = Move(UNKNOWN, WASTE, STOCK)


def move_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
