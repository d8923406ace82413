"""An engine is the caller's block of memory: one record, and then regions that share the rest."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, cast

import numpy as np
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from ..board.game import GAME, RULES
from ..board.layout import LAYOUT, TALON_SIZE
from ..compiler import Array, Struct, inlined, subroutine
from ..lazy import memory as lazy
from ..lines.replay import HOUSE_RULES, TOTALS
from ..lines.spelling import SPELLING_BUFFER
from ..prove import memory as knots
from ..prove.reveal import REVEAL_SEARCH
from ..prune.nogoods import NOGOOD
from ..prune.workspace import MET, OUTLINE_ROWS, TRAP, TRIAL
from .interface import ANSWER, MOVE

BYTE, WORD = np.dtype(np.int8), np.dtype(np.int64)
WORD_SIZE = WORD.itemsize
CACHE_LINE = 64

_FRAMES = 4096
MOST_STEPS = 8192
_MOST_MOVES = 3 * MOST_STEPS + 2 * TALON_SIZE * (TALON_SIZE + 1)
"""A step, or a search's move, may need a column emptied and a hop, and a stock card two passes."""
# The other lengths are those of `engine/lines.py`, so that both search alike.
_MET = _BUCKETS = _MOST_NOGOODS = 1 << 16
_DEAD_ENDS = 1 << 11
_MOST_TRAPS = _MOST_FAILURES = 1 << 19
_ROW_STAGGER = 104


