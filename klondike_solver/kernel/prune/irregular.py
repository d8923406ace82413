"""A bound on the score under any table (docs/proofs/points.md, Irregular tables)."""

from ..board.bits import DECK
from ..board.game import NO_LINE
from ..board.state import State
from ..compiler import Struct, subroutine
from ..compiler.intrinsics import count


@subroutine
def most_points(game: Struct, state: State, points: int) -> int:
    """No line that has `points` here, and goes on to meet the target, ends with more."""
    rules, home, hidden = game.rules, count(state.home), count(state.locked & ~state.tops)
    fewest_home = 0 if rules.worry_back else home
    optional = max(rules.landing_points, 0) * count(state.stock)
    optional += max(rules.turn_up_points, 0) * hidden
    optional += max(rules.recycle_points, 0) * min(state.recycles, rules.charged_from)
    if rules.home_points > 0:
        from_here = rules.home_points * (rules.most_home - home)
        from_later = rules.home_points * (rules.most_home - fewest_home)
    else:
        from_here = rules.home_points * (max(rules.target_count, fewest_home) - home)
        taken_back = count(DECK) - rules.target_count if rules.worry_back else 0
        from_later = -rules.home_points * taken_back
    if rules.target_count == count(DECK):
        from_here += min(rules.turn_up_points, 0) * hidden
    most: int = points + from_here
    if rules.least_points != NO_LINE:
        most = max(most, rules.least_points + from_later)
    most += optional
    return most
