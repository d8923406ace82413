"""All that the lazy search keeps from one slice to the next."""

from typing import NamedTuple

import numpy as np

from ..board.game import STATE
from ..jit.compiler import Records, Words
from .outlook import OUTLOOK

FRAME = np.dtype(
    [
        ("state", STATE),
        ("points", np.int64),
        ("length", np.int64),  # Of the path that leads here, forced moves included.
        ("landings", np.int64),  # The moves not yet tried, or for a choice the goals.
        ("homings", np.int64),
        ("move", np.int64),  # The one being tried.
        ("wanted", np.int64),  # By all that has failed here.
        ("choice", np.int64),  # The depth of the last choice: its own, if it is one.
        # Only a choice has the rest.
        ("outlook", OUTLOOK),
        ("options", np.int64),
        ("untried", np.int64),  # Those of them that have not failed yet.
        ("attempt", np.int64),  # A number for its present goal that no other has had.
    ]
)
SEARCH = np.dtype(
    [
        ("floor", np.int64),
        ("line_length", np.int64),
        ("depth", np.int64),
        ("nodes", np.int64),
        ("attempts", np.int64),
        ("stored", np.int64),  # The number of the last failure. Numbers are never used again.
        ("forgotten", np.int64),  # Failures up to this one belong to other questions.
    ]
)
FAILURE = np.dtype(
    [("state", STATE)] + [(name, np.int64) for name in ("options", "slack", "wanted", "older")]
)
DEAD_END = np.dtype([(name, np.int64) for name in ("attempt", "key", "wanted")])

_DEEPEST = 256
"""A card moves twice at most, and a move takes two frames at most."""
_MOST_FAILURES = 1 << 19
_BUCKETS = 1 << 16
_DEAD_ENDS = 1 << 11


class LazyMemory(NamedTuple):
    searches: Records  # Just one.
    frames: Records
    path: Words
    line: Words  # The best path so far.
    failures: Records
    newest: Words  # For each bucket of stocks, the number of its last failure.
    dead_ends: Records  # Approaches that have failed.


def lazy_memory() -> LazyMemory:
    return LazyMemory(
        np.zeros(1, SEARCH),
        np.empty(_DEEPEST, FRAME),
        np.empty(_DEEPEST, np.int64),
        np.empty(_DEEPEST, np.int64),
        np.empty(_MOST_FAILURES, FAILURE),
        np.zeros(_BUCKETS, np.int64),
        np.zeros(_DEAD_ENDS, DEAD_END),
    )


def lazy_share(memory: LazyMemory, limit: int) -> LazyMemory:
    """As much of it as is due to the lazy search, of `limit` bytes for both searches."""
    failures = max(limit // 10 // FAILURE.itemsize, 1)
    return (
        memory
        if failures >= _MOST_FAILURES
        else memory._replace(failures=memory.failures[:failures])
    )
