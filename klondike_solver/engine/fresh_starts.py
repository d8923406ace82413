"""The searches from fresh starts, for the best win where a recycle can wipe the score."""

from typing import Any

import numpy as np

from .exports import (
    EARLY_RECYCLE,
    NO_LINE,
    NONE,
    START,
    STARTS,
    UNLIMITED,
    begin_search,
    find_open_start,
    search_starts,
)
from .lines import LineSearch, Relay, SearchMemory
from .memory import Array, Queue
from .packing import Packed
from .status import QUEUE_FULL

_FIRST_SCREENING = 5_000
"""In nodes. Most searches are over sooner."""
_MOST_FOR_A_SCREEN = 4 << 20
"""In bytes. It holds 5,000 traps, and every start is looked up in them all."""
_PATIENCE, _PATIENCE_IN_ONE_PASS = 2_000, 20_000
"""The lazy search's nodes for a start, before knots are tried. In a single pass they pay less."""


class Screen:
    """The traps that show starts to be lost. They hold in every search of one position."""

    def __init__(self, packed: Packed, memory: SearchMemory, limit: int) -> None:
        self.packed, self.size = packed, min(limit // 8, _MOST_FOR_A_SCREEN)
        memory.limit_knots(self.size)
        begin_search(memory.knots, False)
        self.arrays = packed.game("verdict"), memory.knots


class _FromStarts(LineSearch):
    def __init__(self, screen: Screen, memory: SearchMemory, limit: int) -> None:
        super().__init__(screen.packed.game("score"), memory)
        self._screen, self._starts = screen, np.zeros(1, STARTS)
        self._starts["current"], self._starts["next_screening"] = NONE, _FIRST_SCREENING
        limit -= screen.size
        self._queue = Queue(START, limit * 5 // 8, limit * 3 // 8)

    @property
    def _arrays(self) -> tuple[Any, ...]:
        return *self._screen.arrays, self._starts, self._queue.nodes, self._queue.seen

    def leading_to(self, line: Array) -> Array:
        """The way to the current start, and then this line from it."""
        way, index = [], self._starts["current"][0]
        while index > 0:
            way.append(self._queue.nodes["move"][index])
            index = self._queue.nodes["parent"][index]
        recycle = [EARLY_RECYCLE] if index != NONE and self._starts["ends_with_recycle"][0] else []
        return np.array([*way[::-1], *recycle, *line], np.int64)

    def _grow(self, status: int) -> bool:
        return self._queue.grow() if status == QUEUE_FULL else super()._grow(status)


class FreshStartSearch(_FromStarts):
    """With knots, from the position itself and from every fresh start."""

    def __init__(self, screen: Screen, memory: SearchMemory, limit: int) -> None:
        super().__init__(screen, memory, limit // 2)
        position, rules = screen.packed.position, screen.packed.rules
        self._starts["ends_with_recycle"] = rules.draw == 1 and not screen.packed.free_recycles
        self._game["rules"]["least_points"] = NO_LINE
        self._score = position.score - (rules.score_table.floor or 0)
        memory.limit_knots(limit // 2)
        begin_search(memory.knots, False)

    @property
    def line(self) -> Array:
        return self.leading_to(self._memory.knots.line[: self._length])

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        task = self.floor, self.ceiling, pause_at, last_node, self._score
        return search_starts(self._game, self._memory.knots, *task, *self._arrays)


class OpenStarts(_FromStarts):
    """Stops at each fresh start that has enough on offer, and may be won with so many recycles.

    It and its searches keep the failures and traps of the last search, which was of this position.
    """

    def __init__(self, screen: Screen, recycles: int, memory: SearchMemory, limit: int) -> None:
        super().__init__(screen, memory, limit * 5 // 8)
        self._starts["ends_with_recycle"], self._game["start"]["recycles"] = True, UNLIMITED
        self._starts["patience"] = _PATIENCE if recycles else _PATIENCE_IN_ONE_PASS
        self._unscored = screen.packed.game("verdict", prepaid=recycles)
        self._scored = screen.packed.game("score", prepaid=recycles)
        self._limit = limit * 3 // 8
        memory.limit_lazy(self._limit, keeps_failures=True)

    @property
    def is_won(self) -> bool:
        """Has a win been seen from the present start?"""
        return bool(self._starts["is_won"][0])

    def verdict_search(self) -> LineSearch:
        """From the present start, on which the lazy search has had its turn."""
        return Relay(self._unscored, self._memory, self._limit, True, first_turn=0)

    def score_search(self) -> LineSearch:
        """From the present start. Its lines begin with the way there."""
        self._scored["start"] = self._unscored["start"]
        return _RelayFromStart(self, self._scored, self._memory, self._limit)

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        games, task = (self._game, self._unscored), (self.floor, pause_at, last_node)
        return *find_open_start(*games, self._memory.lazy, *task, *self._arrays), 0


class _RelayFromStart(Relay):
    def __init__(self, starts: OpenStarts, game: Array, memory: SearchMemory, limit: int) -> None:
        super().__init__(game, memory, limit, keeps_failures=True)
        self._starts = starts

    @property
    def line(self) -> Array:
        return self._starts.leading_to(super().line)
