"""The compiler's options, in one place."""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numpy.typing import NDArray

from .cache import read_entry, write_entry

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


class _Cache(NullCache):  # type: ignore[misc]
    """Numba's own cache misses edits to a callee's file, and fails on a damaged or full disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _entry(self, signature: Any, codegen: Any) -> str:
        source = Path(inspect.getfile(self._function)).read_bytes()
        key = repr((self._function.__module__, signature, codegen.magic_tuple())).encode()
        return f"{self._function.__name__}-{hashlib.sha256(source + key).hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        content = read_entry(self._entry(signature, context.codegen()))
        return CompileResult._rebuild(context, *pickle.loads(content)) if content else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            write_entry(self._entry(signature, result.codegen), dumps(result._reduce()))


def compiled(function: _Function) -> _Function:
    """An entry point: Python may call it, and its code is cached with all that it calls."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast(_Function, dispatcher)


def subroutine(function: _Function) -> _Function:
    """For compiled callers only. Without a wrapper for Python it compiles much sooner."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """A subroutine that is always merged into its callers."""
    decorate = numba.njit(no_cpython_wrapper=True, **_OPTIONS | {"forceinline": True})
    return cast(_Function, decorate(function))
