"""The searches with their memory, which grows as they run."""

import numpy as np

from ..jit.compiler import Records, Words
from ..memory import lengthened, rehashed
from ..prune.nogoods import NOGOOD
from ..prune.table import ENTRY
from ..prune.workspace import MET, OUTLINE_ROWS, TRAP, TRIAL
from ..status import OUT_OF_ROOM
from . import reveal
from .records import FRAME, SEARCH, Memory
from .search import begin_search, search_lines

_FIRST_FRAMES = 256
_FIRST_ENTRIES = 1 << 12
_MOST_NOGOODS = 1 << 16
_MOST_MET = 1 << 16
_MOST_TRAPS = 1 << 19
"""Pages that no trap reaches take no memory."""
_ROW_STAGGER = 104
"""Rows a power of two apart would contend for the same lines of the cache."""
_NEVER_FULL = 1 << 62


def first_memory() -> Memory:
    """What most searches fit in. It is used again and again."""
    return Memory(
        np.zeros(1, SEARCH),
        np.empty(_FIRST_FRAMES, FRAME),
        np.empty(_FIRST_FRAMES, np.int64),
        np.empty(_FIRST_FRAMES, np.int64),
        np.empty(_FIRST_ENTRIES, ENTRY),
        np.empty(_MOST_NOGOODS, NOGOOD),
        np.zeros(1, TRIAL),
        np.zeros(_MOST_MET, MET),
        np.empty(_MOST_TRAPS, TRAP),
        np.empty((OUTLINE_ROWS, _MOST_TRAPS + _ROW_STAGGER), np.int64),
    )


def within(memory: Memory, limit: int) -> Memory:
    """As much of it as a search that may take `limit` bytes should use."""
    traps = limit // 6 // (TRAP.itemsize + OUTLINE_ROWS * memory.outlines.itemsize)
    if traps >= _MOST_TRAPS:
        return memory
    return memory._replace(
        table=memory.table[: limit // 2 // ENTRY.itemsize],
        nogoods=memory.nogoods[: limit // 24 // NOGOOD.itemsize],
        met=memory.met[: max(limit // 24 // MET.itemsize, 64)],
        traps=memory.traps[:traps],
    )


class LineSearch:
    """For a line that meets the game's target, and earns more than `floor`, up to `ceiling`."""

    def __init__(
        self, game: Records, memory: Memory, limit: int, keeps_traps: bool = False
    ) -> None:
        self.floor, self.ceiling, self.nodes = -1, 0, 0
        self._game, self._memory, self._limit = game, within(memory, limit), limit
        self._most_stored, self._length = len(self._memory.table) // 2, 0
        begin_search(self._memory, keeps_traps)

    @property
    def line(self) -> Words:
        """The best that it has found."""
        return self._memory.line[: self._length]

    @property
    def points(self) -> int:
        """What that line earns."""
        return int(self._memory.searches["floor"][0])

    def advance(self, nodes: int, most_nodes: int) -> int:
        pause_at, last_node = self.nodes + nodes, self.nodes + most_nodes
        while True:
            status, self.nodes, self._length = self._run(pause_at, last_node)
            if status != OUT_OF_ROOM or not self._grow():
                return status

    def _run(self, pause_at: int, last_node: int) -> tuple[int, int, int]:
        aim = self.floor, self.ceiling
        return search_lines(self._game, self._memory, *aim, pause_at, last_node, self._most_stored)

    def _grow(self) -> bool:
        memory = self._memory
        if memory.searches["stored"][0] >= self._most_stored:
            table = rehashed(memory.table, self._limit * 5 // 8)
            self._most_stored = _NEVER_FULL if table is None else len(table) // 2
            self._memory = memory if table is None else memory._replace(table=table)
            return True
        if (frames := lengthened(memory.frames, self._limit // 8)) is None:
            return False
        path, line = (np.resize(moves, len(frames)) for moves in (memory.path, memory.line))
        self._memory = memory._replace(frames=frames, path=path, line=line)
        return True


class RevealSearch:
    """For the shortest line that shows one of the `unknown` cards."""

    def __init__(self, game: Records, unknown: int, limit: int) -> None:
        self.nodes = 0
        self._game, self._limit, self._search = game, limit, np.zeros(1, reveal.SEARCH)
        self._search["unknown"] = unknown
        self._queue = np.empty(_FIRST_FRAMES, reveal.NODE)
        self._table = np.zeros(2 * _FIRST_FRAMES, ENTRY)
        self._line = np.empty(_FIRST_FRAMES, np.int64)

    @property
    def line(self) -> Words:
        return self._line[: self._search["line_length"][0]]

    def advance(self, nodes: int, most_nodes: int) -> int:
        pause_at = self.nodes + nodes
        while True:
            status = reveal.search_reveal(
                self._game, self._search, self._queue, self._table, self._line, pause_at
            )
            self.nodes = int(self._search["nodes"][0])
            if status != OUT_OF_ROOM:
                return status
            if (queue := lengthened(self._queue, self._limit * 5 // 8)) is None:
                return OUT_OF_ROOM
            self._queue, self._line = queue, np.empty(len(queue), np.int64)
            if (table := rehashed(self._table, self._limit // 4)) is not None:
                self._table = table
