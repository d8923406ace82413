"""The cells of the tables in data/, and what a finished one leaves in the work folder."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from klondike_solver.game.rules import Rules
from klondike_solver.game.schema import MOST_DRAWN
from klondike_solver.solver.result import Verdict

Table = Literal["win-rates", "pass-limits", "scores", "hard-seeds"]

DRAWS = range(1, MOST_DRAWN + 1)
USUAL_DEALS = 5_000
LARGE_DEALS = 200_000


@dataclass(frozen=True)
class Cell:
    """One batch. All but the hard seeds are native seeds from 1 up, so that cells can be paired."""

    name: str
    table: Table
    rules: Rules

    @property
    def is_large(self) -> bool:
        return self.table == "win-rates" and self.rules.worry_back and self.rules.draw in (1, 3)

    @property
    def options(self) -> list[str]:
        rules = self.rules
        options = ["--draw", str(rules.draw)]
        options += ["--passes", str(rules.passes)] if rules.passes else []
        options += ["--worry-back"] if rules.worry_back else []
        options += ["--scoring", "vegas"] if rules.scoring == "vegas" else []
        options += ["--optimize", "score"] if self.table == "scores" else []
        return options


def _cells() -> Iterator[Cell]:
    for draw in DRAWS:
        yield Cell(f"draw{draw}", "win-rates", Rules(draw=draw))
        yield Cell(f"draw{draw}-worry-back", "win-rates", Rules(draw=draw, worry_back=True))
    for draw in (1, 3):
        for passes in (1, 2, 3):
            yield Cell(f"draw{draw}-passes{passes}", "pass-limits", Rules(draw=draw, passes=passes))
        yield Cell(f"draw{draw}-score", "scores", Rules(draw=draw))
        yield Cell(f"draw{draw}-vegas", "scores", Rules.vegas(draw=draw))
        yield Cell(f"draw{draw}-hard", "hard-seeds", Rules(draw=draw, worry_back=True))


CELLS = tuple(_cells())


@dataclass(frozen=True)
class Finished:
    """A cell's last finished command, its seeds, and what it printed with --json."""

    cell: Cell
    work: Path
    command: str
    seeds: str
    summary: dict[str, Any]

    @staticmethod
    def load(cell: Cell, work: Path) -> "Finished | None":
        path = work / f"{cell.name}.json"
        return Finished(cell, work, **json.loads(path.read_text())) if path.exists() else None

    def save(self) -> None:
        path = self.work / f"{self.cell.name}.json"
        scratch = path.with_suffix(".partial")
        fields = {"command": self.command, "seeds": self.seeds, "summary": self.summary}
        scratch.write_text(json.dumps(fields))
        scratch.replace(path)

    def rows(self) -> Iterator[dict[str, str]]:
        """Those that the summary covers: an interrupted extension leaves more."""
        with (self.work / f"{self.cell.name}.csv").open(newline="") as stream:
            for _, row in zip(range(self.summary["deals"]), csv.DictReader(stream), strict=False):
                yield row

    @cached_property
    def verdicts(self) -> list[Verdict]:
        shared: dict[str, Verdict] = {v: v for v in ("winnable", "unwinnable", "unknown")}
        return [shared[row["verdict"]] for row in self.rows()]

    @property
    def provenance(self) -> dict[str, str]:
        return {"seeds": self.seeds, "version": self.summary["version"], "command": self.command}
