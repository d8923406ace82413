"""Compiling the parts of the kernel that a question needs, or loading them, before a clock starts.

A *part* is a function that runs some compiled code once.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from threading import RLock

from ..game.cards import UNKNOWN
from ..game.deal import Deal
from ..game.position import Column, Position
from ..game.rules import Rules
from ..kernel.jit.cache import read_entry, write_entry
from .budget import Budget, LimitReachedError
from .findings import Findings
from .limits import Limits
from .result import Goal

Part = Callable[[], object]

_WON = Position((Column((), ()),) * 7, stock=(), foundations=(13,) * 4)
_ready: set[Part] = set()
_lock = RLock()
if hasattr(os, "register_at_fork"):
    # A child that was forked halfway through would inherit the compiler's locks, held for ever.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def _run(position: Position, goal: Goal) -> None:
    from .stages import run_stages

    with suppress(LimitReachedError):
        run_stages(Findings(position, Rules()), goal, False, Budget(Limits(seconds=0)))


def verdicts_and_scores() -> None:
    from ..kernel.engine import engine

    _run(_WON, "score")
    with engine() as ours:
        ours.warm_up()


def fewest_moves() -> None:
    _run(_WON, "moves")


def unknown_cards() -> None:
    start = Deal.from_seed(0).start
    _run(start._replace(stock=(UNKNOWN,) * len(start.stock)), "none")


def fresh_starts() -> None:
    from ..kernel.engine import Packed, engine

    with engine() as ours:
        ours.fresh_start_search(Packed(_WON, Rules()), 1 << 30).advance(1, 1)


def lazy_fresh_starts() -> None:
    from ..kernel.engine import Packed, engine

    with engine() as ours:
        ours.lazy_fresh_start_search(Packed(_WON, Rules()), 0, 1 << 30).advance(0, 0)


def fresh_start_part(rules: Rules) -> Part | None:
    """The search for the best win, if a reset can begin the game afresh."""
    if not rules.points.stops_at_zero or rules.passes or rules.target != "win":
        return None
    from ..kernel.engine import is_lazy_if_prepaid

    if is_lazy_if_prepaid(rules):
        return lazy_fresh_starts
    return fresh_starts if rules.draw == 1 else None


def certificates() -> None:
    from ..kernel.engine import Packed, engine

    with engine() as ours:
        ours.knot_finder(Packed(_WON, Rules()), 1 << 30, with_traps=False).knot()


def chunks() -> None:
    from ..kernel.engine import engine

    with engine() as ours:
        ours.glance([0], "native", Rules(), 1, 1 << 30)


def blind_player() -> None:
    from .blind.game import play_blind

    play_blind(Deal.from_seed(0), Rules(), "quick")


def grading() -> None:
    from .difficulty import losses_from

    losses_from(_WON, Rules(), 1)


def parts_for(
    goal: Goal, position: Position | None = None, rules: Rules | None = None
) -> list[Part]:
    """What `solve` needs."""
    parts: list[Part] = [verdicts_and_scores]
    if position is not None and position.has_unknown_cards:
        parts += [unknown_cards, blind_player]
        if rules is None or rules.target == "win":
            return parts
    if "score" in goal and rules and (part := fresh_start_part(rules)):
        parts.append(part)
    return [*parts, fewest_moves] if "moves" in goal else parts


def is_compiled(*parts: Part) -> bool:
    """If not, the next search first spends some seconds compiling."""
    return all(
        part in _ready or read_entry(part.__name__) is not None
        for part in parts or [verdicts_and_scores]
    )


def warm_up(*parts: Part) -> None:
    """Without `parts`, for verdicts and scores."""
    for part in parts or [verdicts_and_scores]:
        if part not in _ready:
            with _lock:
                part()
                if not is_compiled(part):
                    write_entry(part.__name__, b"")
                _ready.add(part)
