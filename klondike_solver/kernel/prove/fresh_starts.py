"""A search from each fresh start in turn, with the whole stock undrawn and the score at its floor.

It finds the best win if a recycle can wipe the score (docs/proofs/search.md, A score that stops
at 0).
"""

from typing import Annotated

from ...engine.status import EXHAUSTED, PAUSED, QUEUE_FULL
from ..board.game import Game
from ..compiler import Array, Struct, entry_point
from ..lazy.memory import LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..prune.hashing import Entries
from .memory import Memory
from .search import search_lines
from .starts import MOST_MOVES, START, STARTS, take_start


@entry_point
def search_starts(
    game: Game,
    memory: Memory,
    floor: int,
    ceiling: int,
    pause_at: int,
    last_node: int,
    score: int,
    starts: Annotated[Struct, STARTS],
    queue: Annotated[Array, START],
    seen: Entries,
) -> tuple[int, int, int]:
    """As `search_lines`, first from the position with `score` above the score's floor.

    The starts share its table.
    """
    search = memory.searches[0]
    while True:
        status, nodes, length = search_lines(game, memory, floor, ceiling, pause_at, last_node)
        if status != EXHAUSTED:
            return status, nodes, length
        if starts.size + MOST_MOVES > len(queue):
            return QUEUE_FULL, nodes, length
        if not take_start(game, starts, queue, seen, search.floor + score):
            return EXHAUSTED, nodes, length
        game.start = queue[starts.current].state
        game.start.waste = 0
        search.has_new_start, search.first_points = True, -score


@entry_point
def search_starts_lazily(
    game: Game,
    prepaid: Game,
    memory: LazyMemory,
    floor: int,
    ceiling: int,
    pause_at: int,
    starts: Annotated[Struct, STARTS],
    queue: Annotated[Array, START],
    seen: Entries,
) -> tuple[int, int, int]:
    """As `search_lazily` in the prepaid game, from each start that the other game leads to."""
    while starts.nodes < pause_at:
        if starts.is_searching:
            status, nodes, length = search_lazily(
                prepaid, memory, floor, ceiling, pause_at - starts.nodes
            )
            if status != EXHAUSTED:
                return status, starts.nodes + nodes, length
            starts.nodes, starts.is_searching = starts.nodes + nodes, False
        if starts.size + MOST_MOVES > len(queue):
            return QUEUE_FULL, starts.nodes, 0
        if not take_start(game, starts, queue, seen, floor):
            return EXHAUSTED, starts.nodes, 0
        start = queue[starts.current]
        starts.nodes, starts.is_searching = starts.nodes + 1, not start.follows_column_move
        prepaid.start = start.state
        prepaid.start.waste, prepaid.start.recycles = 0, prepaid.rules.recycles
        begin_lazy_search(memory, True)
    return PAUSED, starts.nodes, 0
