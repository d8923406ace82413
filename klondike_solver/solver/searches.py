"""The kernel's searches with their memory, each run a slice at a time."""

from abc import ABC, abstractmethod

import numpy as np

from ..kernel.jit.compiler import Records, Words
from ..kernel.prove import reveal, search
from ..kernel.prune import knots
from ..kernel.prune.nogoods import NOGOOD
from ..kernel.prune.visits import MOST_NOGOODS
from ..kernel.status import FOUND, OUT_OF_ROOM, PAUSED
from .budget import Budget, LimitReachedError
from .memory import lengthened, table_for

_FIRST_LENGTH = 128
_MOST_FORCED_MOVES = 52
_MOST_MET = 1 << 15


class _Search(ABC):
    """A resumable search over a stack or a queue, and a table."""

    def __init__(self, control: Records, counter: Records, item: np.dtype, memory: int) -> None:
        self._control, self._counter, self._memory = control, counter, memory
        self._items = np.empty(_FIRST_LENGTH, item)
        self._line = np.empty(_FIRST_LENGTH + _MOST_FORCED_MOVES, np.int64)
        self._table: Records | None = None
        self.nodes = 0

    @property
    def line(self) -> Words:
        """The line that the last slice found."""
        return self._line[: self._control["line_length"][0]]

    def advance(self, budget: Budget) -> int:
        """Search one slice, and return the kernel's status."""
        last_node = self.nodes + budget.next_slice()
        while True:
            status = self._run(last_node, budget)
            nodes = int(self._counter["nodes"][0])
            budget.nodes += nodes - self.nodes
            self.nodes = nodes
            if status != OUT_OF_ROOM:
                return status
            if (longer := lengthened(self._items, self._item_memory())) is None:
                raise LimitReachedError("memory")
            self._items = longer
            self._line = np.empty(len(longer) + _MOST_FORCED_MOVES, np.int64)

    def finds_a_line(self, budget: Budget) -> bool:
        """Search until there is a line, or proof that there is none."""
        while (status := self.advance(budget)) == PAUSED:
            pass
        return status == FOUND

    @abstractmethod
    def _run(self, last_node: int, budget: Budget) -> int: ...

    @abstractmethod
    def _item_memory(self) -> int: ...


class LineSearch(_Search):
    """For any line that wins, until it is given an aim in points."""

    def __init__(
        self,
        game: Records,
        *,
        must_win: bool,
        memory: int,
        parts: int = search.ALL_PARTS,
    ) -> None:
        control = np.zeros(1, search.SEARCH)
        control["parts"], control["must_win"], control["floor"] = parts, must_win, -1
        super().__init__(control, np.zeros(1, knots.TRIAL), search.FRAME, memory)
        self._game = game
        self._nogoods = np.empty(min(memory // 16 // NOGOOD.itemsize, MOST_NOGOODS >> 4), NOGOOD)
        self._met = np.zeros(256, knots.MET)

    def aim_between(self, floor: int, ceiling: int) -> None:
        """The floor may rise, but never fall: the table holds what fails to beat it."""
        self._control["floor"], self._control["ceiling"] = floor, ceiling

    def _item_memory(self) -> int:
        return self._memory // 8

    def _run(self, last_node: int, budget: Budget) -> int:
        entries = int(self._control["nogood_count"][0]) + (last_node - self.nodes) // 2
        self._table = table_for(entries, self._memory * 5 // 8, self._table)
        most_met = min(self.nodes // 4, _MOST_MET, self._memory // 8 // knots.MET.itemsize)
        if most_met >= 2 * len(self._met):
            self._met = np.zeros(most_met, knots.MET)
        self._counter["last_node"] = self.nodes + budget.nodes_left
        return search.search_lines(
            self._game,
            self._control,
            self._items,
            self._table,
            self._line,
            last_node,
            self._nogoods,
            self._counter,
            self._met,
        )


class RevealSearch(_Search):
    """For the shortest line that shows one of the `unknown` cards."""

    def __init__(self, game: Records, unknown: int, *, memory: int) -> None:
        control = np.zeros(1, reveal.SEARCH)
        control["unknown"] = unknown
        super().__init__(control, control, reveal.NODE, memory)
        self._game = game

    def _item_memory(self) -> int:
        return self._memory * 5 // 8

    def _run(self, last_node: int, budget: Budget) -> int:
        self._table = table_for(len(self._items), self._memory // 4, self._table)
        return reveal.search_reveal(
            self._game, self._control, self._items, self._table, self._line, last_node
        )
