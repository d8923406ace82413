"""The network that values a waiting view. It is all integers, so every machine agrees.

A row of the first layer has four parts. A card adds the first to the units of its own suit, the
second to those of its twin's, the third to those of both other suits, and the last to units that
belong to no suit. A count adds the first to the units of every suit, the second straight to the
second layer, and the last as a card does.
"""

import numpy as np

from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import count
from .calibration import CURVES
from .effort import EFFORT, STRENGTHS
from .goal import ONE, POINT, standing
from .inputs import CARD_PLANES, INPUT_SHAPE, ROW_COUNT, describe
from .vectors import (
    GROUP,
    PLANE,
    ROW_WIDTH,
    SECOND_WIDTH,
    add_products,
    differences,
    exchange_rows,
)
from .view import face_down_count

SUITS = 4
PART = ROW_WIDTH // 4
HIDDEN_WIDTH = 4 * PLANE
# The outputs are shares of ONE. After the chance come the parts that any scoring is a sum of:
# of the cards that still could, those that will go home, land from the stock, and be turned up;
# and of the two numbers below, the recycles still to be paid for (and one more), and the moves.
CHANCE, HOMINGS, LANDINGS, TURN_UPS, RECYCLES, MOVES, OUTPUTS = range(7)
MOST_RECYCLES, MOST_MOVES = 16, 512
# What 1 is in each layer's weights, as a power of two.
FIRST_BITS, SECOND_BITS, LAST_BITS = 8, 12, 12

NETWORK = np.dtype(
    [
        ("rows", np.int16, (ROW_COUNT, ROW_WIDTH)),  # The first stands for no fact, and is zero.
        ("second", np.int16, (HIDDEN_WIDTH // 2, SECOND_WIDTH, 2)),
        ("second_bias", np.int32, SECOND_WIDTH),
        ("last", np.int32, (OUTPUTS, SECOND_WIDTH)),
        ("last_bias", np.int64, OUTPUTS),
        ("curves", np.int16, (STRENGTHS, *CURVES)),
        ("efforts", EFFORT, STRENGTHS + 1),
    ],
    align=True,
)
SCRATCH_FIELDS = [
    ("inputs", np.int16, INPUT_SHAPE),
    ("summed", np.int16, INPUT_SHAPE),  # The inputs whose rows are in the sums.
    ("sums", np.int16, (SUITS + 1, ROW_WIDTH)),
    ("hidden", np.int16, HIDDEN_WIDTH),
    ("levels", np.int32, SECOND_WIDTH),
    ("outputs", np.int64, OUTPUTS),
]

_LANE = (1 << GROUP) - 1
_LOGIT_BITS = FIRST_BITS + SECOND_BITS + LAST_BITS
_STEP_BITS, _WIDEST_LOGIT = _LOGIT_BITS - 4, 12
_LOGISTIC = np.rint(ONE / (1 + np.exp(-np.arange(-192, 194) / 16))).astype(np.int64)


@inlined
def _logistic(logit: int) -> int:
    widest = _WIDEST_LOGIT << _LOGIT_BITS
    above_least = min(max(logit, -widest), widest) + widest
    step, rest = above_least >> _STEP_BITS, above_least & ((1 << _STEP_BITS) - 1)
    return int(_LOGISTIC[step] + ((_LOGISTIC[step + 1] - _LOGISTIC[step]) * rest >> _STEP_BITS))


@inlined
def forget_sums(searcher: Struct) -> None:
    """Before the first estimate with a network."""
    for index in range(searcher.summed.size):
        searcher.summed.flat[index] = 0
    for index in range(searcher.sums.size):
        searcher.sums.flat[index] = 0


@inlined
def exchange_inputs(sums: Array, rows: Array, old: Array, new: Array) -> None:
    """One view is much like the last, so only the rows of the facts that differ are read."""
    first, second = differences(old[0], new[0]), differences(old[1], new[1])
    third, fourth = differences(old[2], new[2]), differences(old[3], new[3])
    for suit in range(SUITS):
        start = GROUP * suit
        places = first >> start & _LANE | (second >> start & _LANE) << GROUP
        places |= (third >> start & _LANE | (fourth >> start & _LANE) << GROUP) << 2 * GROUP
        exchange_rows(sums[suit], rows, old[0, start:], new[0, start:], places, PLANE)
    targets = differences(old[4], new[4])
    for suit in range(SUITS if targets else 0):
        start = GROUP * suit
        exchange_rows(sums[suit], rows, old[4, start:], new[4, start:], targets >> start & _LANE, 0)
    counts = differences(old[CARD_PLANES], new[CARD_PLANES])
    exchange_rows(sums[SUITS], rows, old[CARD_PLANES], new[CARD_PLANES], counts, GROUP)


@inlined
def _set_outputs(searcher: Struct, network: Struct, view: Struct) -> None:
    inputs, sums, hidden, levels = searcher.inputs, searcher.sums, searcher.hidden, searcher.levels
    describe(searcher, view, inputs)
    exchange_inputs(sums, network.rows, searcher.summed, inputs)
    for index in range(inputs.size):
        searcher.summed.flat[index] = inputs.flat[index]

    for suit in range(SUITS):
        for unit in range(PART):
            total = sums[suit, unit] + sums[suit ^ 1, PART + unit] + sums[SUITS, unit]
            total += sums[suit ^ 2, 2 * PART + unit] + sums[suit ^ 3, 2 * PART + unit]
            hidden[suit * PART + unit] = max(np.int16(total), np.int16(0))
    for unit in range(3 * PART, 4 * PART):
        total = sums[0, unit] + sums[1, unit] + sums[2, unit] + sums[3, unit] + sums[SUITS, unit]
        hidden[PART + unit] = max(np.int16(total), np.int16(0))

    for unit in range(SECOND_WIDTH):
        levels[unit] = network.second_bias[unit] + (sums[SUITS, PART + unit] << SECOND_BITS)
    add_products(levels, hidden, network.second)
    add_products(levels, hidden[2 * PLANE :], network.second[PLANE:])
    for unit in range(SECOND_WIDTH):
        levels[unit] = max(levels[unit], 0)
    for output in range(OUTPUTS):
        logit = network.last_bias[output]
        for unit in range(SECOND_WIDTH):
            logit += levels[unit] * network.last[output, unit]
        searcher.outputs[output] = _logistic(logit)


@subroutine
def estimate(searcher: Struct, network: Struct, view: Struct) -> None:
    """Give the view its chance and its value."""
    _set_outputs(searcher, network, view)
    shares = searcher.outputs
    points = (
        searcher.to_foundation * (52 - count(view.home)) * shares[HOMINGS]
        + searcher.waste_to_column * count(view.slots) * shares[LANDINGS]
        + searcher.turn_up * face_down_count(view) * shares[TURN_UPS]
        + searcher.recycle * (MOST_RECYCLES * shares[RECYCLES] - ONE)
    )
    future = (points * POINT - searcher.move_price * MOST_MOVES * shares[MOVES]) // ONE
    view.chance = shares[CHANCE]
    view.value = view.chance * searcher.chance_weight + future + standing(searcher, view)
