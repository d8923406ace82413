"""Verdicts on easy openings, each searched, spelled out and replayed in one compiled call."""

from collections.abc import Sequence
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..game.cards import KING
from ..game.deal import Deal
from ..game.errors import SolverFaultError
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules
from .engine import Engine, borrowed_engine
from .exports import GAME, ILLEGAL, Bench, Chunk, decide_chunk
from .memory import allocate
from .packing import Packed, house_rules, layout_of, layouts_of, unpack_moves
from .status import EXHAUSTED, FOUND

_ANY_OPENING = Deal.from_seed(0).start
_NOT_ACCEPTED = "the replay did not accept a search's winning line"


class Decision(NamedTuple):
    """The totals are those of the win that `solve` would give."""

    is_winnable: bool
    move_count: int
    recycles: int
    score: int
    nodes: int
    seconds: float


DecidedLine = tuple[Decision, tuple[Move, ...]]


def decide(
    deals: Sequence[Position | int], dealer: str, rules: Rules, nodes: int, limit: int
) -> list[Decision | None]:
    """Openings, or seeds of `dealer`. None for one that needs more than `nodes`, or more room."""
    chunk = allocate(Chunk, totals=len(deals), answers=len(deals))
    chunk = chunk._replace(layouts=layouts_of(deals, dealer))
    chunk.totals["score"] = rules.score_table.deal
    started = perf_counter()
    with borrowed_engine() as engine:
        _desk_for(engine, rules).decide(chunk, nodes, limit)
    # The kernel's clock has no unit, so it only shares the time out. Without one, all get alike.
    ticks = np.maximum(chunk.answers["ticks"], 1)
    seconds = ticks / ticks.sum() * (perf_counter() - started)
    status, totals = chunk.answers["status"], chunk.totals
    is_won = (status == FOUND) & (totals["home"] == KING).all(axis=1)
    if (status == ILLEGAL).any() or (is_won != (status == FOUND)).any():
        raise SolverFaultError(_NOT_ACCEPTED)
    columns = [is_won, totals["move_count"], totals["recycles"], totals["score"]]
    columns += [chunk.answers["nodes"], seconds]
    decisions = map(Decision._make, zip(*[column.tolist() for column in columns], strict=True))
    is_decided = (is_won | (status == EXHAUSTED)).tolist()
    return [each if sure else None for each, sure in zip(decisions, is_decided, strict=True)]


def decide_one(opening: Position, rules: Rules, nodes: int, limit: int) -> DecidedLine | None:
    """The same, with the moves of a win. It is apart, since NumPy is slow on single rows."""
    with borrowed_engine() as engine:
        return _desk_for(engine, rules).decide_one(opening, nodes, limit)


class _Desk:
    """All that one engine needs under one set of rules, made once."""

    def __init__(self, engine: Engine, rules: Rules) -> None:
        opening, self._memory = Packed(_ANY_OPENING, rules), engine.memory
        self._bench = Bench(
            opening.kernel_rules("verdict"),
            opening.spelling_rules(keeps_score=False),
            house_rules(rules),
            np.zeros(1, GAME),
            engine.spelling_buffer,
            engine.spelled,
        )
        self._one = one = allocate(Chunk)
        one.totals["score"] = rules.score_table.deal
        self._layout = one.layouts.view(np.uint8).data
        self._totals, self._answer = one.totals.view(np.int64).data, one.answers.view(np.int64).data
        self._first_totals = one.totals.view(np.int64).copy().data

    def decide(self, chunk: Chunk, nodes: int, limit: int) -> None:
        memory = self._memory
        memory.limit_knots(limit)
        memory.limit_lazy(limit)
        decide_chunk(chunk, self._bench, nodes, memory.knots, memory.lazy)

    def decide_one(self, opening: Position, nodes: int, limit: int) -> DecidedLine | None:
        started = perf_counter()
        self._layout[:], self._totals[:] = layout_of(opening), self._first_totals
        self.decide(self._one, nodes, limit)
        status, nodes, _, length = self._answer
        score, move_count, recycles, *home = self._totals
        if status == ILLEGAL or (status == FOUND and min(home) != KING):
            raise SolverFaultError(_NOT_ACCEPTED)
        if status not in (FOUND, EXHAUSTED):
            return None
        moves = unpack_moves(self._bench.real[:length]) if status == FOUND else ()
        seconds = perf_counter() - started
        return Decision(status == FOUND, move_count, recycles, score, nodes, seconds), moves


_desk_for = lru_cache(64)(_Desk)
