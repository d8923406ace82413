"""Finding a certificate's claims: one knot for the start, or else a set that no move leaves."""

from collections.abc import Iterator

from ...checker.certificate import Claim, Place
from ...checker.check import Checker, TooMuchWorkError
from ...checker.covers import FactSets, Listing
from ...checker.facts import EVERY_MOVE, NO_KNOT, Facts, Knot
from ...checker.sets import DECK
from ...engine.engine import Engine
from ...game.position import Position
from ...game.rules import Rules
from ..budget import Budget
from ..slices import finish
from .knots import Knots, MayBeWonError

_MOST_POSITIONS = 60_000
_STEPS_OF_ONE_KNOT = 500
"""A knot with a longer trial is quicker to check as traps."""
_MANY_TRAPS, _MOST_ORDERS = 80_000, 5
"""Many more would use up the checker's steps. Another order of moves may leave a third fewer."""


def proposals(
    engine: Engine, position: Position, rules: Rules, budget: Budget
) -> Iterator[list[Claim]]:
    """Claims that may prove the game lost, the cheapest to find first."""
    checker = Checker(position, rules, budget.check)
    game = checker.game
    if checker.trial(game.start, NO_KNOT):
        yield [Claim(None, NO_KNOT)]
    # The kernel bounds a score more tightly than the checker, and takes no heed of unknown cards.
    if rules.aim.score is None and not game.unknown:
        knots = Knots(engine, position, game, budget, with_traps=True)
        finish(knots.exhaust())
        if knot := knots.for_the_start(_STEPS_OF_ONE_KNOT):
            yield [Claim(None, knot)]
        traps = knots.traps()
        for order in range(1, _MOST_ORDERS):
            if len(traps) > _MANY_TRAPS:
                knots = Knots(engine, position, game, budget, with_traps=True)
                knots.reorder(order)
                finish(knots.exhaust())
                traps = min(traps, knots.traps(), key=len)
        if claims := _traps_in_use(checker, traps):
            yield claims
    suggestions = None if game.unknown else Knots(engine, position, game, budget, with_traps=False)
    if suggestions:
        finish(suggestions.exhaust())
    yield _positions(checker, len(position.waste), suggestions)


def _traps_in_use(checker: Checker, traps: list[Facts]) -> list[Claim] | None:
    """Those that the start leads to. None if the search left a gap between them."""
    listing, used, claims = Listing(checker.spend, traps), 0, []
    pending = [checker.game.start]
    while pending:
        if not (covers := listing.covers(pending.pop())):
            return None
        if not covers & used:
            index = covers.bit_length() - 1  # The latest, which tends to be the widest.
            used |= 1 << index
            claims.append(Claim(traps[index], None))
            pending += checker.exits(checker.game.merged(traps[index], EVERY_MOVE))
    return claims


def _positions(checker: Checker, drawn: int, knots: Knots | None) -> list[Claim]:
    """Every position that can be reached, as far as those for which the checker takes a knot."""
    game = checker.game

    def taken(facts: Facts, knot: Knot | None) -> Knot | None:
        return knot if knot and checker.trial(facts, knot) else None

    def reason(facts: Facts, drawn: int) -> Knot | None:
        if checker.trial(facts, NO_KNOT):
            return NO_KNOT
        return taken(facts, knots.for_position(facts, sum(game.talon[:drawn]))) if knots else None

    if knots and (knot := taken(game.start, knots.for_the_start(_STEPS_OF_ONE_KNOT))):
        return [Claim(None, knot)]

    claims, claimed = list[Claim](), FactSets(checker.spend, DECK)
    pending = [(game.start, drawn)]
    while pending:
        facts, drawn = pending.pop()
        if claimed.cover(facts := game.merged(facts, EVERY_MOVE)):
            continue
        if game.may_succeed(facts):
            # Under an irregular table, the checker allows for scores that no line has.
            raise (
                MayBeWonError
                if game.aim.score is None or game.points.is_regular
                else TooMuchWorkError
            )
        if len(claims) == _MOST_POSITIONS:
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
