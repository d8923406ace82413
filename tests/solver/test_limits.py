"""A limit ends a search with "unknown" or an unproved line, and never with a guess."""

import signal
from dataclasses import replace
from threading import Event

import pytest

from klondike_solver import Deal, InputError, Limits, Rules, solve
from klondike_solver.game.referee import replay
from klondike_solver.solver.budget import Budget

DEALS = [Deal.from_seed(seed) for seed in range(1, 41)]
RULES = [Rules(), Rules(draw=1, worry_back=True), Rules(passes=3), Rules.vegas()]
AMPLE = Limits(seconds=0, nodes=50_000)


def best(deal, rules, limits=AMPLE, **options):
    return solve(deal, rules, partial=True, limits=limits, **options)


def assert_consistent(cut_short, full):
    assert "unknown" in (cut_short.verdict, full.verdict) or cut_short.verdict == full.verdict
    assert (cut_short.stopped_by is None) == cut_short.score_optimal
    for one, other in ((cut_short, full), (full, cut_short)):
        if one.score is not None and other.score_bound is not None:
            assert one.score <= other.score_bound
    if cut_short.verdict == "winnable":
        end = replay(cut_short.deal.start, cut_short.moves, cut_short.rules)
        assert end.is_won


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_node_limit_is_never_passed(rules):
    stopped = 0
    for deal in DEALS[:20]:
        full = best(deal, rules)
        for nodes in (1, 2, 37, 300, 1025, 3000):
            result = best(deal, rules, replace(AMPLE, nodes=nodes))
            assert result.nodes <= nodes
            assert result.stopped_by in (None, "max-nodes")
            assert_consistent(result, full)
            stopped += result.stopped_by is not None
    assert stopped >= 20


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_least_memory_gives_the_same_answers_or_none(rules):
    decided = 0
    for deal in DEALS[20:]:
        result = best(deal, rules, replace(AMPLE, memory_mib=1))
        assert_consistent(result, best(deal, rules))
        decided += result.verdict != "unknown"
    assert decided >= 15


def test_a_hard_deals_line_gets_better_as_the_limit_rises():
    results = [solve(28401, limits=Limits(nodes=nodes)) for nodes in (50_000, 120_000, 1_000_000)]
    scores = [result.score for result in results]
    assert [result.stopped_by for result in results] == ["max-nodes"] * 3
    assert scores == sorted(set(scores))
    assert scores[-1] >= 600  # The first win scores 515, and a plain climb adds little.


def test_a_result_depends_on_nothing_solved_before_it():
    forwards = [replace(best(deal, Rules()), seconds=0) for deal in DEALS[:12]]
    backwards = [replace(best(deal, Rules()), seconds=0) for deal in reversed(DEALS[:12])]
    assert forwards == backwards[::-1]


@pytest.mark.parametrize(
    ("seed", "rules", "nodes"),
    [(459, Rules(), 100_000), (139, Rules(), 80_000), (104, Rules.vegas(), 80_000)],
)
def test_a_line_whose_score_is_open_is_still_shortened(seed, rules, nodes):
    before = solve(seed, rules, limits=Limits(nodes=nodes * 9 // 10))
    after = solve(seed, rules, optimize="score,moves", limits=Limits(nodes=nodes))
    assert (after.stopped_by, after.move_count_bound) == ("max-nodes", None)
    assert after.score >= before.score
    assert after.move_count < before.move_count
    assert after.nodes <= nodes


def test_no_time_gives_no_verdict():
    result = best(DEALS[2], Rules(), Limits(seconds=1e-9))
    assert (result.verdict, result.stopped_by, result.moves) == ("unknown", "time-limit", ())


def test_a_search_that_is_cancelled_beforehand_does_nothing():
    cancel = Event()
    cancel.set()
    result = best(DEALS[2], Rules(), cancel=cancel)
    assert (result.verdict, result.stopped_by, result.nodes) == ("unknown", "interrupt", 0)


@pytest.mark.parametrize("cause", ["cancel", "Ctrl-C", "time"])
def test_a_stop_after_the_verdict_keeps_the_win(cause, monkeypatch):
    cancel = Event()
    stop = {
        "cancel": cancel.set,
        "Ctrl-C": lambda: signal.default_int_handler(signal.SIGINT, None),
        "time": lambda: monkeypatch.setattr(Budget, "seconds", 1e9),
    }[cause]

    def on_progress(so_far):
        if so_far.verdict == "winnable":
            stop()

    limits = Limits(seconds=1e6)
    result = solve(
        DEALS[2], optimize="moves", limits=limits, on_progress=on_progress, cancel=cancel
    )
    assert result.stopped_by == ("time-limit" if cause == "time" else "interrupt")
    assert (result.verdict, result.moves_optimal) == ("winnable", False)
    assert replay(DEALS[2].start, result.moves, Rules()).is_won


@pytest.mark.parametrize("fields", [{"seconds": -1}, {"nodes": 0}, {"memory_mib": 0}], ids=str)
def test_a_senseless_limit_is_refused(fields):
    with pytest.raises(InputError, match="limit must be"):
        Limits(**fields)
