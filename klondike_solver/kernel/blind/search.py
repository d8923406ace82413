"""The searches between one card showing and the next. Both start from the first node."""

from ..board.bits import DECK, Cards, lowest
from ..board.stock import last_of
from ..jit.compiler import Record, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros
from .mind import MOST_LEAVES, Player
from .moves import safe_cards, settle, steps_of
from .sight import (
    CARD,
    DRAW,
    LAND,
    STOP,
    cards_in,
    covering,
    goes_round_freely,
    hides_cards,
    is_waiting,
    mixed,
    play,
)

_MOST_CHILDREN = 64
_INDEX_BITS = 20


@inlined
def _first_step(parent: Record, step: int) -> int:
    """A draw that changes the sight is a step of its own, after which the player thinks again."""
    if parent.first_step != STOP:
        return int(parent.first_step)
    buried = parent.stock & ~cards_in(parent, last_of(parent.waste))
    is_rewound = goes_round_freely(parent) and not parent.waste
    return DRAW if buried >> (step & CARD) & 1 and not is_rewound else step


@subroutine
def _visit(player: Player, most_nodes: int) -> Record:
    """Keep the node after the last one, unless its like is there. Return the one that is kept."""
    mind, nodes = player.mind, player.nodes
    new = nodes[mind.node_count]
    place = mixed(mixed(new.free, new.waste << 8), new.home * 8 + new.recycles)
    while True:
        place = (place + 1) & (2 * most_nodes - 1)
        entry = mind.visited[place]
        if entry >> _INDEX_BITS != mind.search_number:
            mind.visited[place] = mind.search_number << _INDEX_BITS | mind.node_count
            mind.node_count += 1
            return new
        old = nodes[entry & ((1 << _INDEX_BITS) - 1)]
        differs = old.free ^ new.free | old.home ^ new.home | old.tops ^ new.tops
        if not (differs | old.waste ^ new.waste | old.recycles ^ new.recycles):
            return old


@inlined
def _begin(player: Player, most_nodes: int) -> None:
    mind, root = player.mind, player.nodes[0]
    mind.search_number += 1
    mind.node_count = mind.leaf_count = 0
    root.first_step = STOP
    root.early_landings = root.early_homings = root.early_draw = 0
    _visit(player, most_nodes)


@subroutine
def _expand(player: Player, parent: Record, landings: Cards, homings: Cards, most: int) -> None:
    """Add the children to the nodes, or to the leaves if they show a card.

    A turn-up that was *early*, legal before the last step, is left out: it is better to see the
    card first. So is a draw after a step that does not touch the stock.
    """
    mind, nodes = player.mind, player.nodes
    turning = covering(parent) if hides_cards(parent) else 0
    early_landings, early_homings = landings & turning, homings & turning
    landings &= ~parent.early_landings
    homings &= ~parent.early_homings
    while landings | homings:
        if landings:
            step, landings = trailing_zeros(landings) | LAND, landings & (landings - 1)
        else:
            step, homings = trailing_zeros(homings), homings & (homings - 1)
        nodes[mind.node_count] = parent
        child = nodes[mind.node_count]
        child.first_step = _first_step(parent, step)
        child.early_landings = child.early_homings = child.early_draw = 0
        play(mind, child, step)
        settle(mind, child)
        if is_waiting(child):
            player.leaves[min(mind.leaf_count, MOST_LEAVES - 1)] = child
            mind.leaf_count += 1
        else:
            kept = _visit(player, most)
            kept.early_landings |= early_landings
            kept.early_homings |= early_homings
            kept.early_draw |= kept.slots == parent.slots


@inlined
def _add_draw(player: Player, node: Record) -> None:
    mind = player.mind
    if node.unseen & ~node.waste or (node.unseen and node.recycles):
        player.leaves[mind.leaf_count] = node
        leaf = player.leaves[mind.leaf_count]
        mind.leaf_count += 1
        leaf.first_step = DRAW if node.first_step == STOP else node.first_step
        while not leaf.showing:
            play(mind, leaf, DRAW)


@subroutine
def gather_leaves(player: Player, breadth: int, most_nodes: int, may_worry: bool) -> int:
    """Find, breadth first, the sights in which a card is about to show. Return how many.

    For money, the node with the most cards home is one more leaf: the game may end there.
    """
    mind, nodes = player.mind, player.nodes
    _begin(player, most_nodes)
    index = richest = 0
    while index < mind.node_count and (index < breadth or not mind.leaf_count):
        if max(mind.node_count - most_nodes, mind.leaf_count - MOST_LEAVES) > -_MOST_CHILDREN:
            break
        node = nodes[index]
        if count(node.home) > count(nodes[richest].home):
            richest = index
        index += 1
        landings, homings = steps_of(mind, node, True)
        sure = homings & covering(node) & safe_cards(mind, node)
        if sure:
            landings, homings = 0, lowest(sure)
        elif not node.early_draw:
            _add_draw(player, node)
        _expand(player, node, landings if may_worry else landings & ~node.home, homings, most_nodes)
    if mind.for_money and mind.leaf_count and richest:
        player.leaves[mind.leaf_count] = nodes[richest]
        mind.leaf_count += 1
    return int(mind.leaf_count)


@subroutine
def find_finish(player: Player, most_nodes: int, may_worry: bool) -> Record:
    """The node with the most cards home, found depth first. Unless `ran_out`, none is better.

    Lines with fewer worry-backs come first, so that to follow first steps is never to circle.
    """
    mind, nodes = player.mind, player.nodes
    _begin(player, most_nodes)
    mind.stack[0] = richest = worried = level_end = 0
    height = 1
    while mind.node_count < most_nodes - _MOST_CHILDREN and nodes[richest].home != DECK:
        if height and worried == level_end:
            height -= 1
            node = nodes[mind.stack[height]]
            landings, homings = steps_of(mind, node, False)
            landings &= ~node.home
        elif may_worry and worried < mind.node_count:
            if worried == level_end:
                level_end = mind.node_count
            node = nodes[worried]
            worried += 1
            landings, homings = steps_of(mind, node, False)[0] & node.home, 0
        else:
            break
        start = mind.node_count
        _expand(player, node, landings, homings, most_nodes)
        for index in range(start, mind.node_count):
            mind.stack[height] = index
            height += 1
            if count(nodes[index].home) > count(nodes[richest].home):
                richest = index
    mind.ran_out = mind.node_count >= most_nodes - _MOST_CHILDREN and nodes[richest].home != DECK
    return nodes[richest]
