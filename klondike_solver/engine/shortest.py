"""Ever wider sweeps, with their memory. The first to leave nothing out is the proof."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..game.cards import FULL_DECK
from ..game.position import Position
from .exports import (
    BOUNDS,
    CLUBS_AND_DIAMONDS,
    LANE_WIDTH,
    NEVER,
    STAGES,
    STEP,
    SWEEP,
    Layer,
    fill_bounds,
    sweep_on,
)
from .memory import GROWTH, Array, allocate, extended
from .packing import INDEX_OF
from .status import EXHAUSTED, FULL, LAYER_FULL, OUT_OF_ROOM, PAUSED

# Long strides at first, since every sweep but the last is repeated work. Then shorter ones, so
# that a sweep which the time limit cuts off has not had most of the time.
_WIDTHS = tuple(1 << power for power in (7, 10, 18, 20, 22, 24))
_NODES_PER_VISIT = 8
"""A layer holds many more visits than it expands."""
_STEPS_PER_VISIT = len(FULL_DECK) + 8
"""Room in the trail for every layer to be full."""
_FIRST_LENGTH = 1 << 16
"""Of a layer and of the trail."""
_MOST_MEMORY = 32 << 30
"""More would hold more steps than an index can count."""


class ShortestSearch:
    """For a line that earns `points` in fewer moves than `length`. None has fewer than `proved`."""

    def __init__(
        self, game: Array, position: Position, points: int, length: int, limit: int
    ) -> None:
        self.length, self.proved, self.nodes = min(length, NEVER), 0, 0
        self._game, self._seats, self._points = game, _seats(position), points
        self._sizes = _sizes(min(limit, _MOST_MEMORY) - BOUNDS.itemsize - SWEEP.itemsize)
        self._bounds = np.zeros(1, BOUNDS)
        if game["rules"]["target_count"][0] == len(FULL_DECK):
            fill_bounds(game, self._bounds, np.empty(STAGES, np.int64))
        self._sweep = np.zeros(1, SWEEP)
        self._layers: list[Layer] = []
        self._trail = np.empty(0, STEP)
        self._line = np.empty(self.length + len(FULL_DECK), np.int64)

    @property
    def line(self) -> Array:
        return self._line[: self._sweep["line_length"][0]]

    def advance(self, nodes: int, most_nodes: int) -> int:
        if not self._layers:
            if (sizes := next(self._sizes, None)) is None:
                return OUT_OF_ROOM
            self._begin_sweep(*sizes)
        sweep = self._sweep[0]
        before = int(sweep["nodes"])
        while (status := self._run(before + nodes)) in FULL:
            self._grow(status)
        self.nodes += int(sweep["nodes"]) - before
        self.length, self.proved = int(sweep["to_beat"]), max(self.proved, int(sweep["proved"]))
        if status == EXHAUSTED and self.proved < self.length:
            self._layers, self._trail = [], np.empty(0, STEP)
            return PAUSED
        return status

    def _begin_sweep(self, width: int, nodes: int, steps: int) -> None:
        self._sweep = sweep = np.zeros(1, SWEEP)
        sweep["seats"], sweep["points"], sweep["to_beat"] = self._seats, self._points, self.length
        sweep["width"], sweep["most_nodes"], sweep["most_steps"] = width, nodes, steps
        first = _at_least(_FIRST_LENGTH, nodes)
        self._layers = [
            allocate(Layer, nodes=first, chains=first, queues=self.length) for _ in range(2)
        ]
        self._trail = np.empty(_at_least(_FIRST_LENGTH, steps), STEP)

    def _run(self, pause_at: int) -> int:
        even, odd = self._layers
        return sweep_on(
            self._game, self._sweep, self._bounds, even, odd, self._trail, self._line, pause_at
        )

    def _grow(self, status: int) -> None:
        if status != LAYER_FULL:
            steps = _at_least(GROWTH * len(self._trail), int(self._sweep["most_steps"][0]))
            self._trail = extended(self._trail, steps)
            return
        length = _at_least(GROWTH * len(self._layers[0].nodes), int(self._sweep["most_nodes"][0]))
        for index in range(len(self._layers)):  # One at a time, so that less is held twice.
            layer = self._layers[index]
            nodes, chains = extended(layer.nodes, length), extended(layer.chains, length)
            self._layers[index] = layer._replace(nodes=nodes, chains=chains)


def _at_least(length: int, most: int) -> int:
    """An array's next length. The last step is long, as the old array is held during it."""
    return length if GROWTH * length <= most else most


def _sizes(memory: int) -> Iterator[tuple[int, int, int]]:
    """Each sweep's width, nodes in a layer and steps in the trail. The last takes all `memory`."""
    one = allocate(Layer)
    most_nodes = memory * 3 // 8 // (one.nodes.itemsize + one.chains.itemsize)
    most_steps = memory // 5 // STEP.itemsize
    roomy = most_nodes // 4  # Any wider, and a full layer may turn away its best visits.
    for width in [*(width for width in _WIDTHS if 2 * width <= roomy), roomy, most_nodes]:
        nodes, steps = width * _NODES_PER_VISIT, width * _STEPS_PER_VISIT
        yield width, min(nodes, most_nodes), min(steps, most_steps)


def _seats(position: Position) -> int:
    """Of each pair with a card on a parent, the one that belongs on the club or diamond."""
    seats = 0
    for column in position.columns:
        for parent, child in pairwise(column.face_up):
            card, twin = INDEX_OF[child], INDEX_OF[child] ^ LANE_WIDTH
            seats |= 1 << (card if CLUBS_AND_DIAMONDS >> INDEX_OF[parent] & 1 else twin)
    return seats
