"""The questions by which the coach joins a game that is under way."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ...formats.cards import read_cards
from ...game.cards import FULL_DECK, SUITS, UNKNOWN
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.moves import COLUMNS
from ...game.position import STOCK_SIZE, Cards, Column, Position
from ...game.rules import Rules
from .reading import typed_cards

_NOTHING = ("-", "0", "none", "empty", "nothing", "no")
_NO_IDEA = ("?", "unknown", "no idea", "don't know")
_COUNT_FIRST = re.compile(r"\(?(\d)\)?(?:[\s,:]+|$)(.*)")
_QUESTIONS = {
    "column": "Column {number}: how many face down, then which face up?",
    "foundations": "Which card is on top of each foundation?",
    "waste": "Which cards can you see on the waste?",
    "stock": "How many cards are left in the stock?",
    "pass": "Which pass through the stock is this? (1 is the first.)",
    "score": "What is your score?",
}
_HOW_TO_TYPE = {
    "column": " (Like 2 9H 8S; or none.)",
    "foundations": " (Like 2H AS; or none.)",
    "waste": " (Top card last; or none.)",
    "stock": " (Or ? if you cannot tell.)",
}


class ContradictionError(InputError):
    """The fault may lie in an earlier answer."""


@dataclass(frozen=True)
class Interview:
    """`position` holds the answers so far, and `topics` are still to be asked."""

    rules: Rules
    position: Position
    topics: tuple[str, ...]
    earlier: "Interview | None" = None
    guesses_the_stock: bool = False

    @staticmethod
    def begin(rules: Rules) -> "Interview":
        topics = ["column"] * len(COLUMNS) + ["foundations", "waste", "stock"]
        topics += ["pass"] * ((rules.passes or 1) > 1)
        topics += ["score"] * (rules.aim.score is not None and not rules.score_table.wins_pay_alike)
        return Interview(rules, Position((), ()), tuple(topics))

    @property
    def question(self) -> str:
        return _QUESTIONS[self.topics[0]].format(number=len(self.position.columns) + 1)

    @property
    def prompt(self) -> str:
        """The question, and how to type its answer."""
        return self.question + _HOW_TO_TYPE.get(self.topics[0], "")

    @property
    def deal(self) -> Deal:
        """Once no topic is left."""
        start, points = self.position, self.rules.score_table
        if points.wins_pay_alike:
            start = start._replace(
                score=points.deal + points.to_foundation * sum(start.foundations)
            )
        return Deal(start, stock_seen=True)

    def hearing(self, text: str) -> "Interview":
        topic, *topics = self.topics
        position, guesses = self.position, self.guesses_the_stock
        if topic == "column":
            position = position._replace(columns=(*position.columns, _column(text)))
        elif topic == "foundations":
            position = _with_foundations(position, _cards(text))
        elif topic == "waste":
            position = _with_waste(position, _cards(text))
        elif topic == "stock":
            guesses = text.lower() in _NO_IDEA
            size = len(position.stock) if guesses else _number(text, 0, len(position.stock))
            stock, covered = position.stock[:size], position.stock[size:]
            position = position._replace(stock=stock, waste=covered + position.waste)
        elif topic == "pass":
            position = position._replace(recycles=_number(text, 1, self.rules.passes or 1) - 1)
        else:
            position = position._replace(score=_number(text, 0, 99_999))
        _check_no_card_is_twice(position)
        if topic != "column":
            position.check()
        # With no stock, or no waste, the size of the other follows.
        while topics and topics[0] in ("waste", "stock"):
            if position.stock and (topics[0] == "waste" or position.waste):
                break
            del topics[0]
        answered = replace(self, position=position, topics=tuple(topics), earlier=self)
        return replace(answered, guesses_the_stock=guesses)


def _check_no_card_is_twice(position: Position) -> None:
    named = [card for card in position.cards() if card != UNKNOWN]
    if twice := [card for card in named if named.count(card) > 1]:
        raise ContradictionError(f"that would put {twice[0]} in two places")


def _cards(text: str) -> Cards:
    return () if text.lower() in _NOTHING else tuple(typed_cards(text))


def _number(text: str, least: int, most: int) -> int:
    text = "0" if text.lower() in _NOTHING else text
    if not (re.fullmatch("[0-9]{1,5}", text) and least <= int(text) <= most):
        raise InputError(f"I need a number from {least} to {most:,}")
    return int(text)


def _column(text: str) -> Column:
    if text.lower() in _NOTHING:
        return Column((), ())
    counted = _COUNT_FIRST.fullmatch(text)
    cards = [UNKNOWN] * int(counted[1]) + read_cards(counted[2]) if counted else read_cards(text)
    depth = cards.count(UNKNOWN)
    face_up = tuple(cards[depth:])
    if not face_up or UNKNOWN in face_up:
        raise InputError("count the face-down cards, then name those face up: 2 9H 8S")
    if depth >= len(COLUMNS):
        raise InputError("no column has more than 6 cards face down")
    for below, above in pairwise(face_up):
        if not above.fits_on(below):
            raise InputError(f"{above} cannot lie face up on {below}")
    return Column((UNKNOWN,) * depth, face_up)


def _with_foundations(position: Position, tops: Cards) -> Position:
    """Every card that is not on the table by now is taken to be in the stock."""
    ranks = [max((top.rank for top in tops if top.suit == suit), default=0) for suit in SUITS]
    position = position._replace(foundations=tuple(ranks))
    _check_no_card_is_twice(position)
    if not 0 <= (left := len(FULL_DECK) - len(position.cards())) <= STOCK_SIZE:
        raise ContradictionError(
            f"that leaves {left} cards for the stock and waste, which hold 0 to 24"
        )
    return position._replace(stock=(UNKNOWN,) * left)


def _with_waste(position: Position, waste: Cards) -> Position:
    if len(waste) > len(position.stock):
        raise InputError(f"only {len(position.stock)} are left for the stock and waste")
    return position._replace(stock=position.stock[len(waste) :], waste=waste)
