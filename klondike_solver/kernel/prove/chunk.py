"""Deal, search, spell out and replay a whole chunk of deals, in one call."""

from typing import NamedTuple

import numpy as np

from ..board.dealing import DEALT, deal
from ..board.game import set_up
from ..board.layout import LAYOUT
from ..jit.compiler import Records, Words, compiled
from ..jit.intrinsics import nanoseconds
from ..lazy.records import LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..lines.replay import TOTALS, replay
from ..lines.spelling import spell
from ..prune.cuts import LAZY_MOVES
from ..status import FOUND
from .records import Memory
from .search import begin_search, search_lines

ANSWER = np.dtype([(name, np.int64) for name in ("status", "nodes", "nanoseconds")])
ILLEGAL = -1
"""In place of a status: the replay did not accept the line."""


class Chunk(NamedTuple):
    """One of each for every deal."""

    seeds: Words
    layouts: Records  # Dealt already, or to be dealt from the seeds.
    totals: Records  # Before the line, and then after it.
    answers: Records


def empty_chunk(size: int) -> Chunk:
    return Chunk(*(np.zeros(size, kind) for kind in (np.int64, LAYOUT, TOTALS, ANSWER)))


@compiled
def decide_chunk(
    chunk: Chunk,
    dealer: int,
    rules: Records,
    scored_rules: Records,
    house_rules: Records,
    last_node: int,
    games: Records,
    memory: Memory,
    lazy: LazyMemory,
    desks: Records,
    real: Words,
) -> None:
    """Any status but FOUND, EXHAUSTED and ILLEGAL means that the deal needs a search of its own."""
    for index in range(len(chunk.seeds)):
        started, answer = nanoseconds(), chunk.answers[index]
        layouts = chunk.layouts[index:]
        if dealer != DEALT:
            deal(dealer, chunk.seeds[index], layouts[0], real)
        set_up(games, layouts, rules)
        if rules[0].cuts & LAZY_MOVES:
            begin_lazy_search(lazy, False)
            answer.status, answer.nodes, length = search_lazily(games, lazy, -1, 0, last_node)
            line = lazy.line[:length]
        else:
            begin_search(memory, False)
            answer.status, answer.nodes, length = search_lines(
                games, memory, -1, 0, last_node, last_node, len(memory.table) // 2
            )
            line = memory.line[:length]
        if answer.status == FOUND:
            written = spell(layouts, scored_rules, line, True, desks, real)
            if replay(house_rules, layouts, chunk.totals[index:], real[:written]) < written:
                answer.status = ILLEGAL
        answer.nanoseconds = nanoseconds() - started
