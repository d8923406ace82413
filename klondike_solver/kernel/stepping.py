"""Many games that are played a move at a time, and what each one's player sees, as numbers.

A card's *code* runs from 1 to 52 in the order of `FULL_DECK`. An *action* is 0 to turn the stock,
or else names a card and the column or foundation that it goes to.
"""

from typing import Annotated

import numpy as np

from .board.bits import DECK, KINGS, LANE_SUITS, LANE_WIDTH, Cards, children_of, pairs_touched
from .board.layout import (
    COLUMN_COUNT,
    DRAW,
    FOUNDATION,
    LAYOUT,
    NO_PASS_LIMIT,
    RECYCLE,
    TALLEST_COLUMN,
    TALON_SIZE,
    WASTE,
    real_move,
)
from .compiler import Array, Struct, Words, entry_point, inlined, subroutine
from .compiler.intrinsics import count
from .lines.replay import HOUSE_RULES, TOTALS, replay

_TARGETS = COLUMN_COUNT + 1
_UNSEEN = 53
_SUIT_NUMBERS = np.array(["CDHS".index(suit) for suit in LANE_SUITS])
_CODES = (13 * _SUIT_NUMBERS[:, None] + np.arange(1, LANE_WIDTH + 1)).ravel()

SEAT = np.dtype(
    [("rules", HOUSE_RULES), ("totals", TOTALS)]
    + [(name, np.int64) for name in ("target_cards", "target_count", "least_score")]
    + [("hidden", np.int64), ("on_show", np.int64)]  # The latter: how many cards a draw shows.
    + [("layout", LAYOUT)],
    align=True,
)
SIGHT = np.dtype(
    [
        ("columns", np.int8, (COLUMN_COUNT, TALLEST_COLUMN)),
        ("stock", np.int8, TALON_SIZE),
        ("waste", np.int8, TALON_SIZE),
        ("foundations", np.int8, 4),
        ("recycles", np.int32, (1,)),
        ("score", np.int32, (1,)),
        ("cards_home", np.int8),
        ("is_won", np.bool_),
        ("may_go_on", np.bool_),
        ("mask", np.int8, 1 + 52 * _TARGETS),
        ("lifts", np.int16, _UNSEEN),  # By its code, each card's move from where it is.
    ],
    align=True,
)


@inlined
def _code_seen(seat: Struct, card: int) -> int:
    code: int = _UNSEEN if seat.hidden >> card & 1 else _CODES[card]
    return code


@subroutine
def _allow(sight: Struct, takes: Words, card: int, source: int, is_bare: bool) -> None:
    """Mark the card's moves. `takes` has the cards that each column takes, and then those due."""
    code = _CODES[card]
    sight.lifts[code] = real_move(card, source, 0)
    for target in range(COLUMN_COUNT + is_bare):
        if takes[target] >> card & 1:
            sight.mask[1 + (code - 1) * _TARGETS + target], sight.may_go_on = 1, True


@inlined
def _mark_legal_actions(seat: Struct, sight: Struct, due: Cards, takes: Words) -> None:
    layout, rules = seat.layout, seat.rules
    for column in range(COLUMN_COUNT):
        takes[column] = DECK if rules.any_space else KINGS
        if layout.height[column]:
            top = layout.columns[column, layout.height[column] - 1] + 0
            takes[column] = children_of(pairs_touched(1 << top))
    takes[COLUMN_COUNT] = due
    for column in range(COLUMN_COUNT):
        height = layout.height[column] + 0
        for depth in range(layout.face_down[column], height):
            _allow(sight, takes, layout.columns[column, depth] + 0, column + 1, depth == height - 1)
    if layout.waste_size:
        _allow(sight, takes, layout.talon[layout.waste_size - 1] + 0, WASTE, True)
    for lane in range(4):
        if rules.worry_back and seat.totals.home[lane]:
            _allow(sight, takes, LANE_WIDTH * lane + seat.totals.home[lane] - 1, FOUNDATION, False)
    has_a_pass = rules.passes == NO_PASS_LIMIT or seat.totals.recycles + 1 < rules.passes
    if layout.waste_size < layout.talon_size or (has_a_pass and layout.talon_size):
        sight.mask[0], sight.may_go_on = 1, True


@entry_point
def look_at_games(
    seats: Annotated[Array, SEAT], sights: Annotated[Array, SIGHT], scratch: Words
) -> None:
    """Fill zeroed sights. `scratch` has a word for each target of an action."""
    for index in range(len(seats)):
        seat, sight = seats[index], sights[index]
        layout, totals, home, due = seat.layout, seat.totals, 0, 0
        for column in range(COLUMN_COUNT):
            for depth in range(layout.height[column]):
                card = layout.columns[column, depth] + 0
                if depth >= layout.face_down[column]:
                    seat.hidden &= ~(1 << card)
                sight.columns[column, depth] = _code_seen(seat, card)
        drawn = layout.waste_size + 0
        for slot in range(layout.talon_size):
            card = layout.talon[slot] + 0
            if slot == drawn - 1:
                seat.hidden &= ~(1 << card)
            if slot < drawn:
                sight.waste[drawn - 1 - slot] = _code_seen(seat, card)
            else:
                sight.stock[slot - drawn] = _code_seen(seat, card)
        for lane in range(4):
            sight.foundations[_SUIT_NUMBERS[lane]] = totals.home[lane]
            home |= (1 << totals.home[lane]) - 1 << LANE_WIDTH * lane
            due |= 1 << totals.home[lane] << LANE_WIDTH * lane
        sight.recycles[0], sight.score[0] = totals.recycles, totals.score
        sight.cards_home = count(home)
        has_the_cards = count(home & seat.target_cards) >= seat.target_count
        sight.is_won = has_the_cards and totals.score >= seat.least_score
        if not sight.is_won:
            _mark_legal_actions(seat, sight, due, scratch)


@entry_point
def play_actions(
    seats: Annotated[Array, SEAT], sights: Annotated[Array, SIGHT], actions: Words, scratch: Words
) -> int:
    """Play each that its sight allows. Returns how many of those the replay refused: none."""
    refused, move = 0, scratch[:1]
    for index in range(len(seats)):
        seat, sight, action = seats[index], sights[index], actions[index]
        if not sight.mask[action]:
            continue
        layout, drawn = seat.layout, seat.layout.waste_size + 0
        move[0] = DRAW if drawn < layout.talon_size else RECYCLE
        if action:
            target = (action - 1) % _TARGETS + 1
            lift = sight.lifts[(action - 1) // _TARGETS + 1]
            move[0] = lift | (FOUNDATION if target == _TARGETS else target)
        refused += 1 - replay(seat.rules, layout, seat.totals, move)
        for slot in range(max(drawn, layout.waste_size - seat.on_show), layout.waste_size):
            seat.hidden &= ~(1 << layout.talon[slot] + 0)
    return refused
