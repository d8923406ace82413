"""Value leaves by imagining the cards that may show, the same cards for each."""

import math

from ..board.layout import NO_PASS_LIMIT
from ..compiler import Struct, inlined, subroutine
from ..compiler.intrinsics import count, trailing_zeros
from .goal import goes_on, is_met, stake, standing, value_as_final
from .memory import CACHE_SIZE, FEW_NODES, MOST_SAMPLES, RECENT_SIZE, SAMPLE, Player
from .moves import settle
from .network import estimate
from .search import find_finish, gather_leaves
from .view import (
    DRAW,
    NO_CARD,
    hides_cards,
    is_waiting,
    key_of,
    mixed,
    never_seen,
    play,
    recycles_that_matter,
    remembered_card,
    tell,
    waste_that_matters,
)

_DROPPED = -1e30
_DEPTH_FOR_BURIED = 4
_MOST_SEARCHES = 10
_FEWEST_SAMPLES = 12


@inlined
def has_nothing_to_lose(rules: Struct, view: Struct) -> bool:
    """At a score that can fall no lower, going round the stock is free."""
    is_at_floor = rules.stops_at_zero and not view.score and not view.free_recycles
    return bool(is_at_floor and rules.draw == 1 and view.recycles == NO_PASS_LIMIT)


@inlined
def must_scout(rules: Struct, view: Struct) -> bool:
    """Is the stock to be looked through, before any choice is made?"""
    may_spare_a_pass = rules.scouts or has_nothing_to_lose(rules, view)
    return bool(may_spare_a_pass and view.unseen and view.recycles)


@inlined
def should_recycle_first(rules: Struct, view: Struct) -> bool:
    return bool(has_nothing_to_lose(rules, view) and view.waste and view.waste == view.slots)


@subroutine
def value_leaf(player: Player, leaf: Struct) -> None:
    searcher = player.searcher
    if not goes_on(searcher, leaf):
        value_as_final(searcher, leaf)
        return
    key, known = key_of(searcher, leaf), standing(searcher, leaf)
    entry = searcher.estimates[key & (RECENT_SIZE - 1)]
    if entry[0] != key:
        estimate(searcher, player.network, leaf)
        entry[0], entry[1], entry[2] = key, leaf.chance, leaf.value - known
    leaf.chance, leaf.value = entry[1], entry[2] + known


@inlined
def _best_leaf(player: Player) -> Struct:
    leaves, best = player.leaves, player.leaves[0]
    for number in range(player.searcher.leaf_count):
        value_leaf(player, leaves[number])
        if leaves[number].value > best.value:
            best = leaves[number]
    return best


@subroutine
def go_to_best_leaf(player: Player, index: int, breadth: int) -> None:
    """Move a held view to the leaf with the highest estimate, or to its game's end.

    A search that was cut short is made again from one step nearer to its best leaf, where there
    may be a better one beside it.
    """
    searcher, held = player.searcher, player.held
    player.nodes[0] = held[index]
    root, may_worry = player.nodes[0], searcher.worry_back != 0
    if should_recycle_first(searcher, root):
        play(searcher, root, DRAW, False)
    settle(searcher, root, hides_cards(root))
    is_open, searches = hides_cards(root) and not is_met(searcher, root), 0
    while is_open and gather_leaves(player, breadth, FEW_NODES, may_worry):
        best = _best_leaf(player)
        if searches and best.value < held[index].value:
            break
        held[index], searches = best, searches + 1
        is_open = searcher.open_count > 0 and best.first_node > 0 and searches < _MOST_SEARCHES
        player.nodes[0] = player.nodes[best.first_node]
    if not searches:
        best = root
        if searcher.cashes_out or searcher.has_score_target or not hides_cards(root):
            best = find_finish(player, FEW_NODES, breadth, may_worry)
        value_as_final(searcher, best)
        held[index] = best


@inlined
def shuffle(searcher: Struct, cards: int, round_number: int) -> None:
    random = mixed(cards, round_number)
    for size in range(count(cards)):
        random = mixed(random, 0x1234_5677)
        other = (random >> 8 & 0xFFFF_FFFF) % (size + 1)
        searcher.deck[size] = searcher.deck[other]
        searcher.deck[other] = trailing_zeros(cards)
        cards &= cards - 1


