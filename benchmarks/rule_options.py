"""Windows scores and targets beside the standard optimum, and any card on a space beside its
published win rate.

    python -m benchmarks.rule_options [--deals 1000] [--draw N] [--only NAME] [--spaces-deals N]

Times are processor time, and so is the default time limit here.
The status is 1 if a target is missed.
"""

import argparse
import math
import statistics
import sys
import time

from klondike_solver import Limits, Rules, solve, solve_many
from klondike_solver.solver.result import Goal

FIRST_SEED = 200_001
TARGETS = ("cards:4S,QH", "rank:7x2", "home:30", "score:400")
LEAST_PROVED, MOST_SLOWDOWN = 0.995, 5
PUBLISHED_RATE, PUBLISHED_MARGIN = 0.94959, 0.00045


class Deadline:
    """Stands in for a `cancel` event, so that other work on the machine cannot stop a search."""

    def __init__(self) -> None:
        self.started = time.process_time()

    def is_set(self) -> bool:
        return time.process_time() - self.started >= Limits.seconds


def measure(
    name: str, rules: Rules, goal: Goal, deals: int, standard: float | None
) -> tuple[float, bool]:
    """Print a row. Returns the mean time, and whether the row meets its targets."""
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
    return mean, proved >= LEAST_PROVED * deals and ratio <= MOST_SLOWDOWN


def times_hold(draw: int, deals: int, only: str) -> bool:
    standard, _ = measure("Standard optimum", Rules(draw=draw), "score", deals, None)
    questions: list[tuple[str, Rules, Goal]] = [
        *[(f"`{target}`", Rules(draw=draw, target=target), "none") for target in TARGETS],
        ("Windows optimum", Rules(draw=draw, scoring="windows"), "score"),
    ]
    questions = [question for question in questions if only in question[0]]
    return all([measure(*question, deals, standard)[1] for question in questions])  # noqa: C419


def win_rate_holds(deals: int) -> bool:
    rules = Rules(draw=3, worry_back=True, spaces="any")
    verdicts = [result.verdict for result in solve_many(range(1, deals + 1), rules, jobs=1)]
    rate, undecided = verdicts.count("winnable") / deals, verdicts.count("unknown")
    margin = 1.96 * math.sqrt(rate * (1 - rate) / deals)
    print(f"Any card on a space: {100 * rate:.3f} ± {100 * margin:.3f}%, {undecided} undecided")
    agrees = abs(rate - PUBLISHED_RATE) <= math.hypot(margin, PUBLISHED_MARGIN)
    return agrees and undecided < deals / 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n\n")[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--draw", type=int, choices=(1, 3), action="append")
    parser.add_argument("--only", default="", help="part of a question's name")
    parser.add_argument("--spaces-deals", type=int, default=200_000)
    arguments = parser.parse_args()
    held = [win_rate_holds(arguments.spaces_deals)] if arguments.spaces_deals else []
    print("| Draw | Question | Proved | Mean | Median | Times the standard |")
    print("|--:|---|--:|--:|--:|--:|")
    held += [times_hold(draw, arguments.deals, arguments.only) for draw in arguments.draw or (3, 1)]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
