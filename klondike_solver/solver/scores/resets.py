"""The descent where a recycle can wipe the score (docs/proofs/search.md, Fresh starts)."""

from collections.abc import Iterator

from ...engine.engine import is_lazy_if_prepaid
from ...engine.fresh_starts import FreshStartSearch, OpenStarts, Screen
from ...engine.status import EXHAUSTED, FOUND
from ...game.position import STOCK_SIZE
from ...game.referee import points_on_offer
from ...game.rules import Rules
from .bounds import ScoreBounds

_EVENTS_IN_A_ROUND = 10
"""Under Windows scoring a recycle costs as much in draw 1, so the first round has single passes."""


def has_fresh_starts(rules: Rules) -> bool:
    """Can a recycle wipe the score, however often it is made?"""
    points = rules.score_table
    may_wipe = points.floor is not None and points.recycle < 0
    return may_wipe and not rules.passes and rules.target == "win"


def by_fresh_starts(bounds: ScoreBounds) -> Iterator[None]:
    """In rounds, since the lower the aim, the more starts there are."""
    rules, points = bounds.packed.rules, bounds.packed.rules.score_table
    a_round = _EVENTS_IN_A_ROUND * max(points.to_foundation, points.waste_to_column, points.turn_up)
    # With any card on a space, most deals have a flawless win, and it is soonest found by itself.
    lowest = bounds.bound - (1 if rules.spaces == "any" else a_round)
    screen = Screen(bounds.packed, bounds.engine.screen_memory, bounds.memory)
    while bounds.best < bounds.bound:
        if is_lazy_if_prepaid(rules):
            yield from _with_no_reset(bounds, lowest)
            yield from _after_a_reset(bounds, screen, lowest)
        else:
            search = FreshStartSearch(screen, bounds.engine.memory, bounds.memory)
            yield from bounds.improve(search, bounds.start, lowest, bounds.bound)
        bounds.lower_to(lowest)
        lowest -= a_round


def _with_no_reset(bounds: ScoreBounds, lowest: int) -> Iterator[None]:
    packed = bounds.packed
    flawless = points_on_offer(packed.position, packed.rules)
    for paid in range(STOCK_SIZE - packed.free_recycles + 1):
        base = bounds.start + packed.rules.score_table.recycle * paid
        if base + flawless <= max(lowest, bounds.best):
            break
        recycles = packed.free_recycles + paid
        if (yield from bounds.seek(packed.game("verdict", prepaid=recycles), -1, at_least=None)):
            search = bounds.search_in(packed.game("score", prepaid=recycles))
            yield from bounds.improve(search, base, lowest, base + flawless)


def _after_a_reset(bounds: ScoreBounds, screen: Screen, lowest: int) -> Iterator[None]:
    """The most recycles first: they can afford few starts, and their line rules out many more."""
    packed, points = bounds.packed, bounds.packed.rules.score_table
    assert points.floor is not None
    flawless = points_on_offer(packed.position, packed.rules)
    for paid in range(STOCK_SIZE, -1, -1):
        base = points.floor + points.recycle * paid
        if base + flawless > max(lowest, bounds.best):
            starts = OpenStarts(screen, paid, bounds.engine.memory, bounds.memory)
            yield from _from_each(bounds, starts, base, lowest, base + flawless)


def _from_each(
    bounds: ScoreBounds, starts: OpenStarts, base: int, lowest: int, most: int
) -> Iterator[None]:
    while (floor := max(lowest, bounds.best)) < min(most, bounds.bound):
        starts.floor = floor - base
        if (status := bounds.budget.spend_on(starts)) == EXHAUSTED:
            return
        yield
        if status == FOUND and (
            starts.is_won or (yield from bounds.budget.finds_a_line(starts.verdict_search()))
        ):
            yield from bounds.improve(starts.score_search(), base, lowest, most)
