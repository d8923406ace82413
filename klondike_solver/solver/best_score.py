"""The highest score, closed in on from both sides (docs/proofs/search.md, The best score)."""

from collections.abc import Callable, Generator, Iterator
from itertools import count

from ..game.errors import SolverFaultError
from ..kernel.engine import (
    POINT_STEP,
    Engine,
    LazyFreshStartSearch,
    LineSearch,
    Packed,
    Records,
    Relay,
    is_lazy,
)
from ..kernel.status import EXHAUSTED, FOUND
from .budget import Budget
from .findings import Findings
from .warmup import fresh_start_part, lazy_fresh_starts

_HEAD_START = 1_000_000
"""Nodes that the descent has to itself. Few deals need more."""
_DESCENT_SHARE = 4
"""After that, its nodes for each one of the climb."""
_ROUND = 100
"""Points. A recycle costs as much in draw 1, so there the first round searches single passes."""

_Search = LineSearch | Relay | LazyFreshStartSearch


def find_best_score(engine: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
    """Raise `findings.line` and lower `findings.score_bound` until they meet."""
    _ScoreBounds(engine, packed, findings, budget).close()


class _ScoreBounds:
    """The *climb* keeps improving the best line. For a win, the *descent* also tries the highest
    score not yet ruled out. That is far quicker, but has little to show until it ends.
    """

    def __init__(self, engine: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
        self.engine, self.packed, self.findings, self.budget = engine, packed, findings, budget
        self.must_win = findings.verdict == "winnable"
        self.descends = self.must_win and packed.rules.target == "win"
        self.memory = budget.memory // 2 if self.descends else budget.memory
        self.has_sought = False
        self.start = packed.position.score
        self.game = packed.game("score", any_end=not self.must_win)
        findings.line = findings.line or findings.replayed((), must_win=False)
        self.best = findings.line.end.score
        self.bound = findings.score_bound = self.start + engine.score_ceiling(self.game)

    def close(self) -> None:
        descent, climb = self._descent(), self._climb()
        first_node, climbed = self.budget.nodes, 0
        while self.best < self.bound:
            before = self.budget.nodes
            if self.descends and before - first_node < _HEAD_START + (1 + _DESCENT_SHARE) * climbed:
                next(descent, None)
            else:
                next(climb, None)
                climbed += self.budget.nodes - before

    def _climb(self) -> Iterator[None]:
        search = self.engine.line_search(self.game, self.memory, second=self.descends)
        while True:
            search.floor, search.ceiling = self.best - self.start, self.bound - self.start
            status = self.budget.spend_on(search)
            if status == FOUND:
                self._keep(search, at_least=self.best + 1)
            elif status == EXHAUSTED:
                self._lower_bound(self.best)
            yield

    def _descent(self) -> Iterator[None]:
        rules = self.packed.rules
        if part := fresh_start_part(rules):
            is_quick = part is lazy_fresh_starts
            return self._descend_by_rounds(self._lazy_round if is_quick else self._round)
        is_linear = not (rules.points.stops_at_zero or rules.points.free_recycles)
        return (
            self._descend_by_recycles() if is_linear and rules.points.recycle else self._descend()
        )

    def _descend_by_rounds(self, search_above: Callable[[int], Iterator[None]]) -> Iterator[None]:
        """From fresh starts. The lower the aim, the more of them there are."""
        while self.best < self.bound:
            lowest = self.bound - _ROUND
            yield from search_above(lowest)
            self._lower_bound(lowest)

    def _round(self, lowest: int) -> Iterator[None]:
        search = self.engine.fresh_start_search(self.packed, self.memory)
        return self._improve(search, self.start, lowest, self.bound)

    def _lazy_round(self, lowest: int) -> Iterator[None]:
        """Lines with no reset, which are quicker to find, and then the others."""
        cost, flawless = -self.packed.rules.points.recycle, self._flawless_points()
        for paid in count():
            base = self.start - cost * paid
            if base + flawless <= max(lowest, self.best):
                break
            game = self.packed.game("score", prepaid=self.packed.free_recycles + paid)
            yield from self._improve(self._line_search(game), base, lowest, base + flawless)
        for toll in reversed(range(0, flawless - max(lowest, self.best), cost)):
            search = self.engine.lazy_fresh_start_search(self.packed, toll // cost, self.memory)
            yield from self._improve(search, -toll, lowest, flawless - toll)

    def _descend(self) -> Iterator[None]:
        while self.best < self.bound:
            score = self.bound
            if not (yield from self._seek(self.game, score - self.start - 1, at_least=score)):
                self._lower_bound(self._next_below(score))

    def _next_below(self, score: int) -> int:
        """Scores go in steps from the start's, or from 0 once they have stopped there."""
        bases = (self.start, 0) if self.packed.rules.points.stops_at_zero else (self.start,)
        return max(score - 1 - (score - 1 - base) % POINT_STEP for base in bases)

    def _descend_by_recycles(self) -> Iterator[None]:
        """Try for a win with no recycle, then one, and so on, and make the best of each."""
        cost = -self.packed.rules.points.recycle
        for recycles in range(self.packed.recycles + 1):
            game = self.packed.game("score", prepaid=recycles)
            base = self.start - cost * recycles
            perfect = base + self._flawless_points()
            is_last = recycles == self.packed.recycles
            with_more_recycles = self.best if is_last else perfect - cost
            if perfect <= self.best:
                break
            unscored = self.packed.game("verdict", prepaid=recycles)
            is_known_win = self.best > perfect - cost
            if is_known_win or (yield from self._seek(unscored, -1, at_least=None)):
                close_in = self._raise_line if is_lazy(game) else self._lower_aim
                yield from close_in(game, base, min(perfect, self.bound), with_more_recycles)
            self._lower_bound(with_more_recycles)
        self._lower_bound(self.best)

    def _lower_aim(self, game: Records, base: int, most: int, otherwise: int) -> Iterator[None]:
        """Allow ever more waste, as knots like a tight aim. No other game beats `otherwise`."""
        for score in range(most, self.best, -POINT_STEP):
            if score <= self.best or (
                yield from self._seek(game, score - base - 1, at_least=score)
            ):
                break
            self._lower_bound(max(score - POINT_STEP, otherwise))

    def _raise_line(self, game: Records, base: int, most: int, _: int) -> Iterator[None]:
        """Allow ever less: the lazy search would do most of its work again for each aim."""
        return self._improve(self._line_search(game), base, self.best, most)

    def _improve(self, search: _Search, base: int, lowest: int, most: int) -> Iterator[None]:
        """Keep its best line above `lowest`. A line scores `base` and what it earns, or more."""
        status = None
        while status != EXHAUSTED and (floor := max(lowest, self.best)) < min(most, self.bound):
            search.floor, search.ceiling = floor - base, min(most, self.bound) - base
            if (status := self.budget.spend_on(search)) == FOUND:
                self._keep(search, at_least=floor + 1)
            yield

    def _line_search(self, game: Records) -> LineSearch | Relay:
        """A trap names its slack and its recycles, so it holds in every game of one descent."""
        keeps_traps, self.has_sought = self.has_sought, True
        return self.engine.line_search(game, self.memory, keeps_traps=keeps_traps)

    def _flawless_points(self) -> int:
        """For a win in which every stock card lands, with no recycle and no worry-back."""
        position, points = self.packed.position, self.packed.rules.points
        return (
            points.to_foundation * (52 - sum(position.foundations))
            + points.waste_to_column * (len(position.stock) + len(position.waste))
            + points.turn_up * sum(len(column.face_down) for column in position.columns)
        )

    def _seek(self, game: Records, floor: int, at_least: int | None) -> Generator[None, None, bool]:
        """Is there a win that earns more than `floor` in this game?"""
        search = self._line_search(game)
        search.floor, search.ceiling = floor, floor + 1
        while (status := self.budget.spend_on(search)) not in (FOUND, EXHAUSTED):
            yield
        if status == FOUND:
            self._keep(search, at_least)
        return status == FOUND

    def _keep(self, search: _Search, at_least: int | None) -> None:
        tidy = self.descends or not self.must_win  # In another order, a target may be met sooner.
        moves = self.engine.real_moves(self.packed, search.line, tidy=tidy)
        line = self.findings.replayed(moves, must_win=self.must_win)
        if line.end.score > self.bound or (at_least is not None and line.end.score < at_least):
            raise SolverFaultError("a line's score is not what the search took it for")
        if line.end.score > self.best:
            self.findings.line, self.best = line, line.end.score

    def _lower_bound(self, bound: int) -> None:
        self.bound = self.findings.score_bound = min(self.bound, max(bound, self.best))
