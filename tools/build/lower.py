"""The first step: Numba turns the kernel into LLVM code that suits any processor.

    python -m tools.build.lower FOLDER HALF

It changes how Numba works, so it has a process to itself. `engine/library.py` describes how the
entry points are called.
"""

import gc
import json
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import callconv, cgutils, codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.np.arrayobj import populate_array
from numpy.lib.format import dtype_to_descr

from klondike_solver.engine.manifest import symbol_of

from .folder import DESCRIPTION, EMBEDDED, HALVES, code_of

_WORD, _INT = ir.IntType(64), ir.IntType(32)
_FAILURES = (IndexError, ValueError, ZeroDivisionError, AssertionError, Exception)
_OTHER_HALF = ("blind", "grading", "shortest")
_NUMBERS = {int: types.int64, bool: types.boolean}


def _take_over_from_numba() -> list[Any]:
    """Stop it where it has written a function's code. Returns a list that will have all of those.

    Optimising would fix this machine's pointer size and vector widths in Numba's own helpers, and
    linking each function with all that it calls would take a quarter of the time.
    """
    modules = []

    def set_layout(library: Any, module: Any) -> None:
        module.data_layout = library._codegen._data_layout

    def finalize(library: Any) -> None:
        library._finalized = True
        modules.append(library._final_module)

    def fail(convention: Any, builder: Any, kind: type, *_: Any, **__: Any) -> None:
        """With a number, in place of a pickled exception that holds this machine's paths."""
        builder.ret(_INT(1 + next(n for n, each in enumerate(_FAILURES) if issubclass(kind, each))))

    codegen.CPUCodeLibrary._optimize_functions = set_layout
    codegen.CPUCodeLibrary.finalize = finalize
    codegen.CPUCodeLibrary.add_linking_library = lambda library, other: other._ensure_finalized()
    codegen.JITCodeLibrary.get_pointer_to_function = lambda library, name: 0
    codegen.JITCPUCodegen.set_env = lambda *_: None
    callconv.CPUCallConv.return_user_exc = fail
    return modules


def _hints(annotated: Any) -> dict[str, Any]:
    return get_type_hints(annotated, include_extras=True)


def _is_named_tuple(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, tuple)


def _dtype_and_dimensions(hint: Any) -> tuple[np.dtype[Any], int]:
    """A struct has no dimensions."""
    plain, dtype, *dimensions = get_args(hint)
    return np.dtype(dtype), 0 if plain is Any else dimensions[0] if dimensions else 1


def _numba_type(hint: Any) -> Any:
    if hint in (int, bool):
        return _NUMBERS[hint]
    if _is_named_tuple(hint):
        return types.BaseTuple.from_types([*map(_numba_type, _hints(hint).values())], hint)
    dtype, dimensions = _dtype_and_dimensions(hint)
    element = numba.from_dtype(dtype)
    return types.Array(element, dimensions, "C") if dimensions else element


def _argument(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        members = [_argument(context, builder, member, words) for member in kind]
        return context.make_tuple(builder, kind, members)
    if isinstance(kind, types.Record):
        return builder.inttoptr(next(words), context.get_value_type(kind))
    if kind == types.boolean:
        return builder.icmp_signed("!=", next(words), _WORD(0))
    if kind == types.int64:
        return next(words)
    array = context.make_array(kind)(context, builder)
    address = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(kind.ndim)]
    strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, address, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


def _callable_from_c(name: str, compiled: Any, result_count: int) -> Any:
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(name)
    function = ir.Function(module, ir.FunctionType(_INT, [_WORD.as_pointer()]), symbol_of(name))
    builder = ir.IRBuilder(function.append_basic_block())

    def word(index: int) -> Any:
        return builder.gep(function.args[0], [_WORD(index)])

    words = (builder.load(word(index)) for index in count())
    arguments = [_argument(context, builder, kind, words) for kind in signature.args]
    callee, returned = context.declare_function(module, compiled.fndesc), signature.return_type
    status, value = context.call_conv.call_function(
        builder, callee, returned, signature.args, arguments
    )
    if isinstance(returned, types.BaseTuple):
        results = [*zip(cgutils.unpack_tuple(builder, value), returned, strict=True)]
    else:
        results = [] if returned == types.none else [(value, returned)]
    assert len(results) == result_count, f"{name} does not return what its annotation says"
    for index, (result, kind) in enumerate(results):
        builder.store(context.cast(builder, result, kind, types.int64), word(index))
    builder.ret(builder.select(status.is_error, status.code, _INT(0)))
    return binding.parse_assembly(str(module))


class _Description:
    """The exports, in the form in which `engine/library.py` reads them."""

    def __init__(self) -> None:
        self.dtypes: list[Any] = []
        self.failures = [kind.__name__ for kind in _FAILURES]
        self.constants: dict[str, Any] = {}
        self.structs: dict[str, int] = {}
        self.tuples: dict[str, Any] = {}
        self.entry_points: dict[str, Any] = {}

    def number_of(self, dtype: np.dtype[Any]) -> int:
        if (descr := dtype_to_descr(dtype)) not in self.dtypes:
            self.dtypes.append(descr)
        return self.dtypes.index(descr)

    def kind_of(self, hint: Any) -> Any:
        if hint in (int, bool):
            return None
        if _is_named_tuple(hint):
            return hint.__name__
        dtype, dimensions = _dtype_and_dimensions(hint)
        return [self.number_of(dtype), dimensions]


@global_compiler_lock  # type: ignore[untyped-decorator]
def lower(folder: Path, half: str) -> None:
    description, modules = _Description(), _take_over_from_numba()
    exports = "embedded.exports" if half == EMBEDDED else "exports"
    for name, value in vars(import_module(f"klondike_solver.kernel.{exports}")).items():
        if isinstance(value, Dispatcher):
            *hints, returned = _hints(value.py_func).values()
            results = 0 if returned is type(None) else len(get_args(returned)) or 1
            description.entry_points[name] = [*map(description.kind_of, hints)], results
            if half in (EMBEDDED, HALVES[value.__module__.split(".")[2] in _OTHER_HALF]):
                value.compile(arguments := tuple(map(_numba_type, hints)))
                value.overloads[arguments].library._ensure_finalized()
                modules.append(_callable_from_c(name, value.overloads[arguments], results))
        elif isinstance(value, np.dtype):
            description.structs[name] = description.number_of(value)
        elif _is_named_tuple(value):
            kinds = {field: description.kind_of(hint) for field, hint in _hints(value).items()}
            description.tuples[name] = kinds, [*value._field_defaults.values()]
        elif not name.startswith("_"):
            description.constants[name] = value
    for module in modules[1:]:
        modules[0].link_in(module)
    code_of(folder, half).write_text(str(modules[0]), "utf-8")
    if half != HALVES[1]:
        (folder / DESCRIPTION).write_text(json.dumps(vars(description)), "utf-8")


if __name__ == "__main__":
    gc.disable()  # It ends soon, and sweeping Numba's millions of objects is slow.
    lower(Path(sys.argv[1]), sys.argv[2])
    os._exit(0)
