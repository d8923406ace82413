"""Verdicts on many openings in one call, for a batch whose lines nobody reads."""

from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..game.cards import KING
from ..game.deal import Deal
from ..game.errors import SolverFaultError
from ..game.position import Position
from ..game.rules import Rules
from .engine import Engine
from .exports import GAME, ILLEGAL, Chunk, decide_chunk
from .memory import allocate
from .packing import Packed, house_rules, layouts_of
from .status import EXHAUSTED, FOUND

_ANY_OPENING = Deal.from_seed(0).start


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
    opening, memory, started = Packed(_ANY_OPENING, rules), engine.memory, perf_counter()
    memory.limit_knots(limit)
    memory.limit_lazy(limit)
    decide_chunk(
        chunk,
        opening.kernel_rules("verdict"),
        opening.spelling_rules(keeps_score=False),
        house_rules(rules),
        nodes,
        np.zeros(1, GAME),
        memory.knots,
        memory.lazy,
        engine.spelling_buffer,
        engine.spelled,
    )
    # The kernel's clock has no unit, so it only shares the time out. Without one, all get alike.
    ticks = np.maximum(chunk.answers["ticks"], 1)
    seconds = ticks / ticks.sum() * (perf_counter() - started)
    status, totals = chunk.answers["status"], chunk.totals
    is_won = (status == FOUND) & (totals["home"] == KING).all(axis=1)
    if (status == ILLEGAL).any() or (is_won != (status == FOUND)).any():
        raise SolverFaultError("the replay did not accept a search's winning line")
    columns = [is_won, totals["move_count"], totals["recycles"], totals["score"]]
    columns += [chunk.answers["nodes"], seconds]
    decisions = map(Decision._make, zip(*[column.tolist() for column in columns], strict=True))
    is_decided = (is_won | (status == EXHAUSTED)).tolist()
    return [each if sure else None for each, sure in zip(decisions, is_decided, strict=True)]
