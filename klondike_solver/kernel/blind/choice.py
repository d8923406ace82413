"""Choose one step from a view."""

from ..board.bits import ACES
from ..board.moves import CARD, LAND
from ..board.stock import phase_of
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import trailing_zeros
from .effort import QUICK, QUICK_WITH_BURIED_CARDS
from .goal import (
    ONE,
    goes_on,
    is_met,
    is_out_of_reach,
    is_proved_out_of_reach,
    may_be_met_unaided,
    share_of_stake,
    stake,
)
from .lookahead import (
    has_nothing_to_lose,
    mean_of_samples,
    must_scout,
    race,
    should_recycle_first,
    value_leaf,
)
from .memory import FEW_NODES, FIRST_NODES, MOST_NODES, ROOT, Player
from .moves import earns_by_landing, forced_cards, settle, steps_of
from .search import find_finish, gather_leaves
from .view import (
    DRAW,
    STOP,
    goes_round_freely,
    hides_cards,
    key_of,
    play,
    top_of_the_waste,
)

NO_ROOM = -1
"""In place of a step: the search for a finish needs more nodes."""
_SCOUTING_BREADTH, _SCOUTING_CANDIDATES = 30, 4
_WORST = -1 << 60


@inlined
def set_effort(player: Player, view: Struct) -> None:
    """The last face-down card may or may not have been named, and that must change nothing."""
    needs_more = player.searcher.strength == QUICK and view.buried != 0 and hides_cards(view)
    effort = QUICK_WITH_BURIED_CARDS if needs_more else player.searcher.strength
    player.searcher.effort = player.network.efforts[effort]


@inlined
def _hold_candidates(player: Player) -> int:
    """Put the leaves with the highest estimates in `held`, best first. Return how many."""
    searcher, leaves, held = player.searcher, player.leaves, player.held
    for index in range(searcher.leaf_count):
        value_leaf(player, leaves[index])
    candidates, least = 0, _WORST
    while candidates < searcher.effort.candidates:
        best = leaves[0]
        for index in range(searcher.leaf_count):
            if leaves[index].value > best.value:
                best = leaves[index]
        if best.value < least:
            break
        if not candidates:
            share = share_of_stake(searcher, best)
            evenness = 4 * share * (ONE - share) // ONE
            least = best.value - stake(searcher) * evenness // ONE * searcher.effort.margin // 1000
        alike, is_new, key = 0, True, key_of(searcher, best)
        for index in range(candidates):
            alike += held[index].first_step == best.first_step
            is_new &= key_of(searcher, held[index]) != key or not goes_on(searcher, best)
        if is_new and alike < searcher.effort.alike:
            held[candidates] = best
            candidates += 1
        best.value = _WORST
    return candidates


@inlined
def _draw_or_play(player: Player, view: Struct, may_worry: bool) -> int:
    """Look on through the stock, or play first? Once a card has left the waste, the next pass
    has other cards on top, so one that is drawn past now may never be playable again."""
    searcher, held, candidates = player.searcher, player.held, 0
    for index in range(gather_leaves(player, _SCOUTING_BREADTH, FIRST_NODES, may_worry)):
        leaf = player.leaves[index]
        if (leaf.showing or leaf.slots != view.slots) and candidates < _SCOUTING_CANDIDATES:
            held[candidates] = leaf
            candidates += 1
    step, most, samples = DRAW, _WORST, searcher.effort.stock_samples // _SCOUTING_CANDIDATES
    for index in range(candidates if candidates > 1 else 0):
        value = mean_of_samples(player, held[index], samples, False)[1]
        if value > most:
            step, most = held[index].first_step, value
    return int(step)


@inlined
def _towards_a_leaf(player: Player) -> int:
    searcher, leaves = player.searcher, player.leaves
    for index in range(searcher.leaf_count):
        if leaves[index].first_step != leaves[0].first_step:
            return race(player, _hold_candidates(player))
    return int(leaves[0].first_step)


@inlined
def _towards_the_end(player: Player, view: Struct, may_worry: bool) -> int:
    searcher, is_hidden = player.searcher, hides_cards(view)
    searcher.is_proved &= not (is_hidden or searcher.has_score_target or searcher.minds_recycles)
    if is_hidden and not (searcher.cashes_out or searcher.has_score_target):
        return STOP
    most_nodes = FIRST_NODES if is_hidden else len(player.nodes)
    end = find_finish(player, most_nodes, searcher.effort.breadth, may_worry)
    if searcher.ran_out and not is_hidden and most_nodes < MOST_NODES:
        return NO_ROOM
    searcher.is_proved &= not searcher.ran_out
    return int(end.first_step)


@inlined
def _best_step(player: Player, view: Struct, may_worry: bool) -> int:
    """It may need draws first. The searches start from `held[ROOT]`."""
    searcher, root = player.searcher, player.nodes[0]
    player.nodes[0] = player.held[ROOT]
    if searcher.has_target and hides_cards(view) and may_be_met_unaided(searcher, view):
        end = find_finish(player, FEW_NODES, searcher.effort.breadth, may_worry)
        if is_met(searcher, end):
            return int(end.first_step)
    is_scouting, forced = must_scout(searcher, view), forced_cards(searcher, view)
    if forced and not (is_scouting and has_nothing_to_lose(searcher, view)):
        rank = ACES
        while not forced & rank:
            rank <<= 1
        return trailing_zeros(forced & rank)
    if is_scouting:
        is_in_step = not phase_of(view.slots, view.waste, searcher.draw)
        return DRAW if is_in_step else _draw_or_play(player, view, may_worry)
    if hides_cards(view):
        settle(searcher, root, True)
        if is_met(searcher, root):
            return DRAW
        if gather_leaves(player, searcher.effort.breadth, FIRST_NODES, may_worry):
            return _towards_a_leaf(player)
        player.nodes[0] = player.held[ROOT]
    return _towards_the_end(player, view, may_worry)


@subroutine
def choose(player: Player, view: Struct, is_circling: bool) -> int:
    """A step that can be played at once, STOP or NO_ROOM.

    Only worry-backs and changes of mind between two draws can lead in a circle. So a player that
    `is_circling` does not worry back, and chooses as if its pass had just begun.
    """
    searcher = player.searcher
    if is_out_of_reach(searcher, view):
        searcher.is_proved &= is_proved_out_of_reach(searcher, view)
        return STOP
    set_effort(player, view)
    player.held[ROOT] = view
    root, recycles_first = player.held[ROOT], should_recycle_first(searcher, view)
    if recycles_first:
        play(searcher, root, DRAW, False)
    elif is_circling and goes_round_freely(searcher, view):
        root.waste = 0
    step = _best_step(player, view, searcher.worry_back != 0 and not is_circling)
    if step == NO_ROOM or step >= DRAW:
        return step
    card, top = 1 << (step & CARD), top_of_the_waste(view)
    landings, homings = steps_of(searcher, view, False)
    playable = (landings if step & LAND else homings) & (
        top if recycles_first else ~view.stock | top
    )
    if not card & playable:
        return DRAW
    return step | LAND if earns_by_landing(searcher, view, step) else step
