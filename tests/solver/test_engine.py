"""Engines are reused, shared out among threads, and given whole chunks of deals."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from klondike_solver import Deal, InputError, Limits, Rules, hint, review, solve
from klondike_solver.engine import chunks
from klondike_solver.engine.packing import house_rules
from klondike_solver.game.errors import SolverFaultError
from klondike_solver.solver.easy_verdicts import easy_verdicts
from tests.cli.program import ROOT

LIMITS = Limits(seconds=None, nodes=5000)
FORK_DURING_THE_FIRST_SOLVE = """
import os, signal, sys, threading, time
from klondike_solver import solve
threading.Thread(target=solve, args=[42]).start()
while "klondike_solver.solver.stages" not in sys.modules:
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(120)
    os._exit(solve(42).score - 700)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def timeless(seed, **options):
    return replace(solve(seed, limits=LIMITS, **options), seconds=0)


@pytest.mark.parametrize(
    ("dealer", "seeds", "rules"),
    [
        ("native", [*range(150), 2**63, 2**64 - 1], Rules(worry_back=True)),
        ("solvitaire", [*range(150), 2**31 - 1], Rules(draw=1)),
        ("kpat", range(1, 40), Rules.vegas()),
        ("native", range(40), Rules(draw=4, spaces="any", points="deal=30,floor=10,recycle=-90")),
    ],
)
def test_a_chunk_gives_the_fields_of_single_solves(dealer, seeds, rules):
    found = easy_verdicts(seeds, dealer, rules, rules.system.is_money, LIMITS)
    for seed, fields in zip(seeds, found, strict=True):
        deal = Deal.from_seed(seed, dealer)
        # With reports of progress, the search goes by slices, and the referee replays its line.
        alone = timeless(deal, rules=rules, optimize="none", on_progress=id)
        assert timeless(deal, rules=rules, optimize="none") == alone
        if fields is None:
            assert alone.nodes >= 2000
        else:
            assert fields["seconds"] > 0
            assert fields | {"seconds": 0} == alone.to_dict(cards=False)
    assert {fields["verdict"] for fields in found if fields} == {"winnable", "unwinnable"}


def test_a_win_that_the_compiled_replay_refuses_is_withheld(monkeypatch):
    monkeypatch.setattr(chunks, "house_rules", lambda _: house_rules(Rules(draw=2)))
    with pytest.raises(SolverFaultError, match="did not accept"):
        solve(3, Rules(points="deal=1"), optimize="none")
    chunks._desk_for.cache_clear()


def test_a_chunk_leaves_games_in_play_alone():
    fresh = Deal.from_seed(2)
    deals = [fresh, fresh.after("draw"), 2]
    assert [bool(f) for f in easy_verdicts(deals, "native", Rules(), False, LIMITS)] == [
        True,
        False,
        True,
    ]


def test_threads_get_the_answers_of_one():
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(timeless, range(90))) == list(map(timeless, range(90)))


def test_a_progress_report_may_solve_another_deal():
    assert timeless(42, on_progress=lambda _: timeless(3)) == timeless(42)


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_fork_during_another_threads_first_solve_can_solve():
    command = [sys.executable, "-W", "ignore", "-c", FORK_DURING_THE_FIRST_SOLVE]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "5"


@pytest.mark.parametrize("ask", [solve, hint, review])
def test_a_seed_stands_for_its_deal_and_a_wrong_argument_is_named(ask):
    assert ask(np.int64(42)).deal == Deal.from_seed(42)
    for name, arguments, options in [
        ("deal", [Rules(), Deal.from_seed(42)], {}),
        ("deal", ["42"], {}),
        ("rules", [42, Limits()], {}),
        ("limits", [42], {"limits": 10}),
        ("cancel", [42], {"cancel": True}),
        ("on_progress", [42], {"on_progress": "yes"}),
    ]:
        with pytest.raises(InputError, match=f"^{name} must be"):
            ask(*arguments, **options)


def test_limits_take_any_kind_of_number():
    limits = Limits(seconds=np.float32(9), nodes=1e6, memory_mib=64.0)
    assert solve(42, limits=limits).score == 705
    for name in ("seconds", "nodes", "memory_mib"):
        with pytest.raises(InputError, match=f"^{name} must be"):
            Limits(**{name: "5"})
