"""The steps that a sight allows, and those among them that are worth trying."""

from ..board.bits import (
    ACES,
    DECK,
    KINGS,
    Cards,
    children_of,
    lowest,
    next_up,
    pairs_complete,
    pairs_outnumbering,
    pairs_touched,
    parents_of,
    run_up,
    tops_of,
    up_to_the_highest,
)
from ..board.stock import last_of, reach_next_pass, reach_this_pass
from ..jit.compiler import Record, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros
from .sight import cards_in, covering, goes_round_freely, play

_COLUMN_COUNT = 7


@inlined
def empty_columns(sight: Record) -> int:
    """Once every free card that has a parent to lie on lies on it."""
    places = children_of(sight.free | sight.tops)
    first = pairs_touched(sight.free) & ~pairs_touched(places)
    second = pairs_complete(sight.free) & ~pairs_complete(places)
    waiting = sight.turning > 0
    return int(_COLUMN_COUNT - count(sight.tops) - waiting - (count(first) + count(second) >> 1))


@subroutine
def room_and_places(rules: Record, sight: Record) -> tuple[Cards, Cards]:
    """The pairs in which a face-up card can be bared, and the cards that have a place to land."""
    room = pairs_outnumbering(sight.free | sight.tops, parents_of(sight.free))
    if not empty_columns(sight):
        return room, children_of(room)
    return (DECK, DECK) if rules.any_space else (room, children_of(room) | KINGS)


@inlined
def stock_is_open(rules: Record, sight: Record) -> bool:
    return bool(rules.draw == 1 and goes_round_freely(sight))


@inlined
def slots_in_reach(rules: Record, sight: Record) -> int:
    """Those that can be brought to the top of the waste without showing an unseen card."""
    reach = reach_this_pass(sight.slots, sight.waste, rules.draw)
    unseen_ahead = sight.unseen & ~sight.waste
    if unseen_ahead:
        return int(reach & (lowest(unseen_ahead) - 1))
    if sight.recycles:
        reach |= reach_next_pass(sight.slots, rules.draw) & (lowest(sight.unseen) - 1)
    return reach


@inlined
def safe_cards(rules: Record, sight: Record) -> Cards:
    """Safe cards, home or due there, which no line needs in a column (docs/proofs/search.md)."""
    ready = sight.home | next_up(sight.home)
    children_ready = ready & (parents_of(pairs_complete(ready)) | ACES)
    holders = pairs_complete(children_ready)
    if not rules.worry_back:
        holders |= pairs_complete(sight.home)
    return int(ready & (parents_of(holders) | ACES))


@subroutine
def forced_cards(rules: Record, sight: Record) -> Cards:
    """The safe cards that can go home now without changing what the stock can reach."""
    due = safe_cards(rules, sight) & ~sight.home
    face_up = sight.free | sight.tops
    forced = due & face_up & pairs_outnumbering(face_up, parents_of(sight.free))
    if stock_is_open(rules, sight):
        forced |= due & sight.stock
    elif rules.draw == 1 and not sight.waste & sight.unseen:
        forced |= due & cards_in(sight, last_of(sight.waste))
    return int(forced)


@subroutine
def settle(rules: Record, sight: Record) -> None:
    """Make the forced steps that show no card."""
    while True:
        forced = forced_cards(rules, sight) & ~covering(sight)
        if not forced:
            return
        play(rules, sight, trailing_zeros(forced))


@inlined
def _wanted(rules: Record, sight: Record, room: Cards, places: Cards) -> tuple[Cards, Cards]:
    """The cards whose landing, and whose going home, can help a locked or a stock card to move."""
    face_up, attainable = sight.free | sight.tops, run_up(DECK & ~sight.unknown) & ~sight.home
    to_land = to_home = sight.tops | (0 if stock_is_open(rules, sight) else sight.stock)
    while True:
        to_home = up_to_the_highest(to_home & attainable) & attainable
        placeless = to_land & ~places
        crowded = pairs_touched(parents_of(placeless) | (to_home & face_up & ~room))
        in_the_way = (children_of(crowded) | (KINGS if placeless & KINGS else 0)) & sight.free
        landing = to_land | (crowded & sight.stock)
        if rules.worry_back:
            landing |= (crowded | (to_land & sight.home) << 1) & sight.home
        if landing == to_land and not in_the_way & attainable & ~to_home:
            return to_land, to_home
        to_land, to_home = landing, to_home | in_the_way


@subroutine
def steps_of(rules: Record, sight: Record, wanted_only: bool) -> tuple[Cards, Cards]:
    """The cards that can land, and those that can go home. A safe card never lands."""
    room, places = room_and_places(rules, sight)
    is_open = stock_is_open(rules, sight)
    stock = sight.stock if is_open else cards_in(sight, slots_in_reach(rules, sight))
    worried = tops_of(sight.home) if rules.worry_back else 0
    landings = (sight.tops | stock | worried) & places & ~safe_cards(rules, sight)
    homings = ((sight.tops | sight.free) & room | stock) & next_up(sight.home)
    if wanted_only:
        to_land, to_home = _wanted(rules, sight, room, places)
        if rules.any_space:  # Any card that goes home, or takes a run, may empty a column.
            takers = pairs_touched(parents_of(sight.free)) & ~room
            return landings & (to_land | takers | sight.stock), homings
        return landings & to_land, homings if rules.for_money else homings & to_home
    return landings, homings
