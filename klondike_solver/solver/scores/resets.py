"""The descent where a recycle can wipe the score (docs/proofs/search.md, Fresh starts)."""

from collections.abc import Iterator

from ...engine.engine import is_lazy_if_prepaid
from ...game.position import STOCK_SIZE
from ...game.referee import points_on_offer
from ...game.rules import Rules
from .bounds import ScoreBounds

_EVENTS_IN_A_ROUND = 10
"""Under Windows scoring a recycle costs as much in draw 1, so the first round has single passes."""


def has_fresh_starts(rules: Rules) -> bool:
    """Can a reset begin the game afresh, under rules for which there is such a search?"""
    points = rules.score_table
    if points.floor is None or points.recycle >= 0 or rules.passes or rules.target != "win":
        return False
    return (rules.draw == 1 and not points.free_recycles) or is_lazy_if_prepaid(rules)


def by_fresh_starts(bounds: ScoreBounds) -> Iterator[None]:
    """In rounds, since the lower the aim, the more starts there are."""
    points = bounds.packed.rules.score_table
    richest_event = max(points.to_foundation, points.waste_to_column, points.turn_up)
    while bounds.best < bounds.bound:
        lowest = bounds.bound - _EVENTS_IN_A_ROUND * richest_event
        if is_lazy_if_prepaid(bounds.packed.rules):
            yield from _with_no_reset(bounds, lowest)
            yield from _after_a_reset(bounds, lowest)
        else:
            search = bounds.engine.fresh_start_search(bounds.packed, bounds.memory)
            yield from bounds.improve(search, bounds.start, lowest, bounds.bound)
        bounds.lower_to(lowest)


def _with_no_reset(bounds: ScoreBounds, lowest: int) -> Iterator[None]:
    packed = bounds.packed
    flawless = points_on_offer(packed.position, packed.rules)
    for paid in range(STOCK_SIZE - packed.free_recycles + 1):
        base = bounds.start + packed.rules.score_table.recycle * paid
        if base + flawless <= max(lowest, bounds.best):
            break
        search = bounds.search_in(packed.game("score", prepaid=packed.free_recycles + paid))
        yield from bounds.improve(search, base, lowest, base + flawless)


def _after_a_reset(bounds: ScoreBounds, lowest: int) -> Iterator[None]:
    """The most recycles first: they can afford few starts, and their line rules out many more."""
    packed, points = bounds.packed, bounds.packed.rules.score_table
    assert points.floor is not None
    flawless = points_on_offer(packed.position, packed.rules)
    for paid in range(STOCK_SIZE, -1, -1):
        base = points.floor + points.recycle * paid
        if base + flawless > max(lowest, bounds.best):
            search = bounds.engine.lazy_fresh_start_search(packed, paid, bounds.memory)
            yield from bounds.improve(search, base, lowest, base + flawless)
