"""The fewest moves, by ever wider sweeps. The first to leave nothing out is the proof."""

from itertools import pairwise

import numpy as np

from ..game.errors import IllegalMoveError
from ..game.position import Position
from ..kernel.compiler import Records
from ..kernel.layout import TALON_SIZE
from ..kernel.moves import CARD, LAND
from ..kernel.shortest_bound import DIG, NEVER, plan_digs
from ..kernel.shortest_layer import NODE, TALLY, Layer
from ..kernel.shortest_moves import CLUBS_AND_DIAMONDS
from ..kernel.shortest_search import STEP, SWEEP, retrace, sweep_on
from ..kernel.status import EXHAUSTED, FOUND
from .effort import Effort, LimitReachedError
from .findings import Findings, Line, SolverFaultError
from .packing import CARD_AT, INDEX_OF, Packed
from .spelling import Step, spell

_FIRST_WIDTH = 64
_WIDENING = 4
_LAYERS = 53
_NODES_PER_WIDTH = 8
_INDEX = np.dtype(np.int32)


def find_fewest_moves(
    packed: Packed, findings: Findings, effort: Effort, *, at_score: bool
) -> None:
    """Shorten `findings.line` and raise `findings.move_count_bound` until they meet.

    With `at_score`, only lines that score as much count, and that score must be the best.
    """
    assert findings.line is not None
    start, end = packed.position, findings.line.end
    must_win = findings.verdict == "winnable"
    scored = at_score and not (must_win and packed.rules.scoring == "vegas")  # Wins all pay alike.
    game = packed.game(scored=scored)
    digs = np.empty((int(game["start"]["progress"][0]) >> TALON_SIZE) + 1, DIG)
    plan_digs(game, digs)
    findings.move_count_bound = start.move_count

    width, memory = _FIRST_WIDTH, effort.memory - digs.nbytes
    while findings.move_count_bound < findings.line.end.move_count:
        to_beat = min(findings.line.end.move_count - start.move_count, NEVER)
        sweep = np.zeros(1, SWEEP)
        sweep["seats"], sweep["must_win"] = _seats(start), must_win
        sweep["points"] = end.score - start.score if scored else 0
        sweep["to_beat"], sweep["width"] = to_beat, width
        is_widest = _sweep(game, sweep, digs, findings, effort, memory)
        proved = start.move_count + int(min(sweep["to_beat"][0], sweep["least_dropped"][0]))
        findings.move_count_bound = max(findings.move_count_bound, proved)
        if at_score and findings.line.end.score != end.score:
            raise SolverFaultError("a line's score is not what the search took it for")
        if is_widest and findings.move_count_bound < findings.line.end.move_count:
            raise LimitReachedError("memory")
        width *= _WIDENING


def _sweep(
    game: Records, sweep: Records, digs: Records, findings: Findings, effort: Effort, memory: int
) -> bool:
    width, to_beat = int(sweep["width"][0]), int(sweep["to_beat"][0])
    most_nodes = max(memory, 1 << 16) * 3 // 8 // (NODE.itemsize + _INDEX.itemsize)
    nodes = min(width * _NODES_PER_WIDTH, most_nodes)
    even, odd = [
        Layer(
            np.empty(nodes, NODE),
            np.empty(nodes, _INDEX),
            np.empty(to_beat, _INDEX),
            np.zeros(1, TALLY),
        )
        for _ in range(2)
    ]
    trail = np.empty(min(width * (_LAYERS + 4), max(memory, 1 << 16) // 4 // STEP.itemsize), STEP)
    status, searched = None, 0
    while status != EXHAUSTED:
        status = sweep_on(game, sweep, digs, even, odd, trail, searched + effort.next_slice())
        effort.nodes += int(sweep["nodes"][0]) - searched
        searched = int(sweep["nodes"][0])
        if status == FOUND:
            findings.line = _line_found(game, sweep, trail, findings)
    return width >= most_nodes


def _line_found(game: Records, sweep: Records, trail: Records, findings: Findings) -> Line:
    length = int(sweep["to_beat"][0])
    codes = np.empty(length, np.int64)
    codes = codes[: retrace(game, sweep, trail, codes)]
    steps = [Step(CARD_AT[code & CARD], bool(code & LAND)) for code in codes.tolist()]
    try:
        moves = spell(findings.position, findings.rules, steps)
    except (IllegalMoveError, LookupError, ValueError) as error:
        raise SolverFaultError(f"the search made an illegal move: {error}") from error
    line = findings.replayed(moves, must_win=findings.verdict == "winnable")
    if line.end.move_count - findings.position.move_count != length:
        raise SolverFaultError("a line's length is not what the search took it for")
    return line


def _seats(position: Position) -> int:
    seats = 0
    for column in position.columns:
        for parent, child in pairwise(column.face_up):
            on_first = CLUBS_AND_DIAMONDS >> INDEX_OF[parent] & 1
            seats |= 1 << (INDEX_OF[child] ^ (0 if on_first else 16))
    return seats
