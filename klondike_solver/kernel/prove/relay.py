"""The lazy search and the one with knots, taking turns. Each has deals that hold the other up."""

from ..jit.compiler import Records, Words
from ..lazy.records import LazyMemory, lazy_share
from ..lazy.search import begin_lazy_search, search_lazily
from ..status import FOUND, PAUSED
from .drivers import LineSearch
from .records import Memory

_LAZY_TURN = 20_000
"""Nodes. The first turn is the lazy search's, and most deals need no other."""
_KNOTS_TURN = 5_000
"""About as long. For a score, where knots pay less, it is a third of that."""


class Relay:
    """Stands in for a `LineSearch`. Whichever search ends first gives the answer."""

    def __init__(
        self, game: Records, memory: Memory, lazy: LazyMemory, limit: int, keeps_failures: bool
    ) -> None:
        self.floor, self.ceiling, self.nodes = -1, 0, 0
        self._game, self._lazy, self._lazy_nodes = game, lazy_share(lazy, limit), 0
        self._knots = LineSearch(game, memory, limit - self._lazy.failures.nbytes, keeps_failures)
        self._is_lazy, self._turn_ends = True, _LAZY_TURN
        self._knots_turn = _KNOTS_TURN // 3 if game["rules"]["home_points"][0] else _KNOTS_TURN
        self.line: Words = lazy.line[:0]
        begin_lazy_search(self._lazy, keeps_failures)

    def advance(self, nodes: int, most_nodes: int) -> int:
        pause_at, last_node = self.nodes + nodes, self.nodes + most_nodes
        while True:
            if self.nodes >= self._turn_ends:
                self._is_lazy = not self._is_lazy
                self._turn_ends = self.nodes + (_LAZY_TURN if self._is_lazy else self._knots_turn)
            before, nodes = self.nodes, min(pause_at, self._turn_ends) - self.nodes
            if self._is_lazy:
                status = self._run_lazily(nodes)
            else:
                status = self._run_with_knots(nodes, last_node - self.nodes)
            self.nodes = self._lazy_nodes + self._knots.nodes
            if status != PAUSED or self.nodes >= pause_at or self.nodes == before:
                return status

    def _run_lazily(self, nodes: int) -> int:
        status, self._lazy_nodes, length = search_lazily(
            self._game, self._lazy, self.floor, self.ceiling, self._lazy_nodes + nodes
        )
        if status == FOUND:
            self.line, self.floor = self._lazy.line[:length], int(self._lazy.searches["floor"][0])
        return status

    def _run_with_knots(self, nodes: int, most_nodes: int) -> int:
        self._knots.floor, self._knots.ceiling = self.floor, self.ceiling
        status = self._knots.advance(nodes, most_nodes)
        if status == FOUND:
            self.line, self.floor = self._knots.line, self._knots.points
        return status
