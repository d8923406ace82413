"""All that the depth-first search keeps from one slice to the next."""

from typing import Annotated, NamedTuple

import numpy as np

from ..board.game import STATE
from ..compiler import Array, Words, inlined
from ..prune.hashing import Entries
from ..prune.nogoods import NOGOOD
from ..prune.workspace import MET, TRAP, TRIAL, Workspace

FRAME = np.dtype(
    [
        ("state", STATE),
        ("points", np.int64),
        ("length", np.int64),  # Of the path that leads here, forced moves included.
        ("landings", np.int64),  # The moves not yet tried.
        ("homings", np.int64),
        ("move", np.int64),  # The one being tried.
        ("advice", np.int64),  # The one to try next, if a knot's escape suggested it.
        ("suspects", NOGOOD),  # The knots of the moves that failed, as one.
        ("has_too_many_suspects", np.int64),  # For a trial to decide.
        ("first_outline", np.int64),  # Of the traps that may hold what follows.
    ]
)
SEARCH = np.dtype(
    [
        ("floor", np.int64),
        ("has_new_start", np.int64),
        ("first_points", np.int64),  # What a line has at the start.
        ("line_length", np.int64),
        ("has_found", np.int64),  # A line that the caller has not been told of yet.
        ("depth", np.int64),
        ("states", np.int64),
        ("run", np.int64),
        ("next_restart", np.int64),
        ("stored", np.int64),  # How many failures have been written to the hash table.
        ("most_stored", np.int64),  # How many may be, before it must grow.
        ("detour_starts", np.int64),  # In nodes.
        ("detour_ends", np.int64),
        ("is_on_detour", np.int64),
        ("first_outline", np.int64),  # Of the traps that hold in the game being searched.
    ]
)


class Memory(NamedTuple):
    searches: Annotated[Array, SEARCH]  # Just one.
    frames: Annotated[Array, FRAME]
    path: Words  # With room for a move from each frame, and the forced ones.
    line: Words  # The best path so far.
    entries: Entries
    nogoods: Annotated[Array, NOGOOD]
    trials: Annotated[Array, TRIAL]  # Just one.
    met: Annotated[Array, MET]
    traps: Annotated[Array, TRAP]
    outlines: Annotated[Array, np.int64, 2]


@inlined
def workspace_of(memory: Memory) -> Workspace:
    return Workspace(memory.trials, memory.met, memory.traps, memory.outlines)


@inlined
def clear_entries(memory: Memory) -> None:
    for index in range(len(memory.entries)):
        memory.entries[index].key = 0
