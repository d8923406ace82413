"""Games of the quick player against the deck, kept as examples for its network.

Only the differences between a choice's leaves decide the play. So beside the chosen leaf, a *rival*
is played on with the same cards: luck then cancels out of the difference between their targets.

Each output of the network is a share of something still to come. With what has been had so far it
gives a *total* for the whole game, and totals are what can be compared from choice to choice.
"""

import numpy as np

from klondike_solver.kernel.blind.goal import (
    ONE,
    POINT,
    goes_on,
    is_met,
    recycle_accrued,
    share_of_stake,
    stake,
)
from klondike_solver.kernel.blind.inputs import INPUT_SHAPE
from klondike_solver.kernel.blind.lookahead import go_to_best_leaf, must_scout
from klondike_solver.kernel.blind.memory import PRESENT, PROBE, Player
from klondike_solver.kernel.blind.network import (
    CHANCE,
    HOMINGS,
    LANDINGS,
    MOST_MOVES,
    MOST_RECYCLES,
    MOVES,
    OUTPUTS,
    RECYCLES,
    TURN_UPS,
    estimate,
    forget_sums,
)
from klondike_solver.kernel.blind.view import (
    DRAW,
    NO_CARD,
    face_down_count,
    hides_cards,
    is_waiting,
    mixed,
    play,
    tell,
)
from klondike_solver.kernel.board.bits import DECK
from klondike_solver.kernel.compiler import Array, Struct, inlined, subroutine
from klondike_solver.kernel.compiler.intrinsics import count
from tools.jit import jit

CARDS = np.array([index for index in range(64) if DECK >> index & 1])
ALL_SLOTS = (1 << 24) - 1
RIVAL_SPREAD = 0.1
EXAMPLE = np.dtype(
    [
        ("inputs", np.int16, INPUT_SHAPE),
        ("targets", np.float32, OUTPUTS),
        ("weights", np.float32, OUTPUTS),
        ("had", np.float32, OUTPUTS),
        ("to_come", np.float32, OUTPUTS),  # What an output of 1 stands for.
        ("totals", np.float32, OUTPUTS),  # As estimated: for a rival, after it was played on.
        ("is_rival", np.int32),  # Of the example before it.
    ],
    align=True,
)
LESSON = np.dtype(
    [
        ("recycles", np.int64),
        ("free_recycles", np.int64),
        ("score", np.int64),
        ("knows_stock", np.int64),  # As on a typed board.
        ("rival_depth", np.int64),  # The choices for which a rival is played on.
        ("trace", np.float64),
        ("weights", np.float32, OUTPUTS),
        ("later", np.float32, (64, OUTPUTS)),  # The totals of a game's choices, from its end back.
        ("end", EXAMPLE),
    ],
    align=True,
)


@inlined
def deal(searcher: Struct, view: Struct, deck: Array, lesson: Struct) -> None:
    view.free = view.tops = view.home = view.stock = view.waste = view.showing = 0
    view.over_one = view.over_two = view.over_four = view.moves = view.landed = 0
    view.unknown, view.slots, view.unseen = DECK, ALL_SLOTS, ALL_SLOTS
    view.recycles, view.free_recycles = lesson.recycles, lesson.free_recycles
    view.score = lesson.score
    for slot in range(len(view.talon)):
        view.talon[slot] = NO_CARD
    for column in range(7):
        view.turning = column + 1
        tell(searcher, view, deck[-1 - column])
    view.showing = ALL_SLOTS * lesson.knows_stock


@subroutine
def advance(player: Player, index: int, deck: Array) -> None:
    """Show a held view its cards, and take it to its next choice's leaf, or to the end.

    Unknown cards are all alike, so the columns share one pile of them.
    """
    searcher, view = player.searcher, player.held[index]
    while is_waiting(view) or must_scout(searcher, view):
        if view.turning:
            tell(searcher, view, deck[23 + count(view.unknown) - count(view.unseen)])
        elif view.showing:
            tell(searcher, view, deck[count(view.unseen) - 1])
        else:
            play(searcher, view, DRAW, False)
    while True:
        score = view.score
        go_to_best_leaf(player, index, searcher.effort.sample_breadth)
        if is_waiting(view) or not hides_cards(view) or view.score <= score:
            return


