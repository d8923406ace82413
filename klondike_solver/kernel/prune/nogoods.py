"""Learn from a move that failed, and test whether the state before it fails for the same reason.

The choice of knots here is guesswork. It cannot make an answer wrong, since only `try_knot`
refutes, and that is sound for any knot.
"""

from typing import NamedTuple

import numpy as np

from ..board.bits import DECK, children_of, pairs_touched, parents_of
from ..board.moves import CARD, LAND
from ..board.state import State, load
from ..jit.compiler import Record, inlined, subroutine
from .bounds import Aim
from .knots import ESCAPED, REFUTED, Workspace, shrink, try_knot
from .relaxation import Knot

_LEAST_BUDGET = 50
_MOST_BUDGET = 20_000
_LARGEST_TO_SHRINK = 4_000


class Nogood(NamedTuple):
    """Why a state fails: a knot, and the size of the trial that showed it (0: none did)."""

    leaving: int
    homing: int
    size: int


NOGOOD = np.dtype([(name, np.int64) for name in Nogood._fields])


@inlined
def load_nogood(record: Record) -> Nogood:
    return Nogood(record.leaving, record.homing, record.size)


@inlined
def store_nogood(record: Record, nogood: Nogood) -> None:
    record.leaving, record.homing, record.size = nogood


@inlined
def retry(
    game: Record, workspace: Workspace, state: State, aim: Aim, nogood: Nogood, budget: int
) -> Nogood:
    """The nogood with its new size if its knot refutes this state too, else with size 0."""
    knot = Knot(nogood.leaving, nogood.homing)
    if not (nogood.size and knot.leaving | knot.homing):
        return Nogood(0, 0, 0)
    refuted = try_knot(game, workspace, state, aim, knot, min(budget, _MOST_BUDGET)) == REFUTED
    return Nogood(knot.leaving, knot.homing, workspace.trial.size if refuted else 0)


@inlined
def _knot_of_move(game: Record, state: State, move: int, is_wide: bool) -> Knot:
    """The least knot in which this move is a choice, or all that contend for the same places."""
    bit = 1 << (move & CARD) & DECK
    pair = pairs_touched(bit)
    if is_wide and move & LAND:
        return Knot(pair, parents_of(pair) | bit & state.home)
    if is_wide:
        return Knot(children_of(pair) | bit & state.stock, pair)
    if move & LAND:
        return Knot(bit, bit & state.home)
    if bit & state.stock and game.rules.draw > 1:
        return Knot(bit, 0)
    return Knot(bit & state.stock, bit)


@subroutine
def learn(
    game: Record, workspace: Workspace, search: Record, frame: Record, aim: Aim, nogood: Nogood
) -> Nogood:
    """The frame's last move failed for `nogood`. Returns one with a size if the frame does too."""
    state, trial = load(frame.state), workspace.trial

    # 1. Most often the move had nothing to do with it.
    same = retry(game, workspace, state, aim, nogood, _LEAST_BUDGET + 4 * nogood.size)
    if same.size:
        return same

    # 2. The move tied the knot. Wherever it is made next, try this killer at once.
    if same.leaving | same.homing:
        store_nogood(search.killers[frame.move], nogood)

    # 3. Perhaps every move that matters has now failed: try all their knots as one.
    # Some knots are found only by wide guesses and some only by narrow, so runs take turns.
    suspects, move = frame.suspects, _knot_of_move(game, state, frame.move, search.run & 1 == 1)
    knot = Knot(
        suspects.leaving | nogood.leaving | move.leaving,
        suspects.homing | nogood.homing | move.homing,
    )
    has_grown = knot.leaving != suspects.leaving or knot.homing != suspects.homing
    store_nogood(suspects, Nogood(knot.leaving, knot.homing, suspects.size + nogood.size))
    budget = min(_LEAST_BUDGET + 2 * suspects.size + search.states - frame.states, _MOST_BUDGET)
    is_last = frame.landings | frame.homings == 0
    if has_grown and (is_last or nogood.size > 1) and budget >= frame.least_budget:
        outcome = try_knot(game, workspace, state, aim, knot, budget)
        if outcome == REFUTED:
            size = trial.size
            if size <= _LARGEST_TO_SHRINK:
                knot, size = shrink(game, workspace, state, aim, knot)
            return Nogood(knot.leaving, knot.homing, size)
        if outcome == ESCAPED:
            frame.advice = trial.escape
        else:
            frame.least_budget = 2 * budget
    return Nogood(knot.leaving, knot.homing, 0)


@inlined
def unproved_suspects(search: Record, frame: Record) -> Nogood:
    """The nogood of a frame whose moves all failed without one knot to explain it.

    Its suspects may be the start of the right knot or may swamp it, so runs take turns.
    """
    if search.run & 2:
        return Nogood(0, 0, 0)
    return Nogood(frame.suspects.leaving, frame.suspects.homing, 0)
