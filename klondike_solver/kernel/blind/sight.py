"""What the player knows of a game, as a record that moves change in place.

Cards are *locked* or *free* as in the solver's states, and hops are implied. No field can hold a
card that has not been seen: a move that shows one leaves the sight *waiting* to be told it.
"""

import numpy as np

from ..board.bits import KINGS, Cards, highest, lowest
from ..board.stock import last_of, phase_of, reach_this_pass
from ..jit.compiler import Record, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros

SLOT_COUNT = 24
NO_CARD = 63
UNLIMITED = -1

# A step is a card, plus LAND unless it goes home. Or it is one of the others.
CARD = 63
LAND = 64
DRAW = 128  # Or a recycle, if the stock is empty.
STOP = 129

SIGHT = np.dtype(
    [
        ("free", np.int64),
        ("tops", np.int64),  # The locked cards that are face up.
        ("home", np.int64),
        ("stock", np.int64),  # The known cards of the stock and the waste.
        ("unknown", np.int64),
        # How many cards lie face down under each top, as the sum of three sets.
        ("over_one", np.int64),
        ("over_two", np.int64),
        ("over_four", np.int64),
        ("talon", np.uint8, SLOT_COUNT),  # The card of each slot, in drawing order.
        ("slots", np.int64),  # Those not yet emptied.
        ("waste", np.int64),
        ("unseen", np.int64),
        ("recycles", np.int64),  # How many are left.
        ("showing", np.int64),  # The unseen slots that the last move showed.
        ("turning", np.int64),  # The face-down cards in the column that it uncovered.
        ("told", np.int64),  # A hash of where the known cards showed.
        # The rest belongs to the search that reached this sight.
        ("first_step", np.int64),
        ("early_landings", np.int64),
        ("early_homings", np.int64),
        ("early_draw", np.int64),
        ("value", np.int64),
    ],
    align=True,
)


@inlined
def mixed(word: int, other: int) -> int:
    product = (word ^ other) * 0x2545_F491_4F6C_DD1D
    return product ^ (product >> 32 & 0xFFFF_FFFF)


@inlined
def key_of(sight: Record) -> int:
    drawn = sight.waste | sight.showing << 24 | sight.turning << 48
    key = mixed(mixed(mixed(mixed(sight.told, 1), sight.free), sight.home), sight.tops)
    return mixed(mixed(key, drawn), sight.recycles)


@inlined
def covering(sight: Record) -> Cards:
    """The tops that lie on a face-down card."""
    return int(sight.over_one | sight.over_two | sight.over_four)


@inlined
def is_waiting(sight: Record) -> bool:
    return bool(sight.showing | sight.turning)


@inlined
def hides_cards(sight: Record) -> bool:
    """A single unknown card is not hidden: it is the one that is missing."""
    return count(sight.unknown) > 1


@inlined
def cards_in(sight: Record, slots: int) -> Cards:
    cards = 0
    while slots:
        cards |= 1 << int(sight.talon[trailing_zeros(slots)])
        slots &= slots - 1
    return cards


@inlined
def goes_round_freely(sight: Record) -> bool:
    return bool(sight.recycles == UNLIMITED and not sight.unseen)


@inlined
def rewind(rules: Record, sight: Record) -> None:
    """Where draws lead back to this very place, it is as good as the start of a pass."""
    if goes_round_freely(sight) and not phase_of(sight.slots, sight.waste, rules.draw):
        sight.waste = 0


@subroutine
def tell(rules: Record, sight: Record, card: int) -> None:
    """Name the card being turned up, or else the uppermost of those showing on the waste."""
    bit = 1 << card
    sight.unknown ^= bit
    if sight.turning:
        under, sight.turning = sight.turning - 1, 0
        sight.told = mixed(sight.told, card << 8 | under)
        if under or not (rules.any_space or bit & KINGS):
            sight.tops |= bit
        else:
            sight.free |= bit
        sight.over_one |= (under & 1) << card
        sight.over_two |= (under >> 1 & 1) << card
        sight.over_four |= (under >> 2) << card
    else:
        slot = highest(sight.showing)
        sight.told = mixed(sight.told, slot << 16 | card)
        sight.talon[trailing_zeros(slot)] = card
        sight.stock |= bit
        sight.showing ^= slot
        sight.unseen ^= slot
    if sight.unseen and not hides_cards(sight):
        sight.talon[trailing_zeros(sight.unseen)] = trailing_zeros(sight.unknown)
        sight.stock |= sight.unknown
        sight.unknown = sight.unseen = sight.showing = 0
    rewind(rules, sight)


@inlined
def _draw(rules: Record, sight: Record) -> None:
    undrawn = sight.slots & ~sight.waste
    if not undrawn:
        sight.waste = 0
        sight.recycles -= sight.recycles > 0
    for _ in range(rules.draw):
        slot = lowest(undrawn)
        undrawn ^= slot
        sight.waste |= slot
        sight.showing |= slot & sight.unseen


@inlined
def _take_from_stock(rules: Record, sight: Record, card: int) -> None:
    index = 0
    while sight.talon[index] != card:
        index += 1
    slot = 1 << index
    if sight.recycles > 0 and not slot & reach_this_pass(sight.slots, sight.waste, rules.draw):
        sight.recycles -= 1
    sight.stock ^= 1 << card
    sight.slots ^= slot
    sight.waste = sight.slots & (slot - 1)
    sight.showing = last_of(sight.waste) & sight.unseen


@inlined
def _unlock(rules: Record, sight: Record, card: int) -> None:
    one, two, four = sight.over_one >> card, sight.over_two >> card, sight.over_four >> card
    sight.turning += (one & 1) + 2 * (two & 1) + 4 * (four & 1)
    sight.tops ^= 1 << card
    sight.over_one &= sight.tops
    sight.over_two &= sight.tops
    sight.over_four &= sight.tops
    if sight.turning and not hides_cards(sight):
        tell(rules, sight, trailing_zeros(sight.unknown))


@subroutine
def play(rules: Record, sight: Record, step: int) -> None:
    """A stock card's step includes the draws that reach it."""
    card = step & CARD
    bit = 1 << card
    if step == DRAW:
        _draw(rules, sight)
        rewind(rules, sight)
        return
    if sight.tops & bit:
        _unlock(rules, sight, card)
    elif sight.stock & bit:
        _take_from_stock(rules, sight, card)
        rewind(rules, sight)
    sight.free = sight.free | bit if step & LAND else sight.free & ~bit
    sight.home = sight.home & ~bit if step & LAND else sight.home | bit
