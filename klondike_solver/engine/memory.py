"""Arrays that start small enough for the processor's cache, and grow within a limit."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .exports import ENTRY, copy_entries

Array: TypeAlias = NDArray[Any]
"""The kernel takes a struct as an array of one."""

GROWTH = 4
_MOST_ENTRIES = 1 << 31
_CACHE_LINE = 64
_FIRST_NODES = 256

_Arrays = TypeVar("_Arrays", bound=tuple[Any, ...])


def allocate(arrays: type[_Arrays], **shapes: int | tuple[int, int]) -> _Arrays:
    """One of the kernel's tuples, with zeros in each array. One that is not named has one row."""
    kinds = arrays.kinds  # type: ignore[attr-defined]
    return arrays(*[np.zeros(shapes.get(name, 1), dtype) for name, (dtype, _) in kinds.items()])


def aligned_zeros(length: int, dtype: np.dtype[Any]) -> Array:
    """Rows that straddle cache lines take twice as long to add."""
    memory = np.zeros(length * dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + length * dtype.itemsize].view(dtype)


def extended(array: Array, length: int) -> Array:
    """A longer copy. Its new pages take no memory until they are written."""
    longer = np.zeros(length, array.dtype)
    longer.view(np.uint8)[: array.nbytes] = array.view(np.uint8)  # Far quicker than by fields.
    return longer


def _next_length(array: Array, memory: int) -> int:
    """The last step is taken while the new array and the old still fit side by side."""
    most = min(memory * GROWTH // (GROWTH + 1) // array.itemsize, _MOST_ENTRIES)
    length = len(array) * GROWTH
    return min(most, memory // array.itemsize - len(array)) if length * GROWTH > most else length


def lengthened(array: Array, memory: int) -> Array | None:
    """A longer copy of the array, or None if `memory` does not allow one."""
    length = _next_length(array, memory)
    return extended(array, length) if length > len(array) else None


def rehashed(entries: Array, memory: int) -> Array | None:
    """A larger hash table with the same entries. None will do, since a full one only forgets."""
    if (length := _next_length(entries, memory)) <= len(entries):
        return None
    try:
        larger = np.zeros(length, entries.dtype)
    except MemoryError:
        return None
    copy_entries(entries, larger)
    return larger


class Queue:
    """States to visit, and a hash table of those that have been queued."""

    def __init__(self, node: np.dtype, memory: int, seen_memory: int) -> None:
        self.nodes, self.seen = np.empty(_FIRST_NODES, node), np.zeros(2 * _FIRST_NODES, ENTRY)
        self._memory, self._seen_memory = memory, seen_memory

    def grow(self) -> bool:
        if (nodes := lengthened(self.nodes, self._memory)) is None:
            return False
        self.nodes = nodes
        if (seen := rehashed(self.seen, self._seen_memory)) is not None:
            self.seen = seen
        return True
