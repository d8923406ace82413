"""What stays the same through a search: the rules, and where each card started."""

from typing import Annotated, TypeAlias

import numpy as np

from ..compiler import Array, Struct, entry_point, inlined
from ..compiler.intrinsics import count, trailing_zeros
from .bits import DECK, KINGS, Cards
from .layout import COLUMN_COUNT, TALON_SIZE, Layout

UNLIMITED = 60
"""A number of recycles that no line can use up: each is made to play one of 24 cards.

Any free recycles are counted on top of it.
"""

NO_LINE = -(1 << 20)
"""Fewer points than any line earns."""

RULES = np.dtype(
    [
        (name, np.int64)
        for name in (
            "draw",
            "recycles",
            "worry_back",  # The cards that may leave a foundation: all, or none.
            "any_space",
            "home_points",
            "landing_points",
            "turn_up_points",
            "recycle_points",
            "worry_points",
            "charged_from",  # A recycle costs its points once no more than so many are left.
            "least_points",  # Where the score has a floor, what that leaves a line. Or NO_LINE.
            "is_irregular",  # The table is, so that only `most_points` bounds a score.
            "target_cards",  # A line must end with `target_count` of these at home.
            "target_count",
            "most_home",  # It has ended by the time that so many cards are home.
            "unknown",  # If there are any, a line must show one of these cards, and nothing else.
            "cuts",
        )
    ]
)

STATE = np.dtype(
    [
        (name, np.int64)
        for name in ("locked", "tops", "stock", "home", "progress", "waste", "recycles")
    ]
)

GAME = np.dtype(
    [
        ("rules", RULES),
        ("start", STATE),
        ("floor", np.int64),  # In a search for the fewest moves: a line must earn more.
        ("locked", np.int64),  # At first, even once a search has moved `start` on.
        ("stock", np.int64),
        ("bottoms", np.int64),  # The locked cards that lie on the table.
        ("beneath", np.int64, 64),  # For a locked card, the card it lies on.
        ("buried", np.int64, 64),  # For a locked card, all the cards under it.
        ("column", np.int64, 64),  # For a locked card, all those locked in its column.
        ("step", np.int64, 64),  # What the card's first move takes from `State.progress`.
        ("in_slots", np.int64, (3, 256)),  # The cards in each byte of a set of slots.
        ("bias", np.int16, 128),  # For each move, what is added to its priority.
    ]
)

Game: TypeAlias = Annotated[Struct, GAME]
Rules: TypeAlias = Annotated[Struct, RULES]

ALL_SLOTS = (1 << TALON_SIZE) - 1
_NO_CARD = 62


@inlined
def look_up_slots(lookup: Array, slots: int) -> int:
    """The union of a lookup's entries for the three bytes of a set of slots."""
    union: int = lookup[0, slots & 255] | lookup[1, slots >> 8 & 255] | lookup[2, slots >> 16]
    return union


@inlined
def cards_in(game: Struct, slots: int) -> Cards:
    return look_up_slots(game.in_slots, slots)


@inlined
def _union_over(lookup: Array, cards: Cards) -> int:
    """Most sets have up to two cards. Those take no branch, which would often be mispredicted."""
    union = 0
    for _ in range(2):
        union |= lookup[trailing_zeros(cards | 1 << _NO_CARD)]
        cards &= cards - 1
    while cards:
        union |= lookup[trailing_zeros(cards)]
        cards &= cards - 1
    return union


@inlined
def slots_holding(game: Struct, cards: Cards) -> int:
    return _union_over(game.step, cards)


@inlined
def cards_beneath(game: Struct, locked: Cards) -> Cards:
    return _union_over(game.beneath, locked)


@inlined
def meets_target(game: Struct, home: Cards) -> bool:
    return bool(count(home & game.rules.target_cards) >= game.rules.target_count)


@entry_point
def set_up(game: Game, layout: Layout, rules: Rules) -> None:
    game.rules = rules
    for move in range(len(game.bias)):
        game.bias[move] = 0
    start, game.step[_NO_CARD], game.beneath[_NO_CARD] = game.start, 0, 0
    start.stock = start.locked = start.tops = game.bottoms = 0
    for slot in range(layout.talon_size):
        card = layout.talon[slot]
        game.step[card] = 1 << slot
        game.in_slots[slot >> 3, 1 << (slot & 7)] = 1 << card
        start.stock |= 1 << card
    for byte in range(3):
        lookup = game.in_slots[byte]
        lookup[0] = 0
        for bit in range(8):
            for slots in range(1, 1 << bit):
                lookup[slots | 1 << bit] = lookup[slots] | lookup[1 << bit]
    start.progress = (1 << layout.talon_size) - 1
    start.waste = (1 << layout.waste_size) - 1
    start.recycles = game.rules.recycles
    start.home = DECK & ~start.stock

    digit = 1 << TALON_SIZE
    for column in range(COLUMN_COUNT):
        cards, height = layout.columns[column], layout.height[column]
        for depth in range(height):
            start.home &= ~(1 << cards[depth])
        if height == 0 or (layout.face_down[column] == 0 and KINGS >> cards[0] & 1):
            continue
        beneath = buried = 0
        for depth in range(layout.face_down[column] + 1):
            card = cards[depth]
            game.beneath[card], game.buried[card], game.step[card] = beneath, buried, digit
            beneath = 1 << card
            buried |= beneath
            start.progress += digit
        for depth in range(layout.face_down[column] + 1):
            game.column[cards[depth]] = buried
        game.bottoms |= 1 << cards[0]
        start.locked |= buried
        start.tops |= beneath
        digit *= layout.face_down[column] + 2
    game.locked, game.stock = start.locked, start.stock
