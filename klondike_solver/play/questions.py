"""The game's questions to the solver. Each is work for `Background`: it yields what it learns."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from threading import Event

from ..game.deal import Deal
from ..game.rules import Rules
from ..solver.advice.fair import FairReview, fair_review
from ..solver.advice.hint import Review, review
from ..solver.advice.odds import Odds, odds
from ..solver.limits import Limits
from ..solver.result import Result
from ..solver.solve import solve

_LIMITS = Limits(seconds=15, memory_mib=256)
# A deal that is hard to decide is passed over: another is quicker to find.
_DEALING_LIMITS = replace(_LIMITS, seconds=2)
# A hint should come at once, so it takes any win if the best one is slow to find.
_POLISHING_LIMITS = replace(_LIMITS, seconds=1)
_DEALING_NEWS_SECONDS = 0.5
_SEEDS = range(1, 10**9)  # Short enough to read out to a friend.


def random_deal() -> Deal:
    return Deal.from_seed(random.choice(_SEEDS))


def find_winnable_deal(rules: Rules, cancel: Event) -> Iterator[Deal | int]:
    """Now and then the number of deals tried, and last a deal that was won."""
    last_news = time.monotonic()
    for tried in count(1):
        deal = random_deal()
        if _any_win(deal, rules, _DEALING_LIMITS, cancel).verdict == "winnable":
            yield deal
            return
        if cancel.is_set():
            return
        if time.monotonic() - last_news > _DEALING_NEWS_SECONDS:
            last_news = time.monotonic()
            yield tried


def judge(deal: Deal, rules: Rules, cancel: Event) -> Iterator[Result]:
    yield _any_win(deal, rules, _LIMITS, cancel)


def find_line(deal: Deal, rules: Rules, cancel: Event) -> Iterator[Result]:
    """A line to follow: a high-scoring win, or under Vegas the most money if there is no win."""
    polished = solve(deal, rules, limits=_POLISHING_LIMITS, cancel=cancel)
    if polished.verdict != "unknown":
        yield polished
        return
    plain = _any_win(deal, rules, _LIMITS, cancel)
    yield plain if plain.verdict == "winnable" else replace(polished, verdict=plain.verdict)


def weigh(deal: Deal, rules: Rules, _: Event) -> Iterator[Odds]:
    """The chance and the move, from what the player can see."""
    yield odds(deal, rules, every_move=False)


def look_back(deal: Deal, rules: Rules, cancel: Event) -> Iterator[Review]:
    yield review(deal, rules, _LIMITS, cancel)


@dataclass(frozen=True)
class Debrief:
    """What is known so far of a finished game. `review` is only for one that was lost."""

    review: Review | None = None
    best: Result | None = None
    fair: FairReview | None = None


def debrief(deal: Deal, rules: Rules, cancel: Event) -> Iterator[Debrief]:
    known = Debrief()
    if not rules.aim.is_met(deal.position(rules)):
        yield (known := Debrief(review(deal, rules, _LIMITS, cancel)))
    start = replace(deal, history=())
    best = solve(start, rules, optimize="score", partial=True, limits=_LIMITS, cancel=cancel)
    yield (known := replace(known, best=best))
    if deal.history:
        yield (known := replace(known, fair=fair_review(deal, rules, cancel)))
    if best.score_optimal and best.verdict == "winnable":
        shortest = solve(start, rules, optimize="score,moves", limits=_LIMITS, cancel=cancel)
        if shortest.score_optimal:
            yield replace(known, best=shortest)


def _any_win(deal: Deal, rules: Rules, limits: Limits, cancel: Event) -> Result:
    return solve(deal, rules, optimize="none", limits=limits, cancel=cancel)
