"""The time for targets, beside that for the standard optimum.

    python -m benchmarks.rule_options [--deals 1000] [--draw N] [--only NAME]

Times are processor time, and so is the default time limit here. A deal that is not proved counts
with the time that it ran.
"""

import argparse
import statistics
import time

from klondike_solver import Limits, Rules, solve
from klondike_solver.solver.result import Goal

FIRST_SEED = 200_001
TARGETS = ("cards:4S,QH", "rank:7x2", "home:30", "score:400")


class Deadline:
    """Stands in for a `cancel` event, so that other work on the machine cannot stop a search."""

    def __init__(self) -> None:
        self.started = time.process_time()

    def is_set(self) -> bool:
        return time.process_time() - self.started >= Limits.seconds


def measure(name: str, rules: Rules, goal: Goal, deals: int, standard: float | None) -> float:
    """Print a row, and return the mean time."""
    solve(0, rules, optimize=goal, limits=Limits(nodes=1))
    times, proved = [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        deadline = Deadline()
        result = solve(seed, rules, optimize=goal, limits=Limits(seconds=None), cancel=deadline)
        times.append(1000 * (time.process_time() - deadline.started))
        proved += result.stopped_by is None
    mean = statistics.mean(times)
    ratio = mean / (standard or mean)
    cells = [f"{proved:,}", f"{mean:.1f} ms", f"{statistics.median(times):.1f} ms", f"{ratio:.2g}"]
    print(f"| {rules.draw} | {name} | {' | '.join(cells)} |", flush=True)
    return mean


def report(draw: int, deals: int, only: str) -> None:
    standard = measure("Standard optimum", Rules(draw=draw), "score", deals, None)
    for target in TARGETS:
        if only in target:
            measure(f"`{target}`", Rules(draw=draw, target=target), "none", deals, standard)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n\n")[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--draw", type=int, choices=(1, 3), action="append")
    parser.add_argument("--only", default="", help="part of a target")
    arguments = parser.parse_args()
    print("| Draw | Question | Proved | Mean | Median | Times the standard |")
    print("|--:|---|--:|--:|--:|--:|")
    for draw in arguments.draw or (3, 1):
        report(draw, arguments.deals, arguments.only)


if __name__ == "__main__":
    main()
