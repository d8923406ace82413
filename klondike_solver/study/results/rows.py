"""The rows of a batch: which there are to be, and how each is made."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, cast

from ...formats.seeds.ranges import Seeds
from ...game.deal import Deal
from ...game.rules import Rules
from ...solver.glance import GLANCE_PARTS, glance
from ...solver.result import Verdict
from ...solver.warmup import Part, parts_for
from ..batch import Question
from ..inputs.deal_files import DealFile
from .columns import DEAL_HASH, Cells, cell, rule_cells
from .row_formats import RowFormat

Slot = tuple[int, Deal | int, Rules]
"""A row to be made: the deal's place in the input, the deal or its seed, and the rules."""


Fields = dict[str, Any]
Row = tuple[bytes, "Outcome"]

_BLOCK = 128


class Outcome(NamedTuple):
    """What the statistics need from a row."""

    verdict: Verdict
    score: int | None
    move_count: int | None
    score_optimal: bool
    moves_optimal: bool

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

    @property
    def glances(self) -> bool:
        """Are the rows verdicts without their lines? Then most are made a block at a time."""
        has_lines = self.row_format is not None and self.row_format.has_cards
        return self.question.optimize == "none" and not has_lines

    @property
    def parts(self) -> Sequence[Part]:
        return GLANCE_PARTS if self.glances else parts_for(self.question.optimize)

    def __call__(self, slot: Slot) -> Row:
        result = self.question.answer(slot[1:])
        has_cards = self.row_format is not None and self.row_format.has_cards
        return self._row(slot, result.to_dict(cards=has_cards))

    def map(self, slots: Iterable[Slot]) -> Iterator[Row]:
        slots = iter(slots)
        while block := list(islice(slots, _BLOCK if self.glances else 1)):
            known = self._glance_at(block) if self.glances else {}
            for place, slot in enumerate(block):
                yield self._row(slot, known[place]) if place in known else self(slot)

    def _glance_at(self, block: Sequence[Slot]) -> dict[int, Fields]:
        question = self.question
        known: dict[int, Fields] = {}
        by_rules = defaultdict(list)
        for place, (_, _, rules) in enumerate(block):
            by_rules[rules].append(place)
        for rules, places in by_rules.items():
            deals = [block[place][1] for place in places]
            found = glance(deals, question.dealer, rules, question.partial, question.limits)
            known |= {place: fields for place, fields in zip(places, found, strict=True) if fields}
        return known

    def _row(self, slot: Slot, fields: Fields) -> Row:
        outcome = Outcome._make([fields[name] for name in Outcome._fields])
        if self.row_format is None:
            return b"", outcome
        index, deal, _ = slot
        origin = {DEAL_HASH: deal_hash(deal)} if isinstance(deal, Deal) else {}
        return self.row_format.encode({"index": index, **fields, **origin}), outcome
