"""Files of seeds, as people save them: a list, a spreadsheet, or the rows of a batch."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...game.errors import InputError
from ..text import read_lines, source_name
from .ranges import Seeds, Span, parse_span

_MOST_TITLE_LINES = 20
_SPREADSHEET_DIGITS = 15
_DELIMITERS = ",;\t|"
_SEED_HEADINGS = ("seed", "seeds")
_COMMENT = re.compile(r"\s*(#(?!\d+\s*$)|//|```)")  # PySolFC shows a seed as #123.
_TITLE = re.compile(r"\W*[^\W\d_]{2,}.*|\W*[^\W\d_]\W*")
_TOTAL = re.compile(r"\s*((grand |sub)?totals?|sum|average|mean):?\s*", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d+([.,]\d+)?e[+-]?\d+", re.IGNORECASE)
_WHOLE_FLOAT = re.compile(r"(\d+)[.,]00?")
_GROUPED = re.compile(r"\d{1,3}([,' \xa0\u202f])\d{3}(\1\d{3})*")

_Line = tuple[int, str]


class _ContentError(Exception):
    """A fault in what the file says. Its message does not name the file yet."""


class _Entry(NamedTuple):
    """A seed as written. `place` and `draw` are the index and draw count of a batch's row."""

    line: int
    seed: str
    dealer: str = ""
    place: str = ""
    draw: str = ""


def read_seeds(path: str, dealer: str | None = None) -> Seeds:
    """Read a file, or standard input for `-`. A `dealer` column stands in for `dealer`."""
    try:
        return _collect(_once_each(_entries(_lines(path))), dealer)
    except _ContentError as error:
        raise InputError(f"{source_name(path)}: {error}") from None


def _lines(path: str) -> Iterator[_Line]:
    """The lines that say something, with their numbers."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip(_DELIMITERS + ' \xa0"\x1a') and not _COMMENT.match(line):
            yield number, line.lstrip("\ufeff")


def _entries(lines: Iterator[_Line]) -> Iterator[_Entry]:
    head = list(islice(lines, _MOST_TITLE_LINES))
    if head and head[0][1].startswith("{"):
        return map(_json_entry, chain(head, lines))
    for place, (_, line) in enumerate(head):
        if line.strip().isdigit():
            break
        for delimiter in _DELIMITERS:
            names = [cell.lower() for cell in _cells(line, delimiter)]
            if len(names) > 1 and any(name in _SEED_HEADINGS for name in names):
                return _table_entries(chain(head[place + 1 :], lines), names, delimiter)
    titles = next((n for n, (_, line) in enumerate(head) if not _TITLE.fullmatch(line.strip())), 0)
    listed = chain(head[titles:], lines)
    return (_list_entry(*line) for line in listed if line[1].strip().lower() not in _SEED_HEADINGS)


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(
        csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)
    )
    return [cell.strip() for cell in cells]


def _list_entry(number: int, line: str) -> _Entry:
    seed = re.sub(r"\s#.*", "", line.strip()).strip(_DELIMITERS + " ")
    is_one_cell = seed.startswith('"') and seed.endswith('"') and seed.count('"') == 2
    if not is_one_cell and re.search(r"[,;|\s]", seed) and not _SCIENTIFIC.fullmatch(seed):
        raise _ContentError(
            f"line {number}: {seed[:40]!r} is not one seed: write one a line, "
            "or give the file a header with a column named seed"
        )
    return _Entry(number, seed)


def _table_entries(lines: Iterable[_Line], names: list[str], delimiter: str) -> Iterator[_Entry]:
    number = 0

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line + "\n"

    headings = [name for name in names if name in _SEED_HEADINGS]
    if len(headings) > 1:
        raise _ContentError("more than one column is named seed")
    wanted = (headings[0], "dealer", "index", "draw")
    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True):
            # A stray separator would move some other number into the column.
            if any(cell.strip() for cell in cells[len(names) :]):
                raise _ContentError(f"line {number} has more cells than the header")
            if any(map(_TOTAL.fullmatch, cells)):
                raise _ContentError(f"line {number} is a total and not a deal: remove it")
            row = dict(zip(names, cells, strict=False))
            entry = _Entry(number, *(row.get(name, "").strip() for name in wanted))
            if entry.place and "draw" in names and "draw" not in row:
                raise _ContentError(f"line {number} is cut short")
            if entry.seed.lower() not in _SEED_HEADINGS:
                yield entry
    except csv.Error as error:
        raise _ContentError(f"line {number}: {error}") from None


def _json_entry(line: _Line) -> _Entry:
    number, text = line
    try:
        row = json.loads(text)
        values = [row.get(name) for name in ("seed", "dealer", "index", "draw")]
    except (ValueError, AttributeError, RecursionError):
        raise _ContentError(f"line {number} is not a whole JSON object") from None
    return _Entry(number, *("" if value is None else str(value) for value in values))


def _once_each(entries: Iterable[_Entry]) -> Iterator[_Entry]:
    """`compare` writes a row for each draw count, and they are all one deal."""
    last = _Entry(0, "")
    for entry in entries:
        same_deal = entry.place and (entry.place, entry.seed) == (last.place, last.seed)
        if not (same_deal and entry.draw != last.draw):
            yield entry
        last = entry


def _collect(entries: Iterable[_Entry], dealer: str | None) -> Seeds:
    spans: list[Span] = []
    long_seeds: list[tuple[int, int]] = []
    for entry in entries:
        named = entry.dealer.lower()
        dealer = dealer or named or "native"
        try:
            if named and named != dealer:
                raise _ContentError(f"this seed belongs to dealer {named}, not {dealer}")
            span = parse_span(_plain_digits(entry.seed), dealer)
        except (InputError, _ContentError) as error:
            raise _ContentError(f"line {entry.line}: {error}") from None
        if span.first >= 10**_SPREADSHEET_DIGITS:
            long_seeds.append((entry.line, span.first))
        if spans and spans[-1].last + 1 == span.first:
            span = Span(spans.pop().first, span.last)
        spans.append(span)
    if not spans or dealer is None:
        raise _ContentError("there are no seeds in it")
    _refuse_zeroed_digits(long_seeds)
    return Seeds(tuple(spans), dealer)


def _plain_digits(cell: str) -> str:
    """Undo what a spreadsheet does to a number, where that loses nothing."""
    if cell.isdigit():
        return cell
    cell = cell.strip().removeprefix("=").strip('"').removeprefix("'").strip()
    if not cell:
        raise _ContentError("the seed is missing")
    whole = _WHOLE_FLOAT.fullmatch(cell)
    if _SCIENTIFIC.fullmatch(cell) or (whole and len(whole[1]) > _SPREADSHEET_DIGITS):
        raise _ContentError(_rounded(cell))
    if whole:
        return whole[1]
    return re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell


def _refuse_zeroed_digits(long_seeds: list[tuple[int, int]]) -> None:
    """A spreadsheet keeps 15 digits and writes zeros for the rest.

    Six such zeros, and no other digit there, arise by chance in one file in a million. A round
    number, such as 10**18, is taken as meant.
    """
    texts = [str(seed) for _, seed in long_seeds]
    tails = "".join(text[_SPREADSHEET_DIGITS:] for text in texts if len(text.rstrip("0")) > 10)
    if len(tails) >= 6 and not tails.strip("0"):
        line, seed = long_seeds[0]
        raise _ContentError(f"line {line}: {_rounded(str(seed))}")


def _rounded(seed: str) -> str:
    return (
        f"a spreadsheet has rounded the seed {seed}, and its last digits are lost: "
        "import the original again with that column as text"
    )
