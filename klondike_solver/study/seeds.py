"""Numbered deals, as many as you like: none is dealt until it is wanted."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ..game.deal import Deal
from ..game.dealers import parse_seed
from ..game.errors import InputError


@dataclass(frozen=True)
class Seeds:
    """Runs of consecutive seeds, in the order given. Iterating deals them."""

    runs: tuple[range, ...]
    dealer: str = "native"

    @property
    def count(self) -> int:
        # len() overflows at 2**63.
        return sum(run.stop - run.start for run in self.runs)

    def numbers(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def __iter__(self) -> Iterator[Deal]:
        return (Deal.from_seed(seed, self.dealer) for seed in self.numbers())


def parse_seeds(text: str, dealer: str = "native") -> Seeds:
    """Read inclusive ranges and numbers joined by commas, such as `1..100,719`."""
    parts = [part.strip() for part in text.split(",")]
    for part in parts[1:]:
        # Read as a list, 1..10,000 would be eleven deals.
        if len(part) == 3 and part.startswith("0") and part.isdigit():
            raise InputError(f"commas join seeds, so write {text!r} without thousands separators")
    runs = tuple(parse_run(part, dealer) for part in parts if part)
    if not runs:
        raise InputError("no seeds were given: write, say, 1..1000")
    return Seeds(runs, dealer)


def parse_run(text: str, dealer: str) -> range:
    """Read `7` or `1..100`."""
    first, dots, last = text.partition("..")
    if not dots:
        start, dash, stop = text.partition("-")
        if dash and start.strip().isdigit() and stop.strip().isdigit():
            raise InputError(f"{text!r} is not a seed: write a range as {start}..{stop}")
        seed = parse_seed(text, dealer)
        return range(seed, seed + 1)
    if not first.strip() or not last.strip():
        raise InputError(f"the range {text!r} needs both ends, as in 1..1000")
    low, high = parse_seed(first.strip(), dealer), parse_seed(last.strip(), dealer)
    if low > high:
        raise InputError(f"the range {text!r} runs backwards")
    return range(low, high + 1)
