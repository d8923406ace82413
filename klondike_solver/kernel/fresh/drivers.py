"""The searches from fresh starts, with their queue, which grows as they run."""

import numpy as np

from ..jit.compiler import Records, Words
from ..lazy.records import LazyMemory, lazy_share
from ..memory import lengthened, rehashed
from ..prove.drivers import LineSearch
from ..prove.records import Memory
from ..prune.table import ENTRY
from ..status import OUT_OF_ROOM
from .search import search_starts, search_starts_lazily
from .starts import MOST_MOVES, NODE, NONE, STARTS

_FIRST_STARTS = 256


class _Starts:
    def __init__(self, limit: int) -> None:
        self._limit, self._starts = limit, np.zeros(1, STARTS)
        self._starts["current"] = NONE
        self._queue, self._seen = np.empty(_FIRST_STARTS, NODE), np.zeros(2 * _FIRST_STARTS, ENTRY)

    @property
    def arrays(self) -> tuple[Records, Records, Records]:
        return self._starts, self._queue, self._seen

    @property
    def is_full(self) -> bool:
        return bool(self._starts["size"][0] + MOST_MOVES > len(self._queue))

    def grow(self) -> bool:
        if (queue := lengthened(self._queue, self._limit * 5 // 8)) is None:
            return False
        self._queue = queue
        if (seen := rehashed(self._seen, self._limit * 3 // 8)) is not None:
            self._seen = seen
        return True

    def leading_to(self, line: Words) -> Words:
        """The way to the current start, and then this line from it."""
        way, index = [], self._starts["current"][0]
        while index != NONE:
            way.append(self._queue["move"][index])
            index = self._queue["parent"][index]
        # The first start's own move is the recycle, which belongs at the end of the way.
        return np.array([*way[-2::-1], *way[-1:], *line], np.int64)


class FreshStartSearch(LineSearch):
    """From the position, which has this `score`, and every fresh start. It uses the game up."""

    def __init__(self, game: Records, memory: Memory, limit: int, score: int) -> None:
        super().__init__(game, memory, limit // 2)
        self._score, self._starts = score, _Starts(limit // 2)

    @property
    def line(self) -> Words:
        return self._starts.leading_to(super().line)

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        task = self.floor, self.ceiling, pause_at, last_node, self._most_stored, self._score
        return search_starts(self._game, self._memory, *task, *self._starts.arrays)

    def _grow(self) -> bool:
        return self._starts.grow() if self._starts.is_full else super()._grow()


class LazyFreshStartSearch:
    """In the `prepaid` game, from every fresh start. It keeps the failures of the last search."""

    def __init__(self, game: Records, prepaid: Records, memory: LazyMemory, limit: int) -> None:
        self.floor, self.ceiling, self.nodes = -1, 0, 0
        self._games, self._memory = (game, prepaid), lazy_share(memory, limit)
        self._starts, self._length = _Starts(limit * 3 // 4), 0

    @property
    def line(self) -> Words:
        return self._starts.leading_to(self._memory.line[: self._length])

    def advance(self, nodes: int, most_nodes: int) -> int:
        task = self.floor, self.ceiling, self.nodes + nodes
        while True:
            status, self.nodes, self._length = search_starts_lazily(
                *self._games, self._memory, *task, *self._starts.arrays
            )
            if status != OUT_OF_ROOM or not self._starts.grow():
                return status
