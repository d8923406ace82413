"""A search from each fresh start in turn, with the whole stock undrawn and a score of 0."""

from ..jit.compiler import Records, compiled
from ..lazy.records import LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..prove.records import Memory
from ..prove.search import search_lines
from ..status import EXHAUSTED, OUT_OF_ROOM, PAUSED
from .starts import MOST_MOVES, take_start


@compiled
def search_starts(
    games: Records,
    memory: Memory,
    floor: int,
    ceiling: int,
    pause_at: int,
    last_node: int,
    most_stored: int,
    score: int,
    all_starts: Records,
    queue: Records,
    seen: Records,
) -> tuple[int, int, int]:
    """As `search_lines`, first from the position with its `score`. The starts share its table."""
    game, search, starts = games[0], memory.searches[0], all_starts[0]
    while True:
        status, nodes, length = search_lines(
            games, memory, floor, ceiling, pause_at, last_node, most_stored
        )
        if status != EXHAUSTED:
            return status, nodes, length
        if starts.size + MOST_MOVES > len(queue):
            return OUT_OF_ROOM, nodes, length
        if not take_start(game, starts, queue, seen, search.floor + score):
            return EXHAUSTED, nodes, length
        game.start = queue[starts.current].state
        game.start.waste = 0
        search.has_new_start, search.first_points = True, -score


@compiled
def search_starts_lazily(
    games: Records,
    prepaid_games: Records,
    memory: LazyMemory,
    floor: int,
    ceiling: int,
    pause_at: int,
    all_starts: Records,
    queue: Records,
    seen: Records,
) -> tuple[int, int, int]:
    """As `search_lazily` in the prepaid game, from each start that the other game leads to."""
    game, prepaid, starts = games[0], prepaid_games[0], all_starts[0]
    while starts.nodes < pause_at:
        if starts.is_searching:
            status, nodes, length = search_lazily(
                prepaid_games, memory, floor, ceiling, pause_at - starts.nodes
            )
            if status != EXHAUSTED:
                return status, starts.nodes + nodes, length
            starts.nodes, starts.is_searching = starts.nodes + nodes, False
        if starts.size + MOST_MOVES > len(queue):
            return OUT_OF_ROOM, starts.nodes, 0
        if not take_start(game, starts, queue, seen, floor):
            return EXHAUSTED, starts.nodes, 0
        start = queue[starts.current]
        starts.nodes, starts.is_searching = starts.nodes + 1, not start.follows_column_move
        prepaid.start = start.state
        prepaid.start.waste, prepaid.start.recycles = 0, prepaid.rules.recycles
        begin_lazy_search(memory, True)
    return PAUSED, starts.nodes, 0