def _record(**fields: Any) -> np.dtype[Any]:
    """Each field starts at a whole word."""
    kinds = [*map(np.dtype, fields.values())]
    *offsets, size = np.cumsum([0] + [-(-kind.itemsize // 8) * 8 for kind in kinds]).tolist()
    return np.dtype({"names": [*fields], "formats": kinds, "offsets": offsets, "itemsize": size})


def _words(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, WORD)


TABLE = _record(layout=LAYOUT, totals=TOTALS, unknown=WORD)
"""A position. Its `unknown` cards are stand-ins."""
REGION = _record(start=WORD, size=WORD)
"""An address, and a number of bytes."""

STEP = np.dtype(
    [(name, np.int32) for name in ("parent", "rank", "place", "is_headway", "length")]
    + [("moves", np.int32, 3)]
)
"""The last moves of a way to make headway: see `ways.py`."""

_SEARCH = _record(
    table=TABLE,
    rules=RULES,
    game=GAME,
    **_words("stage", "turn_ends", "has_begun_knots", "verdict", "stopped_by", "length"),
    # The search with knots.
    knots=(knots.SEARCH, (1,)),
    trials=(TRIAL, (1,)),
    frames=(knots.FRAME, _FRAMES),
    path=(WORD, _FRAMES),
    line=(WORD, _FRAMES),
    met=(MET, _MET),
    entries=REGION,  # At one end of the room for them.
    # The lazy search.
    lazy=(lazy.SEARCH, (1,)),
    lazy_frames=(lazy.FRAME, lazy.DEEPEST_LAZY_FRAME),
    lazy_path=(WORD, lazy.DEEPEST_LAZY_FRAME),
    newest=(WORD, _BUCKETS),
    dead_ends=(lazy.DEAD_END, _DEAD_ENDS),
    # The search for an unknown card.
    reveal=REVEAL_SEARCH,
    spelling=SPELLING_BUFFER,
)

ENGINE = _record(
    # `sdk/c/klondike.c` reads these.
    message=(BYTE, 128),
    network_file=(BYTE, 32),
    moves=(MOVE, _MOST_MOVES),
    # The question.
    **_words("question", "stage", "last_node", "slice"),
    work=WORD,  # The nodes, and what other work is worth in nodes.
    rules=HOUSE_RULES,
    start=TABLE,
    answer=ANSWER,
    real=(WORD, _MOST_MOVES),  # The last line that was spelled.
    search=_SEARCH,
    step=WORD,  # How far a hint or the odds have come.
    tables=(TABLE, 3),
    # For a hint.
    steps=(STEP, MOST_STEPS),
    step_count=WORD,
    # For a grade.
    **_words("games", "losses", "dice"),
    # For the odds.
    **_words("network", "network_number", "player_nodes", "cases", "millionths", "knows_face_down"),
    # For what is done at once, and leaves the question as it is.
    spare=TABLE,
    spare_rules=HOUSE_RULES,
    scratch=(WORD, 64),
    # All that follows this record, and its parts.
    room=REGION,
    **dict.fromkeys(("failures", "nogoods", "traps", "outlines", "room_for_entries"), REGION),
)
Engine: TypeAlias = Annotated[Struct, ENGINE]

_RECORD_SIZE = -(-ENGINE.itemsize // CACHE_LINE) * CACHE_LINE
_FAILURE_SIZE, _NOGOOD_SIZE, _TRAP_SIZE = lazy.FAILURE.itemsize, NOGOOD.itemsize, TRAP.itemsize
_OUTLINE_SIZE = OUTLINE_ROWS * WORD_SIZE


def _array(context: Any, builder: Any, kind: Any, arguments: Any, rows: int) -> Any:
    array, (start, size, *_) = context.make_array(kind)(context, builder), arguments
    width = size.type(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    length = builder.udiv(size, builder.mul(width, size.type(rows)))
    shape, strides = [size.type(rows), length], [builder.mul(length, width), width]
    data = builder.inttoptr(start, array.data.type)
    populate_array(array, data, shape[-kind.ndim :], strides[-kind.ndim :], width, meminfo=None)
    return array._getvalue()


def _define_array_at(typing_context: Any, start: Any, size: Any, dtype: Any) -> Any:
    kind = types.Array(dtype.dtype, 1, "C")
    signature = kind(types.int64, types.int64, dtype)
    return signature, lambda context, builder, _, given: _array(context, builder, kind, given, 1)


def _define_outlines_at(typing_context: Any, start: Any, size: Any) -> Any:
    kind, rows = types.Array(types.int64, 2, "C"), OUTLINE_ROWS
    signature = kind(types.int64, types.int64)
    return signature, lambda context, builder, _, given: _array(context, builder, kind, given, rows)


array_at = cast(Callable[[int, int, np.dtype[Any]], Array], intrinsic(_define_array_at))
"""As many elements as fit in `size` bytes, from the address `start`."""
outlines_at = cast(Callable[[int, int], Array], intrinsic(_define_outlines_at))
"""Likewise, for the rows of the traps' outlines."""


@subroutine
def clear(start: int, size: int) -> None:
    words = array_at(start, size, WORD)
    for index in range(len(words)):
        words[index] = 0


@subroutine
def copy_table(target: Struct, source: Struct) -> None:
    target.layout, target.totals, target.unknown = source.layout, source.totals, source.unknown


@inlined
def place(region: Struct, start: int, size: int) -> int:
    """Returns where the next region may start."""
    region.start, region.size = start, size
    return start + size + CACHE_LINE - 1 & -CACHE_LINE


@inlined
def share_out(engine: Struct, address: int, size: int) -> None:
    """No region is written until a search needs it, so most of its pages are never touched."""
    clear(address, _RECORD_SIZE)
    start, room = address + _RECORD_SIZE, size - _RECORD_SIZE
    place(engine.room, start, room)
    failures = min(room // (10 * _FAILURE_SIZE), _MOST_FAILURES)
    nogoods = min(room // (24 * _NOGOOD_SIZE), _MOST_NOGOODS)
    traps = min(room // (6 * (_TRAP_SIZE + _OUTLINE_SIZE)), _MOST_TRAPS)
    start = place(engine.failures, start, failures * _FAILURE_SIZE)
    start = place(engine.nogoods, start, nogoods * _NOGOOD_SIZE)
    start = place(engine.traps, start, traps * _TRAP_SIZE)
    start = place(engine.outlines, start, (traps + _ROW_STAGGER) * _OUTLINE_SIZE)
    place(engine.room_for_entries, start, address + size - start & -CACHE_LINE)
    engine.search.lazy[0].most_failures, engine.search.trials[0].most_traps = failures, traps
