"""Ever wider sweeps, with their memory. The first to leave nothing out is the proof."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...game.cards import FULL_DECK
from ...game.position import Position
from ..board.bits import LANE_WIDTH
from ..jit.compiler import Records, Words
from ..packing import INDEX_OF
from ..status import EXHAUSTED, OUT_OF_ROOM, PAUSED
from .bound import NEVER, TABLES, fill_tables
from .columns import STAGES
from .layer import NODE, TALLY, Layer
from .moves import CLUBS_AND_DIAMONDS
from .sweep import STEP, SWEEP, sweep_on

# Long strides at first, since every sweep but the last is repeated work. Then shorter ones, so
# that a sweep which the time limit cuts off has not had most of the time.
_WIDTHS = tuple(1 << power for power in (7, 11, 18, 20, 22, 24))
_NODES_PER_VISIT = 8
"""A layer holds many more visits than it expands."""
_STEPS_PER_VISIT = len(FULL_DECK) + 8
"""Room in the trail for every layer to be full."""
_INDEX = np.dtype(np.int32)
_MOST_MEMORY = 32 << 30
"""More would hold more steps than an index can count."""


class ShortestSearch:
    """For a line that earns `points` in fewer moves than `length`. None has fewer than `proved`."""

    def __init__(
        self, game: Records, position: Position, points: int, length: int, limit: int
    ) -> None:
        self.length, self.proved, self.nodes = min(length, NEVER), 0, 0
        self._game, self._seats, self._points = game, _seats(position), points
        self._sizes = _sizes(min(limit, _MOST_MEMORY) - TABLES.itemsize)
        self._tables = np.zeros(1, TABLES)
        if game["rules"]["target_count"][0] == len(FULL_DECK):
            fill_tables(game, self._tables, np.empty(STAGES, np.int64))
        self._sweeps = np.zeros(1, SWEEP)
        self._memory: tuple[Layer, Layer, Records] | None = None
        self._line = np.empty(self.length + len(FULL_DECK), np.int64)

    @property
    def line(self) -> Words:
        return self._line[: self._sweeps["line_length"][0]]

    def advance(self, nodes: int, most_nodes: int) -> int:
        try:
            self._memory = self._memory or self._begin_sweep(*next(self._sizes))
        except (StopIteration, MemoryError):
            return OUT_OF_ROOM
        sweep = self._sweeps[0]
        before = int(sweep["nodes"])
        status = sweep_on(
            self._game, self._sweeps, self._tables, *self._memory, self._line, before + nodes
        )
        self.nodes += int(sweep["nodes"]) - before
        self.length, self.proved = int(sweep["to_beat"]), max(self.proved, int(sweep["proved"]))
        if status == EXHAUSTED and self.proved < self.length:
            self._memory = None
            return PAUSED
        return status

    def _begin_sweep(self, width: int, nodes: int, steps: int) -> tuple[Layer, Layer, Records]:
        self._sweeps = np.zeros(1, SWEEP)
        sweep = self._sweeps[0]
        sweep["seats"], sweep["points"] = self._seats, self._points
        sweep["to_beat"], sweep["width"] = self.length, width
        return _layer(nodes, self.length), _layer(nodes, self.length), np.empty(steps, STEP)


def _sizes(memory: int) -> Iterator[tuple[int, int, int]]:
    """Each sweep's width, nodes in a layer and steps in the trail. The last takes all `memory`."""
    most_nodes = memory * 3 // 8 // (NODE.itemsize + _INDEX.itemsize)
    most_steps = memory // 5 // STEP.itemsize
    roomy = most_nodes // 4  # Any wider, and a full layer may turn away its best visits.
    for width in [*(width for width in _WIDTHS if 2 * width <= roomy), roomy, most_nodes]:
        nodes, steps = width * _NODES_PER_VISIT, width * _STEPS_PER_VISIT
        yield width, min(nodes, most_nodes), min(steps, most_steps)


def _layer(nodes: int, to_beat: int) -> Layer:
    chains, queues = np.empty(nodes, _INDEX), np.empty(to_beat, _INDEX)
    return Layer(np.empty(nodes, NODE), chains, queues, np.zeros(1, TALLY))


def _seats(position: Position) -> int:
    """Of each pair with a card on a parent, the one that belongs on the club or diamond."""
    seats = 0
    for column in position.columns:
        for parent, child in pairwise(column.face_up):
            card, twin = INDEX_OF[child], INDEX_OF[child] ^ LANE_WIDTH
            seats |= 1 << (card if CLUBS_AND_DIAMONDS >> INDEX_OF[parent] & 1 else twin)
    return seats
