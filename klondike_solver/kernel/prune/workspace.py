"""The memory that the trials of one search share."""

from typing import NamedTuple

import numpy as np

from ..compiler import Array, Words
from .relaxation import FACTS

DEEPEST = 1024
"""With worry-back, a trial wanders through many heights of the foundations before it backs up."""

_FRAME = np.dtype(
    [(name, np.int64) for name in ("step", "landings", "homings", "may_recycle", "first_outline")]
)
TRIAL = np.dtype(
    [
        ("frames", _FRAME, DEEPEST),
        ("number", np.int64),  # Of the present trial. Entries of earlier ones count as empty.
        ("nodes", np.int64),  # Of all trials.
        ("last_node", np.int64),
        ("traps", np.int64),  # How many have been kept.
        ("most_traps", np.int64),  # How many the arrays may grow to hold.
        ("size", np.int64),  # The steps of the last trial.
        ("chosen", np.int64),  # The cards that had a choice in it.
        ("leaving", np.int64),  # The knots of the traps that it met, as one.
        ("homing", np.int64),
        ("escape", np.int64),  # The first move of the line by which it escaped.
    ]
)
MET = np.dtype([("trial", np.int64), ("step", np.int64)])
TRAP = np.dtype(
    [("facts", FACTS)]
    + [(name, np.int64) for name in ("leaving", "homing", "slack", "recycles_left")]
)
OUTLINE_ROWS = 3
"""A trap's *outline* is a column of words: the cards that have certainly moved and those that
certainly have not, which rule it out for nearly all facts, and then its number."""


class Workspace(NamedTuple):
    trials: Array  # Just one.
    met: Array
    traps: Array  # The steps of the present trial come after those that have been kept.
    outlines: Words
