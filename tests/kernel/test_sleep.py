"""The fewest moves, with and without sleep, in games where many moves commute."""

from contextlib import suppress
from dataclasses import replace

import pytest

from klondike_solver import Deal, Limits, Rules, solve
from klondike_solver.engine.packing import Packed
from klondike_solver.engine.shortest import ShortestSearch
from klondike_solver.game.referee import replay
from klondike_solver.kernel.prune.cuts import ALL_CUTS, SLEEP
from klondike_solver.solver.budget import Budget, LimitReachedError
from tests.kernel.samples import SCALE, any_rules, played_game, seeded
from tests.small_positions import small_game
from tests.solver.test_against_unpruned import check_against_unpruned
from tests.unpruned import TooLargeError

_BRIEF = Limits(seconds=0, nodes=10_000)


@pytest.fixture(autouse=True)
def wide_from_the_start(monkeypatch):
    """Nothing sleeps in a narrow sweep, which is all that a small game needs."""
    monkeypatch.setattr("klondike_solver.engine.shortest._WIDTHS", (1 << 10, 1 << 18))


def fewest_moves(result, at_score, cuts, limits=_BRIEF):
    """Of the lines that end as well as the result's."""
    start, budget = result.deal.start, Budget(limits)
    goal = "length at score" if at_score else "length"
    game = Packed(start, result.rules).game(goal, any_end=result.verdict != "winnable", cuts=cuts)
    points = result.score - start.score if at_score else 0
    search = ShortestSearch(game, start, points, result.move_count - start.move_count + 1, 1 << 23)
    while search.proved < search.length:
        budget.spend_on(search)
    return search.length, search.nodes


def late_games(rng):
    """Some way along a line that is not the shortest."""
    while True:
        position, rules = played_game(rng, 30, replace(any_rules(rng), spaces="kings"))
        line = solve(Deal(position), rules, optimize="none", limits=_BRIEF).moves
        for played in [len(line) * tenths // 10 for tenths in (3, 4, 5, 6)] if line else [0]:
            yield Deal(replay(position, line[:played], rules)), rules


def test_sleep_agrees_with_the_unpruned_search():
    rng, compared = seeded("sleep"), 0
    while compared < 150 * SCALE:
        with suppress(TooLargeError):
            check_against_unpruned(*small_game(rng, cards=(7, 12)))
            compared += 1


@pytest.mark.parametrize("at_score", [False, True])
def test_sleep_changes_no_length(at_score):
    games, compared = late_games(seeded(f"sleep {at_score}")), 0
    while compared < 400 * SCALE:
        deal, rules = next(games)
        result = solve(deal, rules, partial=at_score, limits=_BRIEF)
        if result.score_optimal and (at_score or result.verdict == "winnable"):
            with suppress(LimitReachedError):
                plain, _ = fewest_moves(result, at_score, ALL_CUTS & ~SLEEP)
                assert fewest_moves(result, at_score, ALL_CUTS)[0] == plain, (deal.start, rules)
                compared += 1


def test_sleep_spares_nodes_in_a_whole_deal():
    result, limits = solve(6, Rules(worry_back=True)), Limits(seconds=0)
    plain, asleep = (fewest_moves(result, False, c, limits) for c in (ALL_CUTS & ~SLEEP, ALL_CUTS))
    assert plain[0] == asleep[0] == 83
    assert asleep[1] < plain[1]
