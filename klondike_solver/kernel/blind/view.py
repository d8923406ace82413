"""What the player knows of a game, as a record that moves change in place.

Cards are *locked* or *free* as in the solver's states, and hops are implied. No field can hold a
card that has not been seen: a move that shows one leaves the view *waiting* to be told it.
"""

import numpy as np

from ..board.bits import KINGS, Cards, highest, lowest
from ..board.layout import NO_PASS_LIMIT, TALON_SIZE
from ..board.moves import CARD, LAND
from ..board.stock import draws_for, last_of, phase_of, reach_next_pass, reach_this_pass
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from .vectors import cards_at, slots_of_card

NO_CARD = 63
_TURNING = 62

# A step is a move, as in `board/moves.py`, or one of these.
DRAW = 128  # Or a recycle, if the stock is empty.
STOP = 129

VIEW = np.dtype(
    [
        ("free", np.int64),
        ("tops", np.int64),  # The locked cards that are face up.
        ("home", np.int64),
        ("stock", np.int64),  # The known cards of the stock and the waste.
        ("unknown", np.int64),  # The face-down cards, and the unseen ones of the talon.
        ("buried", np.int64),  # Those among them that are face down, but have been seen.
        ("columns", np.int64),  # While any are, a byte for each column that names its top.
        # How many cards lie face down under each top, as the sum of three sets.
        ("over_one", np.int64),
        ("over_two", np.int64),
        ("over_four", np.int64),
        ("talon", np.uint8, TALON_SIZE),  # The card of each slot, in drawing order.
        ("slots", np.int64),  # Those not yet emptied.
        ("waste", np.int64),
        ("unseen", np.int64),
        ("recycles", np.int64),  # How many are left.
        ("free_recycles", np.int64),  # How many more cost no points.
        ("showing", np.int64),  # The unseen slots that the last move showed.
        ("turning", np.int64),  # The face-down cards in the column that it uncovered.
        ("told", np.int64),  # A hash of where the known cards showed.
        ("score", np.int64),
        ("moves", np.int32),  # Hops are not counted.
        ("landed", np.int32),  # How many cards have gone from the waste to a column.
        # The rest belongs to the search that reached this view.
        ("first_step", np.int16),
        ("last_step", np.int16),
        ("first_node", np.int16),  # The root's child through which it was reached, or 0.
        ("is_open", np.int8),  # Whether it waits to be expanded.
        ("early_draw", np.int8),
        ("early_landings", np.int64),
        ("early_homings", np.int64),
        ("talon_key", np.int64),
        ("chance", np.int64),
        ("value", np.int64),
    ],
    align=True,
)


@inlined
def mixed(word: int, other: int) -> int:
    product = (word ^ other) * 0x2545_F491_4F6C_DD1D
    return product ^ (product >> 32 & 0xFFFF_FFFF)


@inlined
def covering(view: Struct) -> Cards:
    """The tops that lie on a face-down card."""
    return int(view.over_one | view.over_two | view.over_four)


@inlined
def face_down_count(view: Struct) -> int:
    return int(count(view.unknown) - count(view.unseen) - (view.turning > 0))


@inlined
def is_waiting(view: Struct) -> bool:
    return bool(view.showing | view.turning)


@inlined
def never_seen(view: Struct) -> Cards:
    return int(view.unknown ^ view.buried)


@inlined
def hides_cards(view: Struct) -> bool:
    """A single unseen card is not hidden: it is the one that is missing."""
    return count(never_seen(view)) > 1


@inlined
def cards_in(view: Struct, slots: int) -> Cards:
    return cards_at(view.talon, slots)


@inlined
def top_of_the_waste(view: Struct) -> Cards:
    return 1 << int(view.talon[trailing_zeros(highest(view.waste))]) if view.waste else 0


@inlined
def unseen_in_this_pass(rules: Struct, view: Struct) -> int:
    """The unseen slots that drawing on to the end of the stock would show."""
    ahead = int(view.unseen & ~view.waste)
    if rules.shows_top:
        return ahead & reach_this_pass(view.slots, view.waste, rules.draw)
    return ahead


@inlined
def unseen_in_next_pass(rules: Struct, view: Struct) -> int:
    shown = reach_next_pass(view.slots, rules.draw) if rules.shows_top else view.slots
    return int(view.unseen & shown)


@inlined
def recycles_that_matter(view: Struct) -> int:
    """A limit is as good as none if it allows a recycle to see, and to play, each card."""
    is_ample = view.recycles > count(view.slots) + count(view.unseen)
    return NO_PASS_LIMIT if is_ample else int(view.recycles)


@inlined
def goes_round_freely(rules: Struct, view: Struct) -> bool:
    """Do draws and a recycle lead back to this very place, with nothing shown or used up?"""
    return (
        recycles_that_matter(view) == NO_PASS_LIMIT
        and not unseen_in_next_pass(rules, view)
        and not phase_of(view.slots, view.waste, rules.draw)
    )


@inlined
def waste_that_matters(rules: Struct, view: Struct) -> int:
    """Where going round costs nothing that is played for, any place is as good as the start."""
    return 0 if not rules.minds_recycles and goes_round_freely(rules, view) else int(view.waste)


@inlined
def talon_key_of(rules: Struct, view: Struct) -> int:
    recycles = (recycles_that_matter(view) + 1) << 8 | view.free_recycles
    return int(recycles << TALON_SIZE | waste_that_matters(rules, view))


