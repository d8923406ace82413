"""The best line so far and the proved bound, with the searches that move them.

Each search yields after every slice, so that two can take turns.
"""

from collections.abc import Iterator

from ...engine.engine import Engine
from ...engine.exports import score_ceiling
from ...engine.lines import LineSearch
from ...engine.memory import Array
from ...engine.packing import Packed
from ...engine.status import EXHAUSTED, FOUND
from ...game.errors import SolverFaultError
from ...game.moves import Move
from ..budget import LARGEST_SLICE, Budget
from ..findings import Findings, Line
from ..slices import Sliced


class ScoreBounds:
    def __init__(self, engine: Engine, packed: Packed, findings: Findings, budget: Budget) -> None:
        self.engine, self.packed, self._findings, self.budget = engine, packed, findings, budget
        self._must_win, self._has_sought = findings.verdict == "winnable", False
        self.descends = self._must_win and packed.rules.target == "win"
        self.descends &= packed.rules.score_table.is_regular
        self.memory = budget.memory * 3 // 4 if self.descends else budget.memory
        self.start = packed.position.score
        self.game = packed.game("score", any_end=not self._must_win)
        findings.line = findings.line or findings.replayed((), must_win=False)
        self.best = findings.line.end.score
        self.bound = findings.score_bound = self.start + score_ceiling(self.game)

    @property
    def line(self) -> tuple[Move, ...]:
        assert self._findings.line is not None
        return self._findings.line.moves

    def lower_to(self, bound: int) -> None:
        self.bound = self._findings.score_bound = min(self.bound, max(bound, self.best))

    def search_in(self, game: Array) -> LineSearch:
        """A trap names its slack and its recycles, so it holds in every game of one descent."""
        keeps_traps, self._has_sought = self._has_sought, True
        return self.engine.line_search(game, self.memory, keeps_traps=keeps_traps)

    def seek(self, game: Array, floor: int, at_least: int | None) -> Sliced[bool]:
        """Is there a win that earns more than `floor` in this game?"""
        search = self.search_in(game)
        search.floor, search.ceiling = floor, floor + 1
        while (status := self.budget.spend_on(search)) not in (FOUND, EXHAUSTED):
            yield
        if status == FOUND:
            self._keep(search, at_least)
        return status == FOUND

    def improve(
        self, search: LineSearch, base: int, lowest: int, most: int, nodes: int = LARGEST_SLICE
    ) -> Iterator[None]:
        """Keep its best line above `lowest`. A line scores `base` and what it earns, or more."""
        while (floor := max(lowest, self.best)) < (ceiling := min(most, self.bound)):
            search.floor, search.ceiling = floor - base, ceiling - base
            status = self.budget.spend_on(search, nodes)
            if status == EXHAUSTED:
                return
            if status == FOUND:
                self._keep(search, at_least=floor + 1)
            yield

    def _keep(self, search: LineSearch, at_least: int | None) -> None:
        # In another order, a target may be met sooner.
        tidy = self.packed.rules.target == "win" or not self._must_win
        moves = self.engine.real_moves(self.packed, search.line, tidy=tidy)
        line = self._findings.replayed(moves, must_win=self._must_win)
        if line.end.score > self.bound or (at_least is not None and line.end.score < at_least):
            raise SolverFaultError("a line's score is not what the search took it for")
        self.offer(line)

    def offer(self, line: Line) -> None:
        """One that has been replayed, under these rules or stricter ones."""
        if line.end.score > self.best:
            self._findings.line, self.best = line, line.end.score
