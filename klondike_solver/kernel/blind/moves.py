"""The steps that a view allows, and those among them that are worth trying."""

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
from ..board.layout import COLUMN_COUNT
from ..board.moves import LAND
from ..board.stock import reach_next_pass, reach_this_pass
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from .view import (
    cards_in,
    covering,
    goes_round_freely,
    play,
    top_of_the_waste,
    unseen_in_next_pass,
    unseen_in_this_pass,
)


@inlined
def empty_columns(view: Struct) -> int:
    """Once every free card that has a parent to lie on lies on it."""
    places = children_of(view.free | view.tops)
    first = pairs_touched(view.free) & ~pairs_touched(places)
    second = pairs_complete(view.free) & ~pairs_complete(places)
    waiting = view.turning > 0
    return int(COLUMN_COUNT - count(view.tops) - waiting - (count(first) + count(second) >> 1))


@inlined
def room_and_places(rules: Struct, view: Struct) -> tuple[Cards, Cards]:
    """The pairs in which a face-up card can be bared, and the cards that have a place to land."""
    room = pairs_outnumbering(view.free | view.tops, parents_of(view.free))
    if not empty_columns(view):
        return room, children_of(room)
    return (DECK, DECK) if rules.any_space else (room, children_of(room) | KINGS)


@inlined
def stock_is_open(rules: Struct, view: Struct) -> bool:
    """Can every card of the talon be had, at no cost that matters?"""
    return bool(rules.draw == 1 and not rules.minds_recycles and goes_round_freely(rules, view))


@inlined
def slots_in_reach(rules: Struct, view: Struct) -> int:
    """Those that can be brought to the top of the waste without showing an unseen card."""
    reach = reach_this_pass(view.slots, view.waste, rules.draw)
    unseen_ahead = unseen_in_this_pass(rules, view)
    if unseen_ahead:
        return int(reach & (lowest(unseen_ahead) - 1))
    if view.recycles:
        before_unseen = lowest(unseen_in_next_pass(rules, view)) - 1
        reach |= reach_next_pass(view.slots, rules.draw) & before_unseen
    return reach


@inlined
def safe_cards(rules: Struct, view: Struct) -> Cards:
    """Safe cards, home or due there, which no line needs in a column (docs/proofs/search.md)."""
    ready = view.home | next_up(view.home)
    children_ready = ready & (parents_of(pairs_complete(ready)) | ACES)
    holders = pairs_complete(children_ready)
    if not rules.worry_back:
        holders |= pairs_complete(view.home)
    return int(ready & (parents_of(holders) | ACES))


@inlined
def forced_cards(rules: Struct, view: Struct) -> Cards:
    """The safe cards that can go home now without changing what the stock can reach."""
    due = safe_cards(rules, view) & ~view.home
    face_up = view.free | view.tops
    forced = due & face_up & pairs_outnumbering(face_up, parents_of(view.free))
    if rules.draw == 1 and not view.waste & view.unseen:
        forced |= due & top_of_the_waste(view)
    return int(forced)


@inlined
def earns_by_landing(rules: Struct, view: Struct, step: int) -> bool:
    """Does the step take a card home from the stock that could score in a column on its way?"""
    if step & LAND or not (rules.waste_to_column and view.stock >> step & 1):
        return False
    return bool(room_and_places(rules, view)[1] >> step & 1)


@subroutine
def play_for_points(rules: Struct, view: Struct, step: int, in_passing: bool) -> None:
    lands_first = earns_by_landing(rules, view, step)
    play(rules, view, step, in_passing)
    if lands_first:
        view.score += rules.waste_to_column
        view.landed += 1
        view.moves += 1


@subroutine
def settle(rules: Struct, view: Struct, takes_from_open_stock: bool) -> None:
    """Make the forced steps that show no card.

    The safe cards of an open stock can be counted as home at once, with no draw: the player will
    take each when it next comes by.
    """
    is_open = takes_from_open_stock and stock_is_open(rules, view)
    while True:
        forced = forced_cards(rules, view) & ~covering(view)
        if is_open:
            forced |= safe_cards(rules, view) & view.stock
        if not forced:
            return
        play_for_points(rules, view, trailing_zeros(forced), is_open)


@inlined
def _wanted(rules: Struct, view: Struct, room: Cards, places: Cards) -> tuple[Cards, Cards]:
    """The cards whose landing, and whose going home, can help a locked or a stock card to move,
    or help to meet a target."""
    face_up, attainable = view.free | view.tops, run_up(DECK & ~view.unknown) & ~view.home
    to_land = to_home = view.tops | (0 if stock_is_open(rules, view) else view.stock)
    to_home |= rules.wanted if rules.has_target else 0
    while True:
        to_home = up_to_the_highest(to_home & attainable) & attainable
        placeless = to_land & ~places
        crowded = pairs_touched(parents_of(placeless) | (to_home & face_up & ~room))
        in_the_way = (children_of(crowded) | (KINGS if placeless & KINGS else 0)) & view.free
        landing = to_land | (crowded & view.stock)
        if rules.worry_back:
            landing |= (crowded | (to_land & view.home) << 1) & view.home
        if landing == to_land and not in_the_way & attainable & ~to_home:
            return to_land, to_home
        to_land, to_home = landing, to_home | in_the_way


@subroutine
def steps_of(rules: Struct, view: Struct, wanted_only: bool) -> tuple[Cards, Cards]:
    """The cards that can land, and those that can go home. A safe card never lands."""
    room, places = room_and_places(rules, view)
    is_open = stock_is_open(rules, view)
    stock = view.stock if is_open else cards_in(view, slots_in_reach(rules, view))
    worried = tops_of(view.home) if rules.worry_back else 0
    landings = (view.tops | stock | worried) & places & ~safe_cards(rules, view)
    homings = ((view.tops | view.free) & room | stock) & next_up(view.home)
    if wanted_only:
        to_land, to_home = _wanted(rules, view, room, places)
        if rules.any_space:  # Any card that goes home, or takes a run, may empty a column.
            takers = pairs_touched(parents_of(view.free)) & ~room
            return landings & (to_land | takers | view.stock), homings
        return landings & to_land, homings & to_home if rules.chance_weight else homings
    return landings, homings