@subroutine
def cards_key_of(view: Struct) -> int:
    key = mixed(mixed(mixed(mixed(view.told, 1), view.free), view.home), view.tops)
    return mixed(mixed(key, view.columns), view.showing << 8 | view.turning)


@inlined
def key_of(rules: Struct, view: Struct) -> int:
    """Views with the same key have the same future."""
    score = view.score if rules.has_score_target or rules.stops_at_zero else 0
    return mixed(mixed(cards_key_of(view), talon_key_of(rules, view)), score)


@inlined
def _column_of(view: Struct, top: int) -> int:
    column = 0
    while view.columns >> 8 * column & 255 != top:
        column += 1
    return column


@inlined
def _replace_top(view: Struct, old: int, new: int) -> None:
    if view.buried:
        view.columns ^= (old ^ new) << 8 * _column_of(view, old)


@subroutine
def remembered_card(rules: Struct, view: Struct) -> int:
    """The card that is being turned up, if it has been seen before. Otherwise NO_CARD."""
    if not (view.turning and view.buried):
        return NO_CARD
    return int(rules.face_down[_column_of(view, _TURNING), view.turning - 1])


@subroutine
def tell(rules: Struct, view: Struct, card: int) -> None:
    """Name the card being turned up, or else the uppermost of those showing on the waste."""
    bit = 1 << card
    view.unknown ^= bit
    if view.turning:
        _replace_top(view, _TURNING, card)
        view.buried &= ~bit
        under, view.turning = view.turning - 1, 0
        view.told = mixed(view.told, card << 8 | under)
        if under or not (rules.any_space or bit & KINGS):
            view.tops |= bit
        else:
            view.free |= bit
        view.over_one |= (under & 1) << card
        view.over_two |= (under >> 1 & 1) << card
        view.over_four |= (under >> 2) << card
    else:
        slot = highest(view.showing)
        view.told = mixed(view.told, slot << 16 | card)
        view.talon[trailing_zeros(slot)] = card
        view.stock |= bit
        view.showing ^= slot
        view.unseen ^= slot
    if view.unseen and not hides_cards(view):
        view.talon[trailing_zeros(view.unseen)] = trailing_zeros(never_seen(view))
        view.stock |= never_seen(view)
        view.unknown = view.buried
        view.unseen = view.showing = 0


@inlined
def _pay(rules: Struct, view: Struct, cost: int) -> None:
    view.score = max(view.score + cost, 0) if rules.stops_at_zero else view.score + cost


@inlined
def _recycle(rules: Struct, view: Struct) -> None:
    view.waste = 0
    view.recycles -= view.recycles > 0
    if view.free_recycles:
        view.free_recycles -= 1
    else:
        _pay(rules, view, rules.recycle)


@inlined
def _draw(rules: Struct, view: Struct) -> None:
    undrawn = view.slots & ~view.waste
    if not undrawn:
        _recycle(rules, view)
    for _ in range(rules.draw):
        slot = lowest(undrawn)
        undrawn ^= slot
        view.waste |= slot
        view.showing |= slot & view.unseen
    if rules.shows_top:
        view.showing &= last_of(view.waste)


@inlined
def _draw_to(rules: Struct, view: Struct, slot: int) -> None:
    if not slot & reach_this_pass(view.slots, view.waste, rules.draw):
        view.moves += draws_for(count(view.slots & ~view.waste), rules.draw) + 1
        _recycle(rules, view)
    drawn = view.slots & (2 * slot - 1)
    view.moves += draws_for(count(drawn & ~view.waste), rules.draw)
    view.waste = drawn


@inlined
def _take_from_stock(rules: Struct, view: Struct, card: int, in_passing: bool) -> None:
    slot = lowest(slots_of_card(view.talon, card))
    if not in_passing:
        _draw_to(rules, view, slot)
    view.stock ^= 1 << card
    view.slots ^= slot
    view.waste &= view.slots
    view.showing = last_of(view.waste) & view.unseen


@inlined
def _unlock(rules: Struct, view: Struct, card: int) -> None:
    one, two, four = view.over_one >> card, view.over_two >> card, view.over_four >> card
    under = (one & 1) + 2 * (two & 1) + 4 * (four & 1)
    view.tops ^= 1 << card
    if under:
        view.turning = under
        view.score += rules.turn_up
        view.over_one &= view.tops
        view.over_two &= view.tops
        view.over_four &= view.tops
        _replace_top(view, card, _TURNING)
        if not hides_cards(view):
            known = remembered_card(rules, view)
            tell(rules, view, trailing_zeros(never_seen(view)) if known == NO_CARD else known)


@subroutine
def play(rules: Struct, view: Struct, step: int, in_passing: bool) -> None:
    """A stock card's step includes the draws that reach it, unless it is taken `in_passing`."""
    card = step & CARD
    bit = 1 << card
    view.moves += 1
    if step == DRAW:
        _draw(rules, view)
        return
    if view.tops & bit:
        _unlock(rules, view, card)
    elif view.stock & bit:
        _take_from_stock(rules, view, card, in_passing)
        if step & LAND:
            view.score += rules.waste_to_column
            view.landed += 1
    elif view.home & bit:
        _pay(rules, view, rules.foundation_to_column)
    view.score += 0 if step & LAND else rules.to_foundation
    view.free = view.free | bit if step & LAND else view.free & ~bit
    view.home = view.home & ~bit if step & LAND else view.home | bit
