"""One test on sixteen columns of a table at once. LLVM uses what vectors the processor has."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from . import Words

WIDTH = 16
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WIDTH)
_FIRST_LANE = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)


def _define_sieve(typing_context: Any, table: Any, first: Any, masks: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        array, shared = context.make_array(table)(context, builder, arguments[0]), _VECTOR(None)
        for row, mask in enumerate(cgutils.unpack_tuple(builder, arguments[2])):
            at = cgutils.get_item_pointer(
                context, builder, table, array, [_WORD(row), arguments[1]]
            )
            words = builder.load(builder.bitcast(at, _VECTOR.as_pointer()), align=8)
            one = builder.insert_element(_VECTOR(None), mask, _WORD(0))
            every = builder.shuffle_vector(one, one, _FIRST_LANE)
            shared = builder.or_(shared, builder.and_(words, every))
        passed = builder.icmp_signed("==", shared, _VECTOR(None))
        return builder.zext(builder.bitcast(passed, ir.IntType(WIDTH)), _WORD)

    return types.int64(table, types.int64, masks), emit


sieve = cast(Callable[[Words, int, tuple[int, ...]], int], intrinsic(_define_sieve))
"""A bit for each column, from `first` on, that shares no bit with the mask of any row."""
