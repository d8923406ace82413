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
from .engine import Engine
from .exports import GAME, ILLEGAL, Bench, Chunk, decide_chunk
from .memory import allocate
from .packing import Packed, house_rules, layouts_of, unpack_moves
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


def decide(
    engine: Engine,
    deals: Sequence[Position | int],
    dealer: str,
    rules: Rules,
    nodes: int,
    limit: int,
) -> list[Decision | None]:
    """Openings, or seeds of `dealer`. None for one that needs more than `nodes`, or more room."""
    chunk = allocate(Chunk, totals=len(deals), answers=len(deals))
    chunk = chunk._replace(layouts=layouts_of(deals, dealer))
    chunk.totals["score"] = rules.score_table.deal
    started = perf_counter()
    _decide(engine, chunk, rules, nodes, limit)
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


def decide_one(
    engine: Engine, opening: Position, rules: Rules, nodes: int, limit: int
) -> tuple[Decision, tuple[Move, ...]] | None:
    """The same, with the moves of a win. It is apart, since NumPy is slow on single rows."""
    chunk, started = engine.chunk_of_one, perf_counter()
    chunk.layouts.view(np.uint8)[:] = Packed(opening, rules).layout.view(np.uint8)
    chunk.totals[0] = rules.score_table.deal, 0, 0, 0
    bench = _decide(engine, chunk, rules, nodes, limit)
    status, nodes, _, length = chunk.answers.item()
    score, move_count, recycles, home = chunk.totals.item()
    if status == ILLEGAL or (status == FOUND and min(home.tolist()) != KING):
        raise SolverFaultError(_NOT_ACCEPTED)
    if status not in (FOUND, EXHAUSTED):
        return None
    moves = unpack_moves(bench.real[:length]) if status == FOUND else ()
    seconds = perf_counter() - started
    return Decision(status == FOUND, move_count, recycles, score, nodes, seconds), moves


def _decide(engine: Engine, chunk: Chunk, rules: Rules, nodes: int, limit: int) -> Bench:
    memory, bench = engine.memory, _bench_for(engine, rules)
    memory.limit_knots(limit)
    memory.limit_lazy(limit)
    decide_chunk(chunk, bench, nodes, memory.knots, memory.lazy)
    return bench


@lru_cache(64)
def _bench_for(engine: Engine, rules: Rules) -> Bench:
    opening = Packed(_ANY_OPENING, rules)
    return Bench(
        opening.kernel_rules("verdict"),
        opening.spelling_rules(keeps_score=False),
        house_rules(rules),
        np.zeros(1, GAME),
        engine.spelling_buffer,
        engine.spelled,
    )
