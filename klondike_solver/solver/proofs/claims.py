"""Finding a certificate's claims: one knot for the start, or else a closed set of positions."""

from ...checker.certificate import Claim, Place
from ...checker.check import Checker, FactSets, TooMuchWorkError
from ...checker.facts import EVERY_MOVE, NO_KNOT, Facts, Knot
from ...checker.sets import DECK, Cards
from ...game.position import Position
from ...game.rules import Rules
from ...kernel.engine import Engine, Packed, Progress
from .budget import ProofBudget

_MOST_CLAIMS = 60_000


class MayBeWonError(Exception):
    """A line to the target has turned up."""


class ClaimSearch:
    """The kernel suggests knots. If `is_wary`, the checker tries each before it is taken."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        rules: Rules,
        budget: ProofBudget,
        *,
        is_wary: bool,
    ) -> None:
        self.checker = Checker(position, rules, budget.check)
        self._game, self._position, self._budget = self.checker.game, position, budget
        self._is_wary, self._finder = is_wary, None
        # The kernel's knots are about the target, and not about showing an unknown card.
        if not self._game.unknown:
            self._finder = engine.knot_finder(Packed(position, rules), budget.memory)
            if budget.finds_a_line(self._finder):
                raise MayBeWonError

    def first_knot(self) -> Knot | None:
        """A knot that refutes the start, with no card that it can easily do without."""
        return self._knot_for(self._game.start, self._drawn(len(self._position.waste)), True)

    def claims(self) -> list[Claim]:
        if (knot := self.first_knot()) is not None:
            return [Claim(None, knot)]
        game, claims, claimed = self._game, list[Claim](), FactSets(self.checker, DECK)
        pending = [(game.start, self._drawn(len(self._position.waste)))]
        while pending:
            facts, drawn = pending.pop()
            if claimed.cover(facts := game.merged(facts, EVERY_MOVE)):
                continue
            if game.may_succeed(facts):
                raise MayBeWonError
            if len(claims) == _MOST_CLAIMS:
                raise TooMuchWorkError
            claimed.add(facts)
            knot = self._knot_for(facts, drawn, False) if claims else None
            place = Place(facts.moved, facts.home, facts.reach, facts.recycles, facts.credit)
            claims.append(Claim(place, knot))
            for after in game.branches(facts, EVERY_MOVE) if knot is None else ():
                if played := after.moved & ~facts.moved & game.stock:
                    pending.append((after, self._drawn(game.talon.index(played))))
                else:
                    pending.append((after, drawn if after.recycles == facts.recycles else 0))
        return claims

    def _drawn(self, count: int) -> Cards:
        return sum(self._game.talon[:count])

    def _knot_for(self, facts: Facts, drawn: Cards, is_start: bool) -> Knot | None:
        if (self._is_wary or self._finder is None) and self.checker.trial(facts, NO_KNOT):
            return NO_KNOT
        if (finder := self._finder) is None:
            return None
        score = facts.credit + self._game.worth(facts.home, facts.moved)
        points = 0 if self._game.aim.score is None else score - self._position.score
        finder.go_to(Progress(facts.moved, facts.up, facts.home, drawn, facts.recycles, points))
        nogood = finder.knot(thorough=is_start, shrinks=is_start)
        if nogood is None and not finder.has_been_here:
            finder.search_from_here()
            if self._budget.finds_a_line(finder):
                raise MayBeWonError
            nogood = finder.knot(thorough=True)
        if nogood is None:
            return None
        knot = Knot(nogood.leaving, nogood.homing)
        if self._is_wary:
            return knot if knot != NO_KNOT and self.checker.trial(facts, knot) else None
        self.checker.spend(nogood.size)  # Give up now on what would take too long to check.
        return knot
