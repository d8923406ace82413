"""Make a search's line fit for a person to play, without lowering its score."""

from ..board.bits import Cards
from ..board.game import UNLIMITED, cards_in
from ..board.moves import (
    CARD,
    EARLY_RECYCLE,
    GO_HOME,
    LAND,
    draws_to,
    is_legal,
    legal_moves,
    needs_recycle,
    play,
    points_after,
    recycle_toll,
)
from ..board.state import State, load, slots_of
from ..board.stock import reach_next_pass, reach_this_pass
from ..compiler import Struct, Words, inlined, subroutine
from ..compiler.intrinsics import trailing_zeros

_GONE = -1


@subroutine
def _is_playable(game: Struct, state: State, line: Words) -> bool:
    for move in line:
        if move != _GONE:
            if not is_legal(game, state, move):
                return False
            state = play(game, state, move)
    return True


@subroutine
def _tolls_and_draws(game: Struct, state: State, line: Words) -> tuple[int, int]:
    """What a legal line's recycles score, and its draws. Nothing else depends on its order."""
    tolls = draws = 0
    for move in line:
        card = move & CARD
        if state.stock >> card & 1:
            tolls += recycle_toll(game, state.recycles) * needs_recycle(game, state, card)
            draws += draws_to(game, state, card)
            state = play(game, state, move)
    return tolls, draws


@inlined
def _next_move_of(line: Words, card: int, start: int) -> int:
    for index in range(start, len(line)):
        if line[index] != _GONE and line[index] & CARD == card:
            return index
    return -1


@subroutine
def _drop_round_trips(game: Struct, state: State, line: Words) -> bool:
    """Drop a card's trip home and back, or down and home again, where nothing depends on it."""
    dropped = False
    for index in range(len(line)):
        move = line[index]
        if move == _GONE:
            continue
        card = move & CARD
        back = (
            -1 if (state.locked | state.stock) >> card & 1 else _next_move_of(line, card, index + 1)
        )
        if back >= 0:
            reverse, line[index], line[back] = line[back], _GONE, _GONE
            if _is_playable(game, state, line[index:back]):
                dropped = True
                continue
            line[index], line[back] = move, reverse
        state = play(game, state, move)
    return dropped


@subroutine
def _drop_stopovers(game: Struct, state: State, line: Words) -> None:
    """Send a card straight home if it lands only to go home later, and that earns nothing."""
    for index in range(len(line)):
        move = line[index]
        card = move & CARD
        is_unpaid = (state.locked | (0 if game.rules.landing_points else state.stock)) >> card & 1
        if move != _GONE and move & LAND and is_unpaid and is_legal(game, state, card | GO_HOME):
            later = _next_move_of(line, card, index + 1)
            if later >= 0:
                line[index], line[later] = line[later], _GONE
                if not _is_playable(game, state, line[index:later]):
                    line[index], line[later] = move, line[index]
        if move != _GONE:
            state = play(game, state, line[index])


@inlined
def _shift(line: Words, source: int, target: int) -> None:
    move, step = line[source], 1 if target > source else -1
    for index in range(source, target, step):
        line[index] = line[index + step]
    line[target] = move


@inlined
def _leaves_the_stock(state: State, line: Words, index: int) -> bool:
    card = line[index] & CARD
    return bool(state.stock >> card & 1 and _next_move_of(line, card, 0) == index)


@subroutine
def bring_forward(game: Struct, state: State, line: Words, later: int, saving: int) -> bool:
    """Make a later move first, if that loses no points and saves at least so many draws."""
    if not is_legal(game, state, line[later]) or _next_move_of(line, line[later] & CARD, 0) < later:
        return False
    end, is_draw = later + 1, state.stock >> (line[later] & CARD) & 1
    if is_draw:
        # From the next stock card on, the two orders play alike, unless they differ in passes left.
        end = end if state.recycles == UNLIMITED else len(line)
        while end < len(line) and (end == later + 1 or not _leaves_the_stock(state, line, end - 1)):
            end += 1
    tolls, draws = _tolls_and_draws(game, state, line[: end * is_draw])
    _shift(line, later, 0)
    new_tolls, new_draws = _tolls_and_draws(game, state, line[: end * is_draw])
    if new_tolls >= tolls and new_draws + saving <= draws and _is_playable(game, state, line[:end]):
        return True
    _shift(line, 0, later)
    return False


@subroutine
def _play_one_first(game: Struct, state: State, line: Words, cards: Cards, saving: int) -> bool:
    """Bring forward the next move of one of the cards."""
    landings, homings = legal_moves(game, state)
    cards &= landings | homings
    while cards:
        later = _next_move_of(line, trailing_zeros(cards), 1)
        cards &= cards - 1
        if later >= 0 and bring_forward(game, state, line, later, saving):
            return True
    return False


@inlined
def _passed_cards(game: Struct, state: State, card: int) -> Cards:
    """Those that the draws for this stock card show."""
    slots, draw, earlier = slots_of(state), game.rules.draw, game.step[card] - 1
    passed = reach_this_pass(slots, state.waste, draw)
    if needs_recycle(game, state, card):
        return cards_in(game, passed | reach_next_pass(slots, draw) & earlier)
    return cards_in(game, passed & earlier)


@inlined
def first_to_tidy(game: Struct, line: Words) -> int:
    """Until the score last stands at its floor, the order of the moves decides what is lost."""
    state, points, first = load(game.start), 0, 0
    for index in range(len(line)):
        move = line[index]
        if move == EARLY_RECYCLE or points + game.rules.recycle_points < game.rules.least_points:
            first = index + 1
        points, state = points_after(game, state, move, points), play(game, state, move)
        if points == game.rules.least_points:
            first = index + 1
    return first


@subroutine
def tidy(game: Struct, state: State, line: Words) -> int:
    """Shorten the line in place, and return its new length."""
    while game.rules.worry_back and _drop_round_trips(game, state, line):
        pass
    _drop_stopovers(game, state, line)
    length = 0
    for move in line:
        if move != _GONE:
            line[length] = move
            length += 1
    for index in range(length):
        # As a player would, turn up what can be before drawing, and play cards as they show.
        rest = line[index:length]
        is_draw = state.stock >> (rest[0] & CARD) & 1
        if is_draw and not _play_one_first(game, state, rest, state.tops, 0):
            while _play_one_first(game, state, rest, _passed_cards(game, state, rest[0] & CARD), 1):
                pass
        state = play(game, state, line[index])
    return length
