"""Sets of cards as integers. Clubs, spades, diamonds and hearts have 16 bits each, ace first."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ..game.cards import FULL_DECK, Card

Cards: TypeAlias = int

BIT = {card: 1 << 16 * "CSDH".index(card.suit) + card.rank - 1 for card in FULL_DECK}
CARD = {bit: card for card, bit in BIT.items()}
DECK = sum(CARD)
ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
_SUIT = 0x1FFF
_CLUBS_AND_DIAMONDS = 0x0000_FFFF_0000_FFFF


def set_of(cards: Iterable[Card]) -> Cards:
    return sum({BIT[card] for card in cards})


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield cards & -cards
        cards &= cards - 1


def pairs(cards: Cards) -> tuple[Cards, Cards]:
    """The pairs, of one rank and colour, that have at least one card in the set; and both."""
    one, other = cards & _CLUBS_AND_DIAMONDS, cards >> 16 & _CLUBS_AND_DIAMONDS
    return (one | other) * 0x1_0001, (one & other) * 0x1_0001


def parents(cards: Cards) -> Cards:
    """For each card but a king, one that it can lie on. A pair gives a pair."""
    return (cards << 33 | cards >> 32 << 1) & DECK


def children(cards: Cards) -> Cards:
    return (cards << 31 | cards >> 33) & DECK


def below(cards: Cards) -> Cards:
    """The lower cards of their suits."""
    cards = cards >> 1 & DECK
    for ranks in (1, 2, 4, 8):
        cards |= cards >> ranks & ACES * (_SUIT >> ranks)
    return cards


def and_above(card: Cards) -> Cards:
    """A card, and the higher ones of its suit."""
    return _SUIT << (card.bit_length() & ~15) & -card
