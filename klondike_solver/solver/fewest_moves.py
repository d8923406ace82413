"""The fewest moves, by ever wider sweeps. The first to leave nothing out is the proof."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..game.cards import FULL_DECK
from ..game.errors import IllegalMoveError
from ..game.position import Position
from ..kernel.board.bits import LANE_WIDTH
from ..kernel.board.moves import CARD, LAND
from ..kernel.jit.compiler import Words
from ..kernel.shortest.bound import NEVER, TABLES, fill_tables
from ..kernel.shortest.columns import STAGES
from ..kernel.shortest.layer import NODE, TALLY, Layer
from ..kernel.shortest.moves import CLUBS_AND_DIAMONDS
from ..kernel.shortest.sweep import STEP, SWEEP, sweep_on
from ..kernel.status import EXHAUSTED, FOUND
from .budget import Budget, LimitReachedError
from .findings import Findings, Line, SolverFaultError
from .packing import CARD_AT, INDEX_OF, Packed
from .spelling import Step, spell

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


def find_fewest_moves(
    packed: Packed, findings: Findings, budget: Budget, *, at_score: bool
) -> None:
    """Shorten `findings.line` and raise `findings.move_count_bound` until they meet.

    With `at_score`, only lines that score as much count, and that score must be the best.
    """
    shortener = _Shortener(packed, findings, at_score)
    for width, nodes, steps in _sizes(min(budget.memory, _MOST_MEMORY) - TABLES.itemsize):
        try:
            shortener.sweep(width, nodes, steps, budget)
        except MemoryError:
            break
        if findings.move_count_bound == shortener.line.end.move_count:
            return
    raise LimitReachedError("memory")


def _sizes(memory: int) -> Iterator[tuple[int, int, int]]:
    """Each sweep's width, nodes in a layer and steps in the trail. The last takes all `memory`."""
    most_nodes = memory * 3 // 8 // (NODE.itemsize + _INDEX.itemsize)
    most_steps = memory // 5 // STEP.itemsize
    roomy = most_nodes // 4  # Any wider, and a full layer may turn away its best visits.
    for width in [*(width for width in _WIDTHS if 2 * width <= roomy), roomy, most_nodes]:
        nodes, steps = width * _NODES_PER_VISIT, width * _STEPS_PER_VISIT
        yield width, min(nodes, most_nodes), min(steps, most_steps)


class _Shortener:
    """What the sweeps of one position share."""

    def __init__(self, packed: Packed, findings: Findings, at_score: bool) -> None:
        assert findings.line is not None
        self.line = findings.line
        self._findings = findings
        self._must_win = findings.verdict == "winnable"
        wins_pay_alike = packed.rules.points.wins_pay_alike
        scored = at_score and not (self._must_win and wins_pay_alike)
        self._score = self.line.end.score if scored else None
        self._game = packed.game(scored=scored)
        self._tables = np.zeros(1, TABLES)
        if self._must_win:
            fill_tables(self._game, self._tables, np.empty(STAGES, np.int64))

    def sweep(self, width: int, nodes: int, steps: int, budget: Budget) -> None:
        findings, start = self._findings, self._findings.position
        to_beat = min(self.line.end.move_count - start.move_count, NEVER)
        control = np.zeros(1, SWEEP)
        sweep = control[0]
        sweep["seats"], sweep["must_win"] = _seats(start), self._must_win
        sweep["points"] = 0 if self._score is None else self._score - start.score
        sweep["to_beat"], sweep["width"] = to_beat, width
        even, odd = _layer(nodes, to_beat), _layer(nodes, to_beat)
        trail, line = np.empty(steps, STEP), np.empty(to_beat, np.int64)

        status, searched = None, 0
        while status != EXHAUSTED:
            last_node = searched + budget.next_slice()
            status = sweep_on(self._game, control, self._tables, even, odd, trail, line, last_node)
            budget.nodes += int(sweep["nodes"]) - searched
            searched = int(sweep["nodes"])
            if status == FOUND:
                found = self._replayed(line[: sweep["line_length"]], int(sweep["to_beat"]))
                self.line = findings.line = found
            proved = start.move_count + int(sweep["proved"])
            findings.move_count_bound = max(findings.move_count_bound or 0, proved)
            if findings.move_count_bound == self.line.end.move_count:
                return

    def _replayed(self, codes: Words, length: int) -> Line:
        start = self._findings.position
        steps = [Step(CARD_AT[code & CARD], bool(code & LAND)) for code in codes.tolist()]
        try:
            moves = spell(start, self._findings.rules, steps)
        except (IllegalMoveError, LookupError) as error:
            raise SolverFaultError(f"the search made an illegal move: {error}") from error
        line = self._findings.replayed(moves, must_win=self._must_win)
        if line.end.move_count != start.move_count + length:
            raise SolverFaultError("a line's length is not what the search took it for")
        if self._score not in (None, line.end.score):
            raise SolverFaultError("a line's score is not what the search took it for")
        return line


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
