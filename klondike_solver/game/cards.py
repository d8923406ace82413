"""Cards, and what may lie on what."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from .arguments import check_type, whole_number, wrong_type
from .errors import InputError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 1
KING = 13
_RED_SUITS = frozenset("DH")
_SUIT_LETTERS = tuple(SUITS)


class _CardFields(NamedTuple):
    rank: int
    suit: str


class Card(_CardFields):
    """A rank from 1 (ace) to 13 (king), and a suit letter."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: str) -> Self:
        if not (type(rank) is int and ACE <= rank <= KING and suit in _SUIT_LETTERS):
            rank, suit = _checked(rank, suit)
        return tuple.__new__(cls, (rank, suit))

    @property
    def is_red(self) -> bool:
        return self.suit in _RED_SUITS

    def fits_on(self, other: "Card") -> bool:
        """Is `other` one rank higher, and of the other colour?"""
        return self.rank + 1 == other.rank and self.is_red != other.is_red

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as `str` writes it, such as `7H` or `TC`."""
        check_type("text", text, str, "a card's name, such as '7H'")
        if text not in _CARDS_BY_NAME:
            raise InputError(f"{text!r} is not a card")
        return _CARDS_BY_NAME[text]

    def __str__(self) -> str:
        return "?" if self == UNKNOWN else RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)


def _checked(rank: object, suit: object) -> tuple[int, str]:
    wanted = "1 (ace) to 13 (king)"
    number = whole_number("rank", rank, wanted)
    if (number, suit) == (0, "?"):
        return 0, "?"
    if not ACE <= number <= KING:
        raise InputError(f"rank must be {wanted}, not {number}")
    if not isinstance(suit, str) or suit.upper() not in _SUIT_LETTERS:
        raise wrong_type("suit", suit, "C, D, H or S")
    return number, suit.upper()


UNKNOWN = Card(0, "?")
"""A card that the player has not seen."""

FULL_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_CARDS_BY_NAME = {str(card): card for card in FULL_DECK}
_ALL_CARDS = frozenset(FULL_DECK)


def deck_line(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def check_full_deck(cards: Sequence[Card]) -> None:
    """Raise unless these are the 52 cards, once each. Unknown ones stand for those not named."""
    if len(cards) == len(FULL_DECK) and set(cards) == _ALL_CARDS:
        return
    counts = Counter(card for card in cards if card != UNKNOWN)
    faults = []
    if len(cards) != len(FULL_DECK):
        faults.append(f"{len(cards)} card{'' if len(cards) == 1 else 's'}, where 52 are needed")
    if strangers := [card for card in counts if card not in _ALL_CARDS]:
        raise InputError(f"{tuple(strangers[0])} is not a card")
    if repeated := [card for card, count in counts.items() if count > 1]:
        times = "twice" if max(counts.values()) == 2 else "more than once"
        faults.append(f"{_listed(repeated)} appear{'s' if len(repeated) == 1 else ''} {times}")
    missing = [card for card in FULL_DECK if card not in counts]
    if faults and UNKNOWN not in cards and 0 < len(missing) <= _MOST_CARDS_TO_NAME:
        faults.append(f"{_listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise InputError("; ".join(faults))


_MOST_CARDS_TO_NAME = 8


def _listed(cards: Sequence[Card]) -> str:
    *others, last = map(str, sorted(cards, reverse=True))
    return f"{', '.join(others)} and {last}" if others else last
