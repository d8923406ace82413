"""All that the blind player works with: the rules, how hard to try, and its memory."""

from typing import Annotated, NamedTuple

import numpy as np

from ..board.layout import COLUMN_COUNT
from ..compiler import Array, Struct, Words
from .calibration import CIRCUMSTANCES
from .effort import EFFORT
from .network import NETWORK, SCRATCH_FIELDS
from .view import VIEW

FEW_NODES = 1 << 10
"""For a search that is made very often, and need not be complete."""
FIRST_NODES = 1 << 13
"""Enough for any search but the one for a finish, which may need the nodes to grow."""
MOST_NODES = 1 << 18
MOST_LEAVES = 1024
MOST_CANDIDATES = 16
MOST_SAMPLES = 512
MOST_STEPS = 2048
CACHE_SIZE = 1 << 14
RECENT_SIZE = 1 << 11

_RULES = (
    "draw",
    "worry_back",
    "any_space",
    "shows_top",  # A draw shows only the card that it leaves on top.
    "scouts",  # To look through the stock before any choice is made.
    # What each event scores.
    "to_foundation",
    "waste_to_column",
    "turn_up",
    "recycle",
    "foundation_to_column",
    "stops_at_zero",  # Where a table has another floor, scores here count from that.
    # The game is over when `enough` of the `wanted` cards are home, with `least_score` points.
    "wanted",
    "enough",
    "least_score",
    "has_target",  # Other than the win.
    "has_score_target",
    "chance_weight",  # This and the next say what a value is: see `goal.py`.
    "move_price",
    "minds_recycles",  # They cost points, and points are what is played for.
    "cashes_out",  # To take what points it can, once the game is lost.
)
_UNCORRECTED = (
    "chance",
    "score",
    "room",  # For more points.
    "share",  # Of that room, which is expected to be filled.
    "weight",  # Of the rules.
)

SEARCHER = np.dtype(
    [
        *SCRATCH_FIELDS,
        *[(name, np.int64) for name in (*_RULES, "strength")],
        ("effort", EFFORT),
        ("face_down", np.int64, (COLUMN_COUNT, COLUMN_COUNT - 1)),  # Buried cards, or NO_CARD.
        ("search_number", np.int64),
        ("nodes", np.int64),  # Of all the searches for the present line, but the last.
        ("node_count", np.int64),
        ("leaf_count", np.int64),
        ("open_count", np.int64),  # The nodes that wait to be expanded.
        ("spent", np.int64),  # The nodes that a race's samples took, now or when they were cached.
        ("least_gain", np.int64),  # In thrift, for a node to be searched again.
        ("ran_out", np.int64),  # Whether the last search for a finish ran out of nodes.
        ("is_proved", np.int64),  # Whether, if the last line ends in a loss, every line does.
        ("length", np.int64),  # Of the line so far.
        ("kept", np.int64),  # How many of its steps are known not to lead in a circle.
        ("circles", np.int64),  # Whether the next step must be one that cannot.
        # What the last estimate was made from, for fitting the curves of calibration.
        ("circumstances", np.int64, CIRCUMSTANCES),
        ("uncorrected", [(name, np.int64) for name in _UNCORRECTED]),
        ("deck", np.int64, 52),
        ("steps", np.int64, MOST_STEPS),
        ("trail", np.int64, MOST_STEPS),
        ("results", np.int64, (MOST_CANDIDATES, MOST_SAMPLES)),
        ("standings", np.float64, MOST_CANDIDATES),
        ("estimates", np.int64, (RECENT_SIZE, 3)),  # A key, a chance, and the value still to come.
        ("samples", np.int64, (CACHE_SIZE, 4)),  # The same, and the nodes that it took.
    ],
    align=True,
)


class Player(NamedTuple):
    searcher: Annotated[Struct, SEARCHER]
    network: Annotated[Struct, NETWORK]
    nodes: Annotated[Array, VIEW]
    visited: Words  # A hash table of the nodes, with two entries for each.
    stack: Words  # With an entry for each node.
    leaves: Annotated[Array, VIEW]
    held: Annotated[Array, VIEW]
    """The candidates, and after them the views named below."""


PRESENT, PROBE, ROOT, SAMPLE, HELD_COUNT = range(MOST_CANDIDATES, MOST_CANDIDATES + 5)
