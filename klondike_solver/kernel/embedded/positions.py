"""A caller's position and rules: checked as `game/position.py` does, packed, and written back."""

from ...game.cards import KING
from ...game.schema import MOST_DRAWN
from ..board.bits import DECK, LANE_WIDTH, Cards, pairs_touched, parents_of
from ..board.layout import COLUMN_COUNT, NO_PASS_LIMIT, TALON_SIZE
from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from . import messages
from .interface import (
    CARD_OF,
    CODE_OF,
    LANE_OF,
    NOT_A_CARD,
    OK,
    PILE_COUNT,
    STOCK_PILE,
    UNKNOWN_CODE,
    WASTE_PILE,
)
from .messages import refuse

_GAP = 15
"""Where an unknown card waits for its stand-in. No card has this bit."""
_LAST_CODE = int(CODE_OF.max())


@inlined
def _check_cards(engine: Struct, position: Struct) -> tuple[int, Cards]:
    """Are these the 52 cards, once each? Also returns those that are not named."""
    home = 0
    for suit in range(len(LANE_OF)):
        height = position.foundations[suit] & 255
        if height > KING:
            return refuse(engine, messages.BAD_FOUNDATION, height, 0, 0), 0
        home |= (1 << height) - 1 << LANE_OF[suit] * LANE_WIDTH
    unnamed, total = DECK ^ home, count(home)
    for pile in range(PILE_COUNT):
        size = position.piles[pile].size & 255
        if size > TALON_SIZE:
            return refuse(engine, messages.HUGE_PILE, pile, 0, 0), 0
        total += size
        for index in range(size):
            code = position.piles[pile].cards[index] & 255
            if code == UNKNOWN_CODE:
                continue
            if CARD_OF[code] == NOT_A_CARD:
                return refuse(engine, messages.NO_SUCH_CARD, pile, code, 0), 0
            card = 1 << CARD_OF[code]
            if not card & unnamed:
                fault = messages.ALSO_HOME if card & home else messages.REPEATED
                return refuse(engine, fault, code, pile, 0), 0
            unnamed ^= card
    if total == count(DECK):
        return OK, unnamed
    if total == count(DECK ^ unnamed):
        return refuse(engine, messages.MISSING, total, CODE_OF[trailing_zeros(unnamed)], 0), 0
    return refuse(engine, messages.WRONG_COUNT, total, 0, 0), 0


@inlined
def _check_columns(engine: Struct, position: Struct) -> int:
    for pile in range(0, STOCK_PILE, 2):
        depth, run = position.piles[pile].size + 0, position.piles[pile + 1]
        if depth >= COLUMN_COUNT:
            return refuse(engine, messages.DEEP_COLUMN, pile, depth, 0)
        if depth and not run.size:
            return refuse(engine, messages.ALL_FACE_DOWN, pile, 0, 0)
        for index in range(1, run.size):
            below, above = run.cards[index - 1] + 0, run.cards[index] + 0
            if below == UNKNOWN_CODE or above == UNKNOWN_CODE:
                return refuse(engine, messages.UNKNOWN_IN_RUN, pile, 0, 0)
            if not pairs_touched(parents_of(1 << CARD_OF[above])) >> CARD_OF[below] & 1:
                return refuse(engine, messages.BROKEN_RUN, pile, above, below)
    for depth in range(1, COLUMN_COUNT):
        columns = 0
        for pile in range(0, STOCK_PILE, 2):
            columns += position.piles[pile].size >= depth
        if columns > COLUMN_COUNT - depth:
            return refuse(engine, messages.DEEP_COLUMNS, columns, depth, COLUMN_COUNT - depth)
    return OK


@subroutine
def _pack(lower: Struct, upper: Struct, cards: Array) -> int:
    """One pile upon another. Returns their size."""
    for index in range(lower.size + upper.size):
        code = lower.cards[index] if index < lower.size else upper.cards[index - lower.size]
        cards[index] = _GAP if code == UNKNOWN_CODE else CARD_OF[code]
    return int(lower.size + upper.size)


