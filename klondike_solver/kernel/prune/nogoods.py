"""Learn from a move that failed, and test whether the state before it fails for the same reason.

The choice of knots here is guesswork. It cannot make an answer wrong, since only `try_knot`
refutes, and that is sound for any knot.
"""

from typing import NamedTuple

import numpy as np

from ..board.bits import DECK, children_of, lowest, pairs_touched, parents_of
from ..board.moves import CARD, LAND
from ..board.state import State, free_cards
from ..compiler import Struct, inlined, subroutine
from .knots import ESCAPED, REFUTED, as_tried, try_knot
from .origin import NO_TRAP, Origin, has_traps
from .relaxation import Knot, blurred, facts_at
from .traps import find_trap, keep_traps, narrow_to
from .workspace import Workspace

_BUDGET = 1_000
"""The steps of a trial. Most take under ten. A much longer one would leave so many narrow traps
that looking through them costs more than they save."""


class Nogood(NamedTuple):
    """Why a state fails: a knot, and the size of the trial that showed it (0: none did)."""

    leaving: int
    homing: int
    size: int


NOGOOD = np.dtype([(name, np.int64) for name in Nogood._fields])


@inlined
def load_nogood(record: Struct) -> Nogood:
    return Nogood(record.leaving, record.homing, record.size)


@inlined
def store_nogood(record: Struct, nogood: Nogood) -> None:
    record.leaving, record.homing, record.size = nogood


@inlined
def trapped_by(game: Struct, workspace: Workspace, origin: Origin) -> Nogood:
    """With a size if a trap holds the origin."""
    traps = workspace.traps
    number = find_trap(game, workspace, origin, facts_at(game, origin.state), origin.first_outline)
    if number == NO_TRAP:
        return Nogood(0, 0, 0)
    return Nogood(traps[number].leaving, traps[number].homing, 1)


@inlined
def in_use(game: Struct, trial: Struct, origin: Origin, knot: Knot) -> Knot:
    """Without the cards that played no part in its trial, which was the last."""
    leaving, homing = as_tried(game, origin, knot)
    unmoved = origin.state.locked | origin.state.stock
    remembered = (game.locked | game.stock) & ~unmoved if has_traps(origin) else 0
    in_use = Knot(leaving & (trial.chosen & unmoved | remembered), homing & trial.chosen)
    return as_tried(game, origin, in_use)


@inlined
def _narrowed(game: Struct, workspace: Workspace, origin: Origin, knot: Knot) -> Origin:
    """With only the traps that a part of this knot can meet."""
    facts = blurred(game, facts_at(game, origin.state), ~knot.leaving, 0)
    first = narrow_to(workspace, origin.first_outline, facts, knot)
    return Origin(origin.state, origin.aim, origin.safe, first)


@inlined
def _without(knot: Knot, other: Knot) -> Knot:
    return Knot(knot.leaving & ~other.leaving, knot.homing & ~other.homing)


@subroutine
def shrink(game: Struct, workspace: Workspace, origin: Origin, knot: Knot, size: int) -> Nogood:
    """Drop the cards that a knot can do without. It has refuted the origin in so many steps."""
    trial, needed = workspace.trials[0], Knot(0, 0)
    origin = _narrowed(game, workspace, origin, knot)
    while knot != needed:
        leaving, homing = _without(knot, needed)
        leaving = leaving & game.stock or leaving  # The stock's cards multiply the steps most.
        card = Knot(0, lowest(homing)) if homing else Knot(lowest(leaving), 0)
        smaller = as_tried(game, origin, _without(knot, card))
        # A wider trap is worth a longer trial. Without traps, the trial is made again and again.
        budget = _BUDGET if has_traps(origin) else min(size + size // 4 + 10, max(size, _BUDGET))
        if smaller != knot and try_knot(game, workspace, origin, smaller, budget) == REFUTED:
            knot, size = in_use(game, trial, origin, smaller), trial.size
            needed = Knot(needed.leaving & knot.leaving, needed.homing & knot.homing)
        else:
            needed = Knot(needed.leaving | card.leaving, needed.homing | card.homing)
    # The trials since have written over its steps.
    if has_traps(origin) and try_knot(game, workspace, origin, knot, 2 * size + 10) == REFUTED:
        keep_traps(game, workspace, origin, knot)
    return Nogood(knot.leaving, knot.homing, size)


@inlined
def why_dead(game: Struct, workspace: Workspace, origin: Origin) -> Nogood:
    """Which of the moves made so far leave even the relaxation with no way on."""
    trial, knot = workspace.trials[0], Knot(free_cards(origin.state) | origin.state.home, 0)
    if has_traps(origin) and try_knot(game, workspace, origin, knot, _BUDGET) == REFUTED:
        return shrink(game, workspace, origin, in_use(game, trial, origin, knot), trial.size)
    return Nogood(0, 0, 1)


@inlined
def _rivals(state: State, move: int) -> Knot:
    """The cards that contend with this move for the same places."""
    bit = 1 << (move & CARD) & DECK
    pair = pairs_touched(bit)
    if move & LAND:
        return Knot(pair, parents_of(pair) | bit & state.home)
    return Knot(children_of(pair) | bit & state.stock, pair)


@subroutine
def learn(game: Struct, workspace: Workspace, frame: Struct, origin: Origin, why: Nogood) -> Nogood:
    """The frame's last move failed, for this reason. Returns one with a size if the frame does."""
    trial = workspace.trials[0]

    # 1. Most often the move had nothing to do with it.
    known = trapped_by(game, workspace, origin)
    if known.size:
        return known

    # 2. Perhaps every move that matters has now failed: try all their knots as one.
    suspects, rivals = frame.suspects, _rivals(origin.state, frame.move)
    joined = Knot(
        suspects.leaving | why.leaving | rivals.leaving,
        suspects.homing | why.homing | rivals.homing,
    )
    store_nogood(suspects, Nogood(joined.leaving, joined.homing, 0))
    size = 0
    if not frame.has_too_many_suspects:
        outcome = try_knot(game, workspace, origin, joined, _BUDGET)
        if outcome == ESCAPED:
            frame.advice = trial.escape
            return Nogood(0, 0, 0)
        if outcome == REFUTED:
            joined, size = in_use(game, trial, origin, joined), trial.size
        else:
            frame.has_too_many_suspects = True

    # 3. If the last move's knot will do alone, it is small already.
    knot, has_knot = Knot(why.leaving, why.homing), why.size and why.leaving | why.homing
    if has_knot and try_knot(game, workspace, origin, knot, _BUDGET) == REFUTED:
        keep_traps(game, workspace, origin, knot)
        return Nogood(knot.leaving, knot.homing, trial.size)
    return shrink(game, workspace, origin, joined, size) if size else Nogood(0, 0, 0)


@subroutine
def conclude(game: Struct, workspace: Workspace, frame: Struct, origin: Origin) -> Nogood:
    """Every move has failed, so each leads to a trap, and the knot of all cards refutes."""
    trial, suspects, everything = workspace.trials[0], frame.suspects, Knot(DECK, DECK)
    if try_knot(game, workspace, origin, everything, _BUDGET) != REFUTED:
        return load_nogood(suspects)
    largest, size, home = in_use(game, trial, origin, everything), trial.size, origin.state.home
    knot = Knot(
        trial.leaving | suspects.leaving | trial.chosen | free_cards(origin.state) | home,
        trial.homing | suspects.homing | trial.chosen & home,
    )
    if try_knot(game, workspace, origin, knot, _BUDGET) == REFUTED:
        largest, size = in_use(game, trial, origin, knot), trial.size
    return shrink(game, workspace, origin, largest, size)
