"""The kernel's searches with their memory, each run a slice at a time."""

from collections.abc import Callable

import numpy as np

from ..kernel import reveal_search, score_search
from ..kernel.compiler import Records, Words
from ..kernel.status import OUT_OF_ROOM
from .effort import Effort, LimitReachedError
from .memory import lengthened, table_for

_FIRST_LENGTH = 256


class Search:
    """A resumable search over a stack or queue of `nodes`, and a table."""

    def __init__(
        self,
        run: Callable[[Records, Records, Records, Records, Words, int], int],
        game: Records,
        control: Records,
        node_type: np.dtype,
        *,
        node_memory: int,
        table_memory: int,
    ) -> None:
        self._run, self._game, self.control = run, game, control
        self._node_memory, self._table_memory = node_memory, table_memory
        self._nodes = np.empty(_FIRST_LENGTH, node_type)
        self._line = np.empty(_FIRST_LENGTH, np.int64)
        self._table: Records | None = None
        self.nodes = 0

    @property
    def line(self) -> Words:
        return self._line[: self.control["line_length"][0]]

    def advance(self, effort: Effort) -> int:
        """Search one slice, and return the kernel's status."""
        last_node = self.nodes + effort.next_slice()
        self._table = table_for(last_node, self._table_memory, self._table)
        while True:
            status = self._run(
                self._game, self.control, self._nodes, self._table, self._line, last_node
            )
            nodes = int(self.control["nodes"][0])
            effort.nodes += nodes - self.nodes
            self.nodes = nodes
            if status != OUT_OF_ROOM:
                return status
            if (longer := lengthened(self._nodes, self._node_memory)) is None:
                raise LimitReachedError("memory")
            self._nodes, self._line = longer, np.empty(len(longer), np.int64)


def for_points_over(floor: int, game: Records, *, must_win: bool, memory: int) -> Search:
    control = np.zeros(1, score_search.SEARCH)
    control["must_win"], control["floor"] = must_win, floor
    return Search(
        score_search.search_scores,
        game,
        control,
        score_search.FRAME,
        node_memory=memory // 8,
        table_memory=memory * 7 // 8,
    )


def for_unknown_card(unknown: int, game: Records, *, memory: int) -> Search:
    control = np.zeros(1, reveal_search.SEARCH)
    control["unknown"] = unknown
    return Search(
        reveal_search.search_reveal,
        game,
        control,
        reveal_search.NODE,
        node_memory=memory * 5 // 8,
        table_memory=memory // 4,
    )
