"""Which view to expand next, when there are too many to expand them all.

Each step pays a *toll*, and the view that has paid least goes first. So the search looks far along
the steps that tend to lead to the best leaf, and only a little way along the others.
"""

from ..board.bits import DECK, Cards, pairs_touched, parents_of, run_up, up_to_the_highest
from ..board.layout import NO_PASS_LIMIT
from ..board.moves import CARD, LAND
from ..board.stock import reach_this_pass
from ..compiler import Array, Struct, inlined
from ..compiler.intrinsics import count
from .moves import room_and_places, safe_cards, stock_is_open
from .view import cards_in, covering, recycles_that_matter

Traits = tuple[Cards, Cards, Cards, Cards, Cards, Cards, Cards]


@inlined
def traits_of(rules: Struct, view: Struct, landings: Cards, homings: Cards) -> Traits:
    """What `toll_of` asks about the cards that can move."""
    places, steps = room_and_places(rules, view)[1], landings | homings
    takes_a_top = pairs_touched(parents_of(view.tops & ~places))
    takes_one_of_those = pairs_touched(parents_of(takes_a_top & view.stock & ~places))
    below_a_top = up_to_the_highest(view.tops & run_up(DECK & ~view.unknown))
    needs_a_recycle = 0
    if not stock_is_open(rules, view):
        this_pass = reach_this_pass(view.slots, view.waste, rules.draw)
        needs_a_recycle = view.stock & ~cards_in(view, this_pass)
    return (
        takes_a_top,
        takes_one_of_those,
        below_a_top,
        needs_a_recycle,
        safe_cards(rules, view),
        landings & homings,
        steps if steps & covering(view) else 0,  # A card could be turned up instead.
    )


@inlined
def toll_of(rules: Struct, view: Struct, child: Struct, traits: Traits, is_wide: bool) -> int:
    """The figures were tuned to bring a short search's best leaf close to a long one's."""
    card, moves = child.last_step & CARD, child.moves - view.moves
    takes_a_top, takes_one_of_those, below_a_top, recycles, is_safe, has_both, dawdles = (
        traits[0] >> card & 1,
        traits[1] >> card & 1,
        traits[2] >> card & 1,
        traits[3] >> card & 1,
        traits[4] >> card & 1,
        traits[5] >> card & 1,
        traits[6] >> card & 1,
    )
    toll = 10 - 6 * (view.tops >> card & 1) + 6 * recycles
    if rules.minds_recycles or recycles_that_matter(view) != NO_PASS_LIMIT:
        toll += 14 * recycles + moves
    if child.last_step & LAND:
        toll += 6 * (view.home >> card & 1) + 4 * has_both + 6 * dawdles
        return int(toll - 12 * takes_a_top - 9 * takes_one_of_those - 9 * below_a_top)
    toll += 2 * dawdles - 6 * (view.stock >> card & 1)
    return int(toll - 8 * is_safe - 4 * has_both - 6 * is_wide)


@inlined
def has_many_steps(landings: Cards, homings: Cards) -> bool:
    return count(landings) + count(homings) > 4


@inlined
def push(heap: Array, size: int, entry: int) -> None:
    """Numba's own heaps allocate. `size` is the one before."""
    while size and heap[(size - 1) >> 1] > entry:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size] = entry


@inlined
def pop(heap: Array, size: int) -> int:
    """The least entry. `size` is the one afterwards."""
    least, last, place = heap[0], heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += heap[child + 1] < heap[child]
        if last <= heap[child]:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return int(least)
