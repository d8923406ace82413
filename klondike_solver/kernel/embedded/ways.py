"""The ways to make headway, in the order of `solver/advice/headway.py`, which explains them.

A *step* is one move, with the hops that it needs. The steps form a tree, whose root has no move.
"""

from ...game.cards import KING
from ..board.bits import KINGS, LANE_WIDTH, Cards
from ..board.layout import COLUMN_COUNT, DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, real_move
from ..compiler import Struct, inlined, subroutine
from .interface import LANE_OF
from .memory import MOST_STEPS, copy_table
from .tables import (
    NO_CARD,
    card_of,
    is_column,
    is_legal,
    is_won,
    replays,
    source_of,
    target_of,
    top_of,
)

NO_STEP = -1
_ROOT = 0
_NO_MOVE = 0
_TAKEN = (1 << 31) - 1
_EFFORT_OF_WORRYING_BACK = 30
_MOST_CHILDREN = 256
_NODES_FOR_A_PLACE = 50
_BEFORE, _HOPPED, _HOPPED_AGAIN = range(3)


@inlined
def _is_turn(move: int) -> bool:
    return source_of(move) == STOCK or target_of(move) == STOCK


@subroutine
def _heads_its_run(layout: Struct, move: int) -> bool:
    column = source_of(move) - 1
    if not is_column(column + 1) or layout.face_down[column] == layout.height[column]:
        return False
    return bool(layout.columns[column, layout.face_down[column]] == card_of(move))


@subroutine
def is_headway(rules: Struct, layout: Struct, move: int) -> bool:
    source = source_of(move)
    if _is_turn(move) or source == FOUNDATION:
        return False
    if source == WASTE or (target_of(move) == FOUNDATION and not rules.worry_back):
        return True
    if not _heads_its_run(layout, move):
        return False
    may_fill_a_space = rules.any_space or KINGS >> card_of(move) & 1
    return bool(layout.face_down[source - 1] > 0 or not may_fill_a_space)


@inlined
def _is_hop(rules: Struct, layout: Struct, move: int) -> bool:
    is_among_columns = is_column(source_of(move)) and is_column(target_of(move))
    return is_among_columns and not is_headway(rules, layout, move)


_TARGETS = COLUMN_COUNT + 1
_PLACES_IN_A_RUN = KING
_WASTE_TOP = COLUMN_COUNT * _PLACES_IN_A_RUN
_TURNS = (_WASTE_TOP + 1 + len(LANE_OF)) * _TARGETS
_CANDIDATES = _TURNS + 2


@subroutine
def _legal_move(engine: Struct, table: Struct, number: int) -> int:
    """Each move that might be legal has a number, in the referee's order. Or _NO_MOVE."""
    layout, place, target = table.layout, number // _TARGETS, number % _TARGETS or FOUNDATION
    card, source = NO_CARD, FOUNDATION
    if place < _WASTE_TOP:
        column = place // _PLACES_IN_A_RUN
        depth = layout.face_down[column] + place % _PLACES_IN_A_RUN
        if depth < layout.height[column]:
            card, source = layout.columns[column, depth] + 0, column + 1
    elif place == _WASTE_TOP:
        card, source = top_of(layout, WASTE), WASTE
    elif number < _TURNS:
        lane = LANE_OF[place - _WASTE_TOP - 1]
        if table.totals.home[lane]:
            card = lane * LANE_WIDTH + table.totals.home[lane] - 1
    if number >= _TURNS:
        move = DRAW if number == _TURNS else RECYCLE
    elif card == NO_CARD:
        return _NO_MOVE
    else:
        move = real_move(card, source, target)
    return move if is_legal(engine, table, move) else _NO_MOVE


@inlined
def _preference(layout: Struct, move: int) -> int:
    """Among equals, lowest first: turn up a card, from the deepest column; go home, low first."""
    if _heads_its_run(layout, move) and layout.face_down[source_of(move) - 1]:
        return int(COLUMN_COUNT - layout.face_down[source_of(move) - 1])
    rank = card_of(move) % LANE_WIDTH if target_of(move) == FOUNDATION else KING
    return COLUMN_COUNT + 1 + rank


@inlined
def _add_step(engine: Struct, parent: int, last: Struct, moves: tuple[int, int, int]) -> None:
    """Its `rank` packs, from the top: the effort, the hops that come first, and the preference."""
    step, move = engine.steps[engine.step_count], moves[2]
    engine.step_count += 1
    step.parent, step.place, step.length = parent, 0, 0
    for each in moves:
        if each != _NO_MOVE:
            step.moves[step.length] = each
            step.length += 1
    step.is_headway = is_headway(engine.rules, last.layout, move)
    effort = _EFFORT_OF_WORRYING_BACK if source_of(move) == FOUNDATION else 1
    so_far = step.length - 1 if parent == _ROOT else engine.steps[parent].rank >> 5
    step.rank = so_far + (effort << 2) << 5 | _preference(engine.tables[_BEFORE].layout, move)


