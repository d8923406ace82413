"""The time to deal a numbered deck, and to read a deal in each format.

python -m benchmarks.dealing [--deals N]
"""

import argparse
import timeit
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat

from klondike_solver.formats.deals import FORMATS, parse_deals, write_deal
from klondike_solver.game.deal import Deal
from klondike_solver.game.dealers import DEALERS, deal_deck


def report(name: str, work: Callable[[], Iterable[object]], count: int) -> None:
    seconds = min(timeit.repeat(lambda: deque(work(), maxlen=0), number=1, repeat=5))
    print(f"{name:18} {seconds / count * 1e6:8.1f} µs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    count = parser.parse_args().deals
    seeds = range(100_000, 100_000 + count)
    for dealer in DEALERS:
        report(f"deal {dealer}", lambda name=dealer: map(deal_deck, seeds, repeat(name)), count)
    for name in FORMATS:
        text = "\n\n".join(write_deal(Deal.from_seed(seed), name) for seed in seeds)
        report(f"read {name}", partial(parse_deals, text), count)


if __name__ == "__main__":
    main()
