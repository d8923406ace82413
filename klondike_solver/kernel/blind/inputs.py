"""A waiting view as the network's inputs: up to five facts for each card, and some counts.

A fact is the number of a row of the first layer. The suits share their rows.
"""

from itertools import accumulate

import numpy as np

from ..board.bits import (
    ACES,
    DECK,
    KINGS,
    LANE_WIDTH,
    Cards,
    children_of,
    next_up,
    pairs_complete,
    pairs_outnumbering,
    pairs_touched,
    parents_of,
    run_up,
    tops_of,
    twins_of,
    up_to_the_highest,
)
from ..board.layout import NO_PASS_LIMIT
from ..board.stock import (
    phase_of,
    reach_after_shifts,
    reach_next_pass,
    reach_this_pass,
    uncovered_by,
)
from ..compiler import Array, Struct, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from .goal import ceiling, kind_of_scoring, needed_cards, shortfall, usual_points
from .moves import empty_columns, room_and_places, stock_is_open
from .vectors import add_where
from .view import cards_in, covering, recycles_that_matter, waste_that_matters

RANKS = 13
# The first fact of each kind. Fact 0 stands for none.
_FACT_SIZES = (1, 160, 144, 21, 84, 48, 40)
_PROSPECT, _FAMILY, _DEPTH, _RHYTHM, _ORDER, _TARGET, CARD_FACTS = accumulate(_FACT_SIZES)
# How many rows each count has. One that is larger takes the last, and one below 0 takes none.
_BOARD_SIZES = (7, 25, 25, 8, 8, 12, 32, 25, 25, 25, 25, 12, 7, 78, 25, 22, 3, 3, 3, 3, 3, 3, 3, 3)
_GAME_SIZES = (8, 4, 96, 17, 20, 53, 14, 27, 14, 52, 14, 30, 64, 18, 22, 4, 6, 6, 12)
_COUNT_SIZES = _BOARD_SIZES + _GAME_SIZES
_BOARD_COUNTS, COUNTS = len(_BOARD_SIZES), len(_COUNT_SIZES)
_COUNT_STARTS = np.array([*accumulate(_COUNT_SIZES, initial=CARD_FACTS * RANKS)])
ROW_COUNT = int(_COUNT_STARTS[-1])
CARD_PLANES = 5
INPUT_SHAPE = (CARD_PLANES + 1, 64)


@subroutine
def _relax(rules: Struct, view: Struct, reach: int) -> tuple[Cards, Cards, Cards]:
    """If moves never hindered each other and no card showed: which cards could land, which could
    go home, and which stock cards could be reached?"""
    face_up, home, places = view.free | view.tops, view.home, 0
    on_spaces = DECK if rules.any_space else KINGS
    worried = tops_of(home) if rules.worry_back else 0
    reached, loose = cards_in(view, reach), view.showing if rules.draw == 1 else 0
    if empty_columns(view):
        places = on_spaces
    while True:
        before = face_up, home, reach, places
        room = pairs_outnumbering(face_up, parents_of(view.free & ~home))
        places |= children_of(room)
        home = run_up(home | (face_up & room) | reached)
        if view.tops & ~covering(view) & (places | home):
            places |= on_spaces
        face_up |= (reached | worried) & places
        if reached != view.stock:
            waiting = reach & ~loose
            while waiting:
                slot = trailing_zeros(waiting)
                loose |= ((places | home) >> int(view.talon[slot]) & 1) << slot
                waiting &= waiting - 1
            more = uncovered_by(reach | loose, loose, view.slots)
            if view.recycles:
                more |= reach_after_shifts(view.slots, loose, rules.draw)
            more &= ~(reach | view.unseen)
            reach |= more
            reached |= cards_in(view, more)
        if before == (face_up, home, reach, places):
            return places, home, reached


