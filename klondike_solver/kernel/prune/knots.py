"""Refute a state by searching only the choices of a knot (docs/proofs/search.md, Knots)."""

from typing import NamedTuple

import numpy as np

from ..board.bits import Cards, lowest
from ..board.moves import GO_HOME, LAND
from ..board.state import State
from ..jit.compiler import Record, Records, inlined, subroutine
from ..jit.intrinsics import trailing_zeros
from .bounds import Aim, is_achieved, may_achieve, recycle_may_pay, style_for
from .relaxation import (
    FACTS,
    Facts,
    Knot,
    facts_at,
    knot_moves,
    load_facts,
    play_knot_move,
    play_out,
    recycled,
    store_facts,
)
from .table import PROBES, first_entry

REFUTED, ESCAPED, UNDECIDED = range(3)
NO_MOVE = -1
_RECYCLE = -2
_DEEPEST = 96

_FRAME = np.dtype(
    [("facts", FACTS)] + [(name, np.int64) for name in ("landings", "homings", "may_recycle")]
)
TRIAL = np.dtype(
    [
        ("frames", _FRAME, _DEEPEST),
        ("number", np.int64),  # Of the present trial. Entries of earlier ones count as empty.
        ("nodes", np.int64),  # Of all trials.
        ("last_node", np.int64),
        ("size", np.int64),  # The nodes of the last trial.
        ("chosen", np.int64),  # The cards that had a choice in it.
        ("escape", np.int64),  # The first move of the line by which it escaped.
    ]
)
MET = np.dtype([("trial", np.int64), ("facts", FACTS)])


class Workspace(NamedTuple):
    """The memory that trials share."""

    trial: Record
    met: Records


@inlined
def _covers(facts: Facts, other: Facts, knot: Knot) -> bool:
    """Have the same choices been made, and does `facts` allow all that `other` does?"""
    differences = facts.certain ^ other.certain | (facts.home ^ other.home) & knot.homing
    extras = (
        other.face_up & ~facts.face_up
        | other.shown & ~facts.shown
        | other.played & ~facts.played
        | other.home & ~facts.home
        | other.reach & ~facts.reach
    )
    return differences | extras == 0 and facts.recycles <= other.recycles


@inlined
def _vacancy(met: Records, number: int, facts: Facts, knot: Knot) -> int:
    """Where to remember this, or -1 if something that covers it has been met in this trial."""
    first = first_entry(met, facts.certain + 3 * (facts.home & knot.homing))
    for index in range(first, first + PROBES):
        if met[index].trial != number:
            break
        if _covers(load_facts(met[index].facts), facts, knot):
            return -1
    return index


@inlined
def _take_move(origin: State, frame: Record) -> int:
    """First moves before the others, which may go round in circles."""
    cards: Cards = frame.landings | frame.homings
    if cards & origin.locked & ~frame.facts.played:
        cards &= origin.locked & ~frame.facts.played
    elif cards & ~frame.facts.certain:
        cards &= ~frame.facts.certain
    elif frame.homings:
        cards = frame.homings
    elif frame.may_recycle:
        frame.may_recycle = False
        return _RECYCLE
    if frame.landings & lowest(cards):
        frame.landings ^= lowest(cards)
        return trailing_zeros(cards) | LAND
    frame.homings ^= lowest(cards)
    return trailing_zeros(cards) | GO_HOME


@subroutine
def try_knot(
    game: Record, workspace: Workspace, origin: State, aim: Aim, knot: Knot, budget: int
) -> int:
    """REFUTED proves that no line from `origin` meets the aim. The other results prove nothing."""
    trial = workspace.trial
    trial.number += 1
    trial.size = trial.chosen = 0
    trial.escape = NO_MOVE
    budget = min(budget, trial.last_node - trial.nodes)
    met = workspace.met[: 2 * budget + 64]  # A short trial stays in the processor's cache.
    knot = Knot(knot.leaving | knot.homing & origin.stock, knot.homing)
    facts, depth, style = facts_at(game, origin), -1, style_for(game, origin, aim)
    while True:
        index = _vacancy(met, trial.number, facts, knot)
        if index >= 0:
            if trial.size >= budget or depth + 1 == _DEEPEST:
                return UNDECIDED
            trial.size += 1
            trial.nodes += 1
            facts = play_out(game, origin, facts, knot, style)
            if is_achieved(game, origin, facts, aim):
                return ESCAPED
            met[index].trial = trial.number
            store_facts(met[index].facts, facts)
            frame = trial.frames[depth + 1]
            frame.landings, frame.homings = knot_moves(game, origin, facts, knot, style)
            frame.may_recycle = recycle_may_pay(game, origin, facts, aim)
            has_moves = frame.landings | frame.homings | frame.may_recycle
            if has_moves and may_achieve(game, origin, facts, aim):
                depth += 1
                store_facts(frame.facts, facts)
                trial.chosen |= frame.landings | frame.homings

        while depth >= 0:
            frame = trial.frames[depth]
            if frame.landings | frame.homings | frame.may_recycle:
                break
            depth -= 1
        if depth < 0:
            return REFUTED
        frame = trial.frames[depth]
        move = _take_move(origin, frame)
        if depth == 0:
            trial.escape = move
        if move == _RECYCLE:
            facts = recycled(game, load_facts(frame.facts))
        else:
            facts = play_knot_move(game, origin, load_facts(frame.facts), knot, move)


@inlined
def shrink(
    game: Record, workspace: Workspace, origin: State, aim: Aim, knot: Knot
) -> tuple[Knot, int]:
    """Drop the cards that a knot, which has just refuted `origin`, can do without.

    Returns what is left, and the size of its trial.
    """
    trial = workspace.trial
    size = trial.size
    leaving = knot.leaving & trial.chosen & (origin.locked | origin.stock)
    knot = Knot(leaving, knot.homing & trial.chosen)
    for is_homing, cards in ((1, knot.homing), (0, knot.leaving)):
        while cards:
            card = lowest(cards)
            cards ^= card
            if is_homing:
                smaller = Knot(knot.leaving, knot.homing ^ card)
            else:
                smaller = Knot(knot.leaving ^ card, knot.homing)
            if try_knot(game, workspace, origin, aim, smaller, size + size // 4 + 10) == REFUTED:
                knot, size = smaller, trial.size
    return knot, size
