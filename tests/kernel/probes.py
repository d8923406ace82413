"""Ways into the kernel for the tests. Its subroutines crash if Python calls them directly."""

import numpy as np

from klondike_solver.game.referee import replay
from klondike_solver.kernel.board import moves, state, stock
from klondike_solver.kernel.jit.compiler import compiled
from klondike_solver.kernel.prune import bounds, idle_moves, knots, relaxation
from klondike_solver.kernel.status import EXHAUSTED, FOUND
from klondike_solver.solver.budget import Budget
from klondike_solver.solver.limits import Limits
from klondike_solver.solver.packing import CARD_AT, Packed
from klondike_solver.solver.searches import LineSearch

_ANY_SCORE = (-5000, 5000)
_TRIAL_BUDGET = 2000


@compiled
def start_of(games):
    return state.load(games[0].start)[:]


@compiled
def legal_moves(games, words):
    return moves.legal_moves(games[0], state.State(*words))[:]


def is_legal(game, words, move):
    landings, homings = legal_moves(game, words)
    return (landings if move & moves.LAND else homings) >> (move & moves.CARD) & 1


@compiled
def urgent_moves(games, words, spares_safe_cards):
    game, now = games[0], state.State(*words)
    safe = moves.safe_cards(game, now) if spares_safe_cards else 0
    legal, waiting = moves.legal_moves(game, now), idle_moves.idle_moves(game, now, safe)
    return legal.landings & ~waiting.landings & ~safe, legal.homings & ~waiting.homings


def move_set(landings, homings):
    return {
        card | kind
        for cards, kind in ((landings, moves.LAND), (homings, moves.GO_HOME))
        for card in CARD_AT
        if cards >> card & 1
    }


@compiled
def play(games, words, move):
    before = state.State(*words)
    return moves.play(games[0], before, move)[:], moves.points_for(games[0], before, move)


@compiled
def stock_reach(slots, waste, loose, draw):
    """This pass, a fresh one, and a fresh one after any of `loose` have gone."""
    shifted = stock.reach_after_shifts(slots, loose, draw)
    return (
        stock.reach_this_pass(slots, waste, draw),
        stock.reach_next_pass(slots, draw),
        shifted | stock.uncovered_by(shifted, loose, slots),
    )


@compiled
def may_achieve(games, floor, must_win):
    game = games[0]
    start = state.load(game.start)
    return bounds.may_achieve(
        game, start, relaxation.facts_at(game, start), bounds.Aim(floor, must_win)
    )


@compiled
def _is_refuted(games, trials, met, floor, must_win, leaving, homing, budget):
    game, aim, knot = games[0], bounds.Aim(floor, must_win), relaxation.Knot(leaving, homing)
    workspace = knots.Workspace(trials, met)
    return (
        knots.try_knot(game, workspace, state.load(game.start), aim, knot, budget) == knots.REFUTED
    )


_trials = np.zeros(1, knots.TRIAL)
_trials["last_node"] = 1 << 60
_met = np.zeros(2 * _TRIAL_BUDGET, knots.MET)


def is_refuted(game, floor, must_win, leaving, homing):
    """Does this knot claim that no line earns more than `floor`?"""
    return _is_refuted(game, _trials, _met, floor, must_win, leaving, homing, _TRIAL_BUDGET)


def verdict_and_score(position, rules, parts, *, nodes=None, memory=1 << 24):
    """What a search with only these parts proves. Every line that it finds is replayed.

    The score is that of the best win, or of the best line if there is no win.
    """
    packed, budget = Packed(position, rules), Budget(Limits(seconds=0, nodes=nodes))
    search = LineSearch(packed.game(scored=False), must_win=True, memory=memory, parts=parts)
    won = search.finds_a_line(budget)
    if won:
        assert replay(position, packed.real_moves(search.line), rules).is_won

    search = LineSearch(packed.game(scored=True), must_win=won, memory=memory, parts=parts)
    search.aim_between(*_ANY_SCORE)
    score = None
    while (status := search.advance(budget)) != EXHAUSTED:
        if status == FOUND:
            end = replay(position, packed.real_moves(search.line), rules)
            assert end.is_won == won
            score = end.score if score is None else max(score, end.score)
    return "winnable" if won else "unwinnable", score
