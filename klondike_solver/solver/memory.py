"""Arrays that start small enough for the processor's cache, and grow within a limit."""

import numpy as np

from ..kernel.jit.compiler import Records
from ..kernel.prune.table import ENTRY, copy_entries

_GROWTH = 4
_SMALLEST = 1 << 11
_MOST_ENTRIES = 1 << 31


def _grown_size(needed: int, memory: int, dtype: np.dtype) -> int:
    """The least step of a ladder that ends where an array and the one before it just fit."""
    size = min(memory * _GROWTH // (_GROWTH + 1) // dtype.itemsize, _MOST_ENTRIES)
    while size // _GROWTH >= max(needed, _SMALLEST):
        size //= _GROWTH
    return size


def _allocate(size: int, dtype: np.dtype) -> Records | None:
    try:
        return np.zeros(size, dtype)
    except MemoryError:
        return None


def table_for(entries: int, memory: int, table: Records | None = None) -> Records:
    """A table with room for so many entries if `memory` allows, holding those of `table`."""
    if table is None:
        return np.zeros(_grown_size(2 * entries, memory, ENTRY), ENTRY)
    if len(table) >= 2 * entries or (size := _grown_size(2 * entries, memory, ENTRY)) <= len(table):
        return table
    if (larger := _allocate(size, ENTRY)) is None:
        return table
    copy_entries(table, larger)
    return larger


def lengthened(array: Records, memory: int) -> Records | None:
    """A longer copy of the array, or None if `memory` does not allow one."""
    size = _grown_size(len(array) + 1, memory, array.dtype)
    if size <= len(array) or (longer := _allocate(size, array.dtype)) is None:
        return None
    longer[: len(array)] = array
    return longer
