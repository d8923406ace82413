"""Windows scores by fresh starts, against the plain descent, which follows each line's resets."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

import pytest

from klondike_solver import Deal, Limits, Rules, solve
from klondike_solver.engine import fresh_starts
from klondike_solver.engine.lines import SearchMemory
from klondike_solver.engine.packing import Packed
from klondike_solver.game.referee import play
from klondike_solver.solver import scores
from klondike_solver.solver.scores import descents
from tests.kernel.samples import SCALE, played_game, seeded

LIMITS = Limits(seconds=None, nodes=60_000)
KINDS = {
    "knots, draw 1": [
        Rules(draw=1, scoring="windows", worry_back=True),
        Rules(draw=1, scoring="windows", spaces="any"),
        Rules(draw=1, worry_back=True, points="recycle=-40,free-recycles=2,floor=0"),
    ],
    "knots, higher draws": [
        Rules(draw=draw, scoring="windows", **rule)
        for draw in (2, 3, 4)
        for rule in ({"worry_back": True}, {"spaces": "any"})
    ],
    "lazy, draw 1": [Rules(draw=1, scoring="windows")],
    "lazy, higher draws": [Rules(scoring="windows", draw=draw) for draw in (2, 2, 3, 4)],
    "other tables": [
        Rules(draw=draw, worry_back=worry_back, points=f"{points},floor=0")
        for draw, worry_back in [(1, False), (1, True), (2, False)]
        for points in ("foundation=9,waste=2,recycle=-37", "waste=0,turn-up=31,recycle=-150")
    ],
}


@cache
def games(kind):
    """Most have used their free recycles, and have few points to lose."""
    rng, found = seeded(kind), []
    for _ in range(110 * SCALE):
        rules = rng.choice(KINDS[kind])
        position, _ = played_game(rng, rng.choice([0, 40, 150, 400]), rules)
        score, recycles = rng.choice([0, 0, 12, 110]), rng.choice([1, 3, 3, 3])
        found.append((position._replace(score=score, recycles=recycles), rules))
    return found


def has_a_reset(position, moves, rules):
    for move in moves:
        before, position = position, play(position, move, rules)
        is_charged = position.recycles > max(before.recycles, rules.score_table.free_recycles)
        if is_charged and before.score + rules.score_table.recycle < 0:
            return True
    return False


@pytest.mark.parametrize("kind", KINDS)
def test_they_agree_with_the_plain_descent(kind, monkeypatch):
    for name in "_FIRST_SCREENING", "_PATIENCE", "_PATIENCE_IN_ONE_PASS":
        monkeypatch.setattr(fresh_starts, name, 20)
    results = [solve(Deal(position), rules, limits=LIMITS) for position, rules in games(kind)]
    monkeypatch.setattr(descents, "has_fresh_starts", lambda rules: False)
    resets = 0
    for (position, rules), fresh in zip(games(kind), results, strict=True):
        plain = solve(Deal(position), rules, limits=LIMITS)
        if fresh.verdict == plain.verdict == "winnable":
            assert fresh.score <= plain.score_bound, (position, rules)
            assert plain.score <= fresh.score_bound, (position, rules)
            is_proved = fresh.score_optimal and plain.score_optimal
            resets += is_proved and has_a_reset(position, fresh.moves, rules)
    assert resets >= 4


@pytest.mark.parametrize(("seed", "score"), [(139, 670), (6504, 560)])
def test_screening_saves_nodes_and_changes_no_score(seed, score, monkeypatch):
    screened = solve(seed, Rules(draw=1, scoring="windows"))
    assert (screened.score, screened.score_optimal) == (score, True)
    monkeypatch.setattr(fresh_starts, "_FIRST_SCREENING", 1 << 60)
    plain = solve(seed, Rules(draw=1, scoring="windows"), limits=Limits(nodes=10 * screened.nodes))
    assert plain.score <= score <= plain.score_bound
    assert plain.nodes > 5 * screened.nodes


def test_a_start_is_queued_again_when_it_is_reached_with_more_free_recycles():
    rules, limit = Rules(scoring="windows", worry_back=True), 1 << 28
    packed = Packed(Deal.from_seed(311).start, rules)
    screen = fresh_starts.Screen(packed, SearchMemory(), limit)
    search = fresh_starts.FreshStartSearch(screen, SearchMemory(), limit)
    search.floor, search.ceiling = 645, 745
    search.advance(100_000, 100_000)
    recycles = defaultdict(list)
    for state in search._queue.nodes["state"][: search._starts["size"][0]]:
        recycles[state["progress"], state["home"], state["waste"]].append(state["recycles"])
    assert any(one < other for counts in recycles.values() for one, other in pairwise(counts))


def test_a_deal_that_only_worry_back_wins_has_its_best_score_proved():
    result = solve(311, Rules(scoring="windows", worry_back=True), limits=Limits(nodes=2_000_000))
    assert (result.score, result.score_optimal) == (580, True)


def test_how_far_the_stock_is_drawn_decides_which_starts_follow():
    result = solve(1106, Rules(draw=3, scoring="windows"), limits=LIMITS)
    assert (result.score, result.score_optimal) == (685, True)


def test_starting_from_the_game_without_worry_back_changes_no_score(monkeypatch):
    def best_scores(**rules):
        seeds = 600_040, 600_140, *range(500_020, 500_030)
        results = [solve(seed, Rules(scoring="windows", **rules)) for seed in seeds]
        assert all(result.score_optimal for result in results if result.verdict == "winnable")
        return [result.score for result in results]

    found = best_scores(worry_back=True)
    assert (found[:2], best_scores(worry_back=False)[:2]) == ([730, 735], [725, 725])
    monkeypatch.setattr(scores, "is_lazy_if_prepaid", lambda rules: False)
    assert found == best_scores(worry_back=True)
