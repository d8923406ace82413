"""What a batch adds up to. Only counts are kept, so memory does not grow with the deals."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from ...solver.result import Verdict
from ..batch import Variant
from .intervals import Interval, mean_interval, paired_difference, wilson
from .rows import Outcome


class Bin(NamedTuple):
    low: int
    high: int
    deals: int


@dataclass(frozen=True)
class Distribution:
    """The number of deals with each score or length, in rising order. `proved` are optimal."""

    counts: Mapping[int, int]
    proved: int

    @staticmethod
    def of(counts: Mapping[int, int], proved: int = 0) -> "Distribution | None":
        return Distribution(dict(sorted(counts.items())), proved) if counts else None

    @property
    def deals(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(value * count for value, count in self.counts.items()) / self.deals

    @property
    def deviation(self) -> float | None:
        """The sample's standard deviation, which takes two deals."""
        if self.deals < 2:
            return None
        mean = self.mean
        squares = sum((value - mean) ** 2 * count for value, count in self.counts.items())
        return sqrt(squares / (self.deals - 1))

    @property
    def mean_interval(self) -> Interval | None:
        deviation = self.deviation
        return None if deviation is None else mean_interval(self.mean, deviation, self.deals)

    @property
    def median(self) -> float:
        return (self._ranked((self.deals - 1) // 2) + self._ranked(self.deals // 2)) / 2

    def bins(self, unit: int, most: int) -> list[Bin]:
        """Up to `most` bins of one width, ending at the top value. Values are `unit` apart."""
        top = max(self.counts)
        width = unit * ((top - min(self.counts)) // unit // most + 1)
        totals: Counter[int] = Counter()
        for value, count in self.counts.items():
            totals[(top - value) // width] += count
        return [
            Bin(top - (step + 1) * width + unit, top - step * width, totals[step])
            for step in reversed(range(max(totals) + 1))
        ]

    def _ranked(self, place: int) -> int:
        totals = zip(self.counts, accumulate(self.counts.values()), strict=True)
        return next(value for value, total in totals if total > place)


@dataclass(frozen=True)
class Pairing:
    """How many deals had each pair of verdicts: first under `versus`, then under another."""

    versus: Variant
    counts: Counter[tuple[Verdict, Verdict]] = field(default_factory=Counter)
    score_gains: Counter[int] = field(default_factory=Counter)
    """Of games: the other's score on each deal, less that of `versus`."""

    @property
    def undecided(self) -> int:
        return sum(count for pair, count in self.counts.items() if "unknown" in pair)

    @property
    def difference(self) -> float:
        """The other's win rate, less that of `versus`."""
        gained, lost = self._changes(("winnable",), ("winnable",))
        return (gained - lost) / self.counts.total()

    @property
    def interval(self) -> Interval:
        """Each end takes the undecided deals in the way that moves it outwards."""
        surely, perhaps = ("winnable",), ("winnable", "unknown")
        return Interval(
            paired_difference(*self._changes(perhaps, surely), self.counts.total()).low,
            paired_difference(*self._changes(surely, perhaps), self.counts.total()).high,
        )

    def _changes(self, won_before: Sequence[str], won_after: Sequence[str]) -> tuple[int, int]:
        """The deals gained and lost, if these verdicts count as wins."""
        changes: Counter[int] = Counter()
        for (before, after), count in self.counts.items():
            changes[(after in won_after) - (before in won_before)] += count
        return changes[1], changes[-1]


class Summary:
    """The deals so far under one variant. A game in which the player failed is a lost one."""

    def __init__(self, variant: Variant, versus: Variant | None) -> None:
        self.variant = variant
        self.pairing = Pairing(versus) if versus else None
        self.deals = self.errors = 0
        self.verdicts: Counter[Verdict] = Counter()
        self.first_error: tuple[int, str] | None = None
        """The deal's place in the input, and what went wrong."""
        self._outcomes: Counter[Outcome] = Counter()

    def add(self, outcome: Outcome, versus: Outcome) -> None:
        self.deals += 1
        self.verdicts[outcome.verdict] += 1
        if outcome.error:
            self.errors += 1
            self.first_error = self.first_error or (self.deals, outcome.error)
            outcome = outcome._replace(error=None)  # Every message may be different.
        self._outcomes[outcome] += 1
        if self.pairing:
            self.pairing.counts[versus.verdict, outcome.verdict] += 1
            if self.variant.player:
                self.pairing.score_gains[(outcome.score or 0) - (versus.score or 0)] += 1

    def count(self, test: Callable[[Outcome], object]) -> int:
        return sum(count for each, count in self._outcomes.items() if test(each))

    def graded(self, grade: str | None) -> int:
        return self.count(lambda each: each.verdict == "winnable" and each.grade == grade)

    @property
    def win_rate(self) -> float:
        return self.verdicts["winnable"] / self.deals

    @property
    def interval(self) -> Interval:
        """The undecided count as lost for the low end, and as won for the high end."""
        won, unknown = self.verdicts["winnable"], self.verdicts["unknown"]
        return Interval(wilson(won, self.deals).low, wilson(won + unknown, self.deals).high)

    @property
    def scores(self) -> Distribution | None:
        return self._distribution(lambda each: (each.score, each.score_optimal))

    @property
    def good_scores(self) -> int:
        """The deals that make a profit under Vegas, or under other scoring a perfect score."""
        if self.variant.rules.system.is_money:
            return self.count(lambda each: (each.score or 0) > 0)
        perfect = self.variant.rules.score_table.perfect_score
        return self.count(lambda each: each.score == perfect)

    @property
    def lengths(self) -> Distribution | None:
        return self._distribution(
            lambda each: (
                each.move_count if each.verdict == "winnable" else None,
                each.moves_optimal,
            )
        )

    @property
    def mean_cards_home(self) -> float:
        return sum((each.cards_home or 0) * n for each, n in self._outcomes.items()) / self.deals

    @property
    def versions(self) -> list[str]:
        """Of the releases that made the rows."""
        return sorted({_version(each.version) for each in self._outcomes})

    def _distribution(
        self, measure: Callable[[Outcome], tuple[int | None, bool]]
    ) -> Distribution | None:
        counts, proved = Counter[int](), 0
        for outcome, count in self._outcomes.items():
            value, is_optimal = measure(outcome)
            if value is not None:
                counts[value] += count
                proved += count * is_optimal
        return Distribution.of(counts, proved)


class Tally:
    """Takes rows in the order of a file, and counts a deal once it has a row for each variant."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        first, *others = variants
        self.summaries = [Summary(first, None), *(Summary(each, first) for each in others)]
        self._unfinished: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        self._unfinished.append(outcome)
        if len(self._unfinished) == len(self.summaries):
            finished, self._unfinished = self._unfinished, []
            for summary, each in zip(self.summaries, finished, strict=True):
                summary.add(each, versus=finished[0])


def _version(cell: str | None) -> str:
    """A spreadsheet may have lost it, or made a date of it."""
    return cell if cell and re.fullmatch(r"[0-9]+\.[\w.+]{1,30}", cell, re.ASCII) else "unknown"
