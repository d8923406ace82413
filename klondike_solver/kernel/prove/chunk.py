"""Search, spell out and replay a whole chunk of deals, in one call."""

from typing import Annotated, NamedTuple

import numpy as np

from ...engine.status import FOUND
from ..board.game import Game, Rules, set_up
from ..board.layout import LAYOUT
from ..compiler import Array, Words, entry_point
from ..compiler.intrinsics import ticks
from ..lazy.memory import LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..lines.replay import TOTALS, HouseRules, replay
from ..lines.spelling import SpellingBuffer, spell
from ..prune.cuts import LAZY_MOVES
from .memory import Memory
from .search import begin_search, search_lines

ANSWER = np.dtype([(name, np.int64) for name in ("status", "nodes", "ticks", "moves")])
ILLEGAL = -1
"""In place of a status: the replay did not accept the line."""


class Chunk(NamedTuple):
    """One of each for every deal."""

    layouts: Annotated[Array, LAYOUT]
    totals: Annotated[Array, TOTALS]  # Before the line, and then after it.
    answers: Annotated[Array, ANSWER]


class Bench(NamedTuple):
    """What serves every deal under one set of rules."""

    rules: Rules
    scored_rules: Rules
    house_rules: HouseRules
    game: Game
    buffer: SpellingBuffer
    real: Words  # The moves of the last win.


@entry_point
def decide_chunk(
    chunk: Chunk, bench: Bench, last_node: int, memory: Memory, lazy: LazyMemory
) -> None:
    """Any status but FOUND, EXHAUSTED and ILLEGAL means that the deal needs a search of its own."""
    rules, scored_rules, house_rules, game, buffer, real = bench
    for index in range(len(chunk.layouts)):
        started, answer = ticks(), chunk.answers[index]
        layout = chunk.layouts[index]
        set_up(game, layout, rules)
        if rules.cuts & LAZY_MOVES:
            begin_lazy_search(lazy, False)
            answer.status, answer.nodes, length = search_lazily(game, lazy, -1, 0, last_node)
            line = lazy.line[:length]
        else:
            begin_search(memory, False)
            answer.status, answer.nodes, length = search_lines(
                game, memory, -1, 0, last_node, last_node
            )
            line = memory.line[:length]
        if answer.status == FOUND:
            answer.moves = written = spell(layout, scored_rules, line, True, buffer, real)
            if replay(house_rules, layout, chunk.totals[index], real[:written]) < written:
                answer.status = ILLEGAL
        answer.ticks = ticks() - started
