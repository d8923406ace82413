"""Asking the kernel for knots."""

from ...checker.facts import Facts, Game, Knot
from ...checker.sets import Cards
from ...game.position import Position
from ...kernel.engine import Engine, KnotFinder, Packed, Progress
from ...kernel.status import PAUSED
from ..budget import Budget

_SECOND_SEARCH_NODES = 100_000, 2_000_000
"""It gets three times the nodes of the first, within these bounds."""


class MayBeWonError(Exception):
    """A line to the target has turned up."""


class Knots:
    """Suggestions for the positions of one game, each with the size of the kernel's trial."""

    def __init__(self, engine: Engine, position: Position, game: Game, budget: Budget) -> None:
        self._engine, self._position, self._game, self._budget = engine, position, game, budget
        self._packed = Packed(position, game.rules)
        self._finder = engine.knot_finder(self._packed, budget.memory // 2)
        self._exhaust()

    def for_the_start(self) -> tuple[Knot, int] | None:
        """With no card that it can easily do without."""
        if found := _knot_of(self._finder, is_start=True):
            return found
        least, most = _SECOND_SEARCH_NODES
        last_node = min(max(3 * self._finder.nodes, least), most)
        second = self._engine.knot_finder(self._packed, self._budget.memory // 2, second=True)
        while self._budget.spend_on(second) == PAUSED and second.nodes < last_node:
            pass
        return _knot_of(second, is_start=True)

    def for_position(self, facts: Facts, drawn: Cards) -> tuple[Knot, int] | None:
        finder, game = self._finder, self._game
        score = facts.credit + game.worth(facts.home, facts.moved)
        points = 0 if game.aim.score is None else score - self._position.score
        finder.go_to(Progress(facts.moved, facts.up, facts.home, drawn, facts.recycles, points))
        if (found := _knot_of(finder)) or finder.has_been_here:
            return found
        finder.search_from_here()
        self._exhaust()
        return _knot_of(finder, is_new=True)

    def _exhaust(self) -> None:
        if self._budget.finds_a_line(self._finder):
            raise MayBeWonError


def _knot_of(
    finder: KnotFinder, *, is_start: bool = False, is_new: bool = False
) -> tuple[Knot, int] | None:
    nogood = finder.knot(thorough=is_start or is_new, shrinks=is_start)
    return nogood and (Knot(nogood.leaving, nogood.homing), nogood.size)
