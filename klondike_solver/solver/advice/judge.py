"""Verdicts on many positions of one game, within one time limit."""

import math
import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from time import monotonic

from ...game.deal import Deal
from ...game.position import Position
from ...game.referee import play
from ...game.rules import Rules
from ..findings import Findings
from ..limits import Limits
from ..result import Result, Stop, Verdict
from ..solve import search
from ..warmup import parts_for, warm_up
from .headway import essence, is_headway

OnProgress = Callable[[int], None]
"""Called now and then with the number of positions searched so far."""

_GLANCE_NODES = 30_000
_LEAST_SECONDS = 1e-9  # None at all would lift the limit.


class Judge:
    """Remembers its verdicts. The time limit covers all its searches, the others each of them."""

    def __init__(
        self,
        start: Position,
        rules: Rules,
        limits: Limits,
        cancel: threading.Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        self.rules = rules
        self.stopped_by: Stop | None = None
        """The last limit that left a full search undecided."""
        self._limits = limits
        self._cancel = cancel
        self._on_progress = on_progress
        warm_up(*parts_for("none", start))
        self._deadline = monotonic() + (limits.seconds or math.inf)
        self._nodes = 0
        self._verdicts: dict[Hashable, Verdict] = {}
        self._glanced_at: set[Hashable] = set()

    def glance(self, position: Position) -> Verdict:
        """The verdict if it comes quickly, so that one hard position cannot starve easy ones."""
        key = essence(position, self.rules)
        if key not in self._verdicts and key not in self._glanced_at and self._may_search():
            self._glanced_at.add(key)
            self.search(position, glance=True)
        return self._verdicts.get(key, "unknown")

    def verdict(self, position: Position) -> Verdict:
        key = essence(position, self.rules)
        if key not in self._verdicts and self._may_search():
            self.search(position)
        return self._verdicts.get(key, "unknown")

    def search(self, position: Position, *, glance: bool = False, is_shown: bool = False) -> Result:
        """Solve this position afresh, and remember what that shows."""
        if position.shows_unknown_card:
            return Result(
                deal=Deal(position),
                rules=self.rules,
                optimize="none",
                partial=False,
                verdict="unknown",
                stopped_by="unknown-cards",
            )
        seconds_left = max(self._deadline - monotonic(), _LEAST_SECONDS)
        limits = replace(self._limits, seconds=seconds_left)
        if glance := glance and (limits.nodes is None or limits.nodes > _GLANCE_NODES):
            limits = replace(limits, nodes=_GLANCE_NODES)
        findings = Findings(position, self.rules, is_shown)
        report = self._report if self._on_progress else None
        result = search(Deal(position), findings, "none", False, limits, report, self._cancel)
        self._nodes += result.nodes
        if not (glance and result.stopped_by == "max-nodes"):
            self._remember(position, result)
        return result

    def _may_search(self) -> bool:
        if self.stopped_by == "interrupt" or (self._cancel and self._cancel.is_set()):
            self.stopped_by = "interrupt"
        elif monotonic() >= self._deadline:
            self.stopped_by = "time-limit"
        return self.stopped_by not in ("interrupt", "time-limit")

    def _remember(self, position: Position, result: Result) -> None:
        self._verdicts[essence(position, self.rules)] = result.verdict
        if result.stopped_by not in (None, "unknown-cards"):
            self.stopped_by = result.stopped_by
        if result.verdict == "winnable":
            # The line proves the positions on it too. Only the nearest will be asked about.
            for move in result.moves:
                is_last = is_headway(position, move, self.rules)
                position = play(position, move, self.rules)
                self._verdicts[essence(position, self.rules)] = "winnable"
                if is_last:
                    break

    def _report(self, so_far: Result) -> None:
        if self._on_progress:
            self._on_progress(self._nodes + so_far.nodes)
