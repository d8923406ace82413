"""The highest score, closed in on from both sides (docs/search.md, The best score)."""

from collections.abc import Generator, Iterator

from ..kernel.board.game import POINT_STEP
from ..kernel.jit.compiler import Records
from ..kernel.prune.bounds import score_ceiling
from ..kernel.status import EXHAUSTED, FOUND
from .budget import Budget
from .findings import Findings, SolverFaultError
from .packing import Packed
from .searches import LineSearch

_HEAD_START = 1_000_000
"""Nodes that the descent has to itself. Few deals need more."""
_DESCENT_SHARE = 4
"""After that, its nodes for each one of the climb."""


def find_best_score(packed: Packed, findings: Findings, budget: Budget) -> None:
    """Raise `findings.line` and lower `findings.score_bound` until they meet."""
    _ScoreBounds(packed, findings, budget).close()


class _ScoreBounds:
    """The *climb* keeps improving the best line. For a win, the *descent* also tries the highest
    score not yet ruled out. That is far quicker, but has little to show until it ends.
    """

    def __init__(self, packed: Packed, findings: Findings, budget: Budget) -> None:
        self.packed, self.findings, self.budget = packed, findings, budget
        self.must_win = findings.verdict == "winnable"
        self.memory = budget.memory // 2 if self.must_win else budget.memory
        self.start = packed.position.score
        self.game = packed.game(scored=True)
        findings.line = findings.line or findings.replayed((), must_win=False)
        self.best = findings.line.end.score
        self.bound = findings.score_bound = self.start + score_ceiling(self.game, self.must_win)

    def close(self) -> None:
        descent, climb = self._descend(), self._climb()
        first_node, climbed = self.budget.nodes, 0
        while self.best < self.bound:
            before = self.budget.nodes
            if self.must_win and before - first_node < _HEAD_START + (1 + _DESCENT_SHARE) * climbed:
                next(descent, None)
            else:
                next(climb, None)
                climbed += self.budget.nodes - before

    def _climb(self) -> Iterator[None]:
        search = LineSearch(self.game, must_win=self.must_win, memory=self.memory)
        while True:
            search.aim_between(self.best - self.start, self.bound - self.start)
            status = search.advance(self.budget)
            if status == FOUND:
                self._keep(search, at_least=self.best + POINT_STEP)
            elif status == EXHAUSTED:
                self._lower_bound(self.best)
            yield

    def _descend(self) -> Iterator[None]:
        """Try for a win with no recycle, then one, and so on, each with ever more waste."""
        cost = -self.packed.rules.points.recycle
        for recycles in range(self.packed.recycles + 1) if cost else [None]:
            game = self.packed.game(scored=True, prepaid=recycles)
            base = self.start - cost * (recycles or 0)
            perfect = base + self._flawless_points()
            is_last = recycles in (None, self.packed.recycles)
            with_more_recycles = self.best if is_last else perfect - cost
            if perfect <= self.best:
                break
            unscored = self.packed.game(scored=False, prepaid=recycles)
            is_known_win = self.best > perfect - cost or recycles is None
            if is_known_win or (yield from self._seek(unscored, -1, at_least=None)):
                for score in range(min(perfect, self.bound), self.best, -POINT_STEP):
                    if score <= self.best:
                        break
                    if (yield from self._seek(game, score - base - 1, at_least=score)):
                        break
                    self._lower_bound(max(score - POINT_STEP, with_more_recycles))
            self._lower_bound(with_more_recycles)
        self._lower_bound(self.best)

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
        search = LineSearch(game, must_win=True, memory=self.memory)
        search.aim_between(floor, floor + 1)
        while (status := search.advance(self.budget)) not in (FOUND, EXHAUSTED):
            yield
        if status == FOUND:
            self._keep(search, at_least)
        return status == FOUND

    def _keep(self, search: LineSearch, at_least: int | None) -> None:
        line = self.findings.replayed(self.packed.real_moves(search.line), must_win=self.must_win)
        if line.end.score > self.bound or (at_least is not None and line.end.score < at_least):
            raise SolverFaultError("a line's score is not what the search took it for")
        if line.end.score > self.best:
            self.findings.line, self.best = line, line.end.score

    def _lower_bound(self, bound: int) -> None:
        self.bound = self.findings.score_bound = min(self.bound, max(bound, self.best))
