"""Spell out a search's line as real moves, with its draws, recycles and hops."""

from typing import Annotated, TypeAlias

import numpy as np

from ..board.bits import KINGS, Cards, pairs_touched, parents_of
from ..board.game import GAME, Rules, set_up
from ..board.layout import COLUMN_COUNT, DRAW, FOUNDATION, LAYOUT, RECYCLE, WASTE, Layout, real_move
from ..board.moves import (
    CARD,
    EARLY_RECYCLE,
    KIND,
    LAND,
    SHOW,
    TO_SPACE,
    draws_left,
    draws_to,
    needs_recycle,
    play,
)
from ..board.state import State, free_cards, load
from ..compiler import Struct, Words, entry_point, inlined, subroutine
from .tidy import bring_forward, first_to_tidy, tidy

SPELLING_BUFFER = np.dtype([("game", GAME), ("layout", LAYOUT)], align=True)
"""A copy of the cards, on which the moves are played as they are spelled."""
SpellingBuffer: TypeAlias = Annotated[Struct, SPELLING_BUFFER]

_NOWHERE = -1


@inlined
def _uncovered(layout: Struct, column: int) -> Cards:
    height = layout.height[column]
    card: Cards = (height > 0) << layout.columns[column, max(height - 1, 0)] + 0
    return card


@subroutine
def _find(layout: Struct, card: int) -> tuple[int, int]:
    """The card's column and depth. Most that move are uncovered, so those are looked at first."""
    found = _NOWHERE
    for column in range(COLUMN_COUNT):
        found = column if _uncovered(layout, column) >> card & 1 else found
    if found >= 0:
        return found, layout.height[found] - 1
    for column in range(COLUMN_COUNT):
        for depth in range(layout.height[column] - 1, -1, -1):
            if layout.columns[column, depth] == card:
                return column, depth
    return _NOWHERE, _NOWHERE


@inlined
def _parent_to_avoid(card: int, parents: Cards, rest: Words) -> Cards:
    """Of two bare parents: the choice that leaves the first to go home bare at that time."""
    pair, lying = pairs_touched(1 << card), 1 << card
    for index in range(len(rest)):
        later, kind = 1 << (rest[index] & CARD), rest[index] & KIND
        if later & pair:
            lying = lying | later if kind == LAND else lying & ~later
        if not lying:
            break
        if later & parents and not kind:
            avoided: int = later if lying >> card & 1 else parents ^ later
            return avoided
    return 0


@subroutine
def _parent_column(layout: Struct, card: int, rest: Words) -> int:
    parents, choice = pairs_touched(parents_of(1 << card)), _NOWHERE
    for column in range(COLUMN_COUNT):
        top = _uncovered(layout, column)
        if top & parents and (choice < 0 or _parent_to_avoid(card, parents, rest) == parents ^ top):
            choice = column
    return choice


@subroutine
def _shift(layout: Struct, card: int, source: int, target: int, real: Words, written: int) -> int:
    """Move a card with its run, from a column or the pile `source`, to a column or home."""
    column, depth = _find(layout, card) if source == _NOWHERE else (_NOWHERE, 0)
    real[written] = real_move(card, source if column < 0 else column + 1, target + 1)
    if target < COLUMN_COUNT:
        for index in range(depth, depth + 1 if column < 0 else layout.height[column]):
            moved = card if column < 0 else layout.columns[column, index]
            layout.columns[target, layout.height[target]] = moved
            layout.height[target] += 1
    if column >= 0:
        layout.height[column] = depth
    return written + 1


@subroutine
def _space(layout: Struct, state: State, rest: Words, real: Words, written: int) -> tuple[int, int]:
    """An empty column. If there is none, a run that was parked on the table goes onto a parent."""
    for column in range(COLUMN_COUNT):
        if not layout.height[column]:
            return column, written
    for column in range(COLUMN_COUNT):
        card = layout.columns[column, 0] + 0
        if (free_cards(state) & ~KINGS) >> card & 1:
            target = _parent_column(layout, card, rest)
            if target >= 0:
                return column, _shift(layout, card, _NOWHERE, target, real, written)
    return 0, written  # The referee will object.


@subroutine
def _land(
    layout: Struct, state: State, move: int, source: int, rest: Words, real: Words, written: int
) -> int:
    target = _NOWHERE if move & KIND == TO_SPACE else _parent_column(layout, move & CARD, rest)
    if target < 0:
        target, written = _space(layout, state, rest, real, written)
    return _shift(layout, move & CARD, source, target, real, written)


@subroutine
def _card_in_the_way(layout: Struct, state: State, move: int) -> int:
    """What must hop before this card can go home, if anything."""
    free = free_cards(state)
    if move & KIND or not ((state.tops | free) & pairs_touched(parents_of(free))) >> move & 1:
        return _NOWHERE
    column, depth = _find(layout, move)
    child: int = layout.columns[column, depth + 1] if depth + 1 < layout.height[column] else -1
    return child


@inlined
def _put_off_a_hop(game: Struct, layout: Struct, state: State, line: Words) -> None:
    """If the first move needs a hop, make another first: the card in the way may go home."""
    if _card_in_the_way(layout, state, line[0]) >= 0:
        for later in range(1, len(line)):
            needs_no_hop = _card_in_the_way(layout, state, line[later]) < 0
            if needs_no_hop and bring_forward(game, state, line, later, 0):
                return


@inlined
def _turn_the_stock(game: Struct, state: State, card: int, real: Words, written: int) -> int:
    is_early = card == EARLY_RECYCLE
    recycles = is_early or needs_recycle(game, state, card)
    turns = (draws_left(game, state) if is_early else draws_to(game, state, card)) + recycles
    for turn in range(turns):
        real[written + turn] = DRAW
    if recycles:
        real[written + draws_left(game, state)] = RECYCLE
    return written + turns


@entry_point
def spell(
    start: Layout, rules: Rules, line: Words, is_tidied: bool, buffer: SpellingBuffer, real: Words
) -> int:
    """Write the real moves of a line from a layout, and return how many. The line is used up."""
    buffer.layout = start
    game, layout = buffer.game, buffer.layout
    set_up(game, layout, rules)
    first = first_to_tidy(game, line) if is_tidied else len(line)
    state, written, length = load(game.start), 0, len(line)
    for index in range(len(line)):
        if index == first:
            length = first + tidy(game, state, line[first:])
        if index >= length:
            break
        if index >= first:
            _put_off_a_hop(game, layout, state, line[index:length])
        move, rest = line[index], line[index + 1 : length]
        card = move & CARD
        source = WASTE if state.stock >> card & 1 else _NOWHERE
        if state.home >> card & 1:
            source = FOUNDATION
        # The recycle that leads to a fresh start is left out if nothing has been drawn.
        is_recycle = move == EARLY_RECYCLE and (state.waste != 0 or rules.recycle_points > 0)
        if source == WASTE or is_recycle:
            written = _turn_the_stock(game, state, card, real, written)
        if move & LAND:
            written = _land(layout, state, move, source, rest, real, written)
        elif move != EARLY_RECYCLE and move & KIND != SHOW:
            child = _card_in_the_way(layout, state, move)
            if child >= 0:
                written = _land(layout, state, child | LAND, _NOWHERE, rest, real, written)
            written = _shift(layout, card, source, FOUNDATION - 1, real, written)
        state = play(game, state, move)
    return written
