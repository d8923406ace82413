"""A position as a few words.

A column's card is *locked* until it first moves, and *free* once it lies on a parent (a king: on
the table). Which twin a free card lies on is not recorded, since it can hop to the other.
"""

from typing import NamedTuple

from ..jit.compiler import Record, inlined
from ..jit.intrinsics import count
from .bits import DECK, KINGS, Cards, children_of, heights_of, pairs_outnumbering, parents_of
from .game import ALL_SLOTS
from .layout import COLUMN_COUNT


class State(NamedTuple):
    locked: Cards
    tops: Cards  # The locked cards that are face up.
    stock: Cards  # The waste's cards too.
    home: Cards
    # `stock` and `locked` again, in 40 bits: a *slot* for each stock card in drawing order, and
    # above those the number of locked cards in each column, as digits of a mixed radix.
    progress: int
    waste: int  # The slots that have been drawn.
    recycles: int  # How many are left.


@inlined
def load(record: Record) -> State:
    return State(
        record.locked,
        record.tops,
        record.stock,
        record.home,
        record.progress,
        record.waste,
        record.recycles,
    )


@inlined
def store(record: Record, state: State) -> None:
    record.locked, record.tops, record.stock, record.home = state[:4]
    record.progress, record.waste, record.recycles = state[4:]


@inlined
def with_home(state: State, home: Cards) -> State:
    return State(
        state.locked, state.tops, state.stock, home, state.progress, state.waste, state.recycles
    )


@inlined
def key_of(state: State) -> int:
    """56 bits that say exactly where every card is, but not how far the stock is drawn."""
    return state.progress << 16 | heights_of(state.home)


@inlined
def slots_of(state: State) -> int:
    return state.progress & ALL_SLOTS


@inlined
def free_cards(state: State) -> Cards:
    return DECK & ~(state.locked | state.stock | state.home)


@inlined
def pairs_with_room(face_up: Cards, free: Cards) -> Cards:
    """The pairs with a bare card: more are face up than there are children lying on them."""
    return pairs_outnumbering(face_up, parents_of(free))


@inlined
def cards_with_a_place(room: Cards, free: Cards, locked_columns: int) -> Cards:
    """The cards that have a bare parent, or an empty column."""
    column_is_empty = locked_columns + count(free & KINGS) < COLUMN_COUNT
    return children_of(room) | (KINGS if column_is_empty else 0)
