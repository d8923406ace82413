"""Numbered deals."""

from .cards import FULL_DECK, Card
from .errors import InputError

_WORD = 2**64


def deal_deck(seed: int, dealer: str = "native") -> tuple[Card, ...]:
    """The cards of a numbered deal, in dealing order."""
    if dealer != "native":
        raise InputError(f"there is no dealer called {dealer!r}")
    if not 0 <= seed < _WORD:
        raise InputError(f"a native seed is 0 to {_WORD - 1}, not {seed}")
    cards = list(FULL_DECK)
    for index in range(51, 0, -1):
        seed = (seed + 0x9E3779B97F4A7C15) % _WORD
        mixed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        other = (mixed ^ mixed >> 31) % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return tuple(cards)
