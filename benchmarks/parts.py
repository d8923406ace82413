"""What each part of the search is worth: the nodes for a set of deals, with that part off.

    python -m benchmarks.parts [--deals 1000] [--max-nodes 1000000] [--draw N] [--part NAME]
                               [--passes N]

The rules have worry-back unless passes are limited. Nodes do not depend on the machine.
"""

import argparse

from klondike_solver import Deal, Limits, Rules
from klondike_solver.engine import exports as cuts
from klondike_solver.engine.engine import Engine
from klondike_solver.engine.packing import Packed
from klondike_solver.game.schema import MOST_DRAWN
from klondike_solver.solver.budget import Budget, LimitReachedError
from klondike_solver.solver.slices import finish

FIRST_SEED = 100_001
WITHOUT = {
    "Nothing": 0,
    "Safe cards": cuts.SAFE_CARDS,
    "Restarts": cuts.RESTARTS,
    "The detour": cuts.DETOUR,
    "Traps": cuts.TRAPS,
    "The table": cuts.TRANSPOSITIONS,
    "Traps and knots": cuts.KNOTS | cuts.TRAPS,
    "Those, and dead positions": cuts.KNOTS | cuts.TRAPS | cuts.RELAXATION,
}
WITH_PASS_LIMITS = {"Backjumps": cuts.BACKJUMPS, "The lazy search": cuts.LAZY_MOVES}


def cost(rules: Rules, parts: int, deals: int, most_nodes: int) -> str:
    engine, nodes, stopped = Engine(), 0, 0
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        budget = Budget(Limits(seconds=None, nodes=most_nodes))
        game = Packed(Deal.from_seed(seed).start, rules).game("verdict", cuts=parts)
        try:
            finish(budget.finds_a_line(engine.line_search(game, budget.memory)))
        except LimitReachedError:
            stopped += 1
        nodes += budget.nodes
    return f"{nodes // deals:,} | {stopped}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--max-nodes", type=int, default=1_000_000)
    parser.add_argument("--draw", type=int, choices=range(1, MOST_DRAWN + 1), action="append")
    parser.add_argument("--part", choices=WITHOUT | WITH_PASS_LIMITS, action="append")
    parser.add_argument("--passes", type=int)
    arguments = parser.parse_args()
    draws = arguments.draw or (1, 3)
    print("| Switched off |", *(f"Draw {draw}: nodes a deal | Stopped |" for draw in draws))
    print("|---|" + "--:|--:|" * len(draws))
    passes = arguments.passes
    games = [Rules(draw=draw, passes=passes, worry_back=not passes) for draw in draws]
    names = arguments.part or (WITH_PASS_LIMITS if passes else WITHOUT)
    for name in dict.fromkeys(["Nothing", *names]):
        parts = cuts.ALL_CUTS & ~(WITHOUT | WITH_PASS_LIMITS)[name]
        costs = [cost(rules, parts, arguments.deals, arguments.max_nodes) for rules in games]
        print(f"| {name} | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main()
