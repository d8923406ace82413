"""The referee again, compiled, for where Python's would take most of the time.

It shares the layout's shape with the search, and no code.
"""

from typing import Annotated, TypeAlias

import numpy as np

from ..board.layout import FOUNDATION, NO_PASS_LIMIT, STOCK, WASTE, Layout
from ..compiler import Struct, Words, entry_point, inlined

HOUSE_RULES = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("draw", "passes", "worry_back", "any_space", "lowest_score", "free_recycles"),
            *("to_foundation", "waste_to_column", "turn_up", "recycle", "foundation_to_column"),
        )
    ]
)
HouseRules: TypeAlias = Annotated[Struct, HOUSE_RULES]
TOTALS = np.dtype(
    [("score", np.int64), ("move_count", np.int64), ("recycles", np.int64), ("home", np.int64, 4)]
)
"""`home` has the height of each foundation, in the order of the cards' lanes."""

_KING = 12


@inlined
def _turn_the_stock(rules: Struct, layout: Struct, totals: Struct, is_draw: bool) -> bool:
    undrawn = layout.talon_size - layout.waste_size
    if is_draw:
        layout.waste_size += min(rules.draw, undrawn)
        totals.move_count += 1
        return bool(undrawn > 0)
    layout.waste_size = 0
    totals.recycles += 1
    if totals.recycles > rules.free_recycles:
        totals.score += rules.recycle
    has_a_pass = rules.passes == NO_PASS_LIMIT or totals.recycles < rules.passes
    return bool(has_a_pass and undrawn == 0 and layout.talon_size > 0)


@inlined
def _place(rules: Struct, layout: Struct, totals: Struct, card: int, target: int) -> bool:
    suit, rank = card // 16, card % 16
    if target == FOUNDATION:
        totals.home[suit] += 1
        totals.score += rules.to_foundation
        return bool(totals.home[suit] == rank + 1)
    column = target - 1
    height = layout.height[column]
    if height:
        below = layout.columns[column, height - 1]
        if below % 16 != rank + 1 or below // 32 == suit // 2:
            return False
    elif rank != _KING and not rules.any_space:
        return False
    layout.columns[column, height] = card
    layout.height[column] += 1
    return True


@inlined
def _move_cards(
    rules: Struct, layout: Struct, totals: Struct, card: int, source: int, target: int
) -> bool:
    totals.move_count += 1
    if source == WASTE:
        if not layout.waste_size or layout.talon[layout.waste_size - 1] != card:
            return False
        for slot in range(layout.waste_size, layout.talon_size):
            layout.talon[slot - 1] = layout.talon[slot]
        layout.waste_size -= 1
        layout.talon_size -= 1
        totals.score += 0 if target == FOUNDATION else rules.waste_to_column
        return _place(rules, layout, totals, card, target)
    if source == FOUNDATION:
        if not rules.worry_back or totals.home[card // 16] != card % 16 + 1:
            return False
        totals.home[card // 16] -= 1
        totals.score += rules.foundation_to_column
        return _place(rules, layout, totals, card, target)

    column = source - 1
    height, depth = layout.height[column] + 0, layout.face_down[column] + 0
    while depth < height and layout.columns[column, depth] != card:
        depth += 1
    if depth == height or (target == FOUNDATION and depth != height - 1):
        return False
    for index in range(depth, height):
        if not _place(rules, layout, totals, layout.columns[column, index] + 0, target):
            return False
    layout.height[column] = depth
    if depth and depth == layout.face_down[column]:
        layout.face_down[column] -= 1
        totals.score += rules.turn_up
    return True


@entry_point
def replay(
    rules: HouseRules, layout: Layout, totals: Annotated[Struct, TOTALS], real: Words
) -> int:
    """Play on the layout, adding to the totals. Returns how many moves were legal."""
    for number in range(len(real)):
        card, source, target = real[number] >> 8, real[number] >> 4 & 15, real[number] & 15
        if source == target or max(source, target) > FOUNDATION:
            is_legal = False
        elif source == STOCK or target == STOCK:
            is_turn = max(source, target) == WASTE
            is_legal = is_turn and _turn_the_stock(rules, layout, totals, source == STOCK)
        else:
            is_legal = target != WASTE and _move_cards(rules, layout, totals, card, source, target)
        if not is_legal:
            return number
        totals.score = max(totals.score, rules.lowest_score)
    return len(real)
