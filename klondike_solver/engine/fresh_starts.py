"""The searches from fresh starts, for the best win where a recycle can wipe the score."""

import numpy as np

from .exports import NONE, START, STARTS, begin_search, search_starts, search_starts_lazily
from .lines import LineSearch, SearchMemory
from .memory import Array, Queue
from .status import QUEUE_FULL


class _FromStarts(LineSearch):
    def __init__(self, game: Array, memory: SearchMemory, queue_limit: int) -> None:
        super().__init__(game, memory)
        self._starts = np.zeros(1, STARTS)
        self._starts["current"] = NONE
        self._queue = Queue(START, queue_limit * 5 // 8, queue_limit * 3 // 8)

    @property
    def _arrays(self) -> tuple[Array, Array, Array]:
        return self._starts, self._queue.nodes, self._queue.seen

    def _leading_to(self, line: Array) -> Array:
        """The way to the current start, and then this line from it."""
        way, index = [], self._starts["current"][0]
        while index != NONE:
            way.append(self._queue.nodes["move"][index])
            index = self._queue.nodes["parent"][index]
        # The first start's own move is the recycle, which belongs at the end of the way.
        return np.array([*way[-2::-1], *way[-1:], *line[: self._length]], np.int64)

    def _grow(self, status: int) -> bool:
        return self._queue.grow() if status == QUEUE_FULL else super()._grow(status)


class FreshStartSearch(_FromStarts):
    """From the position, `score` above the floor, and every fresh start. It uses the game up."""

    def __init__(self, game: Array, memory: SearchMemory, limit: int, score: int) -> None:
        super().__init__(game, memory, limit // 2)
        self._score = score
        memory.limit_knots(limit // 2)
        begin_search(memory.knots, False)

    @property
    def line(self) -> Array:
        return self._leading_to(self._memory.knots.line)

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        task = self.floor, self.ceiling, pause_at, last_node, self._score
        return search_starts(self._game, self._memory.knots, *task, *self._arrays)


class LazyFreshStartSearch(_FromStarts):
    """In the `prepaid` game, from every fresh start. It keeps the failures of the last search."""

    def __init__(self, game: Array, prepaid: Array, memory: SearchMemory, limit: int) -> None:
        super().__init__(game, memory, limit * 3 // 4)
        self._prepaid = prepaid
        memory.limit_lazy(limit, keeps_failures=True)

    @property
    def line(self) -> Array:
        return self._leading_to(self._memory.lazy.line)

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        games, task = (self._game, self._prepaid), (self.floor, self.ceiling, pause_at)
        return search_starts_lazily(*games, self._memory.lazy, *task, *self._arrays)
