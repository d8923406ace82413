"""The entry points that `sdk/c/klondike.c` calls. Each returns one of the header's statuses."""

from ..board.dealing import NATIVE, deal
from ..board.layout import DRAW, FOUNDATION, RECYCLE, real_move
from ..compiler import Struct, entry_point, inlined
from ..compiler.intrinsics import count
from . import messages
from .grade import begin_grade, go_on_with_grade
from .hint import begin_hint, go_on_with_hint
from .interface import (
    CARD_OF,
    DEFAULT_NODES,
    NO_GRADE,
    NOT_A_CARD,
    NOT_STOPPED,
    OK,
    PAUSED,
    UNDECIDED,
    WINNABLE,
    Answer,
    Move,
    Position,
    Rules,
)
from .memory import Engine, share_out
from .messages import refuse
from .networks import name_network, network_for, use_network
from .odds import NEW_CASE, go_on_with_odds
from .positions import read_position, read_rules, write_position
from .tables import NO_CARD, answer_with_line, is_column, plays, top_of, unknown_on_show
from .verdict import IDLE, NEVER, begin_verdict, search_on
from .views import hide_unseen_cards

_SOLVE, _HINT, _GRADE, _ODDS = range(4)
_OVER, _FIRST_VERDICT, _UNDER_WAY = range(3)


@entry_point
def kernel_open(engine: Engine, address: int, size: int) -> int:
    share_out(engine, address, size)
    return OK


@entry_point
def kernel_deal(engine: Engine, seed: int, position: Position) -> int:
    table = engine.spare
    deal(NATIVE, seed, table.layout, engine.scratch[:])
    table.unknown = table.totals.recycles = 0
    for lane in range(len(table.totals.home)):
        table.totals.home[lane] = 0
    write_position(table, position)
    return OK


@inlined
def _name_the_last_card(table: Struct) -> None:
    if count(table.unknown) == 1 and unknown_on_show(table):
        table.unknown = 0


@entry_point
def kernel_play(engine: Engine, position: Position, given: Rules, move: Move) -> int:
    table, rules = engine.spare, engine.spare_rules
    status = read_rules(engine, given, rules) or read_position(engine, position, rules, table)
    if status != OK:
        return status
    code, source, target = move.card & 255, move.source & 255, move.target & 255
    real, card, fault = real_move(0, source, target), CARD_OF[code], messages.CANNOT_MOVE
    if max(source, target) > FOUNDATION:
        return refuse(engine, messages.NOT_A_MOVE, 0, 0, 0)
    _name_the_last_card(table)
    if real in (DRAW, RECYCLE):
        fault = messages.CANNOT_DRAW if real == DRAW else messages.CANNOT_RECYCLE
    elif card == NOT_A_CARD:
        return refuse(engine, messages.NOT_A_MOVE, 0, 0, 0)
    else:
        real = real_move(card, source, target)
        parent = top_of(table.layout, target) if is_column(target) else NO_CARD
        if table.unknown & (1 << card | (0 if parent == NO_CARD else 1 << parent)):
            return refuse(engine, fault, code, 0, 0)  # A stand-in might happen to fit.
    if not plays(engine, rules, table, real):
        return refuse(engine, fault, code, 0, 0)
    _name_the_last_card(table)
    write_position(table, position)
    return OK


@entry_point
def kernel_name_network(engine: Engine, given: Rules) -> int:
    status = read_rules(engine, given, engine.spare_rules)
    if status == OK:
        name_network(engine, engine.spare_rules)
    return status


@entry_point
def kernel_use_network(engine: Engine, address: int, size: int) -> int:
    if engine.question == _ODDS:
        engine.stage = _OVER
    return use_network(engine, address, size)


@entry_point
def kernel_ask(
    engine: Engine, question: int, position: Position, given: Rules, nodes: int, slice_nodes: int
) -> int:
    """It ends the last question, and does none of the work."""
    engine.stage, start, rules, answer = _OVER, engine.start, engine.rules, engine.answer
    if nodes < 0 or slice_nodes < 0:
        return refuse(engine, messages.NEGATIVE_LIMIT, 0, 0, 0)
    status = read_rules(engine, given, rules) or read_position(engine, position, rules, start)
    if status != OK:
        return status
    engine.question, engine.stage, engine.work = question, _FIRST_VERDICT, 0
    engine.last_node = min(nodes or DEFAULT_NODES, NEVER)
    engine.slice = min(slice_nodes or NEVER, NEVER)
    answer.verdict, answer.stopped_by, answer.grade = UNDECIDED, NOT_STOPPED, NO_GRADE
    answer.move_count, answer.nodes, answer.difficulty, answer.chance = 0, 0, 0.0, 0.0
    if question == _ODDS:
        hide_unseen_cards(start)
    if count(start.unknown) == 1:  # Its stand-in is the card that is missing.
        start.unknown = 0
    if question != _ODDS:
        begin_verdict(engine, start)
    elif engine.network and engine.network_number == network_for(rules):
        engine.stage, engine.search.stage = _UNDER_WAY, IDLE
        engine.step, engine.cases, engine.millionths = NEW_CASE, 0, 0
    else:
        engine.stage = _OVER
        return refuse(engine, messages.NO_NETWORK, 0, 0, 0)
    return OK


@inlined
def _go_on(engine: Struct) -> bool:
    """Do the next thing, while no search runs. Is there more to do?"""
    question, search, answer = engine.question, engine.search, engine.answer
    if engine.stage == _UNDER_WAY:
        return go_on_with_hint(engine) if question == _HINT else go_on_with_grade(engine)
    engine.stage, answer.verdict, answer.stopped_by = _UNDER_WAY, search.verdict, search.stopped_by
    if question == _GRADE:
        begin_grade(engine)
        return bool(search.verdict == WINNABLE)
    if question == _HINT and search.verdict == WINNABLE:
        return begin_hint(engine)
    answer_with_line(engine, search.length)
    return False


@entry_point
def kernel_answer(engine: Engine, answer: Answer) -> int:
    """Work on the question for one slice."""
    if engine.stage == _OVER:
        return refuse(engine, messages.NOTHING_ASKED, 0, 0, 0)
    pause_at, status = engine.work + engine.slice, PAUSED
    while status == PAUSED:
        if engine.work >= pause_at:
            answer.nodes = engine.answer.nodes
            return PAUSED
        if engine.search.stage != IDLE:
            status = search_on(engine, pause_at - engine.work)
        elif engine.question == _ODDS:
            status = go_on_with_odds(engine, pause_at - engine.work)
        elif not _go_on(engine):
            status = OK
    engine.stage = _OVER
    if status != OK:
        return status
    found = engine.answer
    answer.verdict, answer.stopped_by, answer.nodes = found.verdict, found.stopped_by, found.nodes
    answer.grade, answer.difficulty = found.grade, found.difficulty
    answer.move_count, answer.chance = found.move_count, found.chance
    return OK
