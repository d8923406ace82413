"""The search for a way to show an unknown card."""

from collections.abc import Iterable

import numpy as np

from ..game.moves import COLUMNS, Pile
from .exports import REVEAL_NODE, REVEAL_SEARCH, search_reveal, trim_reveal
from .lines import KnotSearch, SearchMemory
from .memory import Array, Queue
from .packing import Packed
from .status import FOUND, PAUSED, QUEUE_FULL

_BREADTH_FIRST_NODES = 3000
"""Enough where a card is a few moves away. Beyond that, knots are far quicker."""


def unknown_outside(packed: Packed, piles: Iterable[Pile]) -> int:
    """The stand-ins that lie in none of these piles. The stock and the waste count as one."""
    layout, cards = packed.layout[0], packed.unknown
    for pile in piles:
        if pile in COLUMNS:
            held = layout["columns"][pile - 1, : layout["height"][pile - 1]]
        else:
            held = layout["talon"][: layout["talon_size"]]
        cards &= ~sum(1 << card for card in held.tolist())
    return cards


class RevealSearch:
    """For a line that shows an unknown card: the shortest if that is soon found, or else any."""

    def __init__(self, game: Array, memory: SearchMemory, limit: int) -> None:
        self.nodes = 0
        self.line = np.empty(0, np.int64)
        self._game, self._memory, self._limit = game, memory, limit
        self._search = np.zeros(1, REVEAL_SEARCH)
        self._queue = Queue(REVEAL_NODE, limit // 4, limit // 8)
        self._room_for_line = np.empty(_BREADTH_FIRST_NODES, np.int64)  # Each move is a node.
        self._knots: KnotSearch | None = None

    def advance(self, nodes: int, most_nodes: int) -> int:
        if self._knots is None:
            status = self._breadth_first(min(self.nodes + nodes, _BREADTH_FIRST_NODES))
            if status == QUEUE_FULL or (status == PAUSED and self.nodes == _BREADTH_FIRST_NODES):
                self._knots = KnotSearch(self._game, self._memory, self._limit * 5 // 8)
                return PAUSED
            return status
        before = self._knots.nodes
        status = self._knots.advance(nodes, most_nodes)
        self.nodes += self._knots.nodes - before
        if status == FOUND:
            line = np.append(self._knots.line, 0)  # With room for the last draws.
            self.line = line[: trim_reveal(self._game, line, len(line) - 1)]
        return status

    def _breadth_first(self, pause_at: int) -> int:
        queue, search, line = self._queue, self._search, self._room_for_line
        while True:
            status = search_reveal(self._game, search, queue.nodes, queue.seen, line, pause_at)
            self.nodes, self.line = int(search["nodes"][0]), line[: search["line_length"][0]]
            if status != QUEUE_FULL or not queue.grow():
                return status
