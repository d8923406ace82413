"""Memory starts small and grows. That changes no answer, and running out is a stop."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from klondike_solver import Deal, Limits, Rules, hint, odds, solve
from klondike_solver.engine import engine, lines, shortest, status
from tests.cli.program import ROOT

WITH_LITTLE_ADDRESS_SPACE = """
import resource
from klondike_solver import Limits, Rules, solve
solve(1)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20),) * 2)
result = solve(8, Rules(draw=1), optimize="moves", limits=Limits(nodes=3_000_000))
print(result.verdict, result.stopped_by, solve(42).score)
"""


@pytest.fixture(autouse=True)
def new_engines(monkeypatch):
    monkeypatch.setattr(engine, "_idle", [])


def test_everyday_questions_take_little_memory():
    odds(Deal.from_seed(1))  # Its imports and its network are not the searches' memory.
    engine._idle.clear()
    tracemalloc.start()
    try:
        solve(42), hint(42), odds(Deal.from_seed(42))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 24 << 20


@pytest.mark.parametrize(
    ("full", "seed", "rules", "goal"),
    [
        (status.TRAPS_FULL, 8804680, Rules(worry_back=True), "none"),
        (status.FAILURES_FULL, 241, Rules.vegas(), "score"),
        (status.LAYER_FULL, 8, Rules(draw=1), "moves"),
        (status.TRAIL_FULL, 8, Rules(draw=1), "moves"),
    ],
)
def test_growing_gives_the_result_of_starting_large(monkeypatch, full, seed, rules, goal):
    def result():
        limits = Limits(seconds=None, nodes=600_000)
        return replace(solve(seed, rules, optimize=goal, limits=limits), seconds=0)

    grown = []
    for kind, name in (lines.SearchMemory, "grow"), (shortest.ShortestSearch, "_grow"):
        grow = getattr(kind, name)
        monkeypatch.setattr(
            kind, name, lambda me, why, grow=grow: grown.append(why) or grow(me, why)
        )
    from_small = result()
    assert full in grown

    grown.clear()
    engine._idle.clear()
    monkeypatch.setattr(lines, "_FIRST_TRAPS", lines._MOST_TRAPS)
    monkeypatch.setattr(lines, "_FIRST_FAILURES", lines._MOST_FAILURES)
    monkeypatch.setattr(shortest, "_FIRST_LENGTH", 1 << 40)
    assert result() == from_small
    assert full not in grown


def test_what_a_hard_question_took_is_given_back():
    solve(8804680, Rules(worry_back=True), limits=Limits(nodes=600_000))
    (idle,) = engine._idle
    assert len(idle.memory.knots.traps) == lines._FIRST_TRAPS


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_a_machine_with_less_than_the_limit_stops_the_search_and_goes_on():
    command = [sys.executable, "-c", WITH_LITTLE_ADDRESS_SPACE]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "winnable memory 705\n"
