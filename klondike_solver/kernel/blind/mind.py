"""All that one thread's player thinks with: the rules, how hard to try, and its memory."""

from typing import NamedTuple

import numpy as np

from ..jit.compiler import Record, Records
from .network import SCRATCH_FIELDS

MOST_NODES = 1 << 18
MOST_LEAVES = 1024
MOST_CANDIDATES = 16
MOST_SAMPLES = 512
MOST_STEPS = 1024
CACHE_SIZE = 1 << 14

_RULES = (
    "draw",
    "worry_back",
    "any_space",
    "for_money",  # To value the cards that go home, and not the win.
    "cashes_out",  # To take home what cards it can, once the game is lost.
    "scouts",  # To draw through the stock before anything else.
)


class Effort(NamedTuple):
    breadth: int
    """The sights that a search expands, once it has found a way to show a card."""
    stock_samples: int
    """The orders of an unseen stock over which a chance is averaged."""
    candidates: int = 1
    """The leaves that the lookahead compares. One is no lookahead."""
    alike: int = 1
    """How many of those may start with the same step."""
    margin: int = 0
    """How far a candidate may be behind the first in an even game, in thousandths."""
    depth: int = 1
    """The times that cards show in one sample."""
    rounds: int = 1
    """The samples for each unknown card."""
    sample_breadth: int = 0
    """`breadth`, inside a sample."""
    first_heat: int = 0
    """The samples before any candidate is dropped."""
    doubt: int = 0
    """A candidate stays while it is within this many tenths of a standard error of the leader."""
    trust: int = 0
    """The weight of a leaf's own estimate beside its samples, in percent."""


MIND = np.dtype(
    [
        *SCRATCH_FIELDS,
        *[(name, np.int64) for name in (*_RULES, *Effort._fields)],
        ("search_number", np.int64),
        ("node_count", np.int64),
        ("leaf_count", np.int64),
        ("ran_out", np.int64),  # Whether the last search for a finish ran out of nodes.
        ("is_proved", np.int64),  # Whether none did on the way to the last line's end.
        ("deck", np.int64, 52),
        ("steps", np.int64, MOST_STEPS),
        ("trail", np.int64, MOST_STEPS),
        ("results", np.int64, (MOST_CANDIDATES, MOST_SAMPLES)),
        ("standings", np.float64, MOST_CANDIDATES),
        ("cache", np.int64, (CACHE_SIZE, 2)),
        ("visited", np.int64, 2 * MOST_NODES),
        ("stack", np.int64, MOST_NODES),
    ],
    align=True,
)


class Player(NamedTuple):
    mind: Record
    network: Record
    nodes: Records
    leaves: Records
    held: Records
    """The candidates, and after them the sights named below."""


PRESENT, PROBE, SAMPLE, HELD_COUNT = range(MOST_CANDIDATES, MOST_CANDIDATES + 4)
