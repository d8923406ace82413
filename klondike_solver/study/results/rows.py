"""The rows of a batch: which there are to be, and how each is written and read back."""

import csv
import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast, get_args

from ...formats.seeds.ranges import Seeds
from ...game.deal import Deal
from ...game.rules import Rules
from ...solver.result import Result, Verdict
from ..batch import Question
from ..inputs.deal_files import DealFile

COLUMNS = (
    *("index", "dealer", "seed", "draw", "passes", "worry_back", "scoring", "optimize", "partial"),
    *("verdict", "move_count", "recycles", "score", "score_optimal", "moves_optimal"),
    *("score_bound", "move_count_bound", "stopped_by", "nodes", "seconds", "version"),
)
DEAL_HASH = "deal_hash"
"""One more column for deals from a file, which have no seed to be known by."""

Cells = Mapping[str, str]
"""A row as CSV would have it, whatever the format."""

Slot = tuple[int, Deal | int, Rules]
"""A row to be made: the deal's place in the input, the deal or its seed, and the rules."""


class Outcome(NamedTuple):
    """What the statistics need from a row."""

    verdict: Verdict
    score: int | None
    move_count: int | None
    score_optimal: bool
    moves_optimal: bool

    @staticmethod
    def of_result(result: Result) -> "Outcome":
        return Outcome(
            result.verdict,
            result.score,
            result.move_count,
            result.score_optimal,
            result.moves_optimal,
        )

    @staticmethod
    def of_cells(cells: Cells) -> "Outcome":
        if cells["verdict"] not in get_args(Verdict):
            raise ValueError(f"{cells['verdict'][:20]!r} is not a verdict")
        return Outcome(
            cast(Verdict, cells["verdict"]),
            int(cells["score"]) if cells["score"] else None,
            int(cells["move_count"]) if cells["move_count"] else None,
            cells["score_optimal"] == "true",
            cells["moves_optimal"] == "true",
        )


@dataclass(frozen=True)
class Plan:
    """A row for each deal under each of the `variants`, which differ in their draw count."""

    deals: Seeds | DealFile
    variants: tuple[Rules, ...]
    question: Question

    @property
    def is_numbered(self) -> bool:
        return isinstance(self.deals, Seeds)

    def slots(self) -> Iterator[Slot]:
        source = self.deals
        deals: Iterator[Deal | int] = (
            source.numbers() if isinstance(source, Seeds) else iter(source)
        )
        return (
            (index, deal, rules) for index, deal in enumerate(deals, 1) for rules in self.variants
        )

    def heading_cells(self, slot: Slot) -> Cells:
        """The cells of a row that are known before its deal is solved."""
        index, deal, rules = slot
        if isinstance(deal, Deal):
            origin = {DEAL_HASH: deal_hash(deal)}
        else:
            origin = {"dealer": self.question.dealer, "seed": str(deal)}
        return {
            "draw": str(rules.draw),
            "passes": cell(rules.passes),
            "worry_back": cell(rules.worry_back),
            "scoring": rules.scoring,
            "optimize": self.question.optimize,
            "partial": cell(self.question.partial),
            **origin,
            "index": str(index),
        }


def deal_hash(deal: Deal) -> str:
    """Stored in users' files, so it must never change. The letter keeps it from being a number."""
    start = deal.start
    piles = [pile for column in start.columns for pile in column]
    piles += [start.stock, start.waste]
    parts = [*piles, start.foundations, (start.recycles, start.score, start.move_count)]
    text = "/".join(" ".join(map(str, part)) for part in [*parts, deal.history])
    return "h" + hashlib.sha256(text.encode()).hexdigest()[:16]


def cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


class RowFormat(Protocol):
    @property
    def header(self) -> bytes: ...

    def could_start(self, fragment: bytes) -> bool:
        """Is this how a file of these rows begins?"""

    def encode(self, index: int, result: Result, origin: Mapping[str, str]) -> bytes: ...

    def decode(self, line: bytes) -> Cells:
        """Raises ValueError unless this is a whole row."""


@dataclass(frozen=True)
class CsvRows:
    columns: tuple[str, ...]

    @property
    def header(self) -> bytes:
        return ",".join(self.columns).encode() + b"\n"

    def could_start(self, fragment: bytes) -> bool:
        return self.header.startswith(fragment)

    def encode(self, index: int, result: Result, origin: Mapping[str, str]) -> bytes:
        fields = {"index": index, **result.to_dict(cards=False), **origin}
        fields["seconds"] = f"{result.seconds:.6f}"
        if "," in result.optimize:  # No other cell can need quotes.
            fields["optimize"] = f'"{result.optimize}"'
        return (",".join([cell(fields[name]) for name in self.columns]) + "\n").encode()

    def decode(self, line: bytes) -> Cells:
        try:
            cells = next(csv.reader([line.decode()]))
        except csv.Error as error:
            raise ValueError(str(error)) from None
        if len(cells) != len(self.columns):
            raise ValueError(f"it has {len(cells)} cells, not {len(self.columns)}")
        return dict(zip(self.columns, map(_as_written, cells), strict=True))


def _as_written(text: str) -> str:
    """A spreadsheet saves true as TRUE, and pandas saves 745 as 745.0."""
    text = text.strip().lower()
    return text[:-2] if text.endswith(".0") and "." not in text[:-2] else text


@dataclass(frozen=True)
class JsonRows:
    @property
    def header(self) -> bytes:
        return b""

    def could_start(self, fragment: bytes) -> bool:
        opening = b'{"index": 1, "deck": '
        return opening.startswith(fragment[: len(opening)])

    def encode(self, index: int, result: Result, origin: Mapping[str, str]) -> bytes:
        return (json.dumps({"index": index, **result.to_dict(), **origin}) + "\n").encode()

    def decode(self, line: bytes) -> Cells:
        try:
            fields = json.loads(line)
            return {name: cell(fields[name]) for name in COLUMNS} | {
                DEAL_HASH: cell(fields.get(DEAL_HASH))
            }
        except (ValueError, KeyError, TypeError, RecursionError):
            raise ValueError("it is not a JSON object with a row's fields") from None


def row_format(suffix: str, *, numbered: bool) -> RowFormat:
    if suffix.lower() == ".jsonl":
        return JsonRows()
    return CsvRows(COLUMNS if numbered else (*COLUMNS, DEAL_HASH))


@dataclass(frozen=True)
class RowMaker:
    """A worker's job. It sends back a finished line, so that the parent has little to do."""

    question: Question
    row_format: RowFormat | None

    def __call__(self, slot: Slot) -> tuple[bytes, Outcome]:
        index, deal, rules = slot
        result = self.question.answer((deal, rules))
        if self.row_format is None:
            return b"", Outcome.of_result(result)
        origin = {DEAL_HASH: deal_hash(deal)} if isinstance(deal, Deal) else {}
        return self.row_format.encode(index, result, origin), Outcome.of_result(result)
