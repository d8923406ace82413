"""The searches between one card showing and the next. Both start from the first node."""

from ..board.bits import Cards, lowest
from ..board.moves import CARD, LAND
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import trailing_zeros
from .goal import POINT, earned, goes_on, is_met, is_out_of_reach, thrift
from .memory import MOST_LEAVES, Player
from .moves import play_for_points, safe_cards, settle, steps_of
from .order import has_many_steps, pop, push, toll_of, traits_of
from .view import (
    DRAW,
    STOP,
    covering,
    goes_round_freely,
    is_waiting,
    mixed,
    play,
    talon_key_of,
    top_of_the_waste,
    unseen_in_next_pass,
    unseen_in_this_pass,
)

_MOST_CHILDREN = 64
_INDEX_BITS = 20
_INDEX = (1 << _INDEX_BITS) - 1
_VAST = 1 << 60


@inlined
def _first_step(rules: Struct, parent: Struct, step: int) -> int:
    """Draws that use a pass up are a choice in themselves, whichever card they are made for."""
    if parent.first_step != STOP:
        return int(parent.first_step)
    covered = parent.stock & ~top_of_the_waste(parent)
    return DRAW if covered >> (step & CARD) & 1 and not goes_round_freely(rules, parent) else step


@subroutine
def _visit(player: Player, most_nodes: int) -> Struct:
    """Keep the node after the last one, unless its like is there. Return the one that is kept.

    A thriftier way to a node replaces it if that is still open, and otherwise is kept beside it
    if it gains `least_gain`.
    """
    searcher, nodes = player.searcher, player.nodes
    new = nodes[searcher.node_count]
    new.talon_key, new.value = talon_key_of(searcher, new), thrift(searcher, new)
    place = mixed(mixed(new.free, new.talon_key << 8), new.home)
    while True:
        place = (place + 1) & (2 * most_nodes - 1)
        entry = player.visited[place]
        if entry >> _INDEX_BITS != searcher.search_number:
            break
        index = entry & _INDEX
        old = nodes[index]
        differs = old.free ^ new.free | old.home ^ new.home | old.tops ^ new.tops
        if differs | old.talon_key ^ new.talon_key:
            continue
        if new.value - old.value >= searcher.least_gain:
            break
        if new.value > old.value and old.is_open:
            new.early_landings, new.early_homings = old.early_landings, old.early_homings
            new.early_draw, new.is_open = old.early_draw, True
            nodes[index] = new
        return old
    player.visited[place] = searcher.search_number << _INDEX_BITS | searcher.node_count
    searcher.node_count += 1
    return new


@inlined
def _begin(player: Player, most_nodes: int) -> None:
    searcher, root = player.searcher, player.nodes[0]
    searcher.search_number += 1
    searcher.nodes += searcher.node_count
    searcher.node_count = searcher.leaf_count = 0
    searcher.least_gain, root.is_open = _VAST, False
    root.first_step = STOP
    root.first_node = root.early_landings = root.early_homings = root.early_draw = 0
    _visit(player, most_nodes)


@subroutine
def _expand(
    player: Player, parent: Struct, landings: Cards, homings: Cards, most: int, to_finish: bool
) -> bool:
    """Add the children to the nodes, or to the leaves if they show a card.

    A turn-up that was *early*, legal before the last step, is left out: it is better to see the
    card first. So is a draw after a step that does not touch the stock. Unless the search is
    `to_finish`, a child that meets the target becomes the only leaf, and the answer is True.
    """
    searcher, nodes = player.searcher, player.nodes
    turning = 0 if to_finish else covering(parent)
    early_landings, early_homings = landings & turning, homings & turning
    landings &= ~parent.early_landings
    homings &= ~parent.early_homings
    while landings | homings:
        if landings:
            step, landings = trailing_zeros(landings) | LAND, landings & (landings - 1)
        else:
            step, homings = trailing_zeros(homings), homings & (homings - 1)
        nodes[searcher.node_count] = parent
        child = nodes[searcher.node_count]
        child.first_step, child.last_step = _first_step(searcher, parent, step), step
        child.early_landings = child.early_homings = child.early_draw = 0
        play_for_points(searcher, child, step, False)
        settle(searcher, child, not to_finish)
        if is_out_of_reach(searcher, child) or (to_finish and goes_on(searcher, child)):
            continue
        if not to_finish and is_met(searcher, child):
            player.leaves[0], searcher.leaf_count = child, 1
            return True
        if not to_finish and is_waiting(child):
            player.leaves[min(searcher.leaf_count, MOST_LEAVES - 1)] = child
            searcher.leaf_count += 1
        else:
            kept = _visit(player, most)
            kept.early_landings |= early_landings
            kept.early_homings |= early_homings
            kept.early_draw |= kept.slots == parent.slots
    return False


@inlined
def _add_draw(player: Player, node: Struct) -> None:
    searcher = player.searcher
    in_next_pass = node.recycles and unseen_in_next_pass(searcher, node)
    if in_next_pass or unseen_in_this_pass(searcher, node):
        player.leaves[searcher.leaf_count] = node
        leaf = player.leaves[searcher.leaf_count]
        leaf.first_step = DRAW if node.first_step == STOP else node.first_step
        while not leaf.showing:
            play(searcher, leaf, DRAW, False)
        searcher.leaf_count += not is_out_of_reach(searcher, leaf)


