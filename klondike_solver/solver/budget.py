"""Counting what the searches of one deal spend, and stopping them at a limit."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from ..engine.status import FOUND, OUT_OF_ROOM, PAUSED, Search
from .limits import Limits
from .result import Stop
from .slices import Cancel, Sliced

_FIRST_SLICE = 1 << 10
LARGEST_SLICE = 1 << 16
_ENDLESS = 1 << 60
_SECONDS_BETWEEN_REPORTS = 0.2


class LimitReachedError(Exception):
    def __init__(self, limit: Stop) -> None:
        self.limit = limit


class Budget:
    """Compiled loops see no limits and no Ctrl-C, so they run in slices of nodes granted here."""

    most_memory: ClassVar[int] = _ENDLESS
    """In bytes. A host with little to spare lowers it, for every search whatever its limits."""

    def __init__(
        self, limits: Limits, cancel: Cancel | None = None, report: Callable[[], None] | None = None
    ) -> None:
        self.limits = limits
        self.memory = min(limits.memory_mib << 20, self.most_memory)
        self.nodes = 0
        self._cancel = cancel
        self._report = report
        self._started = time.perf_counter()
        self._next_report = _SECONDS_BETWEEN_REPORTS

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def nodes_left(self) -> int:
        return min(self.limits.nodes or _ENDLESS, _ENDLESS) - self.nodes

    @contextmanager
    def keeping_back(self, share: float) -> Iterator[None]:
        """Meanwhile, the limits on time and nodes are lower by this share."""
        whole = self.limits
        seconds, nodes = whole.seconds, whole.nodes
        self.limits = replace(
            whole,
            seconds=seconds and seconds * (1 - share),
            nodes=nodes and nodes - int(min(nodes, _ENDLESS) * share),
        )
        try:
            yield
        finally:
            self.limits = whole

    def report(self) -> None:
        if self._report is not None:
            self._report()

    def spend_on(self, search: Search, largest: int = LARGEST_SLICE) -> int:
        """Search one slice, and return its status."""
        self.check()
        before, left = search.nodes, self.nodes_left
        try:
            # The size of a slice never depends on the time, so neither does an answer.
            status = search.advance(min(max(self.nodes // 2, _FIRST_SLICE), largest, left), left)
        except MemoryError:  # The machine has less than the limit.
            status = OUT_OF_ROOM
        self.nodes += search.nodes - before
        if status == OUT_OF_ROOM:
            raise LimitReachedError("memory")
        return status

    def finds_a_line(self, search: Search) -> Sliced[bool]:
        """Search until there is a line, or proof that there is none."""
        while (status := self.spend_on(search)) == PAUSED:
            yield
        return status == FOUND

    def check(self) -> None:
        """Raise if a limit has been reached."""
        if self._cancel is not None and self._cancel.is_set():
            raise LimitReachedError("interrupt")
        seconds = self.seconds
        if self.limits.seconds and seconds >= self.limits.seconds:
            raise LimitReachedError("time-limit")
        if seconds >= self._next_report:
            self._next_report = seconds + _SECONDS_BETWEEN_REPORTS
            self.report()
        if self.nodes_left <= 0:
            raise LimitReachedError("max-nodes")
