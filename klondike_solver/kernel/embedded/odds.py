"""The best blind player's chance and line, as `solver/advice/odds.py` gives them.

If an unknown card is face up, the chance is the mean of one *case* for each card that it may be.
"""

from ...engine.status import FOUND, NODES_FULL
from ..blind.effort import BEST
from ..blind.goal import ONE, POINT
from ..blind.memory import (
    FIRST_NODES,
    HELD_COUNT,
    MOST_LEAVES,
    MOST_NODES,
    PRESENT,
    SEARCHER,
    Player,
)
from ..blind.network import NETWORK
from ..blind.player import begin_line, follow_line
from ..blind.view import STOP, VIEW
from ..board.bits import DECK
from ..compiler import Struct, inlined
from ..compiler.intrinsics import count
from . import messages
from .interface import OK, PAUSED, UNDECIDED, UNWINNABLE, WINNABLE
from .memory import CACHE_LINE, WORD, WORD_SIZE, array_at, clear
from .networks import NETWORK_SIZE, scouts
from .tables import answer_with_line, is_won, unknown_on_show
from .verdict import GROWTH, POINTS, begin_verdict
from .views import name_face_up_cards, play_steps, set_up_view

NEW_CASE, _FOLLOWING, _SOLVING, _PROVING = range(4)
_MILLION = 1_000_000
_NODES_TO_PROVE, _NODES_TO_APPRAISE = 100_000, 10_000
_CHANCE_WEIGHT, _NO_SCORE = 4, -1 << 25

# The player borrows the room of the searches, in this order. The nodes come last, and may grow.
_VIEW_SIZE = VIEW.itemsize
_HELD = -(-SEARCHER.itemsize // CACHE_LINE) * CACHE_LINE
_LEAVES = _HELD + HELD_COUNT * _VIEW_SIZE
_NODES = _LEAVES + MOST_LEAVES * _VIEW_SIZE
_NODE_SIZE = 3 * WORD_SIZE + _VIEW_SIZE


@inlined
def _makes_room(engine: Struct, nodes: int) -> bool:
    if _NODES + nodes * _NODE_SIZE > engine.room.size:
        return False
    engine.player_nodes = nodes
    clear(engine.room.start + _NODES, 2 * nodes * WORD_SIZE)
    return True


@inlined
def _set_rules(searcher: Struct, rules: Struct) -> None:
    """What `solver/blind/settings.py` gives, for a win under standard scoring."""
    searcher.draw, searcher.worry_back = rules.draw, rules.worry_back
    searcher.any_space, searcher.scouts = rules.any_space, scouts(rules)
    searcher.to_foundation, searcher.turn_up = POINTS.to_foundation, POINTS.turn_up
    searcher.waste_to_column = POINTS.waste_to_column
    searcher.foundation_to_column = POINTS.foundation_to_column
    searcher.recycle = POINTS.recycle if rules.draw > 1 else 0
    searcher.wanted, searcher.enough, searcher.least_score = DECK, count(DECK), _NO_SCORE
    searcher.chance_weight, searcher.strength = _CHANCE_WEIGHT, BEST
    searcher.move_price = POINT if searcher.recycle else 3 * POINT


@inlined
def _rounded(number: int, divisor: int) -> int:
    """The nearest whole quotient. A half goes to the even one, as in Python."""
    return (2 * number + divisor - 1 + (number // divisor & 1)) // (2 * divisor)


@inlined
def _end_case(engine: Struct, chance: int, verdict: int, length: int) -> int:
    """With this chance, out of ONE, and so many spelled moves."""
    answer, start = engine.answer, engine.start
    engine.cases += 1
    engine.millionths += _rounded(chance * _MILLION, ONE)
    answer.chance = _rounded(engine.millionths, engine.cases) / _MILLION
    if unknown_on_show(start):
        engine.step = NEW_CASE
        return PAUSED if engine.cases < count(start.unknown) else OK
    answer.verdict = verdict
    answer_with_line(engine, length)
    if chance or verdict != UNDECIDED or engine.step == _SOLVING:
        return OK
    engine.step, engine.last_node = _PROVING, min(engine.last_node, _NODES_TO_PROVE)
    begin_verdict(engine, start)
    return PAUSED


@inlined
def _follow(engine: Struct, nodes: int) -> tuple[int, int, int, int]:
    """The search's status. With FOUND come the chance, the verdict, and the line's length."""
    table, is_new = engine.tables[0], engine.step == NEW_CASE
    if is_new:
        name_face_up_cards(table, engine.start, engine.cases)
        clear(engine.room.start, _LEAVES)
        _makes_room(engine, FIRST_NODES)
    start, words = engine.room.start, engine.player_nodes * WORD_SIZE
    player = Player(
        array_at(start, _HELD, SEARCHER)[0],
        array_at(engine.network, NETWORK_SIZE, NETWORK)[0],
        array_at(start + _NODES + 3 * words, engine.player_nodes * _VIEW_SIZE, VIEW),
        array_at(start + _NODES, 2 * words, WORD),
        array_at(start + _NODES + 2 * words, words, WORD),
        array_at(start + _LEAVES, _NODES - _LEAVES, VIEW),
        array_at(start + _HELD, _LEAVES - _HELD, VIEW),
    )
    searcher = player.searcher
    if is_new:
        _set_rules(searcher, engine.rules)
        set_up_view(searcher, player.held[PRESENT], table, engine.rules.passes)
        engine.step, engine.knows_face_down = _FOLLOWING, player.held[PRESENT].buried
        begin_line(player, 0, STOP)
    before = searcher.nodes
    status, steps, goes_on, chance, _ = follow_line(player, True, nodes)
    engine.work += searcher.nodes - before
    if status != FOUND:
        return status, 0, UNDECIDED, 0
    engine.work += _NODES_TO_APPRAISE
    is_proved = not goes_on and (chance == ONE or searcher.is_proved != 0)
    verdict = UNDECIDED if not is_proved else WINNABLE if chance else UNWINNABLE
    return status, chance, verdict, play_steps(engine, table, searcher.steps[:steps])


@inlined
def go_on_with_odds(engine: Struct, nodes: int) -> int:
    """Returns a status, which is PAUSED while there is more to do."""
    search, answer, table = engine.search, engine.answer, engine.tables[0]
    if engine.step == _PROVING:
        if search.verdict == UNWINNABLE:
            answer.verdict = UNWINNABLE
            if engine.knows_face_down:  # The line would turn those up, all for nothing.
                answer.move_count = 0
        return OK
    if engine.step == _SOLVING:
        answer.stopped_by = answer.stopped_by or search.stopped_by
        chance, verdict, length = ONE * (search.verdict == WINNABLE), search.verdict, search.length
    else:
        status, chance, verdict, length = _follow(engine, nodes)
        longer = min(GROWTH * engine.player_nodes, MOST_NODES)
        if status == NODES_FULL and not _makes_room(engine, longer):
            # Only the search for a finish outgrows its nodes, and then no card is hidden.
            engine.step = _SOLVING
            begin_verdict(engine, table)
        if status != FOUND:
            return PAUSED
        if length < 0 or (chance == ONE) != is_won(table):
            return messages.refuse(engine, messages.BAD_LINE, 0, 0, 0)
    return _end_case(engine, chance, verdict, length)