@inlined
def _play_on(player: Player, number: int, depth: int, unearths: bool) -> None:
    """A round of samples cuts one shuffled deck in every place, so each card shows first once."""
    searcher, view = player.searcher, player.held[SAMPLE]
    size = count(never_seen(view))
    shuffle(searcher, never_seen(view), number // size)
    turned, drawn = number, number + size
    while goes_on(searcher, view) and (depth > 0 or (unearths and view.buried)):
        depth -= 1
        while is_waiting(view) or must_scout(searcher, view):
            card = remembered_card(searcher, view)
            if card != NO_CARD:
                tell(searcher, view, card)
            elif view.turning:
                tell(searcher, view, searcher.deck[turned % size])
                turned += 1
            elif view.showing:
                drawn -= 1
                tell(searcher, view, searcher.deck[drawn % size])
            else:
                play(searcher, view, DRAW, False)
        go_to_best_leaf(player, SAMPLE, searcher.effort.sample_breadth)


@subroutine
def sample(player: Player, leaf: Struct, number: int, unearths: bool) -> tuple[int, int]:
    """The chance and value that the leaf comes to, if the unseen cards lie in their `number`th
    order. The network cannot tell where a buried card lies, so with `unearths` the sample goes on
    until none is left."""
    searcher = player.searcher
    if not goes_on(searcher, leaf):
        value_as_final(searcher, leaf)
        return leaf.chance, leaf.value
    key = mixed(key_of(searcher, leaf), 2 * number + 2 + unearths)
    entry = searcher.samples[key & (CACHE_SIZE - 1)]
    if entry[0] != key:
        player.held[SAMPLE] = leaf
        view = player.held[SAMPLE]
        # All the leaves that share this entry must give the same sample.
        view.waste, view.recycles = waste_that_matters(searcher, leaf), recycles_that_matter(leaf)
        start, nodes = standing(searcher, view), searcher.nodes + searcher.node_count
        depth = 1 if must_scout(searcher, leaf) else searcher.effort.depth
        _play_on(player, number, depth + min(count(leaf.buried), _DEPTH_FOR_BURIED), unearths)
        entry[0], entry[1], entry[2] = key, view.chance, view.value - start
        entry[3] = searcher.nodes + searcher.node_count - nodes
    searcher.spent += entry[3]
    return entry[1], entry[2] + standing(searcher, leaf)


@subroutine
def mean_of_samples(player: Player, leaf: Struct, samples: int, unearths: bool) -> tuple[int, int]:
    searcher = player.searcher
    chances = values = done = searcher.spent = 0
    while done < samples and (
        done < _FEWEST_SAMPLES or searcher.spent < searcher.effort.most_nodes
    ):
        chance, value = sample(player, leaf, done, unearths)
        chances, values, done = chances + chance, values + value, done + 1
    return chances // done, values // done


@inlined
def sample_count(searcher: Struct, leaf: Struct) -> int:
    return int(min(count(leaf.unknown) * searcher.effort.rounds, MOST_SAMPLES))


@inlined
def _may_catch_up(searcher: Struct, chaser: int, leader: int, done: int, total: int) -> bool:
    """Could the samples still to come put this candidate ahead, by enough to matter?"""
    gaps = squares = 0.0
    for number in range(done):
        gap = float(searcher.results[chaser, number] - searcher.results[leader, number])
        gaps, squares = gaps + gap, squares + gap * gap
    variance = max(squares - gaps * gaps / done, 0.0) / (done - 1)
    error = math.sqrt(variance * (1 / done - 1 / total)) * (100 - searcher.effort.trust) / 100
    hope = searcher.standings[chaser] + error * searcher.effort.doubt / 10
    return bool(hope > searcher.standings[leader] + stake(searcher) / 1000)


@subroutine
def race(player: Player, candidates: int) -> int:
    """The first step of the best held candidate. It ends when those left agree on that step.

    Values count from the first one's, so that no rounding depends on what the game began with.
    """
    searcher, held, standings = player.searcher, player.held, player.searcher.standings
    total, done, leader, origin = sample_count(searcher, held[0]), 0, 0, held[0].value
    for index in range(candidates):
        standings[index] = 0.0
    searcher.spent = 0
    while done < total and searcher.spent < searcher.effort.most_nodes:
        is_open = False
        for index in range(candidates):
            differs = held[index].first_step != held[leader].first_step
            is_open |= differs and standings[index] != _DROPPED
        if not is_open:
            break
        start, best = done, _DROPPED
        done = min(max(searcher.effort.first_samples, done + done // 2), total)
        for index in range(candidates):
            if standings[index] != _DROPPED:
                results, gained = searcher.results[index], 0
                for number in range(done):
                    if number >= start:
                        results[number] = sample(player, held[index], number, False)[1] - origin
                    gained += results[number]
                own = (held[index].value - origin) * searcher.effort.trust
                standings[index] = (own + gained / done * (100 - searcher.effort.trust)) / 100
                if standings[index] > best:
                    leader, best = index, standings[index]
        for index in range(candidates):
            if index != leader and standings[index] != _DROPPED:
                stays = _may_catch_up(searcher, index, leader, done, total)
                standings[index] = standings[index] if stays else _DROPPED
    return int(held[leader].first_step)
