"""How hard a player searches. Each network has an effort for each strength of player."""

from typing import NamedTuple

import numpy as np

QUICK, BEST, STRENGTHS = range(3)
QUICK_WITH_BURIED_CARDS = STRENGTHS
"""One more effort: only a lookahead can use face-down cards that have been seen."""


class Effort(NamedTuple):
    breadth: int
    """The views that a search expands, once it has found a way to show a card."""
    sample_breadth: int
    """The same, inside a sample."""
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
    first_samples: int = 0
    """The samples before any candidate is dropped."""
    doubt: int = 0
    """A candidate stays while it is within this many tenths of a standard error of the leader."""
    trust: int = 0
    """The weight of a leaf's own estimate beside its samples, in percent."""
    most_nodes: int = 0
    """The samples for one choice, or for one estimate, end soon after they have taken so many."""


EFFORT = np.dtype([(name, np.int64) for name in Effort._fields])
