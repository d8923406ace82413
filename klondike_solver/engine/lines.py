"""The searches for a verdict or a score, with their memory, which grows as they run."""

import numpy as np

from .exports import (
    DEEPEST_LAZY_FRAME,
    KNOTS_TURN,
    LAZY_TURN,
    OUTLINE_ROWS,
    LazyMemory,
    Memory,
    begin_lazy_search,
    begin_search,
    growth_of_knots_turn,
    link_failures,
    search_lazily,
    search_lines,
)
from .memory import GROWTH, Array, allocate, extended, lengthened, rehashed
from .status import ENTRIES_FULL, FAILURES_FULL, FOUND, FULL, OUT_OF_ROOM, PAUSED, STACK_FULL

FIRST_FRAMES = 256
_FIRST_ENTRIES = 1 << 12
_NOGOODS = _MET = _BUCKETS = 1 << 16
_FIRST_TRAPS, _MOST_TRAPS = 1 << 16, 1 << 19
_FIRST_FAILURES, _MOST_FAILURES = 1 << 14, 1 << 21
_DEAD_ENDS = 1 << 11
_ROW_STAGGER = 104
"""Rows a power of two apart would contend for the same lines of the cache."""
_NEVER_FULL = 1 << 62


class SearchMemory:
    """For both searches. Each question starts in the same small arrays, which most never leave."""

    def __init__(self) -> None:
        self._first = self.knots = allocate(
            Memory,
            frames=FIRST_FRAMES,
            path=FIRST_FRAMES,
            line=FIRST_FRAMES,
            entries=_FIRST_ENTRIES,
            nogoods=_NOGOODS,
            met=_MET,
            traps=_FIRST_TRAPS,
            outlines=(OUTLINE_ROWS, _FIRST_TRAPS + _ROW_STAGGER),
        )
        self._first_lazy = self.lazy = allocate(
            LazyMemory,
            frames=DEEPEST_LAZY_FRAME,
            path=DEEPEST_LAZY_FRAME,
            line=DEEPEST_LAZY_FRAME,
            failures=_FIRST_FAILURES,
            newest=_BUCKETS,
            dead_ends=_DEAD_ENDS,
        )
        self._most_traps = self._first.trials["most_traps"]
        self._most_failures = self._first_lazy.searches["most_failures"]
        self._limit = 0

    def shrink(self) -> None:
        self.knots, self.lazy = self._first, self._first_lazy

    def limit_knots(self, limit: int, *, keeps_traps: bool = False) -> None:
        """Make `knots` ready for a search that may take `limit` bytes."""
        arrays, last, self._limit = self._first, self.knots, limit
        traps = limit // 6 // (arrays.traps.itemsize + OUTLINE_ROWS * arrays.outlines.itemsize)
        self._most_traps[0] = min(traps, _MOST_TRAPS)
        if traps < _MOST_TRAPS:
            arrays = arrays._replace(
                entries=arrays.entries[: limit // 2 // arrays.entries.itemsize],
                nogoods=arrays.nogoods[: limit // 24 // arrays.nogoods.itemsize],
                met=arrays.met[: max(limit // 24 // arrays.met.itemsize, 64)],
            )
        if keeps_traps and last.traps is not arrays.traps:
            arrays = arrays._replace(traps=last.traps, outlines=last.outlines)
        self.knots = arrays

    def limit_lazy(self, limit: int, *, keeps_failures: bool = False) -> int:
        """Make `lazy` ready, and return its share of the `limit` bytes for both searches."""
        arrays = self.lazy if keeps_failures else self._first_lazy
        size = arrays.failures.itemsize + arrays.newest.itemsize
        most = min(max(limit // 2 // size, 1), _MOST_FAILURES)
        self._most_failures[0] = most
        is_too_long = len(arrays.failures) > most
        self.lazy = arrays._replace(failures=arrays.failures[:most]) if is_too_long else arrays
        return most * size

    def grow(self, status: int) -> bool:
        """Make room in the array that the status names. False if the search cannot go on."""
        knots, lazy = self.knots, self.lazy
        if status == ENTRIES_FULL:
            entries = rehashed(knots.entries, self._limit * 5 // 8)
            knots.searches["most_stored"] = _NEVER_FULL if entries is None else len(entries) // 2
            self.knots = knots if entries is None else knots._replace(entries=entries)
        elif status == STACK_FULL:
            if (frames := lengthened(knots.frames, self._limit // 8)) is None:
                return False
            path, line = (extended(moves, len(frames)) for moves in (knots.path, knots.line))
            self.knots = knots._replace(frames=frames, path=path, line=line)
        elif status == FAILURES_FULL:
            length = min(GROWTH * len(lazy.failures), int(self._most_failures[0]))
            newest = np.zeros(max(length, _BUCKETS), np.int64)
            self.lazy = lazy._replace(failures=extended(lazy.failures, length), newest=newest)
            link_failures(self.lazy)
        else:
            length = min(GROWTH * len(knots.traps), int(self._most_traps[0]))
            outlines = np.zeros((OUTLINE_ROWS, length + _ROW_STAGGER), np.int64)
            outlines[:, : knots.outlines.shape[1]] = knots.outlines
            self.knots = knots._replace(traps=extended(knots.traps, length), outlines=outlines)
        return True


class LineSearch:
    """For a line that meets the game's target, and earns more than `floor`, up to `ceiling`."""

    def __init__(self, game: Array, memory: SearchMemory) -> None:
        self.floor, self.ceiling, self.nodes = -1, 0, 0
        self._game, self._memory, self._length = game, memory, 0

    @property
    def line(self) -> Array:
        """The best that it has found."""
        raise NotImplementedError

    def advance(self, nodes: int, most_nodes: int) -> int:
        pause_at, last_node = self.nodes + nodes, self.nodes + most_nodes
        while True:
            status, self.nodes, self._length = self._run(pause_at, last_node)
            if status not in FULL:
                return status
            if not self._grow(status):
                return OUT_OF_ROOM

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        """A status, the nodes so far, and the length of the line."""
        raise NotImplementedError

    def _grow(self, status: int) -> bool:
        return self._memory.grow(status)


class KnotSearch(LineSearch):
    """Depth first, learning knots and traps from what fails. It serves under any rules."""

    def __init__(
        self, game: Array, memory: SearchMemory, limit: int, keeps_traps: bool = False
    ) -> None:
        super().__init__(game, memory)
        memory.limit_knots(limit, keeps_traps=keeps_traps)
        begin_search(memory.knots, keeps_traps)

    @property
    def line(self) -> Array:
        return self._memory.knots.line[: self._length]

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        aim = self.floor, self.ceiling
        return search_lines(self._game, self._memory.knots, *aim, pause_at, last_node)


class Relay(LineSearch):
    """The lazy search and the one with knots take turns, and the first to end gives the answer.

    Each is slow on some deals that the other finds easy.
    """

    def __init__(
        self,
        game: Array,
        memory: SearchMemory,
        limit: int,
        keeps_failures: bool,
        first_turn: int = LAZY_TURN,
    ) -> None:
        super().__init__(game, memory)
        lazy_share = memory.limit_lazy(limit, keeps_failures=keeps_failures)
        self._knots = KnotSearch(game, memory, limit - lazy_share, keeps_failures)
        self._is_lazy, self._lazy_nodes, self._turn_ends = True, 0, first_turn
        # For a score, knots pay less.
        self._knots_turn = KNOTS_TURN // 3 if game["rules"]["home_points"][0] else KNOTS_TURN
        self._recycles = int(game["rules"]["recycles"][0])
        self._line = memory.lazy.line[:0]
        begin_lazy_search(memory.lazy, keeps_failures)

    @property
    def line(self) -> Array:
        return self._line

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        while True:
            if self.nodes >= self._turn_ends:
                self._is_lazy = not self._is_lazy
                self._turn_ends = self.nodes + self._next_turn()
            before, nodes = self.nodes, min(pause_at, self._turn_ends) - self.nodes
            if self._is_lazy:
                status = self._run_lazily(nodes)
            else:
                status = self._run_with_knots(nodes, last_node - self.nodes)
            self.nodes = self._lazy_nodes + self._knots.nodes
            if status != PAUSED or self.nodes >= pause_at or self.nodes == before:
                return status, self.nodes, len(self._line)

    def _next_turn(self) -> int:
        if self._is_lazy:
            return int(LAZY_TURN)
        return int(self._knots_turn * growth_of_knots_turn(self.nodes, self._recycles))

    def _run_lazily(self, nodes: int) -> int:
        memory = self._memory.lazy
        status, self._lazy_nodes, length = search_lazily(
            self._game, memory, self.floor, self.ceiling, self._lazy_nodes + nodes
        )
        if status == FOUND:
            self._line, self.floor = memory.line[:length], int(memory.searches["floor"][0])
        return status

    def _run_with_knots(self, nodes: int, most_nodes: int) -> int:
        self._knots.floor, self._knots.ceiling = self.floor, self.ceiling
        status = self._knots.advance(nodes, most_nodes)
        if status == FOUND:
            self._line, self.floor = self._knots.line, int(self._memory.knots.searches["floor"][0])
        return status