@inlined
def hold_rival(player: Player, best: Struct) -> bool:
    """Another leaf, at random, but seldom one that is far behind. False if there is none."""
    searcher, leaves, rival, highest = player.searcher, player.leaves, -1, -1e30
    spread = RIVAL_SPREAD * stake(searcher) * (0.02 + share_of_stake(searcher, best) / ONE)
    for index in range(searcher.leaf_count):
        leaf = leaves[index]
        merit = leaf.value + spread * (mixed(leaf.value, index) >> 8 & 0xFFFF) / 0xFFFF
        if goes_on(searcher, leaf) and leaf.chance != best.chance and merit > highest:
            rival, highest = index, merit
    if rival >= 0:
        player.held[PROBE] = leaves[rival]
    return rival >= 0


@subroutine
def take_stock(player: Player, view: Struct, example: Struct) -> None:
    """Fill in all but the targets."""
    searcher, had, to_come = player.searcher, example.had, example.to_come
    had[CHANCE], to_come[CHANCE] = is_met(searcher, view), 1
    had[HOMINGS], to_come[HOMINGS] = count(view.home), 52 - count(view.home)
    had[LANDINGS], to_come[LANDINGS] = view.landed, count(view.slots)
    had[TURN_UPS], to_come[TURN_UPS] = -face_down_count(view), face_down_count(view)
    had[MOVES], to_come[MOVES] = view.moves, MOST_MOVES
    # Whatever else the score has lost, to worry-backs too, is counted in recycles.
    gained = searcher.to_foundation * had[HOMINGS] + searcher.waste_to_column * had[LANDINGS]
    lost = gained + searcher.turn_up * had[TURN_UPS] - view.score
    had[RECYCLES], to_come[RECYCLES] = lost / max(-searcher.recycle, 1), MOST_RECYCLES
    is_open = goes_on(searcher, view)
    if is_open:
        had[RECYCLES] -= 1 + recycle_accrued(searcher, view) / POINT / max(-searcher.recycle, 1)
        estimate(searcher, player.network, view)
        for index in range(example.inputs.size):
            example.inputs.flat[index] = searcher.inputs.flat[index]
    for output in range(OUTPUTS):
        share = is_open * searcher.outputs[output] / ONE
        example.totals[output] = had[output] + to_come[output] * share


@inlined
def set_targets(lesson: Struct, pool: Array, start: int, end: int) -> None:
    """A target mixes the next choice's total with a share, `trace`, of that one's target."""
    later, depth = lesson.later, lesson.rival_depth
    for output in range(OUTPUTS):
        choices, target = depth, 1.0 * lesson.end.totals[output]
        for index in range(depth):
            later[index, output] = target
        for index in range(end - 1, start - 1, -1):
            example = pool[index % len(pool)]
            own, to_come = example.totals[output], example.to_come[output]
            aim = target + (own - later[choices - depth, output] if example.is_rival else 0)
            example.targets[output] = (aim - example.had[output]) / max(to_come, 1)
            example.weights[output] = lesson.weights[output] * (to_come > 0)
            if not example.is_rival:
                target = lesson.trace * target + (1 - lesson.trace) * own
                later[choices, output] = own
                choices += 1


@jit
def play_games(
    arrays: tuple[Array, ...], lessons: Array, decks: Array, pool: Array, start: int
) -> tuple[int, int]:
    """Add examples to the ring `pool`, from `start` on.

    Return where the examples end, and in how many games the target was met.
    """
    player, held, lesson = Player(arrays[0][0], arrays[1][0], *arrays[2:]), arrays[-1], lessons[0]
    searcher, view, met, end = player.searcher, held[PRESENT], 0, start
    forget_sums(searcher)
    for game in range(len(decks)):
        deck, start = decks[game], end
        deal(searcher, view, deck, lesson)
        advance(player, PRESENT, deck)
        while goes_on(searcher, view):
            example, end = pool[end % len(pool)], end + 1
            take_stock(player, view, example)
            example.is_rival = False
            if hold_rival(player, view):
                example, end = pool[end % len(pool)], end + 1
                take_stock(player, held[PROBE], example)
                example.is_rival = True
                for _ in range(lesson.rival_depth):
                    if goes_on(searcher, held[PROBE]):
                        advance(player, PROBE, deck)
                take_stock(player, held[PROBE], lesson.end)
                for output in range(OUTPUTS):
                    example.totals[output] = lesson.end.totals[output]
            advance(player, PRESENT, deck)
        take_stock(player, view, lesson.end)
        set_targets(lesson, pool, start, end)
        met += is_met(searcher, view)
    return end, met
