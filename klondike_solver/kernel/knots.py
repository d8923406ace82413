"""Refute a state by searching only the choices of a knot (docs/search.md, Knots)."""

from typing import NamedTuple

import numpy as np

from .bits import Cards, lowest
from .compiler import Record, Records, inlined, subroutine
from .dead import Aim, is_achieved, may_achieve, recycle_may_pay, style_for
from .easy import (
    EASY,
    Easy,
    Knot,
    easy_start,
    knot_moves,
    load_easy,
    play_knot_move,
    play_out,
    recycled,
    store_easy,
)
from .intrinsics import trailing_zeros
from .moves import GO_HOME, LAND
from .state import State
from .table import PROBES, first_entry

REFUTED, ESCAPED, UNDECIDED = range(3)
NO_MOVE = -1
_RECYCLE = -2
_DEEPEST = 96

_FRAME = np.dtype(
    [("easy", EASY)] + [(name, np.int64) for name in ("landings", "homings", "may_recycle")]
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
MET = np.dtype([("trial", np.int64), ("easy", EASY)])


class Bench(NamedTuple):
    """The memory that trials share."""

    trials: Records
    met: Records


@inlined
def _covers(easy: Easy, other: Easy, knot: Knot) -> bool:
    """Have the same choices been made, and does `easy` allow all that `other` does?"""
    differences = easy.certain ^ other.certain | (easy.home ^ other.home) & knot.homing
    extras = (
        other.face_up & ~easy.face_up
        | other.shown & ~easy.shown
        | other.played & ~easy.played
        | other.home & ~easy.home
        | other.reach & ~easy.reach
    )
    return differences | extras == 0 and easy.recycles <= other.recycles


@inlined
def _vacancy(met: Records, number: int, easy: Easy, knot: Knot) -> int:
    """Where to remember this, or -1 if something that covers it has been met in this trial."""
    first = first_entry(met, easy.certain + 3 * (easy.home & knot.homing))
    for index in range(first, first + PROBES):
        if met[index].trial != number:
            break
        if _covers(load_easy(met[index].easy), easy, knot):
            return -1
    return index


@inlined
def _take_move(origin: State, frame: Record) -> int:
    """First moves before the others, which may go round in circles."""
    cards: Cards = frame.landings | frame.homings
    if cards & origin.locked & ~frame.easy.played:
        cards &= origin.locked & ~frame.easy.played
    elif cards & ~frame.easy.certain:
        cards &= ~frame.easy.certain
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
def try_knot(game: Record, bench: Bench, origin: State, aim: Aim, knot: Knot, budget: int) -> int:
    """REFUTED proves that no line from `origin` meets the aim. The other results prove nothing."""
    trial = bench.trials[0]
    trial.number += 1
    trial.size = trial.chosen = 0
    trial.escape = NO_MOVE
    budget = min(budget, trial.last_node - trial.nodes)
    met = bench.met[: 2 * budget + 64]  # A short trial stays in the processor's cache.
    knot = Knot(knot.leaving | knot.homing & origin.stock, knot.homing)
    easy, depth, style = easy_start(game, origin), -1, style_for(game, origin, aim)
    while True:
        index = _vacancy(met, trial.number, easy, knot)
        if index >= 0:
            if trial.size >= budget or depth + 1 == _DEEPEST:
                return UNDECIDED
            trial.size += 1
            trial.nodes += 1
            easy = play_out(game, origin, easy, knot, style)
            if is_achieved(game, origin, easy, aim):
                return ESCAPED
            met[index].trial = trial.number
            store_easy(met[index].easy, easy)
            frame = trial.frames[depth + 1]
            frame.landings, frame.homings = knot_moves(game, origin, easy, knot, style)
            frame.may_recycle = recycle_may_pay(game, origin, easy, aim)
            has_moves = frame.landings | frame.homings | frame.may_recycle
            if has_moves and may_achieve(game, origin, easy, aim):
                depth += 1
                store_easy(frame.easy, easy)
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
            easy = recycled(game, load_easy(frame.easy))
        else:
            easy = play_knot_move(game, origin, load_easy(frame.easy), knot, move)


@inlined
def shrink(game: Record, bench: Bench, origin: State, aim: Aim, knot: Knot) -> tuple[Knot, int]:
    """Drop the cards that a knot, which has just refuted `origin`, can do without.

    Returns what is left, and the size of its trial.
    """
    trial = bench.trials[0]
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
            if try_knot(game, bench, origin, aim, smaller, size + size // 4 + 10) == REFUTED:
                knot, size = smaller, trial.size
    return knot, size
