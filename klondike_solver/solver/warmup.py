"""Compiling the kernel, or loading it from the cache, before any clock starts."""

from functools import cache
from threading import Lock

from ..game.cards import UNKNOWN
from ..game.deal import Deal
from ..game.position import Column, Position
from ..game.rules import Rules
from ..kernel.jit.cache import read_entry, write_entry
from .budget import Budget, LimitReachedError
from .findings import Findings
from .limits import Limits

_MARKER = "compiled"
_WON = Position((Column((), ()),) * 7, stock=(), foundations=(13,) * 4)
_lock = Lock()


def is_compiled() -> bool:
    """If not, the next search first spends up to a minute compiling."""
    return _run_every_search.cache_info().currsize > 0 or read_entry(_MARKER) is not None


def warm_up() -> None:
    with _lock:
        _run_every_search()


@cache
def _run_every_search() -> None:
    from ..kernel.prune.bounds import stuck_at_start
    from .memory import table_for
    from .packing import Packed
    from .stages import run_stages

    table_for(1 << 13, 1 << 20, table_for(0, 1 << 20))
    start = Deal.from_seed(42).start
    stuck_at_start(Packed(start, Rules()).game(scored=False))
    for position in (start, start._replace(stock=(UNKNOWN,) * len(start.stock))):
        try:
            run_stages(Findings(position, Rules(draw=1)), "score", False, Budget(Limits(seconds=0)))
        except LimitReachedError:
            continue
    run_stages(Findings(_WON, Rules()), "moves", False, Budget(Limits(seconds=0)))
    write_entry(_MARKER, b"")
