"""How many losses are certified and explained, and what their certificates cost.

    python -m benchmarks.certificates --deals 20000 --draw 3 --worry-back

The status is 1 if a target is missed, or if a loss turns out to be false.
"""

import argparse
import re
import sys
import time
from statistics import median, quantiles
from typing import NamedTuple

from klondike_solver import Deal, Rules, solve_many
from klondike_solver.checker.certificate import read_certificate
from klondike_solver.checker.check import Checker
from klondike_solver.solver.blockage import MOST_CARDS, find_blockage
from klondike_solver.solver.proofs.certify import CERTIFY_PARTS, certify
from klondike_solver.solver.warmup import warm_up
from klondike_solver.views.loss import describe_loss

_TIMED_STEPS = 10_000
"""A longer check is not repeated for its time, which is far above the median."""


class Loss(NamedTuple):
    seed: int
    claims: int  # 0 if it was not certified.
    size: int
    seconds: float  # To find and check it.
    check_seconds: float
    is_false: bool


def measure(seed: int, rules: Rules) -> Loss:
    deal, started = Deal.from_seed(seed), time.process_time()
    text, _, is_false = certify(deal, rules)
    certified = time.process_time()
    if text is None:
        return Loss(seed, 0, 0, certified - started, 0, is_false)
    claims = read_certificate(text)
    Checker(deal.start, rules, most_steps=_TIMED_STEPS).objection(claims)
    checked = time.process_time()
    return Loss(seed, len(claims), len(text), certified - started, checked - certified, False)


def cards_named(seed: int, rules: Rules) -> int:
    position = Deal.from_seed(seed).start
    words = describe_loss(position, find_blockage(position, rules))
    return len(set(re.findall(r"\w+[♣♦♥♠]", words)))


def report(losses: list[Loss]) -> bool:
    proved = [loss for loss in losses if loss.claims]
    size, check = median(p.size for p in proved), median(p.check_seconds for p in proved)
    seconds = [loss.seconds for loss in losses]
    print(f"{len(losses):,} lost; {len(proved):,} certified ({len(proved) / len(losses):.2%})")
    print(f"By one knot: {sum(p.claims == 1 for p in proved) / len(losses):.1%}")
    print(f"Median: {size:.0f} bytes, checked in {check * 1e3:.2f} ms")
    print(f"Largest: {max(p.size for p in proved):,} bytes")
    print(
        f"To find and check: median {median(seconds) * 1e3:.1f} ms, "
        f"99th percentile {quantiles(seconds, n=100)[-1]:.2f} s, "
        f"mean {sum(seconds) / len(seconds) * 1e3:.0f} ms"
    )
    print("Not certified:", *(loss.seed for loss in losses if not loss.claims))
    print("False:", *(false := [loss.seed for loss in losses if loss.is_false]) or ["none"])
    return len(proved) >= 0.999 * len(losses) and size < 1000 and check < 0.01 and not false


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--explain", type=int, default=1000, help="how many of the losses")
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--worry-back", action="store_true")
    options = parser.parse_args()
    rules = Rules(draw=options.draw, worry_back=options.worry_back)
    results = enumerate(solve_many(range(1, options.deals + 1), rules, jobs=1), 1)
    lost = [seed for seed, result in results if result.verdict == "unwinnable"]
    warm_up(*CERTIFY_PARTS)
    passes = report([measure(seed, rules) for seed in lost])
    named = [cards_named(seed, rules) for seed in lost[: options.explain]]
    explained = sum(0 < count <= MOST_CARDS for count in named) / len(named)
    print(f"Explained with at most {MOST_CARDS} cards: {explained:.1%} of {len(named):,}")
    sys.exit(not (passes and explained >= 0.95))


if __name__ == "__main__":
    main()
