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


def _compile(function: _Function, **options: bool) -> _Function:
    folder = cache_folder()
    # Numba reads its cache setting while decorating. Other users of Numba keep their own.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        decorate = numba.njit(
            cache=folder is not None,
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,  # Nothing allocates, so nothing needs reference counts.
            **options,
        )
        return cast(_Function, decorate(function))
    finally:
        numba.config.CACHE_DIR = theirs


def compiled(function: _Function) -> _Function:
    return _compile(function)


def inlined(function: _Function) -> _Function:
    """Compiled, and always merged into its callers."""
    return _compile(function, forceinline=True)
