"""Integer arithmetic on whole rows at once. LLVM fits these to any processor's vectors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..board.layout import TALON_SIZE
from ..compiler import Array

ROW_WIDTH = 192
SECOND_WIDTH = 48
PLANE = 64
GROUP = 16

_BIT, _BYTE, _SHORT, _INT, _WORD = (ir.IntType(bits) for bits in (1, 8, 16, 32, 64))
_EIGHT_BITS = ir.VectorType(_BIT, 8)
_CHUNK = 32


def _vector_at(builder: Any, shorts: Any, length: int, index: Any = 0) -> Any:
    vectors = builder.bitcast(shorts, ir.VectorType(_SHORT, length).as_pointer())
    return builder.gep(vectors, [_WORD(index) if isinstance(index, int) else index])


def _pick(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(list(lanes)))


def _lowered(emit: Callable[..., Any], result: Any, *given: Any) -> Any:
    """`emit` gets the address of each array, and each number as a word."""
    signature = result(*[kind if isinstance(kind, types.Array) else types.int64 for kind in given])

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]
        return emit(builder, *values) or context.get_dummy_value()

    return signature, lower


def _emit_add_where(builder: Any, shorts: Any, bits: Any, amount: Any) -> None:
    kind, target = ir.VectorType(_SHORT, PLANE), _vector_at(builder, shorts, PLANE)
    single = builder.insert_element(kind(None), builder.trunc(amount, _SHORT), _INT(0))
    chosen = builder.bitcast(bits, ir.VectorType(_BIT, PLANE))
    amounts = builder.select(chosen, _pick(builder, single, [0] * PLANE), kind(None))
    builder.store(builder.add(builder.load(target, align=2), amounts), target, align=2)


def _emit_differences(builder: Any, left: Any, right: Any) -> Any:
    planes = [builder.load(_vector_at(builder, each, PLANE), align=2) for each in (left, right)]
    return builder.bitcast(builder.icmp_signed("!=", *planes), _WORD)


@contextmanager
def _each_bit(builder: Any, word: Any) -> Iterator[Any]:
    left = cgutils.alloca_once_value(builder, word)
    with cgutils.for_range(builder, builder.ctpop(word)):
        bits = builder.load(left)
        yield builder.cttz(bits, _BIT(True))
        builder.store(builder.and_(bits, builder.sub(bits, _WORD(1))), left)


@contextmanager
def _in_registers(builder: Any, numbers: Any, kind: Any, chunks: int) -> Iterator[list[Any]]:
    """In chunks, because LLVM takes a vector of any other length apart number by number."""
    vectors = builder.bitcast(numbers, kind.as_pointer())
    targets = [builder.gep(vectors, [_WORD(index)]) for index in range(chunks)]
    totals = [cgutils.alloca_once_value(builder, builder.load(t, align=2)) for t in targets]
    yield totals
    for total, target in zip(totals, targets, strict=True):
        builder.store(builder.load(total), target, align=2)


def _emit_exchange_rows(
    builder: Any, sums: Any, table: Any, old: Any, new: Any, places: Any, stride: Any
) -> None:
    kind = ir.VectorType(_SHORT, _CHUNK)
    with (
        _in_registers(builder, sums, kind, ROW_WIDTH // _CHUNK) as totals,
        _each_bit(builder, places) as bit,
    ):
        group = builder.mul(builder.udiv(bit, _WORD(GROUP)), stride)
        place = builder.add(group, builder.urem(bit, _WORD(GROUP)))
        for numbers, change in (old, builder.sub), (new, builder.add):
            number = builder.zext(builder.load(builder.gep(numbers, [place])), _WORD)
            row = builder.gep(table, [builder.mul(number, _WORD(ROW_WIDTH))])
            for index, total in enumerate(totals):
                chunk = builder.load(_vector_at(builder, row, _CHUNK, index), align=2)
                builder.store(change(builder.load(total), chunk), total)


def _emit_add_products(builder: Any, levels: Any, hidden: Any, weights: Any) -> None:
    kind, wide = ir.VectorType(_INT, _CHUNK // 2), ir.VectorType(_INT, _CHUNK)
    pairs = builder.bitcast(hidden, _INT.as_pointer())
    plane = builder.load(builder.bitcast(pairs, ir.VectorType(_INT, PLANE).as_pointer()), align=2)
    active = builder.bitcast(builder.icmp_signed("!=", plane, plane.type(None)), _WORD)
    with (
        _in_registers(builder, levels, kind, 2 * SECOND_WIDTH // _CHUNK) as totals,
        _each_bit(builder, active) as bit,
    ):
        pair = builder.insert_element(kind(None), builder.load(builder.gep(pairs, [bit])), _INT(0))
        repeated = _pick(builder, pair, [0] * kind.count)
        units = builder.sext(builder.bitcast(repeated, ir.VectorType(_SHORT, _CHUNK)), wide)
        row = builder.gep(weights, [builder.mul(bit, _WORD(2 * SECOND_WIDTH))])
        for index, total in enumerate(totals):
            chunk = builder.load(_vector_at(builder, row, _CHUNK, index), align=2)
            products = builder.mul(units, builder.sext(chunk, wide))
            even, odd = (_pick(builder, products, range(start, _CHUNK, 2)) for start in (0, 1))
            both = builder.add(even, odd)  # With the products, one instruction where there is one.
            builder.store(builder.add(builder.load(total), both), total)


def _talon_in_eights(builder: Any, talon: Any) -> Iterator[tuple[Any, Any]]:
    vectors = builder.bitcast(talon, ir.VectorType(_BYTE, 8).as_pointer())
    for index in range(TALON_SIZE // 8):
        yield _WORD(8 * index), builder.load(builder.gep(vectors, [_WORD(index)]), align=1)


def _emit_cards_at(builder: Any, talon: Any, slots: Any) -> Any:
    kind = ir.VectorType(_WORD, 8)
    cards = kind(None)
    for first, eight in _talon_in_eights(builder, talon):
        chosen = builder.bitcast(builder.trunc(builder.lshr(slots, first), _BYTE), _EIGHT_BITS)
        bits = builder.shl(kind([1] * 8), builder.zext(eight, kind))
        cards = builder.or_(cards, builder.select(chosen, bits, kind(None)))
    signature, name = ir.FunctionType(_WORD, [kind]), "llvm.vector.reduce.or.v8i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [cards])


def _emit_slots_of_card(builder: Any, talon: Any, card: Any) -> Any:
    slots = _WORD(0)
    for first, eight in _talon_in_eights(builder, talon):
        single = builder.insert_element(eight.type(None), builder.trunc(card, _BYTE), _INT(0))
        found = builder.icmp_signed("==", eight, _pick(builder, single, [0] * 8))
        found = builder.zext(builder.bitcast(found, _BYTE), _WORD)
        slots = builder.or_(slots, builder.shl(found, first))
    return slots


def _cards_at(typing_context: Any, talon: Any, slots: Any) -> Any:
    return _lowered(_emit_cards_at, types.int64, talon, slots)


def _slots_of_card(typing_context: Any, talon: Any, card: Any) -> Any:
    return _lowered(_emit_slots_of_card, types.int64, talon, card)


def _add_where(typing_context: Any, shorts: Any, bits: Any, amount: Any) -> Any:
    return _lowered(_emit_add_where, types.none, shorts, bits, amount)


def _differences(typing_context: Any, left: Any, right: Any) -> Any:
    return _lowered(_emit_differences, types.int64, left, right)


def _exchange_rows(
    typing_context: Any, sums: Any, table: Any, old: Any, new: Any, places: Any, stride: Any
) -> Any:
    return _lowered(_emit_exchange_rows, types.none, sums, table, old, new, places, stride)


def _add_products(typing_context: Any, levels: Any, hidden: Any, weights: Any) -> Any:
    return _lowered(_emit_add_products, types.none, levels, hidden, weights)


cards_at = cast(Callable[[Array, int], int], intrinsic(_cards_at))
"""The set of the cards in some slots of a talon."""
slots_of_card = cast(Callable[[Array, int], int], intrinsic(_slots_of_card))
"""The slots of a talon that name this card."""
add_where = cast(Callable[[Array, int, int], None], intrinsic(_add_where))
"""Add an amount to those of `PLANE` numbers whose bits are set in a word."""
differences = cast(Callable[[Array, Array], int], intrinsic(_differences))
"""A bit for each of `PLANE` places at which the numbers differ."""
exchange_rows = cast(
    Callable[[Array, Array, Array, Array, int, int], None], intrinsic(_exchange_rows)
)
"""At each of some places, take from the sums the table's row that the old number names, and add
the new one's. The places are the bits of a word, in `GROUP`s that start a stride apart."""
add_products = cast(Callable[[Array, Array, Array], None], intrinsic(_add_products))
"""Add to `SECOND_WIDTH` levels, of 32 bits, `PLANE` pairs of hidden units times their weights.
Most pairs are zero, and cost nothing."""