@inlined
def _open_children(player: Player, entry: int, start: int, landings: Cards, homings: Cards) -> None:
    """The nodes from `start` on are the new children of the one that had this entry in the heap."""
    searcher, nodes = player.searcher, player.nodes
    parent, is_wide = nodes[entry & _INDEX], has_many_steps(landings, homings)
    traits = traits_of(searcher, parent, landings, homings)
    for index in range(start, searcher.node_count):
        nodes[index].is_open = True
        toll = (entry >> _INDEX_BITS) + toll_of(searcher, parent, nodes[index], traits, is_wide)
        push(player.stack, searcher.open_count, toll << _INDEX_BITS | index)
        searcher.open_count += 1


@subroutine
def gather_leaves(player: Player, breadth: int, most_nodes: int, may_worry: bool) -> int:
    """Find the views in which a card is about to show. Return how many.

    In play for the score, the node with the most points is one more leaf: the game may end there.
    """
    searcher, nodes = player.searcher, player.nodes
    _begin(player, most_nodes)
    richest = player.stack[0] = 0
    searcher.open_count = 1
    while searcher.open_count and (breadth > 0 or not searcher.leaf_count):
        if (
            max(searcher.node_count - most_nodes, searcher.leaf_count - MOST_LEAVES)
            > -_MOST_CHILDREN
        ):
            break
        breadth, searcher.open_count = breadth - 1, searcher.open_count - 1
        entry, start = pop(player.stack, searcher.open_count), searcher.node_count
        node = nodes[entry & _INDEX]
        node.is_open, node.first_node = False, node.first_node or entry & _INDEX
        if node.score > nodes[richest].score:
            richest = entry & _INDEX
        landings, homings = steps_of(searcher, node, True)
        sure = homings & covering(node) & safe_cards(searcher, node)
        if sure:
            landings, homings = 0, lowest(sure)
        elif not node.early_draw:
            _add_draw(player, node)
        landings = landings if may_worry else landings & ~node.home
        if _expand(player, node, landings, homings, most_nodes, False):
            searcher.open_count = 0
            return 1
        if searcher.node_count > start:
            _open_children(player, entry, start, landings, homings)
    may_stop = not searcher.chance_weight and (richest or searcher.minds_recycles)
    if may_stop and searcher.leaf_count:
        player.leaves[searcher.leaf_count] = nodes[richest]
        searcher.leaf_count += 1
    return int(searcher.leaf_count)


@inlined
def _stack_up(player: Player, index: int, bottom: int, height: int) -> None:
    """The thriftiest child goes on top. A landing is worth a few draws, as it gains points."""
    nodes, stack, bonus = player.nodes, player.stack, 3 * player.searcher.move_price
    merit = nodes[index].value + bonus * nodes[index].landed
    while height > bottom:
        other = nodes[stack[height - 1]]
        if other.value + bonus * other.landed <= merit:
            break
        stack[height] = stack[height - 1]
        height -= 1
    stack[height] = index


@subroutine
def find_finish(player: Player, most_nodes: int, patience: int, may_worry: bool) -> Struct:
    """The best end that shows no card, found depth first. Unless `ran_out`, the target is met if
    it can be. Once it is, the search spends `patience` more nodes on points and moves.

    Lines with fewer worry-backs come first, so that to follow first steps is never to circle.
    """
    searcher, nodes = player.searcher, player.nodes
    _begin(player, most_nodes)
    if searcher.has_score_target or not searcher.chance_weight:
        searcher.least_gain = 2 * POINT
    prize = _VAST if searcher.chance_weight else 0
    player.stack[0] = best = worried = level_end = 0
    height, limit, was_met = 1, most_nodes - _MOST_CHILDREN, is_met(searcher, nodes[0])
    highest = _VAST << 1 if was_met else earned(searcher, nodes[0])
    while searcher.node_count < limit:
        if height and worried == level_end:
            height -= 1
            node = nodes[player.stack[height]]
            if prize + node.value <= highest:
                continue
            landings, homings = steps_of(searcher, node, False)
            landings &= ~node.home
        elif may_worry and not was_met and worried < searcher.node_count:
            if worried == level_end:
                level_end = searcher.node_count
            node = nodes[worried]
            worried += 1
            landings, homings = steps_of(searcher, node, False)[0] & node.home, 0
        else:
            break
        start, bottom = searcher.node_count, height
        _expand(player, node, landings, homings, most_nodes, True)
        for index in range(start, searcher.node_count):
            _stack_up(player, index, bottom, height)
            height += 1
            worth = earned(searcher, nodes[index])
            if is_met(searcher, nodes[index]):
                worth, was_met, searcher.least_gain = prize + nodes[index].value, True, 1
                limit = min(limit, index + patience)
            if worth > highest:
                best, highest = index, worth
    searcher.ran_out = searcher.node_count >= limit and not was_met
    return nodes[best if was_met or searcher.ran_out or searcher.cashes_out else 0]
