"""Finding a certificate's claims: one knot for the start, or else a closed set of positions."""

from ...checker.certificate import Claim, Place
from ...checker.check import Checker, FactSets, TooMuchWorkError
from ...checker.facts import EVERY_MOVE, NO_KNOT, Facts, Knot
from ...checker.sets import DECK
from ...game.position import Position
from ...game.rules import Rules
from ...kernel.engine import Engine
from .budget import ProofBudget
from .knots import Knots, MayBeWonError

_MOST_CLAIMS = 60_000
_STEPS_FOR_A_NODE = 3
"""About what the checker spends on a node of the kernel's trial."""


def find_claims(
    engine: Engine, position: Position, rules: Rules, budget: ProofBudget, *, is_wary: bool
) -> list[Claim]:
    """The kernel suggests knots. If `is_wary`, the checker tries each before it is taken."""
    checker = Checker(position, rules, budget.check)
    game = checker.game
    if checker.trial(game.start, NO_KNOT):
        return [Claim(None, NO_KNOT)]
    # The kernel's knots are about the target, and not about showing an unknown card.
    knots = None if game.unknown else Knots(engine, position, game, budget)

    def taken(facts: Facts, suggestion: tuple[Knot, int] | None) -> Knot | None:
        if suggestion is None:
            return None
        knot, size = suggestion
        if is_wary:
            return knot if checker.trial(facts, knot) else None
        checker.spend(_STEPS_FOR_A_NODE * size)  # Give up now on what is too long to check.
        return knot

    def reason(facts: Facts, drawn: int) -> Knot | None:
        if (is_wary or knots is None) and checker.trial(facts, NO_KNOT):
            return NO_KNOT
        return taken(facts, knots.for_position(facts, sum(game.talon[:drawn]))) if knots else None

    if knots and (knot := taken(game.start, knots.for_the_start())):
        return [Claim(None, knot)]

    claims, claimed = list[Claim](), FactSets(checker, DECK)
    pending = [(game.start, len(position.waste))]
    while pending:
        facts, drawn = pending.pop()
        if claimed.cover(facts := game.merged(facts, EVERY_MOVE)):
            continue
        if game.may_succeed(facts):
            raise MayBeWonError
        if len(claims) == _MOST_CLAIMS:
            raise TooMuchWorkError
        claimed.add(facts)
        place = Place(facts.moved, facts.home, facts.reach, facts.recycles, facts.credit)
        claims.append(Claim(place, knot := reason(facts, drawn)))
        for after in game.branches(facts, EVERY_MOVE) if knot is None else ():
            if played := after.moved & ~facts.moved & game.stock:
                pending.append((after, game.talon.index(played)))
            else:
                pending.append((after, drawn if after.recycles == facts.recycles else 0))
    return claims
