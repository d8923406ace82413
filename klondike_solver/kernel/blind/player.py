"""Follow the player's choices until a card shows, and estimate how the game will end.

Each step is chosen afresh from the view alone, so any point of a line gives the rest of it.
"""

from ...engine.status import FOUND, NODES_FULL, PAUSED
from ..compiler import Struct, entry_point, inlined
from .calibration import CHANCE_CURVE, SCORE_CURVE, correction, list_circumstances, weight_of_rules
from .choice import NO_ROOM, choose, set_effort
from .goal import ONE, POINT, ceiling, goes_on, is_met, is_out_of_reach, value_as_final
from .lookahead import mean_of_samples, must_scout, sample_count, value_leaf
from .memory import MOST_STEPS, PRESENT, PROBE, Player
from .moves import settle
from .network import forget_sums
from .view import (
    NO_CARD,
    STOP,
    cards_key_of,
    is_waiting,
    mixed,
    play,
    recycles_that_matter,
    remembered_card,
    tell,
)

_SAMPLES_TO_UNEARTH = 96
_LEAST_DOUBT = ONE // 100_000


@inlined
def _place_of(view: Struct) -> int:
    """A line that comes to the same place twice has gone in a circle, whatever its score."""
    return mixed(mixed(cards_key_of(view), view.waste), recycles_that_matter(view))


@inlined
def _follow(player: Player, pause_at: int) -> int:
    """Play steps and write them down. FOUND: an unseen card shows, or the game is over.

    If the choices lead in a circle, they are taken back, and one step is made that cannot.
    """
    searcher, held = player.searcher, player.held
    probe = held[PROBE]
    while True:
        card = remembered_card(searcher, probe)
        if card != NO_CARD:
            tell(searcher, probe, card)
        if is_waiting(probe) or is_met(searcher, probe):
            break
        if searcher.nodes >= pause_at:
            return PAUSED
        searcher.trail[searcher.length] = _place_of(probe)
        step = choose(player, probe, searcher.circles != 0)
        if step == NO_ROOM:
            return NODES_FULL
        if step == STOP:
            break
        play(searcher, probe, step, False)
        searcher.steps[searcher.length] = step
        searcher.length += 1
        # Such a step may itself be what loses.
        searcher.is_proved &= not (searcher.circles or searcher.has_score_target)
        if searcher.circles:
            held[PRESENT], searcher.kept = probe, searcher.length
        searcher.circles, place = searcher.length == MOST_STEPS, _place_of(probe)
        for index in range(searcher.kept, searcher.length):
            searcher.circles |= searcher.trail[index] == place
        if searcher.circles:
            held[PROBE], searcher.length = held[PRESENT], searcher.kept
    held[PRESENT] = probe
    return FOUND


@inlined
def _value_by_samples(player: Player, leaf: Struct) -> None:
    """The network knows nothing of buried cards, nor of a stock that is yet to be scouted."""
    searcher = player.searcher
    if leaf.buried:
        leaf.chance, leaf.value = mean_of_samples(player, leaf, _SAMPLES_TO_UNEARTH, True)
    elif must_scout(searcher, leaf):
        leaf.chance, leaf.value = mean_of_samples(
            player, leaf, searcher.effort.stock_samples, False
        )
    else:
        settle(searcher, leaf, True)
        value_leaf(player, leaf)
        if searcher.effort.candidates > 1:
            chance, value = mean_of_samples(player, leaf, sample_count(searcher, leaf), False)
            leaf.chance += (chance - leaf.chance) * (100 - searcher.effort.trust) // 100
            leaf.value += (value - leaf.value) * (100 - searcher.effort.trust) // 100


@inlined
def _appraise(player: Player) -> tuple[int, int]:
    """The chance and the expected score where a line has ended."""
    searcher = player.searcher
    player.held[PROBE] = player.held[PRESENT]
    leaf = player.held[PROBE]
    if not goes_on(searcher, leaf) or is_out_of_reach(searcher, leaf):
        value_as_final(searcher, leaf)
        return leaf.chance, leaf.score * POINT
    set_effort(player, leaf)
    _value_by_samples(player, leaf)
    score = leaf.value - leaf.chance * searcher.chance_weight + leaf.moves * searcher.move_price
    room = max(ceiling(searcher, leaf) - leaf.score, 1) * POINT
    share = min(max((score - leaf.score * POINT) * ONE // room, 0), ONE)
    curves, terms = player.network.curves[searcher.strength], searcher.circumstances
    list_circumstances(searcher, leaf, terms)
    weight, kept = weight_of_rules(leaf), searcher.uncorrected
    kept.chance, kept.score, kept.weight = leaf.chance, leaf.score, weight
    kept.room, kept.share = room, share
    score += correction(share, curves[SCORE_CURVE], terms, weight) * room // ONE
    chance = leaf.chance + correction(leaf.chance, curves[CHANCE_CURVE], terms, weight)
    return min(max(chance, _LEAST_DOUBT), ONE - _LEAST_DOUBT), score


@entry_point
def begin_line(player: Player, shown: int, first_step: int) -> None:
    """Tell the present view the cards shown, and play `first_step` unless it is STOP.

    Each byte of `shown`, from the lowest, is one more than a card.
    """
    searcher, view = player.searcher, player.held[PRESENT]
    forget_sums(searcher)
    searcher.is_proved = True
    searcher.nodes = searcher.node_count = searcher.length = searcher.kept = searcher.circles = 0
    while shown:
        card, shown = (shown & 255) - 1, shown >> 8
        if view.unknown >> card & 1 and is_waiting(view):
            tell(searcher, view, card)
    if first_step != STOP:
        play(searcher, view, first_step, False)
    player.held[PROBE] = view


@entry_point
def follow_line(player: Player, wants_value: bool, nodes: int) -> tuple[int, int, bool, int, int]:
    """Go on towards the end of the player's line, for about so many nodes.

    Returns a status. With FOUND come the line's length, whether the game goes on after it, and if
    they are wanted, the chance and the expected score.
    """
    searcher = player.searcher
    status = _follow(player, searcher.nodes + nodes)
    chance, score = _appraise(player) if wants_value and status == FOUND else (0, 0)
    return status, searcher.length, goes_on(searcher, player.held[PRESENT]), chance, score
