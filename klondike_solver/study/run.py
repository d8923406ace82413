"""One sitting at a batch: take up the rows that its file has, retry some, and make the rest."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from .._version import __version__
from ..game.errors import InputError
from ..solver.limits import Limits
from .results.result_file import ResultFile
from .results.rows import DEAL_HASH, Cells, Outcome, Plan, Slot
from .results.statistics import Tally
from .workers.pool import Mapper

Retry = Literal["unknown", "unproved"]
MakeRows = Mapper[Slot, tuple[bytes, Outcome]]
OnRows = Callable[[int], object]

_WHAT_DIFFERS = {
    **dict.fromkeys(("draw", "passes", "worry_back", "scoring"), "other rules"),
    **dict.fromkeys(("optimize", "partial"), "another goal"),
    **dict.fromkeys(("dealer", "seed", "index", DEAL_HASH), "other deals"),
}


class Run:
    """Creating it checks the file's rows against the plan, and changes nothing."""

    def __init__(self, plan: Plan, file: ResultFile | None, retry: Retry | None = None) -> None:
        self.plan = plan
        self._file = file
        self._retry = retry
        self._take_up_rows()

    def retry(self, make_rows: MakeRows, on_rows: OnRows) -> None:
        """Solve `to_retry` again. However that ends, the file and the tally get what was found."""
        assert self._file
        try:
            for rows in make_rows(self.to_retry):
                if rows:
                    self._file.append_retried(b"".join([line for line, _ in rows]))
                on_rows(len(rows))
        finally:
            self._file.merge_retried()
            self._take_up_rows()

    def finish(self, make_rows: MakeRows, on_rows: OnRows) -> None:
        for rows in make_rows(self._remaining):
            if self._file and rows:
                self._file.append(b"".join([line for line, _ in rows]))
            for _, outcome in rows:
                self.tally.add(outcome)
            on_rows(len(rows))

    def _take_up_rows(self) -> None:
        tally = Tally(self.plan.variants)
        self._remaining = self.plan.slots()
        self.to_retry: list[Slot] = []
        self.rows_kept = self.past_retrying = 0
        for number, cells, outcome in self._file.kept_rows() if self._file else ():
            slot = self._check(number, cells, next(self._remaining, None))
            tally.add(outcome)
            self.rows_kept += 1
            if not self._wants_retry(cells):
                continue
            if _has_had(self.plan.question.limits, cells):
                self.past_retrying += 1
            else:
                self.to_retry.append(slot)
        self.tally = tally

    def _wants_retry(self, cells: Cells) -> bool:
        if self._retry == "unproved" and cells["stopped_by"]:
            return True
        return self._retry is not None and cells["verdict"] == "unknown"

    def _check(self, number: int, cells: Cells, slot: Slot | None) -> Slot:
        assert self._file
        refusal = f"cannot resume {self._file.path}"
        if slot is None:
            raise InputError(
                f"{refusal} with other deals: it has more than the {self.rows_kept:,} rows "
                "that this command makes"
            )
        for name, wanted in self.plan.heading_cells(slot).items():
            if cells[name] != wanted:
                empty = "unlimited" if name == "passes" else "none"
                raise InputError(
                    f"{refusal} with {_WHAT_DIFFERS[name]}: line {number} has {name} "
                    f"{cells[name][:80] or empty}, where this command has {wanted or empty}"
                )
        return slot


def _has_had(limits: Limits, cells: Cells) -> bool:
    """Would these limits stop the search where it stopped before, or sooner?

    Leaving such rows is what lets an interrupted retry go on, rather than start again.
    """
    if cells["version"] == __version__:
        with suppress(ValueError):
            if cells["stopped_by"] == "max-nodes" and limits.nodes:
                return int(cells["nodes"]) >= limits.nodes
            if cells["stopped_by"] == "time-limit" and limits.seconds:
                return float(cells["seconds"]) >= limits.seconds
    return False
