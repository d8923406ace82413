"""What the player plays for, and what a view has earned towards it.

A *value* prices a game's end: the chance of meeting the target, times `chance_weight`, and the
score, less `move_price` for each move. In play for the score, that weight is 0.
"""

from ..board.bits import DECK, LANE_WIDTH, SUIT, Cards, run_up, up_to_the_highest
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count
from .view import face_down_count, is_waiting

ONE = 1 << 21
"""A chance, or any other share, of 100%."""
POINT = 1 << 10
"""The value of a point."""
USUAL_POINTS = 745
"""What the cards of a deal can earn under standard scoring."""


@inlined
def usual_points(rules: Struct, points: int) -> int:
    """So many points, on the scale of standard scoring."""
    on_offer = 52 * rules.to_foundation + 24 * rules.waste_to_column + 21 * rules.turn_up
    return int(points * USUAL_POINTS // on_offer if on_offer > 0 else points)


@inlined
def kind_of_scoring(rules: Struct) -> int:
    """0 for Vegas, and then with recycles that are free, cheap and dear."""
    return int(
        (rules.turn_up > 0) + (rules.recycle < 0) + (usual_points(rules, rules.recycle) < -50)
    )


@inlined
def is_met(rules: Struct, view: Struct) -> bool:
    return bool(count(view.home & rules.wanted) >= rules.enough and view.score >= rules.least_score)


@inlined
def goes_on(rules: Struct, view: Struct) -> bool:
    return is_waiting(view) and not is_met(rules, view)


@inlined
def ceiling(rules: Struct, view: Struct) -> int:
    """The score if every point that is left were earned, and none lost."""
    return int(
        view.score
        + max(rules.to_foundation, 0) * (52 - count(view.home))
        + max(rules.waste_to_column, 0) * count(view.slots)
        + max(rules.turn_up, 0) * face_down_count(view)
        + max(rules.recycle, 0) * view.recycles
    )


@inlined
def is_out_of_reach(rules: Struct, view: Struct) -> bool:
    return bool(ceiling(rules, view) < rules.least_score)


@inlined
def is_proved_out_of_reach(rules: Struct, view: Struct) -> bool:
    """At a score of 0, cards leave the foundations for nothing, and can then score again."""
    again = rules.to_foundation * count(view.home) - view.score
    beyond = max(again, 0) if rules.stops_at_zero and rules.worry_back else 0
    return bool(ceiling(rules, view) + beyond < rules.least_score)


@inlined
def may_be_met_unaided(rules: Struct, view: Struct) -> bool:
    """Might the cards that are already in view be enough for the target?"""
    home = run_up(DECK & ~view.unknown)
    gain = rules.to_foundation * count(home & ~view.home) + rules.turn_up
    most = view.score + gain + rules.waste_to_column * count(view.stock)
    return bool(count(home & rules.wanted) >= rules.enough and most >= rules.least_score)


@subroutine
def needed_cards(rules: Struct, view: Struct) -> Cards:
    """For a target that names cards, the fewest whose going home would meet it."""
    needed = up_to_the_highest(rules.wanted) & ~view.home
    for _ in range(count(rules.wanted) - rules.enough):
        furthest = 0
        for lane in range(4):
            cards = needed & SUIT << LANE_WIDTH * lane
            furthest = cards if count(cards) > count(furthest) else furthest
        needed ^= furthest
    return int(needed)


@inlined
def shortfall(rules: Struct, view: Struct) -> int:
    """How many more cards must go home, at the least."""
    if rules.wanted == DECK:
        return int(max(rules.enough - count(view.home), 0))
    return count(needed_cards(rules, view))


@subroutine
def thrift(rules: Struct, view: Struct) -> int:
    """No step raises this. Of two ways to the same cards, the one that wasted less has more."""
    moves = view.moves + shortfall(rules, view)
    return int(ceiling(rules, view) * POINT - moves * rules.move_price)


@inlined
def earned(rules: Struct, view: Struct) -> int:
    return int(view.score * POINT - view.moves * rules.move_price)


@inlined
def recycle_accrued(rules: Struct, view: Struct) -> int:
    """A network that does not mind recycles may not see the waste, so the part of a pass that has
    been drawn is charged here, as that part of a recycle."""
    if rules.minds_recycles or not view.waste:
        return 0
    return int(rules.recycle * POINT * count(view.waste) // count(view.slots))


@subroutine
def standing(rules: Struct, view: Struct) -> int:
    """The part of a waiting view's value that is known, to which its future is added."""
    return earned(rules, view) + recycle_accrued(rules, view)


@inlined
def value_as_final(rules: Struct, view: Struct) -> None:
    view.chance = ONE * is_met(rules, view)
    view.value = view.chance * rules.chance_weight + earned(rules, view)


@inlined
def stake(rules: Struct) -> int:
    """About the difference in value between a game that is won and one that never gets going."""
    return int(ONE * rules.chance_weight + 52 * rules.to_foundation * POINT)


@subroutine
def share_of_stake(rules: Struct, view: Struct) -> int:
    """How much of it a valued view is expected to get."""
    if rules.chance_weight:
        return int(view.chance)
    missed = ceiling(rules, view) * POINT - view.moves * rules.move_price - view.value
    return int(min(max(ONE - ONE * missed // stake(rules), ONE // 50), ONE))
