"""One node total for a fixed set of deals, the same on every machine.

    python -m benchmarks.signature

The status is 1 if it has changed. A commit that means to change the search updates `SIGNATURE`
and says so; any other commit must leave it alone.
"""

import sys

from klondike_solver import Deal, Limits, Rules, solve
from klondike_solver.solver.result import Goal

SIGNATURE = 1_732_237
_LIMITS = Limits(seconds=None, nodes=200_000)
_WORK: list[tuple[Rules, Goal, int]] = [
    (Rules(draw=3, worry_back=True), "none", 300),
    (Rules(draw=1, worry_back=True), "none", 300),
    (Rules(draw=3), "score", 30),
    (Rules(draw=1, passes=1), "none", 30),
    (Rules.vegas(draw=3), "score", 20),
    (Rules(draw=5), "moves", 10),
]


def node_total() -> int:
    return sum(
        solve(Deal.from_seed(seed), rules, optimize=goal, limits=_LIMITS).nodes
        for rules, goal, deals in _WORK
        for seed in range(1, deals + 1)
    )


if __name__ == "__main__":
    total = node_total()
    print(f"{total:,} nodes" + (f", not {SIGNATURE:,}" if total != SIGNATURE else ""))
    sys.exit(total != SIGNATURE)
