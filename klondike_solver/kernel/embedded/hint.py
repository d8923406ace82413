"""The easiest headway that keeps the win (docs/proofs/hints.md)."""

from ...game.cards import KING
from ..board.layout import COLUMN_COUNT, FOUNDATION, real_move
from ..compiler import Struct, inlined
from .interface import BY_MEMORY, CODE_OF, UNDECIDED, WINNABLE
from .memory import copy_table
from .tables import NO_CARD, answer_with_line, plays, top_of
from .verdict import begin_verdict
from .ways import NO_STEP, begin_ways, is_headway, spell_way, take_step


@inlined
def _lowest_card_home(layout: Struct) -> int:
    """With nothing face down and no talon, that is always legal. Otherwise, 0."""
    move, least = 0, KING + 1 << 8
    for column in range(COLUMN_COUNT):
        if layout.talon_size or layout.face_down[column]:
            return 0
        card = top_of(layout, column + 1)
        if card != NO_CARD:
            rank_and_suit = (CODE_OF[card] & 15) << 8 | CODE_OF[card]
            if rank_and_suit < least:
                move, least = real_move(card, column + 1, FOUNDATION), rank_and_suit
    return move


@inlined
def begin_hint(engine: Struct) -> bool:
    """The start has been won by the spelled line. Is there more to do?"""
    move = _lowest_card_home(engine.start.layout)
    if move:
        engine.real[0] = move
        answer_with_line(engine, 1)
        return False
    # If a limit hides the easiest way, the answer is that line, up to its first headway.
    table, length, has_headway = engine.spare, 0, False
    copy_table(table, engine.start)
    while length < engine.search.length and not has_headway:
        has_headway = is_headway(engine.rules, table.layout, engine.real[length])
        plays(engine, engine.rules, table, engine.real[length])
        length += 1
    answer_with_line(engine, length)
    begin_ways(engine)
    engine.step = NO_STEP
    return length > 0


@inlined
def go_on_with_hint(engine: Struct) -> bool:
    """`step` ends the way whose verdict has just come, if one has. Is there more to do?"""
    search = engine.search
    if engine.step != NO_STEP and search.verdict == WINNABLE:
        answer_with_line(engine, spell_way(engine, engine.step))
        return False
    if engine.step != NO_STEP and search.verdict == UNDECIDED:
        engine.answer.stopped_by = search.stopped_by
        return False
    step, ends_a_way = take_step(engine)
    if step == NO_STEP:  # Some way keeps the win, so the room for steps has run out.
        engine.answer.stopped_by = BY_MEMORY
        return False
    engine.step = step if ends_a_way else NO_STEP
    if ends_a_way:
        begin_verdict(engine, engine.spare)
    return True
