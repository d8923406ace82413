"""Single instructions that Python cannot spell. LLVM supplies them on every processor."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_ZERO_IS_UNDEFINED = ir.Constant(ir.IntType(1), False)


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def define(typing_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, words: emit(builder, words[0])

    return cast(Callable[[int], int], intrinsic(define))


def _define_shift_right(typing_context: Any, word: Any, places: Any) -> Any:
    signature = types.int64(types.int64, types.int64)
    return signature, lambda _, builder, __, words: builder.lshr(*words)


count = _unary(lambda builder, word: builder.ctpop(word))
trailing_zeros = _unary(lambda builder, word: builder.cttz(word, _ZERO_IS_UNDEFINED))
leading_zeros = _unary(lambda builder, word: builder.ctlz(word, _ZERO_IS_UNDEFINED))
shift_right = cast(Callable[[int, int], int], intrinsic(_define_shift_right))
"""A logical shift: zeros come in from the left."""
