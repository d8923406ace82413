"""Depth-first branch and bound for the score.

With no points for anything and a floor of -1, it looks for any win.
"""

import numpy as np

from .bits import DECK, Cards
from .compiler import Record, Records, Words, compiled, inlined
from .dead import Prospects, prospects_of
from .game import STATE, UNLIMITED, first_drawn
from .intrinsics import count, trailing_zeros
from .moves import GO_HOME, LAND, play, points_for, stock_this_pass, useful_moves
from .state import State, key_of, load, slots_of, store
from .status import EXHAUSTED, FOUND, OUT_OF_ROOM, PAUSED
from .stock import beat_of
from .table import IN_USE, PROBES, first_entry, victim

FRAME = np.dtype(
    [("state", STATE)] + [(name, np.int64) for name in ("score", "landings", "homings", "move")]
)
SEARCH = np.dtype(
    [(name, np.int64) for name in ("must_win", "floor", "depth", "nodes", "line_length")]
)
NO_LINE = -(1 << 20)


@inlined
def _points_within(game: Record, state: State, prospects: Prospects) -> int:
    rules = game.rules
    points: int = (
        rules.home_points * count(prospects.home & ~state.home)
        + rules.landing_points * count(prospects.face_up & state.stock)
        + rules.turn_up_points * count(prospects.face_up & state.locked & ~state.tops)
    )
    return points


@inlined
def _most_points(game: Record, state: State, may_recycle: bool, must_win: bool) -> int:
    prospects = prospects_of(game, state, may_recycle)
    if must_win and prospects.home != DECK:
        return NO_LINE
    return _points_within(game, state, prospects)


@compiled
def score_ceiling(games: Records, must_win: bool) -> int:
    """No line from the start earns more than this."""
    start = load(games[0].start)
    return _most_points(games[0], start, start.recycles > 0, must_win)


@inlined
def _may_earn_over(game: Record, state: State, needed: int, must_win: bool) -> bool:
    """Either a line recycles and pays for it, or it makes do with the present pass."""
    everything = _points_within(game, state, Prospects(DECK, DECK, DECK, DECK))
    cost = -game.rules.recycle_points
    if state.recycles and everything - cost > needed:
        most = _most_points(game, state, True, must_win)
        if most - cost > needed or most <= needed:
            return most > needed
    return everything > needed and _most_points(game, state, False, must_win) > needed


@inlined
def _outdoes(game: Record, beat: int, visit: int, other: int) -> bool:
    """Can one visit to a state turn into the other by drawing, and have as many points?"""
    score, recycles, waste = visit >> 16, visit >> 8 & 255, visit & 255
    if waste > other & 255:
        if beat:
            return False
        score += game.rules.recycle_points
        recycles -= recycles != UNLIMITED
    return score >= other >> 16 and recycles >= other >> 8 & 255


@inlined
def _is_outdone(game: Record, table: Records, state: State, score: int) -> bool:
    """Has as good a visit been made before? If not, remember this one."""
    beat = beat_of(slots_of(state), state.waste, game.rules.draw)
    key = IN_USE | beat << 56 | key_of(state)
    visit = score << 16 | state.recycles << 8 | count(state.waste)
    first = first_entry(table, key)
    place = -1
    for index in range(first, first + PROBES):
        entry = table[index]
        if entry.key == 0:
            place = index if place < 0 else place
            break
        if entry.key == key:
            if _outdoes(game, beat, entry.value, visit):
                return True
            if place < 0 and _outdoes(game, beat, visit, entry.value):
                place = index
    entry = table[victim(first, key) if place < 0 else place]
    entry.key, entry.value = key, visit
    return False


@inlined
def _is_on_path(frames: Records, depth: int, state: State) -> bool:
    """Worry-back can go in circles, and a full table may have forgotten their start."""
    while depth >= 0 and frames[depth].state.progress == state.progress:
        if frames[depth].state.home == state.home:
            return True
        depth -= 1
    return False


@inlined
def _deepest(game: Record, cards: Cards) -> int:
    best, most_buried = 0, -1
    while cards:
        card = trailing_zeros(cards)
        if count(game.buried[card]) > most_buried:
            best, most_buried = card, count(game.buried[card])
        cards &= cards - 1
    return best


@inlined
def _take_best_move(game: Record, state: State, frame: Record) -> int:
    """Locked cards first, then this pass's stock, free cards, the next pass, and worry-backs."""
    cards = frame.landings | frame.homings
    this_pass = cards & stock_this_pass(game, state)
    if cards & state.locked:
        card = _deepest(game, cards & state.locked)
    elif this_pass:
        card = first_drawn(game, this_pass)
    elif frame.homings & ~state.stock:
        card = trailing_zeros(frame.homings & ~state.stock)
    elif cards & state.stock:
        card = first_drawn(game, cards & state.stock)
    else:
        card = trailing_zeros(cards)
    if frame.landings >> card & 1:
        frame.landings ^= 1 << card
        return card | LAND
    frame.homings ^= 1 << card
    return card | GO_HOME


@compiled
def search_scores(
    games: Records, searches: Records, frames: Records, table: Records, line: Words, last_node: int
) -> int:
    """Look for a line that earns more than `floor` (a win, if `must_win`).

    FOUND: `line` holds one, and `floor` has risen to its points. Call again for a better one.
    EXHAUSTED: no line earns more than `floor`.
    """
    game, search = games[0], searches[0]
    must_win = search.must_win != 0
    while search.nodes < last_node:
        if search.depth + 1 == len(frames):
            return OUT_OF_ROOM

        # 1. Make the next move, backing up when there is none.
        if search.nodes == 0:
            state, score, depth = load(game.start), 0, -1
        else:
            depth = search.depth
            while depth >= 0 and frames[depth].landings | frames[depth].homings == 0:
                depth -= 1
            search.depth = depth
            if depth < 0:
                return EXHAUSTED
            frame = frames[depth]
            before = load(frame.state)
            frame.move = _take_best_move(game, before, frame)
            state = play(game, before, frame.move)
            score = frame.score + points_for(game, before, frame.move)
        search.nodes += 1
        search.depth = depth

        # 2. Skip a state that was met before on as good terms.
        if game.rules.worry_back and _is_on_path(frames, depth, state):
            continue
        if _is_outdone(game, table, state, score):
            continue

        # 3. Skip a state from which even the easy game does not earn enough.
        if not _may_earn_over(game, state, search.floor - score, must_win):
            continue

        # 4. Enter it.
        search.depth = depth + 1
        frame = frames[depth + 1]
        store(frame.state, state)
        frame.score = score
        frame.landings, frame.homings = useful_moves(game, state)

        # 5. Report it, if it is the best so far.
        if score > search.floor and (state.home == DECK or not must_win):
            search.floor, search.line_length = score, depth + 1
            for step in range(depth + 1):
                line[step] = frames[step].move
            return FOUND
    return PAUSED
