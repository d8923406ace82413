"""Ways into the kernel for the tests. Its subroutines crash if Python calls them directly."""

from klondike_solver.engine.engine import Engine
from klondike_solver.engine.lines import SearchMemory
from klondike_solver.engine.packing import CARD_AT, Packed, mask_of
from klondike_solver.engine.status import EXHAUSTED, FOUND
from klondike_solver.game.cards import FULL_DECK
from klondike_solver.game.referee import replay
from klondike_solver.kernel.board import moves, state, stock
from klondike_solver.kernel.prove.memory import workspace_of
from klondike_solver.kernel.prune import bounds, knots, relaxation
from klondike_solver.kernel.prune.origin import NO_TRAP, origin_at
from klondike_solver.solver.budget import Budget
from klondike_solver.solver.limits import Limits
from klondike_solver.solver.slices import finish
from tools.jit import jit

ENGINE = Engine()
_ANY_SCORE = (-500_000, 500_000)
_TRIAL_BUDGET = 2000


@jit
def start_of(games):
    return state.load(games[0].start)[:]


@jit
def legal_moves(games, words):
    return moves.legal_moves(games[0], state.State(*words))[:]


@jit
def is_legal(games, words, move):
    return moves.is_legal(games[0], state.State(*words), move)


def move_set(landings, homings):
    return {
        card | kind
        for cards, kind in ((landings, moves.LAND), (homings, moves.GO_HOME))
        for card in CARD_AT
        if cards >> card & 1
    }


@jit
def play(games, words, move, points):
    before = state.State(*words)
    return moves.play(games[0], before, move)[:], moves.points_after(games[0], before, move, points)


@jit
def stock_reach(slots, waste, loose, draw):
    """This pass, a fresh one, and a fresh one after any of `loose` have gone."""
    shifted = stock.reach_after_shifts(slots, loose, draw)
    return (
        stock.reach_this_pass(slots, waste, draw),
        stock.reach_next_pass(slots, draw),
        shifted | stock.uncovered_by(shifted, loose, slots),
    )


@jit
def may_achieve(games, floor):
    game = games[0]
    start = state.load(game.start)
    aim = bounds.aim_from(game, start, 0, floor)
    return bounds.may_achieve(game, start, relaxation.facts_at(game, start), aim)


@jit
def _is_refuted(games, memory, floor, leaving, homing, first_outline):
    game, workspace = games[0], workspace_of(memory)
    origin = origin_at(game, state.load(game.start), 0, floor, first_outline)
    knot = relaxation.Knot(leaving, homing)
    return knots.try_knot(game, workspace, origin, knot, _TRIAL_BUDGET) == knots.REFUTED


_memory = SearchMemory().knots
_memory.trials["last_node"], _memory.trials["most_traps"] = 1 << 60, len(_memory.traps)


def is_refuted(game, floor, leaving, homing):
    """Does this knot claim that no line earns more than `floor`, forgetting other cards or not?"""
    return any(_is_refuted(game, _memory, floor, leaving, homing, first) for first in (NO_TRAP, 0))


def absent_cards(position):
    """The ranks that start wholly home. As in the unpruned search, they stay there."""
    return mask_of(card for card in FULL_DECK if card.rank <= min(position.foundations))


def small_game_of(packed, goal, **options):
    game = packed.game(goal, **options)
    game["rules"]["worry_back"] &= ~absent_cards(packed.position)
    return game


def verdict_and_score(position, rules, cuts, *, nodes=None, memory=1 << 24):
    """What a search with only these cuts proves. Every line that it finds is replayed.

    The score is that of the best win, or of the best line if there is no win.
    """
    packed, budget = Packed(position, rules), Budget(Limits(seconds=0, nodes=nodes))

    def end_of(search):
        return replay(position, ENGINE.real_moves(packed, search.line, tidy=False), rules)

    search = ENGINE.line_search(small_game_of(packed, "verdict", cuts=cuts), memory)
    won = finish(budget.finds_a_line(search))
    assert not won or rules.aim.is_met(end_of(search))

    search = ENGINE.line_search(small_game_of(packed, "score", any_end=not won, cuts=cuts), memory)
    search.floor, search.ceiling = _ANY_SCORE
    while (status := budget.spend_on(search)) != EXHAUSTED:
        assert status != FOUND or rules.aim.is_met(end_of(search)) == won
    return "winnable" if won else "unwinnable", end_of(search).score
