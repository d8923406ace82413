"""An ordinary player, who plans nothing. How often it loses a deal is that deal's difficulty.

It picks among the moves in front of it at random, by the weights below. Of the stock it sees only
the top of the waste, and it never takes a card back from a foundation. It stops when no card can
move. All is in whole numbers, so that every machine plays the same games.
"""

from typing import Annotated

from .board.bits import Cards, lowest, next_up
from .board.game import Game, Rules, cards_in, meets_target, set_up, slots_holding
from .board.layout import LAYOUT
from .board.moves import EARLY_RECYCLE, GO_HOME, LAND, places_in, play, points_after
from .board.state import State, load, slots_of
from .board.stock import last_of, reach_next_pass, reach_this_pass
from .compiler import Array, Struct, Words, entry_point, inlined
from .compiler.intrinsics import count, shift_right, trailing_zeros

_UNCOVER = 24  # Turn a card up, or empty a column.
_PLAY = 6  # Any other move of a card.
_DRAW = 1  # Draw on, to the next card that can be played.

FIRST_DICE = 0x2545_F491_4F6C_DD1D
UNWANTED = -1


@inlined
def _rolled(dice: int) -> int:
    """Marsaglia's xorshift."""
    dice ^= dice << 13
    dice ^= shift_right(dice, 7)
    return dice ^ dice << 17


@inlined
def _nth_move(landings: Cards, homings: Cards, number: int) -> int:
    cards, kind = landings, LAND
    if number >= count(landings):
        cards, kind, number = homings, GO_HOME, number - count(landings)
    for _ in range(number):
        cards &= cards - 1
    return trailing_zeros(cards) | kind


@inlined
def _next_stop(game: Struct, state: State, playable: Cards) -> int:
    """The slot of the next playable card that drawing shows, or 0 if no other comes up.

    It is negated if the stock must be recycled first.
    """
    slots, draw = slots_of(state), game.rules.draw
    wanted = slots_holding(game, state.stock & playable)
    ahead = reach_this_pass(slots, state.waste, draw) & ~state.waste & wanted
    if ahead or not state.recycles:
        return lowest(ahead)
    return -(lowest(reach_next_pass(slots, draw) & wanted) & ~last_of(state.waste))


@inlined
def _drawn_to(state: State, slot: int) -> State:
    locked, tops, stock, home, progress, _, recycles = state
    return State(locked, tops, stock, home, progress, progress & 2 * slot - 1, recycles)


@entry_point
def count_losses(game: Game, points_wanted: int, tries: int, dice: int) -> tuple[int, int]:
    """In so many games, how many end short of the target, or of `points_wanted` more points.

    Also the dice, for the next games to go on with.
    """
    losses = 0
    for _ in range(tries):
        state, points = load(game.start), 0
        while points < points_wanted or not meets_target(game, state.home):
            placed, bare = places_in(game, state)
            due, tops = next_up(state.home), state.tops
            shown = cards_in(game, last_of(state.waste))
            landings, homings = (tops | shown) & placed, (bare | shown) & due
            stop = _next_stop(game, state, placed | due)
            uncovering = _UNCOVER * (count(landings & tops) + count(homings & tops))
            playing = _PLAY * (count(landings & ~tops) + count(homings & ~tops))
            weight = uncovering + playing + (_DRAW if stop else 0)
            if not weight:
                losses += 1
                break
            dice = _rolled(dice)
            pick = shift_right(dice, 32) * weight >> 32
            if pick < uncovering:
                move = _nth_move(landings & tops, homings & tops, pick // _UNCOVER)
            elif pick < uncovering + playing:
                move = _nth_move(landings & ~tops, homings & ~tops, (pick - uncovering) // _PLAY)
            elif stop < 0:
                move = EARLY_RECYCLE
            else:
                state = _drawn_to(state, stop)
                continue
            points = points_after(game, state, move, points)
            state = play(game, state, move)
            if move == EARLY_RECYCLE:
                state = _drawn_to(state, -stop)
    return losses, dice


@entry_point
def count_wanted_losses(
    layouts: Annotated[Array, LAYOUT],
    rules: Rules,
    points_wanted: int,
    next_wanted: Words,
    game: Game,
    losses: Words,
) -> None:
    """Each layout's losses, or UNWANTED as soon as they cannot come to a number that is wanted.

    `next_wanted` has the least such number at or above each count, from none to all of the games.
    """
    for index in range(len(layouts)):
        set_up(game, layouts[index], rules)
        lost, dice = 0, FIRST_DICE
        for games_left in range(len(next_wanted) - 2, -1, -1):
            more, dice = count_losses(game, points_wanted, 1, dice)
            lost += more
            if next_wanted[lost] > lost + games_left:
                lost = UNWANTED
                break
        losses[index] = lost
