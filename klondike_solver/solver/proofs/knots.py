"""Asking the kernel for knots."""

from ...checker.facts import Facts, Game, Knot
from ...checker.sets import Cards
from ...engine.engine import Engine
from ...engine.knots import Changes
from ...engine.packing import Packed
from ...game.position import Position
from ..budget import Budget
from ..slices import Sliced, finish


class MayBeWonError(Exception):
    """A line to the target has turned up."""


class Knots:
    """Suggestions for the positions of one game. Run `exhaust` first."""

    def __init__(
        self, engine: Engine, position: Position, game: Game, budget: Budget, *, with_traps: bool
    ) -> None:
        self._position, self._game, self._budget = position, game, budget
        packed = Packed(position, game.rules)
        self._finder = engine.knot_finder(packed, budget.memory // 2, with_traps=with_traps)

    def traps(self) -> list[Facts]:
        return [Facts(*trap, credit=0) for trap in self._finder.traps()]

    def for_the_start(self, most_steps: int) -> Knot | None:
        """With no card that it can easily do without."""
        return _as_knot(self._finder.knot(least_budget=most_steps, shrinks=True))

    def for_position(self, facts: Facts, drawn: Cards) -> Knot | None:
        finder, game = self._finder, self._game
        score = facts.credit + game.worth(facts.home, facts.moved)
        points = 0 if game.aim.score is None else score - self._position.score
        finder.go_to(Changes(facts.moved, facts.up, facts.home, drawn, facts.recycles, points))
        if (found := _as_knot(finder.knot())) or finder.has_been_here:
            return found
        finder.search_from_here()
        finish(self.exhaust())
        return _as_knot(finder.knot())

    def reorder(self, order: int) -> None:
        self._finder.reorder(order)

    def exhaust(self) -> Sliced[None]:
        if (yield from self._budget.finds_a_line(self._finder)):
            raise MayBeWonError


def _as_knot(nogood: tuple[Cards, Cards, int] | None) -> Knot | None:
    return nogood and Knot(*nogood[:2])