@subroutine
def put_stand_ins(table: Struct, replaced: Cards) -> None:
    """The unknown cards take the places of these, in an order that tells nothing of them."""
    layout, code = table.layout, _LAST_CODE
    for pile in range(COLUMN_COUNT + 1):
        is_column = pile < COLUMN_COUNT
        cards = layout.columns[pile] if is_column else layout.talon[:]
        for index in range(layout.height[pile] if is_column else layout.talon_size):
            if replaced >> cards[index] & 1:
                while CARD_OF[code] == NOT_A_CARD or not table.unknown >> CARD_OF[code] & 1:
                    code -= 1
                cards[index], code = CARD_OF[code], code - 1


@subroutine
def read_rules(engine: Struct, given: Struct, rules: Struct) -> int:
    """Into house rules with no points. Returns a status."""
    if not 1 <= given.draw <= MOST_DRAWN:
        return refuse(engine, messages.BAD_DRAW, given.draw + 0, 0, 0)
    if given.passes < 0:
        return refuse(engine, messages.BAD_PASSES, given.passes + 0, 0, 0)
    rules.draw, rules.passes = given.draw, given.passes if given.passes else NO_PASS_LIMIT
    rules.worry_back, rules.any_space = given.worry_back != 0, given.any_space != 0
    return OK


@subroutine
def read_position(engine: Struct, position: Struct, rules: Struct, table: Struct) -> int:
    """Returns a status. The searches trust their input, so only a sound position is packed."""
    if position.recycles < 0:
        return refuse(engine, messages.NEGATIVE_RECYCLES, 0, 0, 0)
    if rules.passes != NO_PASS_LIMIT and position.recycles >= rules.passes:
        return refuse(engine, messages.LATE_PASS, position.recycles + 1, rules.passes, 0)
    status, table.unknown = _check_cards(engine, position)
    status = status or _check_columns(engine, position)
    if status != OK:
        return status
    piles, layout = position.piles, table.layout
    stock, waste = piles[STOCK_PILE], piles[WASTE_PILE]
    if stock.size + waste.size > TALON_SIZE:
        return refuse(engine, messages.LONG_TALON, stock.size + waste.size, 0, 0)

    for column in range(COLUMN_COUNT):
        down, up = piles[2 * column], piles[2 * column + 1]
        layout.height[column] = _pack(down, up, layout.columns[column])
        layout.face_down[column] = down.size
    layout.talon_size, layout.waste_size = _pack(waste, stock, layout.talon[:]), waste.size
    for suit in range(len(LANE_OF)):
        table.totals.home[LANE_OF[suit]] = position.foundations[suit]
    table.totals.recycles = position.recycles
    if table.unknown:
        put_stand_ins(table, 1 << _GAP)
    return OK


@subroutine
def _unpack(cards: Array, start: int, end: int, unknown: Cards, pile: Struct) -> None:
    pile.size = end - start
    for index in range(TALON_SIZE):
        is_named = start + index < end and not unknown >> cards[start + index] & 1
        pile.cards[index] = CODE_OF[cards[start + index]] if is_named else UNKNOWN_CODE


@subroutine
def write_position(table: Struct, position: Struct) -> None:
    layout, piles, unknown = table.layout, position.piles, table.unknown
    for column in range(COLUMN_COUNT):
        cards, depth = layout.columns[column], layout.face_down[column] + 0
        _unpack(cards, 0, depth, unknown, piles[2 * column])
        _unpack(cards, depth, layout.height[column] + 0, unknown, piles[2 * column + 1])
    drawn = layout.waste_size + 0
    _unpack(layout.talon[:], 0, drawn, unknown, piles[WASTE_PILE])
    _unpack(layout.talon[:], drawn, layout.talon_size + 0, unknown, piles[STOCK_PILE])
    for suit in range(len(LANE_OF)):
        position.foundations[suit] = table.totals.home[LANE_OF[suit]]
    position.recycles = min(table.totals.recycles, (1 << 31) - 1)
