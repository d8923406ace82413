"""Processor seconds for one kind of work, with whichever version of the package is installed.

    python benchmarks/workloads.py NAME

`benchmarks.versus_release` runs it. It uses only what every release has.
"""

import contextlib
import io
import sys
import time

from klondike_solver import Limits, Rules, solve
from klondike_solver.cli.main import main

FIRST_SEED = 9_100_001
LIMITS = Limits(seconds=None, nodes=2_000_000)


def batch(deals: int, options: str, command: str = "batch") -> None:
    words = f"{command} --seeds {FIRST_SEED}..{FIRST_SEED + deals - 1} --jobs 1 {options}".split()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        main(words, standalone_mode=False)


def solves(deals: int, goal: str) -> None:
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        solve(seed, Rules(draw=3), optimize=goal, limits=LIMITS)


WORKLOADS = {
    "verdicts in a batch": (10_000, lambda deals: batch(deals, "--worry-back")),
    "single verdicts": (3000, lambda deals: solves(deals, "none")),
    "best scores": (300, lambda deals: solves(deals, "score")),
    "deals sifted for easy ones": (10_000, lambda deals: batch(deals, "--difficulty easy", "deal")),
    "fewest moves": (30, lambda deals: solves(deals, "moves")),
    "games by best": (30, lambda deals: batch(deals, "--player best")),
    "games by quick": (600, lambda deals: batch(deals, "--player quick")),
}

if __name__ == "__main__":
    deals, work = WORKLOADS[sys.argv[1]]
    work(3)  # What is loaded or compiled once is not this benchmark's.
    started = time.process_time()
    work(deals)
    print(time.process_time() - started)
