"""Choose a step, and follow the choices until a card shows.

Each step is chosen afresh from the sight alone, so any point of a line gives the rest of it.
"""

from ..board.bits import ACES, DECK
from ..board.stock import phase_of
from ..jit.compiler import Record, Records, Words, compiled, inlined, subroutine
from ..jit.intrinsics import trailing_zeros
from .lookahead import must_scout, race, sample_count, total_of_samples
from .mind import CACHE_SIZE, MOST_NODES, MOST_STEPS, PRESENT, PROBE, Player
from .moves import forced_cards, settle
from .network import LOWER_HALF, ONE, estimate, final_value
from .search import find_finish, gather_leaves
from .sight import DRAW, STOP, hides_cards, is_waiting, key_of, play, rewind, tell

_SEARCH_NODES = 1 << 13
_SCOUTING_BREADTH, _SCOUTING_CANDIDATES = 30, 4


@subroutine
def _leaf_value(player: Player, leaf: Record) -> int:
    mind = player.mind
    if not is_waiting(leaf):
        return final_value(mind, leaf)
    key = key_of(leaf)
    entry = mind.cache[key & (CACHE_SIZE - 1)]
    if entry[0] != key:
        entry[0], entry[1] = key, estimate(mind, player.network, leaf)
    return int(entry[1])


@inlined
def _hold_candidates(player: Player) -> int:
    """Put the leaves with the highest estimates in `held`, best first. Return how many."""
    mind, leaves, held = player.mind, player.leaves, player.held
    for index in range(mind.leaf_count):
        leaves[index].value = _leaf_value(player, leaves[index])
    candidates = least = 0
    while candidates < mind.candidates:
        best = leaves[0]
        for index in range(mind.leaf_count):
            if leaves[index].value > best.value:
                best = leaves[index]
        share = best.value >> 32
        if share < least:
            break
        if not candidates:
            least = max(share - 4 * share * (ONE - share) // ONE * mind.margin // 1000, 0)
        alike = 0
        for index in range(candidates):
            alike += held[index].first_step == best.first_step
        if alike < mind.alike:
            held[candidates] = best
            candidates += 1
        best.value = -1
    return candidates


@inlined
def _draw_or_play(player: Player, sight: Record, may_worry: bool) -> int:
    """A pass that is out of step with the next shows cards that scouting would pass for good."""
    mind, held, candidates = player.mind, player.held, 0
    for index in range(gather_leaves(player, _SCOUTING_BREADTH, _SEARCH_NODES, may_worry)):
        leaf = player.leaves[index]
        if (leaf.showing or leaf.slots != sight.slots) and candidates < _SCOUTING_CANDIDATES:
            held[candidates] = leaf
            candidates += 1
    step, most = DRAW, -1
    for index in range(candidates if candidates > 1 else 0):
        total = total_of_samples(player, held[index], mind.stock_samples // _SCOUTING_CANDIDATES)
        if total > most:
            step, most = held[index].first_step, total
    return int(step)


@subroutine
def _choose(player: Player, sight: Record, may_worry: bool) -> int:
    mind, leaves = player.mind, player.leaves
    if must_scout(mind, sight) and not phase_of(sight.slots, sight.waste, mind.draw):
        return DRAW
    forced = forced_cards(mind, sight)
    if forced:
        rank = ACES
        while not forced & rank:
            rank <<= 1
        return trailing_zeros(forced & rank)
    player.nodes[0] = sight
    if must_scout(mind, sight):
        return _draw_or_play(player, sight, may_worry)
    if hides_cards(sight) and gather_leaves(player, mind.breadth, _SEARCH_NODES, may_worry):
        for index in range(mind.leaf_count):
            if leaves[index].first_step != leaves[0].first_step:
                return race(player, _hold_candidates(player))
        return int(leaves[0].first_step)
    if hides_cards(sight) and not mind.cashes_out:
        return STOP
    end = find_finish(player, MOST_NODES, may_worry)
    mind.is_proved &= not mind.ran_out
    is_lost = not mind.ran_out and end.home != DECK
    return STOP if is_lost and not mind.cashes_out else int(end.first_step)


@inlined
def _follow(player: Player) -> int:
    """Play steps until a card shows or the game is over. Write them down, and return how many.

    Only worry-backs can lead in a circle. From a sight whose choices would, the step is chosen
    without them.
    """
    mind, held = player.mind, player.held
    held[PROBE] = held[PRESENT]
    probe, kept, length, circles = held[PROBE], 0, 0, False
    while not is_waiting(probe):
        mind.trail[length] = key_of(probe)
        step = _choose(player, probe, mind.worry_back != 0 and not circles)
        if step == STOP:
            break
        play(mind, probe, step)
        mind.steps[length] = step
        length += 1
        if circles:
            held[PRESENT], kept = probe, length
        circles, key = length == MOST_STEPS, key_of(probe)
        for index in range(kept, length):
            circles |= mind.trail[index] == key
        if circles:
            held[PROBE], length = held[PRESENT], kept
    held[PRESENT] = probe
    return length


@inlined
def _appraise(player: Player) -> int:
    """The value of the sight at which a line has ended."""
    mind = player.mind
    player.held[PROBE] = player.held[PRESENT]
    leaf = player.held[PROBE]
    if not is_waiting(leaf):
        return final_value(mind, leaf)
    if must_scout(mind, leaf):
        own, trust, samples = 0, 0, mind.stock_samples
    else:
        settle(mind, leaf)
        own, trust, samples = _leaf_value(player, leaf), mind.trust, sample_count(mind, leaf)
        if mind.candidates == 1:
            return own
    total = total_of_samples(player, leaf, samples)
    upper = (own >> 32) * trust + (total >> 32) * (100 - trust) // samples
    lower = (own & LOWER_HALF) * trust + (total & LOWER_HALF) * (100 - trust) // samples
    return int(upper // 100 << 32 | lower // 100)


@compiled
def think(
    minds: Records,
    networks: Records,
    nodes: Records,
    leaves: Records,
    held: Records,
    shown: Words,
    first_step: int,
    wants_value: bool,
) -> tuple[int, int]:
    """Tell the present sight the cards shown, play `first_step` unless it is STOP, and go on to
    the end of the player's line. Return the line's length and, if it is wanted, its value."""
    player = Player(minds[0], networks[0], nodes, leaves, held)
    mind, sight = player.mind, held[PRESENT]
    mind.is_proved = True
    rewind(mind, sight)
    for card in shown:
        if sight.unknown >> card & 1 and is_waiting(sight):
            tell(mind, sight, card)
    if first_step != STOP:
        play(mind, sight, first_step)
    length = _follow(player)
    return length, _appraise(player) if wants_value else 0
