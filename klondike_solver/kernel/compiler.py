"""The compiler's options, in one place."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from .cache import cache_folder

Record: TypeAlias = Any
"""One element of a NumPy record array, which compiled code treats as a struct."""
Records: TypeAlias = NDArray[Any]
Words: TypeAlias = NDArray[np.int64]

_Function = TypeVar("_Function", bound=Callable[..., Any])


_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "forceinline": False,  # Left unsaid, it is inherited from the first caller.
    "no_cfunc_wrapper": True,
    "_nrt": False,  # Nothing allocates, so nothing needs reference counts.
}


def compiled(function: _Function) -> _Function:
    """An entry point: Python may call it, and its code is cached with all that it calls."""
    folder = cache_folder()
    # Numba reads its cache setting while decorating. Other users of Numba keep their own.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(_Function, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def subroutine(function: _Function) -> _Function:
    """For compiled callers only. Without a wrapper for Python it compiles much sooner."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """A subroutine that is always merged into its callers."""
    decorate = numba.njit(no_cpython_wrapper=True, **_OPTIONS | {"forceinline": True})
    return cast(_Function, decorate(function))
