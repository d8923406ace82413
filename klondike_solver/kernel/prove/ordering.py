"""Which move to try first. Nothing here can change an answer, only how soon it comes."""

from ..board.bits import LANE_WIDTH, SUIT, Cards, children_of, pairs_touched, parents_of
from ..board.moves import CARD, EARLY_RECYCLE, GO_HOME, LAND, stock_this_pass
from ..board.state import State, free_cards, pairs_with_room
from ..compiler import Struct, inlined
from ..compiler.intrinsics import count, shift_right, trailing_zeros

_UNLOCKS = 1000
_MAKES_A_PLACE = 600
_STOCK_GOES_HOME = 400
_FREE_CARD_GOES_HOME = 300
_STOCK_LANDS = 200
_FILLS_A_SPACE = -500
_RECYCLES_EARLY = 0
_WORRIES_BACK = -4000
_NEEDS_A_COUNTED_RECYCLE = -1500
_SKIPS_THE_COLUMNS = -500
_EACH_SLOT_PASSED = -60
_NOISE = 2047


@inlined
def _buried_weight(game: Struct, card: int) -> int:
    """A locked card matters more when it covers many cards, or those that it needs."""
    buried, bit = game.buried[card], 1 << card
    lower_in_suit = (bit - 1) & SUIT << (card & -LANE_WIDTH)
    needed = count(buried & pairs_touched(parents_of(bit))) + (buried & lower_in_suit != 0)
    return count(buried) + 2 * int(needed)


@inlined
def _priority(game: Struct, state: State, move: int, later_pass: Cards, counted: bool) -> int:
    card = move & CARD
    if move == EARLY_RECYCLE:
        return _RECYCLES_EARLY
    if state.locked >> card & 1:
        return _UNLOCKS + _buried_weight(game, card)
    if not state.stock >> card & 1:
        return _WORRIES_BACK if move & LAND else _FREE_CARD_GOES_HOME
    if move & LAND:
        is_wanted = pairs_touched(children_of(1 << card)) & state.tops
        priority = _MAKES_A_PLACE if is_wanted else _STOCK_LANDS
    else:
        priority = _STOCK_GOES_HOME + (_SKIPS_THE_COLUMNS if game.rules.landing_points else 0)
    slot = trailing_zeros(game.step[card])
    if counted:
        return (
            priority
            + _EACH_SLOT_PASSED * slot
            + _NEEDS_A_COUNTED_RECYCLE * (later_pass >> card & 1)
        )
    return priority + slot  # A late card shifts the fewest others.


@inlined
def _noise(move: int, run: int) -> int:
    """Nothing in the first run. Each later one likes other moves."""
    mixed = (run - 1) * (move + 0x9E3779B9) * 0x2545F4914F6CDD1D
    return shift_right((mixed ^ shift_right(mixed, 31)) * 0x2545F4914F6CDD1D, 40) & _NOISE


@inlined
def take_best_move(game: Struct, state: State, frame: Struct, run: int, counted: bool) -> int:
    """Take a move out of the frame. `counted`: recycles are limited or cost points."""
    later_pass = state.stock & ~stock_this_pass(game, state)
    best, best_priority, orphans = 0, -(1 << 30), 0
    if game.rules.any_space:
        free = free_cards(state)
        orphans = ~children_of(pairs_with_room(state.tops | free, free))
    for cards, kind in ((frame.landings, LAND), (frame.homings, GO_HOME)):
        while cards:
            move = trailing_zeros(cards) | kind
            cards &= cards - 1
            priority = _priority(game, state, move, later_pass, counted) + _noise(move, run)
            priority += game.bias[move]
            if kind == LAND and orphans >> (move & CARD) & 1:
                priority += _FILLS_A_SPACE
            if move == frame.advice:
                priority = 1 << 20
            if priority > best_priority:
                best, best_priority = move, priority
    if best & LAND:
        frame.landings ^= 1 << (best & CARD)
    else:
        frame.homings ^= 1 << (best & CARD)
    return best
