"""From a network's estimate to what a player really achieves with it.

A share `p` is stated as `p + p (1 - p) (lift + tilt (1 - 2 p)) / 1000`. The lift and the tilt are
sums, with a term for each of the game's *circumstances*. For the score, `p` is the expected share
of the points that are left.
"""

from itertools import accumulate

import numpy as np

from ..board.bits import DECK
from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import count
from .goal import ONE, ceiling, kind_of_scoring, usual_points
from .view import face_down_count, recycles_that_matter

CHANCE_CURVE, SCORE_CURVE = range(2)
FULL_WEIGHT = 21
"""The rules count for less as the face-down cards run out, since there is less left to judge."""

# How many values each circumstance has. The first two count in full throughout.
_SIZES = (13, 6, 1, 8, 12, 5, 2, 2, 4, 16, 24, 10, 40, 25, 40, 16, 20, 40)
STEADY, CIRCUMSTANCES = 2, len(_SIZES)
STARTS = np.array([*accumulate(_SIZES, initial=0)])
CURVES = (2, int(STARTS[-1]), 2)


@subroutine
def list_circumstances(rules: Struct, view: Struct, terms: Array) -> None:
    draw, any_space, recycles = rules.draw, rules.any_space, recycles_that_matter(view)
    passes = 11 if recycles < 0 else min(recycles, 10)
    few_passes = min(passes, 1 + passes // 2, 3) + (passes == 11)
    scoring = kind_of_scoring(rules)
    if not rules.has_target:
        kind, distance = 0 if rules.chance_weight else 1, 0
    elif rules.has_score_target:
        kind, distance = 2, usual_points(rules, ceiling(rules, view) - rules.least_score) // 90
    elif rules.wanted == DECK:
        kind, distance = 3, (rules.enough - count(view.home)) // 6
    else:
        kind, distance = 4, count(rules.wanted) - 1 + 4 * (rules.enough < count(rules.wanted))
    values = (
        count(view.unknown) // 4,
        (count(view.buried) + 3) // 4,
        0,
        draw,
        passes,
        kind,
        any_space,
        rules.worry_back,
        scoring,
        2 * draw + any_space,
        2 * passes + any_space,
        2 * kind + any_space,
        8 * kind + draw,
        5 * kind + few_passes,
        8 * few_passes + draw,
        2 * draw + rules.shows_top,
        4 * kind + scoring,
        8 * kind + min(max(distance, 0), 7),
    )
    for index in range(CIRCUMSTANCES):
        terms[index] = STARTS[index] + values[index]


@inlined
def weight_of_rules(view: Struct) -> int:
    return min(face_down_count(view) + 1, FULL_WEIGHT)


@subroutine
def correction(share: int, curve: Array, terms: Array, weight: int) -> int:
    """What calibration adds to a share. It is nothing at 0% and at 100%."""
    lift = tilt = 0
    for index in range(CIRCUMSTANCES):
        part = FULL_WEIGHT if index < STEADY else weight
        lift, tilt = lift + part * curve[terms[index], 0], tilt + part * curve[terms[index], 1]
    # Or a higher estimate might be stated as a lower one.
    scale = max(abs(lift) + abs(tilt), 1000 * FULL_WEIGHT)
    slope = (lift * ONE + tilt * (ONE - 2 * share)) // scale
    return share * (ONE - share) // ONE * slope // ONE
