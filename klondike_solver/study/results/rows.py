"""The rows of a batch: which there are to be, and how each is made."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from ...formats.seeds.ranges import Seeds
from ...game.deal import Deal
from ...game.rules import Rules
from ...solver.result import Result, Verdict
from ..batch import Question
from ..inputs.deal_files import DealFile
from .columns import DEAL_HASH, Cells, cell, rule_cells
from .row_formats import RowFormat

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
            **rule_cells(rules),
            "optimize": self.question.optimize,
            "partial": cell(self.question.partial),
            "index": str(index),
            **origin,
        }


def deal_hash(deal: Deal) -> str:
    """Stored in users' files, so it must never change. The letter keeps it from being a number."""
    start = deal.start
    piles = [pile for column in start.columns for pile in column]
    piles += [start.stock, start.waste]
    parts = [*piles, start.foundations, (start.recycles, start.score, start.move_count)]
    text = "/".join(" ".join(map(str, part)) for part in [*parts, deal.history])
    return "h" + hashlib.sha256(text.encode()).hexdigest()[:16]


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
        fields = {"index": index, **result.to_dict(cards=self.row_format.has_cards)}
        if isinstance(deal, Deal):
            fields[DEAL_HASH] = deal_hash(deal)
        return self.row_format.encode(fields), Outcome.of_result(result)
