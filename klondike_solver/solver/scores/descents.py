"""The order in which the scores of a win are ruled out, under each scoring."""

from collections.abc import Iterator
from math import gcd

from ...engine.engine import is_lazy
from ...engine.memory import Array
from ...game.referee import points_on_offer
from ...game.rules import Rules
from .bounds import ScoreBounds
from .resets import by_fresh_starts, has_fresh_starts


def descent_for(bounds: ScoreBounds) -> Iterator[None]:
    """It is for a regular table, and is not begun under another."""
    rules = bounds.packed.rules
    if has_fresh_starts(rules):
        return by_fresh_starts(bounds)
    is_linear = rules.score_table.recycle and rules.score_table.floor is None
    return _by_recycles(bounds) if is_linear else _score_by_score(bounds)


def _step_of(rules: Rules) -> int:
    """A win forgoes a multiple of this, by skipping the columns and by taking cards back."""
    points = rules.score_table
    round_trip = points.to_foundation + points.foundation_to_column
    return gcd(points.waste_to_column, round_trip * rules.worry_back) or points.to_foundation


def _at_most(score: int, base: int, step: int) -> int:
    """The highest score, up to this one, that is whole steps from `base`."""
    return score - (score - base) % step


def _score_by_score(bounds: ScoreBounds) -> Iterator[None]:
    """Scores go in steps from the flawless one, or from the floor once they have been reset."""
    position, rules = bounds.packed.position, bounds.packed.rules
    points, step = rules.score_table, _step_of(rules)
    bases = [position.score + points_on_offer(position, rules)]
    if points.floor is not None and (points.recycle or rules.worry_back):
        bases.append(points.floor)
        step = gcd(step, points.to_foundation, points.turn_up, points.recycle)
    while bounds.best < (score := bounds.bound):
        if not (yield from bounds.seek(bounds.game, score - bounds.start - 1, at_least=score)):
            bounds.lower_to(max(_at_most(score - 1, base, step) for base in bases))


def _by_recycles(bounds: ScoreBounds) -> Iterator[None]:
    """Try for a win that pays for no recycle, then one, and so on, and make the best of each."""
    packed, cost = bounds.packed, -bounds.packed.rules.score_table.recycle
    free = min(packed.free_recycles, packed.recycles)
    for recycles in range(free, packed.recycles + 1):
        base = bounds.start - cost * (recycles - free)
        perfect = base + points_on_offer(packed.position, packed.rules)
        with_more_recycles = bounds.best if recycles == packed.recycles else perfect - cost
        if perfect <= bounds.best:
            break
        game, unscored = (packed.game(goal, prepaid=recycles) for goal in ("score", "verdict"))
        is_known_win = bounds.best > perfect - cost
        if is_known_win or (yield from bounds.seek(unscored, -1, at_least=None)):
            if is_lazy(game):  # It would do most of its work again for each aim.
                yield from bounds.improve(bounds.search_in(game), base, bounds.best, perfect)
            else:
                yield from _lower_aim(bounds, game, base, perfect, with_more_recycles)
        bounds.lower_to(with_more_recycles)
    bounds.lower_to(bounds.best)


def _lower_aim(
    bounds: ScoreBounds, game: Array, base: int, most: int, otherwise: int
) -> Iterator[None]:
    """Ask for each score in turn, from the highest down. No other game beats `otherwise`.

    That is quicker than improving a line, since the less room there is to give up points, the
    sooner a position is refuted.
    """
    step = _step_of(bounds.packed.rules)
    for score in range(_at_most(min(most, bounds.bound), most, step), bounds.best, -step):
        if score <= bounds.best or (yield from bounds.seek(game, score - base - 1, at_least=score)):
            break
        bounds.lower_to(max(score - step, otherwise))
