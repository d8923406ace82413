"""The verdict on a table, a slice at a time, by the searches that `solver/verdict.py` runs."""

from ...engine.status import ENTRIES_FULL, EXHAUSTED, FOUND, PAUSED, QUEUE_FULL
from ...game.scoring import SCORING_SYSTEMS
from ..board.bits import DECK
from ..board.game import NO_LINE, UNLIMITED, set_up
from ..board.layout import NO_PASS_LIMIT
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count
from ..lazy.memory import FAILURE, LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..lazy.turns import KNOTS_TURN, LAZY_TURN, growth_of_knots_turn
from ..lines.spelling import spell
from ..prove.memory import Memory
from ..prove.reveal import REVEAL_NODE, search_reveal, trim_reveal
from ..prove.search import begin_search, search_lines
from ..prune import cuts
from ..prune.hashing import ENTRY, copy_entries
from ..prune.nogoods import NOGOOD
from ..prune.workspace import TRAP
from . import messages
from .interface import (
    BY_MEMORY,
    BY_NODES,
    BY_UNKNOWN_CARDS,
    NOT_STOPPED,
    UNDECIDED,
    UNWINNABLE,
    WINNABLE,
)
from .interface import PAUSED as UNFINISHED
from .memory import array_at, clear, copy_table, outlines_at, place
from .tables import is_won, replays, unknown_on_show

IDLE, _WITH_KNOTS, _LAZILY, _BREADTH_FIRST = range(4)

# `engine/cuts.py` says where each holds.
_CUTS = cuts.SAFE_CARDS | cuts.TRANSPOSITIONS | cuts.RESTARTS | cuts.RELAXATION
_CUTS |= cuts.KNOTS | cuts.TRAPS
_LAZY_CUTS = cuts.LAZY_MOVES | cuts.BACKJUMPS

# `engine/lines.py` and `engine/reveal.py` give the reasons for these.
_BREADTH_FIRST_TURN = 3_000
_FIRST_ENTRIES, GROWTH, _MOST_ENTRIES = 1 << 12, 4, 1 << 31
_ENTRY_SIZE = ENTRY.itemsize
_QUEUE_SIZE, _SEEN_SIZE = REVEAL_NODE.itemsize << 14, _ENTRY_SIZE << 15
_OVERRUN = 10_000
"""A search cannot pause while it learns from a failure, which on a hard deal can take a second. So
this many nodes past its slice it gives that up, and loses only what it would have learned."""
NEVER = 1 << 60

POINTS = SCORING_SYSTEMS["standard"].other_draws
"""Standard scoring. In draw 1, a recycle is free."""


@subroutine
def _pack_rules(engine: Struct, is_scored: bool) -> None:
    """For the search, or with the points that tidying a line must keep."""
    given, table, rules = engine.rules, engine.search.table, engine.search.rules
    left = given.passes - 1 - table.totals.recycles
    is_limited = given.passes != NO_PASS_LIMIT and left < table.layout.talon_size
    rules.recycles = rules.charged_from = left if is_limited else UNLIMITED
    rules.draw, rules.any_space = given.draw, given.any_space
    rules.worry_back = DECK if given.worry_back else 0
    rules.home_points = is_scored * POINTS.to_foundation
    rules.landing_points = is_scored * POINTS.waste_to_column
    rules.turn_up_points = is_scored * POINTS.turn_up
    rules.worry_points = is_scored * POINTS.foundation_to_column
    rules.recycle_points = (is_scored and given.draw > 1 and rules.recycles > 0) * POINTS.recycle
    rules.least_points, rules.target_cards, rules.most_home = NO_LINE, DECK, count(DECK)
    rules.unknown = 0 if is_scored else table.unknown
    rules.target_count = count(DECK) + (rules.unknown != 0)
    is_lazy = is_limited and not given.worry_back | given.any_space | table.unknown
    rules.cuts = 0 if is_scored else _CUTS | is_lazy * _LAZY_CUTS
    rules.cuts |= 0 if is_scored or table.unknown else cuts.DETOUR


@inlined
def _lazy_memory(engine: Struct) -> LazyMemory:
    search, failures = engine.search, array_at(engine.failures.start, engine.failures.size, FAILURE)
    return LazyMemory(
        search.lazy[:],
        search.lazy_frames[:],
        search.lazy_path[:],
        search.line[:],
        failures,
        search.newest[:],
        search.dead_ends[:],
    )


@inlined
def _knots_memory(engine: Struct) -> Memory:
    search = engine.search
    return Memory(
        search.knots[:],
        search.frames[:],
        search.path[:],
        search.line[:],
        array_at(search.entries.start, search.entries.size, ENTRY),
        array_at(engine.nogoods.start, engine.nogoods.size, NOGOOD),
        search.trials[:],
        search.met[:],
        array_at(engine.traps.start, engine.traps.size, TRAP),
        outlines_at(engine.outlines.start, engine.outlines.size),
    )


