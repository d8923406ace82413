"""Arrays that start small enough for the processor's cache, and grow within a limit."""

import numpy as np

from .jit.compiler import Records
from .prune.table import copy_entries

_GROWTH = 4
_MOST_ENTRIES = 1 << 31


def _larger(array: Records, memory: int) -> Records | None:
    """Zeros. The last step is taken while the new array and the old still fit side by side."""
    most = min(memory * _GROWTH // (_GROWTH + 1) // array.itemsize, _MOST_ENTRIES)
    size = len(array) * _GROWTH
    if size * _GROWTH > most:
        size = min(most, memory // array.itemsize - len(array))
    try:
        return np.zeros(size, array.dtype) if size > len(array) else None
    except MemoryError:
        return None


def lengthened(array: Records, memory: int) -> Records | None:
    """A longer copy of the array, or None if `memory` does not allow one."""
    if (longer := _larger(array, memory)) is not None:
        longer[: len(array)] = array
    return longer


def rehashed(table: Records, memory: int) -> Records | None:
    """A larger table with the same entries, or None if `memory` does not allow one."""
    if (larger := _larger(table, memory)) is not None:
        copy_entries(table, larger)
    return larger
