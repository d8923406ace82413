"""How lucky the cards that have just shown were.

*Luck* is the estimate after the real cards, less its mean over the cards that might have shown. It
is zero on average, however wrong the estimates are. So a game's result less all its luck has the
same mean as the result, with about a seventh of the variance, as in the rollouts of backgammon.
"""

from klondike_solver.kernel.blind.goal import ONE, POINT
from klondike_solver.kernel.blind.lookahead import go_to_best_leaf, must_scout, shuffle
from klondike_solver.kernel.blind.memory import PRESENT, SAMPLE, Player
from klondike_solver.kernel.blind.view import (
    DRAW,
    NO_CARD,
    is_waiting,
    never_seen,
    play,
    remembered_card,
    tell,
)
from klondike_solver.kernel.board.bits import highest
from klondike_solver.kernel.board.layout import TALON_SIZE
from klondike_solver.kernel.compiler import Array, subroutine
from klondike_solver.kernel.compiler.intrinsics import count, trailing_zeros
from tools.jit import jit

TURNED = TALON_SIZE
"""In a list of the talon's cards, the place of one more: the card that is being turned up."""
_BREADTH = 12


@subroutine
def _estimates_after(player: Player, cards: Array) -> tuple[float, float]:
    """The chance and the expected score."""
    searcher = player.searcher
    player.held[SAMPLE] = player.held[PRESENT]
    view = player.held[SAMPLE]
    while is_waiting(view) or must_scout(searcher, view):
        if view.turning:
            card = remembered_card(searcher, view)
            tell(searcher, view, cards[TURNED] if card == NO_CARD else card)
        elif view.showing:
            tell(searcher, view, cards[trailing_zeros(highest(view.showing))])
        else:
            play(searcher, view, DRAW, False)
    go_to_best_leaf(player, SAMPLE, _BREADTH)
    return view.chance / ONE, (view.value - view.chance * searcher.chance_weight) / POINT


@jit
def luck_of(
    arrays: tuple[Array, ...], cards: Array, most_samples: int, salt: int
) -> tuple[float, float]:
    """In chance and in points, for the present view of a search. `cards` is written over."""
    player = Player(arrays[0][0], arrays[1][0], *arrays[2:])
    searcher, view = player.searcher, player.held[PRESENT]
    chance, score = _estimates_after(player, cards)
    size = count(never_seen(view))
    samples = min(size, most_samples)
    shuffle(searcher, never_seen(view), salt)
    for number in range(samples):
        place = number * size // samples
        cards[TURNED] = searcher.deck[place]
        for slot in range(TALON_SIZE):
            place += view.unseen >> slot & 1
            cards[slot] = searcher.deck[place % size]
        other_chance, other_score = _estimates_after(player, cards)
        chance, score = chance - other_chance / samples, score - other_score / samples
    return chance, score


@jit
def is_scouting(arrays: tuple[Array, ...]) -> bool:
    return must_scout(arrays[0][0], arrays[-1][PRESENT])