@subroutine
def _add_steps(
    engine: Struct, parent: int, first_hop: int, landed: Cards, homed: Cards
) -> tuple[Cards, Cards]:
    """Those that follow `first_hop`, if any, but for cards that can land or go home without it.

    Returns the cards that they land, and those that they send home.
    """
    table, before = engine.tables[_HOPPED if first_hop else _BEFORE], engine.steps[parent]
    is_after_turn = parent != _ROOT and _is_turn(before.moves[before.length - 1] + 0)
    landings = homings = 0
    for number in range(_CANDIDATES):
        move, hop, last = _legal_move(engine, table, number), _NO_MOVE, table
        source = source_of(move)
        if move == _NO_MOVE or (is_after_turn and source != STOCK and source != WASTE):
            continue
        if _is_hop(engine.rules, table.layout, move):
            last = engine.tables[_HOPPED_AGAIN]
            copy_table(last, engine.spare)
            card = top_of(last.layout, source)
            hop, move = move, real_move(card, source, FOUNDATION)
            if card == NO_CARD or not is_legal(engine, last, move):
                continue
        if _is_turn(move):
            is_known = first_hop != _NO_MOVE
        elif target_of(move) == FOUNDATION:
            is_known, homings = homed >> card_of(move) & 1 == 1, homings | 1 << card_of(move)
        else:
            is_known, landings = landed >> card_of(move) & 1 == 1, landings | 1 << card_of(move)
        if not is_known:
            _add_step(engine, parent, last, (first_hop, hop, move))
    return landings, homings


@inlined
def _explore(engine: Struct, parent: int) -> None:
    """Add the steps that follow, unless another step has led to the same place."""
    table = engine.tables[_BEFORE]
    place, has_a_space = 1 << 5 | table.layout.waste_size, False
    for lane in range(len(LANE_OF)):
        place = place << 4 | table.totals.home[lane]
    for index in range(engine.step_count):
        if engine.steps[index].place == place:
            return
    engine.steps[parent].place = place
    engine.work += _NODES_FOR_A_PLACE
    landed, homed = _add_steps(engine, parent, _NO_MOVE, 0, 0)
    for column in range(COLUMN_COUNT):
        has_a_space |= table.layout.height[column] == 0
    if has_a_space or not engine.rules.any_space:
        return
    for number in range(_CANDIDATES):  # A hop may empty a column.
        hop = _legal_move(engine, table, number)
        if _is_hop(engine.rules, table.layout, hop) and _heads_its_run(table.layout, hop):
            copy_table(engine.tables[_HOPPED], engine.spare)
            _add_steps(engine, parent, hop, landed, homed)
            return


@subroutine
def spell_way(engine: Struct, last: int) -> int:
    """Write the moves that end with this step as the spelled line, and return how many."""
    length, index = 0, last
    while index != _ROOT:
        length, index = length + engine.steps[index].length, engine.steps[index].parent + 0
    end, index = length, last
    while index != _ROOT:
        step = engine.steps[index]
        end, index = end - step.length, step.parent + 0
        for number in range(step.length):
            engine.real[end + number] = step.moves[number]
    return length


@inlined
def begin_ways(engine: Struct) -> None:
    root = engine.steps[_ROOT]
    root.rank = root.place = root.is_headway = root.length = 0
    engine.step_count = 1


@inlined
def take_step(engine: Struct) -> tuple[int, bool]:
    """The easiest step that is left, or NO_STEP; and whether it ends a way, on the spare table."""
    steps, easiest, least = engine.steps, NO_STEP, _TAKEN
    for index in range(engine.step_count):
        if steps[index].rank < least:
            easiest, least = index, steps[index].rank
    if easiest == NO_STEP or engine.step_count > MOST_STEPS - _MOST_CHILDREN:
        return NO_STEP, False
    engine.work += 1 + engine.step_count // 64
    replays(engine, engine.start, spell_way(engine, easiest))
    ends_a_way = steps[easiest].is_headway != 0 or is_won(engine.spare)
    if not ends_a_way:
        copy_table(engine.tables[_BEFORE], engine.spare)
        _explore(engine, easiest)
    steps[easiest].rank = _TAKEN
    return easiest, ends_a_way
