"""Sliced work that has things to tell the page on its way."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeAlias, TypeVar

from ..game.rules import Rules
from ..solver.blind.players import BlindPlayer
from ..solver.slices import Sliced

Data: TypeAlias = dict[str, Any]
Job: TypeAlias = Generator[Data | None, None, None]
"""Between slices it yields None, a `view` for the page to show, or a `need`: the name of an
archive that the worker must download and unpack before the next slice."""

SEARCH_MEMORY_MIB = 48
"""WebAssembly never gives memory back, and a phone closes a tab that takes too much."""

_Answer = TypeVar("_Answer")


def watched(
    work: Sliced[_Answer], view: Callable[[], Data]
) -> Generator[Data | None, None, _Answer]:
    """Do the work, and show its view whenever that changes. An interrupt is passed on to it."""
    shown, is_interrupted = None, False
    with closing(work):
        while True:
            try:
                work.throw(KeyboardInterrupt()) if is_interrupted else next(work)
            except StopIteration as end:
                answer: _Answer = end.value
                return answer
            before, shown, is_interrupted = shown, view(), False
            try:
                yield None if shown == before else {"view": shown}
            except KeyboardInterrupt:
                is_interrupted = True


def network_needed(rules: Rules, player: BlindPlayer) -> Data:
    """The networks are large, so each is downloaded only when its rules are played."""
    from ..solver.blind.networks import network_for

    return {"need": f"{network_for(rules, player).name}.zip"}
