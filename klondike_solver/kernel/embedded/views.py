"""From a table to what the blind player sees of it, and from the player's steps to real moves."""

from ..blind.view import DRAW as DRAW_STEP
from ..blind.view import NO_CARD as NOT_SEEN
from ..board.bits import DECK, KINGS, LANE_WIDTH, pairs_touched, parents_of
from ..board.layout import (
    COLUMN_COUNT,
    DRAW,
    FOUNDATION,
    NO_PASS_LIMIT,
    RECYCLE,
    TALON_SIZE,
    WASTE,
    real_move,
)
from ..board.moves import CARD, LAND
from ..compiler import Struct, Words, inlined, subroutine
from ..compiler.intrinsics import count
from .interface import CARD_OF, NOT_A_CARD
from .memory import copy_table
from .positions import put_stand_ins
from .tables import NO_CARD, plays, top_of, unknown_on_show

_MOST_RECYCLES = 1 << 20
_NOWHERE = 0


@inlined
def hide_unseen_cards(table: Struct) -> None:
    """As `Deal.hidden_at_first` does. A position that names every card is taken for a deal, and
    any other for a board, whose author has seen what it names."""
    layout, face_down, stock = table.layout, 0, 0
    for column in range(COLUMN_COUNT):
        for depth in range(layout.face_down[column]):
            face_down |= 1 << layout.columns[column, depth]
    if not (table.unknown or table.totals.recycles):
        for slot in range(layout.waste_size, layout.talon_size):
            stock |= 1 << layout.talon[slot]
    if not face_down & table.unknown:
        table.unknown |= face_down | stock
    put_stand_ins(table, table.unknown)


@subroutine
def _nth_unknown(table: Struct, number: int) -> int:
    """In the order of the deck, and round again."""
    number %= count(table.unknown)
    for card in CARD_OF:
        if card != NOT_A_CARD and table.unknown >> card & 1:
            if not number:
                break
            number -= 1
    return int(card)


@inlined
def name_face_up_cards(table: Struct, source: Struct, cut: int) -> None:
    """Copy the source, taking its unknown cards that show from a cut of all the unknown ones."""
    copy_table(table, source)
    layout, shown = table.layout, unknown_on_show(source)
    for number in range(count(shown)):
        table.unknown ^= 1 << _nth_unknown(source, cut + number)
    put_stand_ins(table, source.unknown ^ shown)
    for pile in range(1, WASTE + 1):
        top = top_of(source.layout, pile)
        if top != NO_CARD and shown >> top & 1:
            card, cut = _nth_unknown(source, cut), cut + 1
            if pile == WASTE:
                layout.talon[layout.waste_size - 1] = card
            else:
                layout.columns[pile - 1, layout.height[pile - 1] - 1] = card
    if count(table.unknown) == 1:
        table.unknown = 0


@inlined
def set_up_view(searcher: Struct, view: Struct, table: Struct, passes: int) -> None:
    """Both start as zeros. No stand-in gets into either."""
    layout, known, tops = table.layout, DECK ^ table.unknown, 0
    for column in range(COLUMN_COUNT):
        cards, under = layout.columns[column], layout.face_down[column] + 0
        for depth in range(under):
            view.buried |= known & 1 << cards[depth]
            is_seen = known >> cards[depth] & 1
            searcher.face_down[column, depth] = cards[depth] if is_seen else NOT_SEEN
        for depth in range(under, layout.height[column]):
            card = 1 << cards[depth]
            if depth == under and (under or not (searcher.any_space or card & KINGS)):
                view.tops |= card
                view.over_one |= card * (under & 1)
                view.over_two |= card * (under >> 1 & 1)
                view.over_four |= card * (under >> 2)
            else:
                view.free |= card
        tops |= (cards[under] + 0 if under else NOT_SEEN) << 8 * column
    view.columns = tops if view.buried else 0
    view.slots, view.waste = (1 << layout.talon_size) - 1, (1 << layout.waste_size) - 1
    for slot in range(TALON_SIZE):
        view.talon[slot] = NOT_SEEN
        if slot < layout.talon_size and known >> layout.talon[slot] & 1:
            view.talon[slot] = layout.talon[slot]
            view.stock |= 1 << layout.talon[slot]
        else:
            view.unseen |= view.slots & 1 << slot
    for lane in range(len(table.totals.home)):
        view.home |= (1 << table.totals.home[lane]) - 1 << lane * LANE_WIDTH
    view.unknown = table.unknown | view.buried
    left = min(passes - 1 - table.totals.recycles, _MOST_RECYCLES)
    view.recycles = NO_PASS_LIMIT if passes == NO_PASS_LIMIT else left


@subroutine
def _parent_for(table: Struct, card: int) -> int:
    """Of two, the one that is further from going home, since the card would have to hop off."""
    parents, choice, least = pairs_touched(parents_of(1 << card)), _NOWHERE, LANE_WIDTH
    for pile in range(1, COLUMN_COUNT + 1):
        top = top_of(table.layout, pile)
        if top != NO_CARD and parents >> top & 1 and table.totals.home[top // LANE_WIDTH] < least:
            choice, least = pile, table.totals.home[top // LANE_WIDTH]
    return choice


@inlined
def _next_move(table: Struct, step: int) -> tuple[int, bool]:
    """As in `solver/blind/spelling.py`. Also, whether it finishes the step."""
    layout, card, lands = table.layout, step & CARD, step & LAND != 0
    if step == DRAW_STEP:
        return DRAW if layout.waste_size < layout.talon_size else RECYCLE, True
    is_home = card % LANE_WIDTH < table.totals.home[card // LANE_WIDTH]
    source, child, space = FOUNDATION if is_home else WASTE, NO_CARD, _NOWHERE
    for column in range(COLUMN_COUNT - 1, -1, -1):
        cards, height = layout.columns[column], layout.height[column]
        space = space if height else column + 1
        for depth in range(height):
            if cards[depth] == card:
                source, child = column + 1, cards[depth + 1] + 0 if depth + 1 < height else NO_CARD
    if not lands:
        if child == NO_CARD:
            return real_move(card, source, FOUNDATION), True
        card = child
    target = _parent_for(table, card) or space
    if target:
        return real_move(card, source, target), lands
    for column in range(COLUMN_COUNT):  # A run may be lying in a space although it has a parent.
        card = layout.columns[column, 0] + 0
        if not layout.face_down[column] and _parent_for(table, card):
            return real_move(card, column + 1, _parent_for(table, card)), False
    return real_move(card, source, source), True  # The referee will object.


@inlined
def play_steps(engine: Struct, table: Struct, steps: Words) -> int:
    """Spell them, under the referee's eye. Returns how many moves, or -1 if one is illegal."""
    length = 0
    for step in steps:
        is_done = False
        while not is_done:
            engine.real[length], is_done = _next_move(table, step)
            if not plays(engine, engine.rules, table, engine.real[length]):
                return -1
            length += 1
    return length
