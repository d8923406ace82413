"""The compiler's options, in one place."""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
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


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Optimised in one go. Numba's other two rounds are there to remove reference counts."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _SubroutineLibrary(_EntryLibrary):
    """Only ever linked into an entry point, so it needs no machine code of its own."""

    # Numba would write the address of a function's Python globals into that machine code.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _dispatcher(function: Callable[..., Any], library: type, **options: bool) -> Any:
    class Pipeline(Compiler):  # type: ignore[misc]
        def __init__(self, typing: Any, target: Any, _: None, *rest: Any) -> None:
            code = library(target.codegen(), function.__qualname__)
            code.enable_object_caching()
            super().__init__(typing, target, code, *rest)

    dispatcher = numba.njit(pipeline_class=Pipeline, **_OPTIONS | options)(function)
    # Or a function is compiled again for every constant that is passed to it.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template_for(
        tuple(map(numba.types.unliteral, kinds)), named
    )
    return dispatcher


def compiled(function: _Function) -> _Function:
    """An entry point: Python may call it, and its code is cached with all that it calls."""
    dispatcher = _dispatcher(function, _EntryLibrary)
    dispatcher._cache = _Cache(function)
    return cast(_Function, dispatcher)


def subroutine(function: _Function) -> _Function:
    """For compiled callers only: a call from Python would crash."""
    return cast(_Function, _dispatcher(function, _SubroutineLibrary, no_cpython_wrapper=True))


def inlined(function: _Function) -> _Function:
    """A subroutine that is always merged into its callers."""
    options = {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, _dispatcher(function, _SubroutineLibrary, **options))