@inlined
def _grow_entries(engine: Struct) -> None:
    """A larger hash table goes at the other end of the room, so the last leaves a fifth free."""
    room, entries, knots = engine.room_for_entries, engine.search.entries, engine.search.knots[0]
    old = array_at(entries.start, entries.size, ENTRY)
    most = min(room.size * GROWTH // (GROWTH + 1) // _ENTRY_SIZE, _MOST_ENTRIES)
    if len(old) == most:
        knots.most_stored = NEVER
        return
    length = most if len(old) * GROWTH * GROWTH > most else len(old) * GROWTH
    size = length * _ENTRY_SIZE
    place(entries, room.start + (room.size - size if entries.start == room.start else 0), size)
    clear(entries.start, size)
    copy_entries(old, array_at(entries.start, entries.size, ENTRY))
    knots.most_stored = length // 2


@inlined
def _with_knots(engine: Struct, nodes: int) -> tuple[int, int, int]:
    """Like the next two, it returns a status, the nodes that it took, and the line's length."""
    search = engine.search
    if not search.has_begun_knots:
        place(search.entries, engine.room_for_entries.start, _FIRST_ENTRIES * _ENTRY_SIZE)
    memory = _knots_memory(engine)
    if not search.has_begun_knots:
        begin_search(memory, False)
        search.has_begun_knots = True
    before = search.trials[0].nodes
    last_node = before + min(engine.last_node - engine.answer.nodes, engine.slice + _OVERRUN)
    status, after, length = search_lines(search.game, memory, -1, 0, before + nodes, last_node)
    if status == ENTRIES_FULL:
        _grow_entries(engine)
        status = PAUSED
    elif status == FOUND and search.table.unknown:
        length = trim_reveal(search.game, search.line[:], length)
    return status, after - before, length


@inlined
def _lazily(engine: Struct, nodes: int) -> tuple[int, int, int]:
    game, before = engine.search.game, engine.search.lazy[0].nodes
    status, after, length = search_lazily(game, _lazy_memory(engine), -1, 0, before + nodes)
    return status, after - before, length


@inlined
def _breadth_first(engine: Struct, nodes: int) -> tuple[int, int, int]:
    """It borrows the room of the search with knots, which has not begun."""
    search, start = engine.search, engine.room_for_entries.start
    reveal, seen = search.reveal, array_at(start, _SEEN_SIZE, ENTRY)
    queue, before = array_at(start + _SEEN_SIZE, _QUEUE_SIZE, REVEAL_NODE), reveal.nodes
    status = search_reveal(search.game, reveal, queue, seen, search.line[:], before + nodes)
    if status == QUEUE_FULL:
        status, search.turn_ends = PAUSED, 0
    return status, reveal.nodes - before, reveal.line_length


@inlined
def _take_turns(engine: Struct) -> None:
    search = engine.search
    if search.stage == _WITH_KNOTS:
        search.stage, turn = _LAZILY, LAZY_TURN
    else:
        growth = growth_of_knots_turn(engine.answer.nodes, search.game.rules.recycles)
        search.stage, turn = _WITH_KNOTS, growth * KNOTS_TURN if search.stage == _LAZILY else NEVER
    search.turn_ends = engine.answer.nodes + turn


@inlined
def _end(search: Struct, verdict: int, stopped_by: int) -> None:
    search.stage, search.verdict, search.stopped_by = IDLE, verdict, stopped_by


@inlined
def _accepts(engine: Struct, length: int) -> bool:
    """Spell the line out, and replay it: it must win, or show an unknown card."""
    search, table = engine.search, engine.search.table
    _pack_rules(engine, True)
    line, is_tidied = search.line[:length], not table.unknown
    search.length = spell(
        table.layout, search.rules, line, is_tidied, search.spelling, engine.real[:]
    )
    if not replays(engine, table, search.length):
        return False
    return unknown_on_show(engine.spare) != 0 if table.unknown else is_won(engine.spare)


@subroutine
def begin_verdict(engine: Struct, table: Struct) -> None:
    search = engine.search
    search.length = search.has_begun_knots = 0
    if unknown_on_show(table):
        _end(search, UNDECIDED, BY_UNKNOWN_CARDS)
        return
    copy_table(search.table, table)
    _pack_rules(engine, False)
    set_up(search.game, search.table.layout, search.rules)
    search.stage, turn = _WITH_KNOTS, NEVER
    if table.unknown:
        search.stage, turn = _BREADTH_FIRST, _BREADTH_FIRST_TURN
        search.reveal.size = search.reveal.nodes = 0
        clear(engine.room_for_entries.start, _SEEN_SIZE)
    elif search.rules.cuts & cuts.LAZY_MOVES:
        search.stage, turn = _LAZILY, LAZY_TURN
        begin_lazy_search(_lazy_memory(engine), False)
    search.turn_ends = engine.answer.nodes + turn


@inlined
def search_on(engine: Struct, nodes: int) -> int:
    """For about so many nodes, or fewer. Once it is IDLE, `length` moves have been spelled.

    Returns the question's status: even with a verdict, it is unfinished.
    """
    search, spent = engine.search, engine.answer.nodes
    if spent >= engine.last_node:
        _end(search, UNDECIDED, BY_NODES)
        return UNFINISHED
    if spent >= search.turn_ends:
        _take_turns(engine)
    nodes = min(nodes, engine.last_node - spent, search.turn_ends - spent)
    if search.stage == _WITH_KNOTS:
        status, nodes, length = _with_knots(engine, nodes)
    elif search.stage == _LAZILY:
        status, nodes, length = _lazily(engine, nodes)
    else:
        status, nodes, length = _breadth_first(engine, nodes)
    engine.answer.nodes += nodes
    engine.work += nodes
    if status == FOUND:
        if not _accepts(engine, length):
            return messages.refuse(engine, messages.BAD_LINE, 0, 0, 0)
        if search.table.unknown:
            _end(search, UNDECIDED, BY_UNKNOWN_CARDS)
        else:
            _end(search, WINNABLE, NOT_STOPPED)
    elif status == EXHAUSTED:
        _end(search, UNWINNABLE, NOT_STOPPED)
    elif status != PAUSED:
        _end(search, UNDECIDED, BY_MEMORY)
    return UNFINISHED