@subroutine
def _describe_talon(rules: Struct, view: Struct, movable: Cards, inputs: Array) -> None:
    """Each known card's place in the rhythm of the draws, and what comes before it."""
    slots, earlier, drawn = view.slots, 0, count(waste_that_matters(rules, view))
    for place in range(count(slots)):
        slot = trailing_zeros(slots)
        slots &= slots - 1
        if view.unseen >> slot & 1:
            continue
        card = int(view.talon[slot])
        bit, rank = 1 << card, card % LANE_WIDTH
        draws, shifts = divmod(place + 1, rules.draw)
        cover_moves = movable >> int(view.talon[trailing_zeros(slots)]) & 1 if slots else 1
        rhythm = (shifts * 6 + min(draws, 2 + draws // 2, 5)) * 2 + cover_moves
        parents = count(earlier & pairs_touched(parents_of(bit)))
        has_lower = earlier & (bit - (bit >> rank)) != 0
        if rules.scouts:
            order = min(count(earlier & movable), 3) * 6 + parents * 2 + has_lower
        elif place < drawn:
            depth = drawn - 1 - place
            order = min(depth, 2 + depth // 2, 7) * 4 + (parents > 0) * 2 + has_lower
        else:
            draws, shifts = divmod(place + 1 - drawn, rules.draw)
            order = 32 + min(shifts, 2) * 5 + min(draws, 4)
        inputs[2, card] = (_RHYTHM + rhythm) * RANKS + rank
        inputs[3, card] = (_ORDER + order) * RANKS + rank
        earlier |= bit


@inlined
def _mark(plane: Array, cards: Cards, amount: int) -> None:
    add_where(plane, cards, amount * RANKS)


@inlined
def _begin(plane: Array, cards: Cards, fact: int) -> None:
    add_where(plane, cards, fact * RANKS)
    add_where(plane, cards & ACES * 0xAAA, 1)  # The rank, a binary digit at a time.
    add_where(plane, cards & ACES * 0xCCC, 2)
    add_where(plane, cards & ACES * 0x10F0, 4)
    add_where(plane, cards & ACES * 0x1F00, 8)


@inlined
def _set_count(inputs: Array, index: int, number: int) -> None:
    start, end = _COUNT_STARTS[index], _COUNT_STARTS[index + 1]
    inputs[CARD_PLANES, index] = min(start + number, end - 1) if number >= 0 else 0


@subroutine
def _describe_game(
    rules: Struct, view: Struct, could_home: Cards, reached: Cards, inputs: Array
) -> None:
    """The rules, what is played for, and how far off that is."""
    kind = cards = blocked = unknown = points = blocked_points = slack = -1
    if not rules.has_target:
        kind = 0 if rules.chance_weight else 1
    elif rules.has_score_target:
        kind, short = 2, rules.least_score - view.score
        at_hand = rules.to_foundation * count(could_home & ~view.home)
        points = usual_points(rules, max(short, 0))
        blocked_points = usual_points(rules, max(short - at_hand, 0))
        slack = usual_points(rules, max(ceiling(rules, view) - rules.least_score, 0))
    elif rules.wanted == DECK:
        kind, cards, blocked = 3, shortfall(rules, view), max(rules.enough - count(could_home), 0)
    else:
        needed = needed_cards(rules, view)
        kind, cards = 4, count(needed)
        blocked, unknown = count(needed & ~could_home), count(needed & view.unknown)
        # For a card on the way to the target: where it is (5), and three things more (8).
        plane, helpful = inputs[4], up_to_the_highest(rules.wanted) & ~view.home
        _begin(plane, helpful, _TARGET)
        _mark(plane, helpful & view.stock, 8)
        _mark(plane, helpful & reached, 8)
        _mark(plane, helpful & view.free, 24)
        _mark(plane, helpful & view.tops, 32)
        _mark(plane, helpful & rules.wanted, 4)
        _mark(plane, helpful & could_home, 2)
        _mark(plane, needed, 1)

    passes = recycles_that_matter(view) + 1
    is_about_points = kind in (1, 2)
    counts = (
        rules.draw,
        2 * rules.any_space + rules.shows_top,
        12 * rules.draw + min(passes, 11),
        passes,
        4 * kind + kind_of_scoring(rules),
        cards,
        cards // 4,
        blocked,
        unknown,
        points // 15,
        points // 60,
        blocked_points // 15,
        slack // 10,
        slack // 40,
        usual_points(rules, view.score) // 10 if rules.stops_at_zero else -1,
        view.free_recycles if rules.stops_at_zero or view.free_recycles else -1,
        usual_points(rules, rules.waste_to_column) // 2 if is_about_points else -1,
        usual_points(rules, rules.turn_up) // 2 if is_about_points else -1,
        usual_points(rules, -rules.recycle) // 10 if is_about_points else -1,
    )
    for index in range(len(counts)):
        _set_count(inputs, _BOARD_COUNTS + index, counts[index])


@subroutine
def describe(rules: Struct, view: Struct, inputs: Array) -> None:
    free, tops, stock, unknown = view.free, view.tops, view.stock, view.unknown
    out, due, face_up = DECK & ~view.home, next_up(view.home), free | tops
    room, places = room_and_places(rules, view)
    waste, recycles = waste_that_matters(rules, view), recycles_that_matter(view)
    this_pass = reach_this_pass(view.slots, waste, rules.draw) & ~view.unseen
    next_pass = reach_next_pass(view.slots, rules.draw) & ~view.unseen if view.recycles else 0
    could_land, could_home, reached = _relax(rules, view, this_pass | next_pass)
    could_land, could_be_due = could_land | places, (could_home | next_up(could_home)) & out
    movable = could_land | could_be_due
    now, later = cards_in(view, this_pass), cards_in(view, next_pass)
    for index in range(inputs.size):
        inputs.flat[index] = 0

    # Where it is (8 ways), how near to a parent (5), and how near to home (4).
    prospect, hidden_parents = inputs[0], children_of(unknown)
    _begin(prospect, out, _PROSPECT)
    _mark(prospect, free, 20)
    _mark(prospect, tops, 40)
    _mark(prospect, stock, 60)
    _mark(prospect, reached, 20)
    _mark(prospect, later, 20)
    _mark(prospect, now, 40)
    _mark(prospect, out & ~could_land & pairs_touched(hidden_parents), 4)
    _mark(prospect, out & ~could_land & pairs_complete(hidden_parents), 4)
    _mark(prospect, out & could_land, 12)
    _mark(prospect, out & places, 4)
    _mark(prospect, out & run_up(DECK & ~unknown) | could_be_due, 1)
    _mark(prospect, could_be_due, 1)
    _mark(prospect, due, 1)

    # Where it is (6), where its twin is (4), and how its children need it (6).
    family, needy = inputs[1], parents_of(unknown | stock | tops)
    blocking = pairs_touched(parents_of(tops))
    _begin(family, out, _FAMILY)
    _mark(family, stock, 24)
    _mark(family, free, 48)
    _mark(family, tops, 96)
    _mark(family, face_up & room, 24)
    _mark(family, out & twins_of(unknown), 6)
    _mark(family, out & twins_of(stock), 12)
    _mark(family, out & twins_of(face_up), 18)
    _mark(family, out & pairs_touched(needy), 2)
    _mark(family, out & pairs_complete(needy), 2)
    _mark(family, out & blocking, 1)

    # For a top, the cards under it (7), and how near it is to moving (3).
    depth, ready = inputs[2], tops & (places | due & room)
    hopeful = ready | tops & (could_land | could_home)
    _begin(depth, tops, _DEPTH)
    _mark(depth, view.over_one, 3)
    _mark(depth, view.over_two, 6)
    _mark(depth, view.over_four, 12)
    _mark(depth, hopeful, 1)
    _mark(depth, ready, 1)
    if not stock_is_open(rules, view):
        _describe_talon(rules, view, movable & DECK, inputs)

    one, two, four = view.over_one, view.over_two, view.over_four
    stuck, is_limited = tops & ~hopeful, recycles != NO_PASS_LIMIT
    minds_waste = is_limited or rules.minds_recycles or not rules.scouts
    helpful = pairs_touched(parents_of(stuck)) | next_up(could_home)
    counts = (
        view.turning,
        count(unknown) - count(view.unseen),
        count(view.slots),
        empty_columns(view),
        count(hopeful & covering(view)),
        count(one & hopeful) + 2 * count(two & hopeful) + 4 * count(four & hopeful),
        count(could_home & out),
        count(stock & ~(reached & (could_land | could_home))),
        count(stock & ~reached),
        24 * count(unknown & (places | due)) // count(unknown),
        24 * count(unknown & movable) // count(unknown),
        count(unknown & helpful),
        phase_of(view.slots, view.waste, rules.draw),
        (1 + (min(recycles, 2) if is_limited else 2) * 25 + count(waste)) * minds_waste,
        count(view.unseen),
        count(one & stuck) + 2 * count(two & stuck) + 4 * count(four & stuck),
        int(rules.worry_back),
        count(tops & ~covering(view)),
        count(one & ~two & ~four),
        count(~one & two & ~four),
        count(one & two),
        count(~one & ~two & four),
        count(one & four),
        count(two & four),
    )
    for index in range(len(counts)):
        _set_count(inputs, index, counts[index])
    _describe_game(rules, view, could_home, reached, inputs)
