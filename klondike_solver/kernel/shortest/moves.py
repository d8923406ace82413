"""Moves with their true lengths: draws and hops count (docs/fewest-moves.md, Positions).

A hop is made only to let the card under it go home, so a `State` lacks just one fact: which of
two parents a free card lies on. The *seats* supply it. They hold, of each pair with a free card,
the one whose place is on the club or diamond parent; its twin's is on the other. They hold
neither while the choice is still open, because both parents were bare when the first one landed.
"""

from typing import NamedTuple

from ..board.bits import KINGS, SUIT, Cards, children_of, pairs_touched, parents_of, twins_of
from ..board.game import cards_in
from ..board.moves import (
    CARD,
    LAND,
    Moves,
    legal_moves,
    needs_recycle,
    play,
    points_for,
    safe_cards,
)
from ..board.state import State, free_cards, slots_of, with_home
from ..board.stock import last_of
from ..jit.compiler import Record, compiled, inlined
from ..jit.intrinsics import count, trailing_zeros

CLUBS_AND_DIAMONDS = SUIT | SUIT << 32


class Visit(NamedTuple):
    """A position, and what the line that reached it has spent and earned."""

    state: State
    seats: Cards
    length: int
    points: int


@inlined
def draws_for(cards: int, draw: int) -> int:
    """The draws that turn so many cards. A multiplication is quicker than a division."""
    return (cards + draw - 1) * _RECIPROCALS[draw] >> 16


_RECIPROCALS = tuple(-(-65536 // max(draw, 1)) for draw in range(8))


@inlined
def _draws_to(game: Record, state: State, card: int) -> int:
    slots, draw = slots_of(state), game.rules.draw
    through_card = slots & (2 * game.step[card] - 1)
    if needs_recycle(game, state, card):
        return draws_for(count(slots & ~state.waste), draw) + draws_for(count(through_card), draw)
    return draws_for(count(through_card & ~state.waste), draw)


@inlined
def _seat(child: Cards, parent: Cards) -> Cards:
    """What the seats hold when this child lies on this parent."""
    return child if parent & CLUBS_AND_DIAMONDS else twins_of(child)


@inlined
def after_move(game: Record, visit: Visit, move: int) -> Visit:
    """Make a move, with the draws or the hop that it needs."""
    state, seats, length, points = visit
    card, free = 1 << (move & CARD), free_cards(state)
    if state.stock & card:
        length += _draws_to(game, state, move & CARD)
    if move & LAND:
        parents = pairs_touched(parents_of(card)) & (state.tops | free)
        if count(parents) == 1:
            seats |= _seat(card, parents)
    elif not state.stock & card:
        child = pairs_touched(children_of(card)) & free
        in_the_way = _seat(child, card)
        length += seats & in_the_way != 0
        seats = seats & ~in_the_way | twins_of(in_the_way)
    after = play(game, state, move)
    seats &= pairs_touched(free_cards(after))
    return Visit(after, seats, length + 1, points + points_for(game, state, move))


@inlined
def idle_cards(game: Record, state: State) -> Cards:
    """The free cards that are safe. Only others of them lie on them, so they need no hop."""
    return free_cards(state) & safe_cards(game, state)


@inlined
def settled(game: Record, visit: Visit) -> Visit:
    """Send the idle cards home, until there are none."""
    state, seats, length, points = visit
    idle = idle_cards(game, state)
    while idle:
        state = with_home(state, state.home | idle)
        seats &= pairs_touched(free_cards(state))
        length += count(idle)
        points += count(idle) * game.rules.home_points
        idle = idle_cards(game, state)
    return Visit(state, seats, length, points)


@inlined
def _within_first_of(game: Record, state: State, cards: Cards) -> Cards:
    """In draw 1, the stock cards that come to the top no later than the first of these."""
    slots = 0
    while cards:
        slots |= game.step[trailing_zeros(cards)]
        cards &= cards - 1
    drawn_under_top = state.waste ^ last_of(state.waste)
    ahead = slots & ~drawn_under_top
    if ahead:
        return cards_in(game, (ahead ^ (ahead - 1)) & ~drawn_under_top)
    return cards_in(game, (slots ^ (slots - 1) | ~drawn_under_top) & slots_of(state))


@compiled
def worthwhile_moves(game: Record, state: State) -> Moves:
    """Moves from a settled state, among which a shortest line starts."""
    landings, homings = legal_moves(game, state)
    safe = safe_cards(game, state)
    forced = homings & safe & state.locked
    if forced:
        return Moves(0, forced & -forced)
    landings &= ~(safe | KINGS & game.bottoms & state.locked)
    if game.rules.draw == 1 and homings & safe:
        passed_over = state.stock & ~_within_first_of(game, state, homings & safe)
        return Moves(landings & ~passed_over, homings & ~passed_over)
    return Moves(landings, homings)
