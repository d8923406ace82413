"""Sets of cards as 64-bit words.

Each suit has a 16-bit lane, with the suits of one colour side by side:

    63            48 47            32 31            16 15             0
    ...KQJT98765432A ...KQJT98765432A ...KQJT98765432A ...KQJT98765432A
         hearts          diamonds          spades           clubs

A card's *twin* has its rank and colour, and the two are a *pair*. Its *parents* are the pair it
can lie on, and its *children* the pair that can lie on it. A card alone is its bit's index.
"""

from typing import TypeAlias

from ..compiler import inlined
from ..compiler.intrinsics import count, leading_zeros, shift_right

Cards: TypeAlias = int

LANE_SUITS = "CSDH"
LANE_WIDTH = 16
SUIT = 0x1FFF
ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
DECK = ACES * SUIT
_FIRST_OF_EACH_COLOUR = 0x0000_FFFF_0000_FFFF


@inlined
def lowest(word: int) -> int:
    """Only the lowest bit."""
    return word & -word


@inlined
def highest(word: int) -> int:
    """Only the highest bit, of a word that has one."""
    return 1 << (63 - leading_zeros(word))


@inlined
def twins_of(cards: Cards) -> Cards:
    return (cards & _FIRST_OF_EACH_COLOUR) << 16 | (cards >> 16) & _FIRST_OF_EACH_COLOUR


@inlined
def pairs_touched(cards: Cards) -> Cards:
    """The pairs with at least one card in the set."""
    return cards | twins_of(cards)


@inlined
def pairs_complete(cards: Cards) -> Cards:
    """The pairs with both cards in the set."""
    return cards & twins_of(cards)


@inlined
def _other_colour(cards: Cards) -> Cards:
    return cards << 32 | shift_right(cards, 32)


@inlined
def parents_of(cards: Cards) -> Cards:
    """One parent for each card: a whole pair gives a whole pair."""
    return _other_colour(cards) << 1 & DECK


@inlined
def children_of(cards: Cards) -> Cards:
    """One child for each card: a whole pair gives a whole pair."""
    return _other_colour(cards) >> 1 & DECK


@inlined
def one_of_each(pairs: Cards) -> Cards:
    return pairs & _FIRST_OF_EACH_COLOUR


@inlined
def folded(cards: Cards) -> tuple[Cards, Cards]:
    """The pairs touched and the pairs complete, each as its first card alone. That is quicker."""
    return one_of_each(cards | cards >> LANE_WIDTH), one_of_each(cards & cards >> LANE_WIDTH)


@inlined
def outnumbering(once: Cards, twice: Cards, others: Cards) -> Cards:
    """The whole pairs of which a folded set holds more than `others` does."""
    firsts = once & ~(others | others >> LANE_WIDTH) | twice & ~(others & others >> LANE_WIDTH)
    return firsts | firsts << LANE_WIDTH


@inlined
def pairs_outnumbering(cards: Cards, others: Cards) -> Cards:
    """The pairs of which `cards` holds more than `others` does."""
    once, twice = folded(cards)
    return outnumbering(once, twice, others)


@inlined
def pairs_beneath(heads: Cards, links: Cards) -> Cards:
    """The pairs `heads`, and those that could lie on them in a run of nothing but `links`."""
    heads |= children_of(heads) & links
    links &= children_of(links)
    for distance in (2, 4, 8):
        heads |= heads >> distance & links
        links &= links >> distance
    return heads


@inlined
def run_up(cards: Cards) -> Cards:
    """The unbroken run from the ace in each suit, found by one addition's carries."""
    return cards & ~(cards + ACES)


@inlined
def up_to_the_highest(cards: Cards) -> Cards:
    """In each suit, the highest card of the set and every card below it."""
    for distance in (1, 2, 4, 8):
        cards |= cards >> distance & ACES * (SUIT >> distance)
    return cards


@inlined
def next_up(home: Cards) -> Cards:
    """The card that each foundation needs next."""
    return (home + ACES) & DECK


@inlined
def tops_of(home: Cards) -> Cards:
    """The top card of each foundation."""
    return home & ~(home >> 1)


@inlined
def heights_of(home: Cards) -> int:
    """The four foundations' heights, in 16 bits."""
    heights = 0
    for lane in range(4):
        heights = heights << 4 | count(home >> LANE_WIDTH * lane & SUIT)
    return heights
