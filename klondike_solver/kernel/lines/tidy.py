"""Make a search's line fit for a person to play, without lowering its score."""

from ..board.game import cards_in
from ..board.moves import CARD, GO_HOME, LAND, legal_moves, needs_recycle, play, points_for
from ..board.state import State, load, slots_of
from ..board.stock import reach_next_pass, reach_this_pass
from ..jit.compiler import Record, Words, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros

_ILLEGAL = -(1 << 40)
_GONE = -1


@inlined
def _is_legal(game: Record, state: State, move: int) -> bool:
    landings, homings = legal_moves(game, state)
    return (landings if move & LAND else homings) >> (move & CARD) & 1 == 1


@inlined
def draws_to(game: Record, state: State, card: int) -> int:
    """The draws that bring a stock card to the top, on both sides of a recycle if it needs one."""
    slots, draw = slots_of(state), game.rules.draw
    through_card = slots & (2 * game.step[card] - 1)
    if needs_recycle(game, state, card):
        return int(-(-count(slots & ~state.waste) // draw) - (-count(through_card) // draw))
    return int(-(-count(through_card & ~state.waste) // draw))


@subroutine
def _outcome(game: Record, state: State, line: Words) -> tuple[int, int]:
    """The line's points, and its length with the draws. Both are hopeless if it is illegal."""
    points = length = 0
    for move in line:
        if move == _GONE:
            continue
        if not _is_legal(game, state, move):
            return _ILLEGAL, -_ILLEGAL
        points += points_for(game, state, move)
        length += 1 + (
            draws_to(game, state, move & CARD) if state.stock >> (move & CARD) & 1 else 0
        )
        state = play(game, state, move)
    return points, length


@inlined
def _next_move_of(line: Words, card: int, start: int) -> int:
    for index in range(start, len(line)):
        if line[index] != _GONE and line[index] & CARD == card:
            return index
    return -1


@subroutine
def _drop_round_trips(game: Record, line: Words) -> bool:
    """Drop a card's trip home and back, or down and home again, where nothing depends on it."""
    state, dropped = load(game.start), False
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
            if _outcome(game, state, line[index:])[0] != _ILLEGAL:
                dropped = True
                continue
            line[index], line[back] = move, reverse
        state = play(game, state, move)
    return dropped


@subroutine
def _drop_stopovers(game: Record, line: Words) -> None:
    """Send a card straight home if it lands only to go home later, and that earns nothing."""
    state = load(game.start)
    for index in range(len(line)):
        move = line[index]
        card = move & CARD
        is_unpaid = (state.locked | (0 if game.rules.landing_points else state.stock)) >> card & 1
        if move != _GONE and move & LAND and is_unpaid and _is_legal(game, state, card | GO_HOME):
            later = _next_move_of(line, card, index + 1)
            if later >= 0:
                line[index], line[later] = line[later], _GONE
                if _outcome(game, state, line[index:])[0] == _ILLEGAL:
                    line[index], line[later] = move, line[index]
        if move != _GONE:
            state = play(game, state, line[index])


@inlined
def _shift(line: Words, source: int, target: int) -> None:
    move, step = line[source], 1 if target > source else -1
    for index in range(source, target, step):
        line[index] = line[index + step]
    line[target] = move


@subroutine
def bring_forward(game: Record, state: State, line: Words, later: int, saving: int) -> bool:
    """Make a later move first, if that loses no points and saves at least so many draws."""
    if not _is_legal(game, state, line[later]):
        return False
    points, length = _outcome(game, state, line)
    _shift(line, later, 0)
    new_points, new_length = _outcome(game, state, line)
    if new_points >= points and new_length + saving <= length:
        return True
    _shift(line, 0, later)
    return False


@subroutine
def _play_a_passed_card(game: Record, state: State, line: Words) -> bool:
    """If the draws for the line's first move pass a card that is played later, play it now."""
    slots, draw, card = slots_of(state), game.rules.draw, line[0] & CARD
    earlier = game.step[card] - 1
    passed = reach_this_pass(slots, state.waste, draw)
    if needs_recycle(game, state, card):
        passed |= reach_next_pass(slots, draw) & earlier
    else:
        passed &= earlier
    landings, homings = legal_moves(game, state)
    candidates = cards_in(game, passed) & (landings | homings)
    while candidates:
        later = _next_move_of(line, trailing_zeros(candidates), 1)
        candidates &= candidates - 1
        if later >= 0 and bring_forward(game, state, line, later, 1):
            return True
    return False


@subroutine
def tidy(game: Record, line: Words) -> int:
    """Shorten the line in place, and return its new length."""
    while game.rules.worry_back and _drop_round_trips(game, line):
        pass
    _drop_stopovers(game, line)
    length = 0
    for move in line:
        if move != _GONE:
            line[length] = move
            length += 1
    state = load(game.start)
    for index in range(length):
        if state.stock >> (line[index] & CARD) & 1:
            while _play_a_passed_card(game, state, line[index:length]):
                pass
        state = play(game, state, line[index])
    return length
