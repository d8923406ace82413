"""The mean time for the best score at the default limits, alone or beside another checkout's.

    python -m benchmarks.best_scores [PATH/TO/OTHER/CHECKOUT] [--deals 10000] [--only NAME]

The two take turns, each in a process of its own. Times are processor time. The status is 1 if a
proved score differs. A deal that hits a limit counts with the time that it ran.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FIRST_SEED, TURN = 500_001, 250
QUESTIONS = {
    "Standard, draw 3": "Rules(draw=3)",
    "Vegas, draw 1": "Rules.vegas(draw=1)",
    "Vegas, draw 3": "Rules.vegas(draw=3)",
    "Windows, draw 1": "Rules(draw=1, scoring='windows')",
    "Windows, draw 3": "Rules(scoring='windows')",
    "Windows, draw 3, worry-back": "Rules(scoring='windows', worry_back=True)",
    "Windows, draw 3, any card on a space": "Rules(scoring='windows', spaces='any')",
}
PROGRAM = """
import json, resource, time
from klondike_solver import Deal, Rules, solve
rules = {rules}
solve(Deal.from_seed(3), rules, optimize="score")  # Loading the search is not timed.
for seed in {seeds}:
    started = time.process_time()
    result = solve(Deal.from_seed(seed), rules, optimize="score", partial=bool(rules.passes))
    seconds, mib = time.process_time() - started, resource.getrusage(0).ru_maxrss >> 10
    print(json.dumps([result.score, not result.stopped_by, seconds, mib]))
"""


class Answer(NamedTuple):
    score: int | None
    is_proved: bool
    seconds: float
    peak_mib: int


def answers(checkout: Path, rules: str, seeds: range) -> list[Answer]:
    program = PROGRAM.format(rules=rules, seeds=seeds)
    lines = subprocess.check_output([sys.executable, "-c", program], cwd=checkout).splitlines()
    return [Answer(*json.loads(line)) for line in lines]


def describe(name: str, found: list[Answer]) -> float:
    mean, slowest = sum(a.seconds for a in found) / len(found), max(a.seconds for a in found)
    print(
        f"  {name:7}mean {1000 * mean:6.1f} ms   slowest {slowest:5.1f} s   "
        f"{sum(not a.is_proved for a in found)} unproved   {max(a.peak_mib for a in found)} MiB"
    )
    return mean


def compare(other: Path | None, question: str, seeds: range) -> bool:
    ours, theirs = [], []
    for first in range(0, len(seeds), TURN):
        ours += answers(Path(__file__).parents[1], QUESTIONS[question], seeds[first : first + TURN])
        if other:
            theirs += answers(other, QUESTIONS[question], seeds[first : first + TURN])
    print(f"{question}, seeds {seeds[0]:,} to {seeds[-1]:,}")
    if not other:
        describe("this", ours)
        return True
    ratio = describe("other", theirs) / describe("this", ours)
    differing = [
        seed
        for seed, one, another in zip(seeds, ours, theirs, strict=True)
        if one.is_proved and another.is_proved and one.score != another.score
    ]
    print(f"  {ratio:.2f} times as fast; scores differ on {differing or 'none'}", flush=True)
    return not differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, nargs="?")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--only", choices=QUESTIONS, action="append")
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.deals)
    agree = [compare(options.checkout, question, seeds) for question in options.only or QUESTIONS]
    sys.exit(not all(agree))


if __name__ == "__main__":
    main()
