"""Value leaves by imagining the cards that may show, the same cards for each."""

import math

from ..jit.compiler import Record, inlined, subroutine
from ..jit.intrinsics import count, trailing_zeros
from .mind import CACHE_SIZE, MOST_SAMPLES, SAMPLE, Player
from .moves import settle
from .network import LOWER_HALF, ONE, estimate, final_value
from .search import find_finish, gather_leaves
from .sight import DRAW, hides_cards, is_waiting, key_of, mixed, play, tell

_SAMPLE_NODES = 1024
_NOT_WORTH_KNOWING = ONE / 1000
_DROPPED = -1.0


@inlined
def must_scout(mind: Record, sight: Record) -> bool:
    return bool(mind.scouts and sight.unseen and sight.recycles)


@subroutine
def go_to_best_leaf(player: Player, index: int, breadth: int) -> int:
    """Move a held sight to the leaf with the highest estimate, or to its game's end."""
    mind, leaves = player.mind, player.leaves
    player.nodes[0] = player.held[index]
    root, best, best_value = player.nodes[0], 0, -1
    settle(mind, root)
    most_nodes, may_worry = _SAMPLE_NODES, mind.worry_back != 0
    if not hides_cards(root) or not gather_leaves(player, breadth, most_nodes, may_worry):
        if mind.for_money or not hides_cards(root):
            root = find_finish(player, most_nodes, may_worry)
        player.held[index] = root
        return final_value(mind, root)
    for number in range(mind.leaf_count):
        leaf = leaves[number]
        value = (
            estimate(mind, player.network, leaf) if is_waiting(leaf) else final_value(mind, leaf)
        )
        leaf.value = value
        if value > best_value:
            best, best_value = number, value
    player.held[index] = leaves[best]
    return best_value


@inlined
def _shuffle(mind: Record, unknown: int, round_number: int) -> None:
    random = mixed(unknown, round_number)
    for size in range(count(unknown)):
        random = mixed(random, 0x1234_5677)
        other = (random >> 8 & LOWER_HALF) % (size + 1)
        mind.deck[size] = mind.deck[other]
        mind.deck[other] = trailing_zeros(unknown)
        unknown &= unknown - 1


@subroutine
def sample(player: Player, leaf: Record, number: int) -> int:
    """The value that the leaf comes to, if the unknown cards lie in their `number`th order.

    A round of samples cuts one shuffled deck in every place, so each card shows first once.
    """
    mind, size = player.mind, count(leaf.unknown)
    key = mixed(key_of(leaf), number + 1)
    entry = mind.cache[key & (CACHE_SIZE - 1)]
    if entry[0] == key:
        return int(entry[1])
    _shuffle(mind, leaf.unknown, number // size)
    player.held[SAMPLE] = leaf
    sight, turned, drawn, value = player.held[SAMPLE], number, number + size, 0
    for _ in range(1 if must_scout(mind, leaf) else mind.depth):
        while is_waiting(sight) or must_scout(mind, sight):
            if sight.turning:
                tell(mind, sight, mind.deck[turned % size])
                turned += 1
            elif sight.showing:
                drawn -= 1
                tell(mind, sight, mind.deck[drawn % size])
            else:
                play(mind, sight, DRAW)
        value = go_to_best_leaf(player, SAMPLE, mind.sample_breadth)
        if not is_waiting(sight):
            break
    entry[0], entry[1] = key, value
    return value


@inlined
def total_of_samples(player: Player, leaf: Record, samples: int) -> int:
    total = 0
    for number in range(samples):
        total += sample(player, leaf, number)
    return total


@inlined
def sample_count(mind: Record, leaf: Record) -> int:
    return int(min(count(leaf.unknown) * mind.rounds, MOST_SAMPLES))


@inlined
def _may_catch_up(mind: Record, chaser: int, leader: int, done: int, total: int) -> bool:
    """Could the samples still to come put this candidate ahead, by enough to matter?"""
    gaps = squares = 0.0
    for number in range(done):
        gap = float((mind.results[chaser, number] >> 32) - (mind.results[leader, number] >> 32))
        gaps, squares = gaps + gap, squares + gap * gap
    variance = max(squares - gaps * gaps / done, 0.0) / (done - 1)
    error = math.sqrt(variance * (1 / done - 1 / total)) * (100 - mind.trust) / 100
    hope = mind.standings[chaser] + error * mind.doubt / 10
    return bool(hope > mind.standings[leader] + _NOT_WORTH_KNOWING)


@subroutine
def race(player: Player, candidates: int) -> int:
    """The first step of the best held candidate. It ends when those left agree on that step."""
    mind, held, standings = player.mind, player.held, player.mind.standings
    total, done, leader = sample_count(mind, held[0]), 0, 0
    for index in range(candidates):
        standings[index] = 0.0
    while done < total:
        is_open = False
        for index in range(candidates):
            is_open |= standings[index] >= 0 and held[index].first_step != held[leader].first_step
        if not is_open:
            break
        start, done, best = done, min(max(mind.first_heat, done + done // 2), total), _DROPPED
        for index in range(candidates):
            if standings[index] >= 0:
                gained = 0
                for number in range(done):
                    if number >= start:
                        mind.results[index, number] = sample(player, held[index], number)
                    gained += mind.results[index, number] >> 32
                own = (held[index].value >> 32) * mind.trust
                standings[index] = (own + gained / done * (100 - mind.trust)) / 100
                if standings[index] > best:
                    leader, best = index, standings[index]
        for index in range(candidates):
            if index != leader and standings[index] >= 0:
                stays = _may_catch_up(mind, index, leader, done, total)
                standings[index] = standings[index] if stays else _DROPPED
    return int(held[leader].first_step)
