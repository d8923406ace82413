"""A search from each fresh start in turn, with the score at its floor.

It finds the best win if a recycle can wipe the score (docs/proofs/search.md, A score that stops
at 0).
"""

from typing import Annotated

from ...engine.status import EXHAUSTED, FOUND, PAUSED, QUEUE_FULL
from ..board.game import Game
from ..compiler import Array, Struct, entry_point
from ..lazy.memory import LazyMemory
from ..lazy.search import begin_lazy_search, search_lazily
from ..prune.hashing import Entries
from .memory import Memory
from .screening import screen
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
    unscored: Game,
    screen_memory: Memory,
    starts: Annotated[Struct, STARTS],
    queue: Annotated[Array, START],
    seen: Entries,
) -> tuple[int, int, int]:
    """As `search_lines`, first from the position with `score` above the score's floor.

    The starts share its table.
    """
    search, trial = memory.searches[0], memory.trials[0]
    while True:
        status, nodes, length = search_lines(game, memory, floor, ceiling, pause_at, last_node)
        if status != EXHAUSTED:
            return status, nodes, length
        if starts.size + MOST_MOVES > len(queue):
            return QUEUE_FULL, nodes, length
        if not take_start(game, starts, queue, seen, search.floor + score):
            return EXHAUSTED, nodes, length
        state = queue[starts.current].state
        trial.nodes += 1 + screen(unscored, screen_memory, starts, state, nodes + 1, last_node)
        if not starts.is_lost:
            game.start = state
            game.start.waste = 0 if starts.ends_with_recycle else state.waste
            search.has_new_start, search.first_points = True, -score


@entry_point
def find_open_start(
    game: Game,
    prepaid: Game,
    memory: LazyMemory,
    floor: int,
    pause_at: int,
    last_node: int,
    unscored: Game,
    screen_memory: Memory,
    starts: Annotated[Struct, STARTS],
    queue: Annotated[Array, START],
    seen: Entries,
) -> tuple[int, int]:
    """Go on to a start from which a short lazy search does not show the prepaid game to be lost.

    Returns a status and the nodes so far. Few starts can be won, and that is quicker to show
    without points, so the prepaid game has none.
    """
    while starts.nodes < pause_at:
        if starts.is_searching:
            most = min(pause_at - starts.nodes, starts.patience)
            status, nodes, _ = search_lazily(prepaid, memory, -1, 0, most)
            if status not in (FOUND, EXHAUSTED) and nodes < starts.patience:
                return status, starts.nodes + nodes
            starts.nodes, starts.is_searching = starts.nodes + nodes, False
            starts.is_won = status == FOUND
            if status != EXHAUSTED:
                return FOUND, starts.nodes
        elif starts.size + MOST_MOVES > len(queue):
            return QUEUE_FULL, starts.nodes
        elif take_start(game, starts, queue, seen, floor):
            start, nodes = queue[starts.current], starts.nodes + 1
            nodes += screen(unscored, screen_memory, starts, start.state, nodes, last_node)
            starts.nodes, starts.is_searching = nodes, not (starts.is_lost or start.is_outdone)
            prepaid.start = start.state
            prepaid.start.waste, prepaid.start.recycles = 0, prepaid.rules.recycles
            begin_lazy_search(memory, True)
        else:
            return EXHAUSTED, starts.nodes
    return PAUSED, starts.nodes
