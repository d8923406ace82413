"""Rows as CSV and as JSON lines. They are read by name, whoever saved them last."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from types import SimpleNamespace
from typing import Any, NamedTuple

from ...formats.tables import MOST_TITLE_LINES, Header, read_header
from ...game.schema import RULE_NAMES
from .columns import DEAL_HASH, Cells, Columns, cell

_LINE_RETURNER = SimpleNamespace(write=str)  # `writerow` returns what `write` does.


class SavedRow(NamedTuple):
    line: int
    cells: Cells
    saved: Any
    """All that the file has for it, the user's additions too."""


class CutShortError(Exception):
    """The last row lacks its end, as after `kill -9`."""


@dataclass(frozen=True)
class CsvRows:
    """The layout of one file. A column that is not ours keeps its place, and is left empty."""

    columns: Columns
    names: tuple[str, ...]
    header: bytes
    found: Header | None = None
    """The header that the file has now, on line `first_line`."""
    first_line: int = 0

    has_cards = False

    @property
    def ours(self) -> tuple[str, ...]:
        return self.columns.names

    def encode(self, fields: Mapping[str, object]) -> bytes:
        if isinstance(seconds := fields.get("seconds"), float):
            fields = {**fields, "seconds": f"{seconds:.6f}"}
        values = map(fields.get, self.names)
        return csv_line(["true" if v is True else "false" if v is False else v for v in values])

    def fitted_to(self, lines: Iterator[str]) -> "CsvRows":
        """The layout of a file that starts with these lines, with any columns that it lacks."""
        titles: list[str] = []
        for line in islice(lines, MOST_TITLE_LINES):
            if not (titles or line.endswith("\n")) and self.header.startswith(_bytes(line)):
                raise CutShortError
            if found := read_header(line, (self.columns.outcome,)):
                break
            titles.append(line)
        else:
            raise ValueError(self.columns.lack(self.columns.outcome, "column"))
        names = found.names
        for name in (*self.columns.needed, *(() if DEAL_HASH in self.ours else ("dealer", "seed"))):
            if name not in names:
                raise ValueError(self.columns.lack(name, "column"))
        if repeated := [name for name in self.ours if names.count(name) > 1]:
            raise ValueError(f"more than one column is named {repeated[0]}")
        gained = [name for name in self.ours if name not in names]
        # Excel's `sep=;` would be untrue of the commas that are written.
        kept = "".join(title for title in titles if not title.lower().startswith("sep="))
        header = _bytes(kept) + csv_line([*found.headings, *gained])
        return CsvRows(self.columns, (*names, *gained), header, found, len(titles) + 1)

    def read(self, lines: Iterable[str]) -> Iterator[SavedRow]:
        """The rows that follow the header."""
        assert self.found
        names, last_line, last_cell, lines_read = self.found.names, "", None, 0

        def watched() -> Iterator[str]:
            nonlocal last_line
            for last_line in lines:  # noqa: UP028
                yield last_line

        delimiter = self.found.delimiter
        reader = csv.reader(watched(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for saved in reader:
                number, lines_read = self.first_line + lines_read + 1, reader.line_num
                if not last_line.endswith("\n") and self._may_be_cut(names, saved, last_cell):
                    raise CutShortError
                if not "".join(saved).strip(" \xa0\x1a") or saved == self.found.headings:
                    continue
                # Some programs leave out the empty cells at the end of a row, or add some.
                lacking = {*names[len(saved) :]} & {*self.ours} - {"points"}
                if "".join(saved[len(names) :]).strip() or lacking:
                    raise ValueError(f"it has {len(saved)} cells, not {len(names)}")
                saved = saved[: len(names)] + [""] * (len(names) - len(saved))
                cells = self.columns.as_written(dict(zip(names, saved, strict=True)))
                yield SavedRow(number, cells, saved)
                last_cell = saved[-1]
        except ValueError as error:
            raise ValueError(f"line {number} is bad: {error}") from None
        except csv.Error as error:
            if reader.line_num == lines_read + 1 and not last_line.endswith("\n"):
                raise CutShortError from None
            raise ValueError(f"line {self.first_line + lines_read + 1} is bad: {error}") from None

    def rewrite(self, row: SavedRow, newer: SavedRow | None) -> bytes:
        cells = (newer or row).cells
        saved = row.saved + [""] * (len(self.names) - len(row.saved))
        return csv_line(map(cells.get, self.names, saved))

    def is_respelt(self, row: SavedRow) -> bool:
        return bool(list(map(row.cells.get, self.names, row.saved)) != row.saved)

    def _may_be_cut(self, names: list[str], saved: list[str], cell_above: str | None) -> bool:
        """Some spreadsheets end the last row with no newline. Is this one of ours, half written?"""
        if any(text for name, text in zip(names, saved, strict=False) if name not in self.ours):
            return False
        if len(saved) < len(names) or names[-1] not in self.ours:
            return len(saved) < len(names)
        has_fixed_length = names[-1] in ("version", "fingerprint", DEAL_HASH, *RULE_NAMES)
        return not (has_fixed_length and cell_above and len(saved[-1]) == len(cell_above))


@dataclass(frozen=True)
class JsonRows:
    columns: Columns

    header = b""
    has_cards = True

    def encode(self, fields: Mapping[str, object]) -> bytes:
        return (json.dumps(fields) + "\n").encode()

    def fitted_to(self, lines: Iterator[str]) -> "JsonRows":
        return self

    def read(self, lines: Iterable[str]) -> Iterator[SavedRow]:
        opening = '{"index": 1, "deck": '  # Of the first row. Any other text is not ours to drop.
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                saved = json.loads(line)
                cells = {name: cell(value) for name, value in saved.items() if name != "moves"}
            except (ValueError, AttributeError, RecursionError):
                if opening.startswith(line[: len(opening)]) and not line.endswith("\n"):
                    raise CutShortError from None
                raise ValueError(f"line {number} is bad: it is not a JSON object") from None
            try:
                if lacking := [name for name in self.columns.needed if name not in cells]:
                    raise ValueError(self.columns.lack(lacking[0], "field"))
                yield SavedRow(number, self.columns.as_written(cells), saved)
            except ValueError as error:
                raise ValueError(f"line {number} is bad: {error}") from None
            opening = "{"

    def rewrite(self, row: SavedRow, newer: SavedRow | None) -> bytes:
        return self.encode(row.saved | (newer.saved if newer else {}))

    def is_respelt(self, row: SavedRow) -> bool:
        return False


RowFormat = CsvRows | JsonRows


def row_format(suffix: str, columns: Columns) -> RowFormat:
    if suffix.lower() == ".jsonl":
        return JsonRows(columns)
    return CsvRows(columns, columns.names, csv_line(columns.names))


def csv_line(cells: Iterable[object]) -> bytes:
    return _bytes(csv.writer(_LINE_RETURNER, lineterminator="\n").writerow(cells))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
