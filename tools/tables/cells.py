"""The cells of the tables in data/, and what a finished one leaves in the work folder."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from klondike_solver.game.cards import FULL_DECK
from klondike_solver.game.rules import Rules
from klondike_solver.game.schema import MOST_DRAWN
from klondike_solver.solver.result import Verdict
from klondike_solver.storage.files import replacing

Table = Literal["win-rates", "pass-limits", "spaces", "scores", "certified", "blind", "hard-seeds"]
Row = dict[str, str]

DRAWS = range(1, MOST_DRAWN + 1)
PLAYER = "quick"
_FOR_A_RATE = 200_000
_MOST_DOLLARS = (
    Rules.vegas().score_table.deal + len(FULL_DECK) * Rules.vegas().score_table.to_foundation
)
_VERDICTS: dict[str, Verdict] = {verdict: verdict for verdict in get_args(Verdict)}
_VERDICTS |= {"true": "winnable", "false": "unknown"}


@dataclass(frozen=True)
class Cell:
    """One batch. All but the hard seeds are native seeds from 1 up, so that cells can be paired."""

    name: str
    table: Table
    rules: Rules
    deals: int  # In the committed tables.

    @property
    def is_large(self) -> bool:
        return self.table == "win-rates" and self.rules.worry_back and self.rules.draw in (1, 3)

    @property
    def options(self) -> list[str]:
        rules = self.rules
        options = ["--draw", str(rules.draw)]
        options += ["--passes", str(rules.passes)] if rules.passes else []
        options += ["--worry-back"] if rules.worry_back else []
        options += ["--scoring", rules.scoring] if rules.scoring != "standard" else []
        options += ["--spaces", rules.spaces] if rules.spaces != "kings" else []
        options += ["--optimize", "score"] if self.table == "scores" else []
        options += ["--certify"] if self.table == "certified" else []
        options += ["--player", PLAYER] if self.table == "blind" else []
        return options


def _perfect_play() -> Iterator[Cell]:
    for draw in DRAWS:
        large = 10_000_000 if draw in (1, 3) else _FOR_A_RATE
        yield Cell(f"draw{draw}", "win-rates", Rules(draw=draw), _FOR_A_RATE)
        yield Cell(f"draw{draw}-worry-back", "win-rates", Rules(draw=draw, worry_back=True), large)
    for draw in (1, 3):
        name, plain_rules, loose = (
            f"draw{draw}",
            Rules(draw=draw),
            Rules(draw=draw, worry_back=True),
        )
        for passes in (1, 2, 3):
            rules = Rules(draw=draw, passes=passes)
            yield Cell(f"{name}-passes{passes}", "pass-limits", rules, _FOR_A_RATE)
        yield Cell(f"{name}-any-space", "spaces", replace(loose, spaces="any"), _FOR_A_RATE)
        yield Cell(f"{name}-score", "scores", plain_rules, 100_000)
        yield Cell(f"{name}-vegas", "scores", Rules.vegas(draw=draw), _FOR_A_RATE)
        windows = Rules(draw=draw, scoring="windows")
        yield Cell(f"{name}-windows", "scores", windows, 100_000)
        yield Cell(f"{name}-certified", "certified", plain_rules, 100_000)
        yield Cell(f"{name}-worry-back-certified", "certified", loose, 100_000)
        yield Cell(f"{name}-hard", "hard-seeds", loose, 2000)


def _blind_play(perfect: Iterable[Cell]) -> Iterator[Cell]:
    for cell in perfect:
        is_rate = cell.table in ("win-rates", "pass-limits") and not cell.rules.worry_back
        if is_rate or cell.rules.scoring == "vegas":
            yield Cell(f"{cell.name}-blind", "blind", cell.rules, _FOR_A_RATE)


CELLS = (*_perfect_play(), *_blind_play(_perfect_play()))


class Contents(NamedTuple):
    """What one reading of a cell's rows gives. A game that a blind player loses proves nothing."""

    verdicts: list[Verdict]
    scores: list[int]  # Under Vegas. For perfect play, each is a proved bound.
    stopped: list[Row]  # Those that hit a limit.
    seconds: float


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
        fields = {"command": self.command, "seeds": self.seeds, "summary": self.summary}
        with replacing(self.work / f"{self.cell.name}.json") as stream:
            stream.write(json.dumps(fields).encode())

    def rows(self) -> Iterator[Row]:
        """Those that the summary covers: an interrupted extension leaves more."""
        with (self.work / f"{self.cell.name}.csv").open(newline="") as stream:
            yield from islice(csv.DictReader(stream), self.summary["deals"])

    @cached_property
    def contents(self) -> Contents:
        verdicts, scores, stopped, seconds = list[Verdict](), [], [], 0.0
        outcome = "won" if self.cell.table == "blind" else "verdict"
        for row in self.rows():
            verdicts.append(_VERDICTS[row[outcome]])
            seconds += float(row["seconds"])
            if self.cell.rules.scoring == "vegas":
                scores.append(int(row.get("score_bound") or row["score"] or _MOST_DOLLARS))
            if row.get("stopped_by"):
                stopped.append(row)
        return Contents(verdicts, scores, stopped, seconds)

    @property
    def provenance(self) -> dict[str, str]:
        return {"seeds": self.seeds, "version": self.summary["version"], "command": self.command}
