"""Files of seeds, as people save them: a list, a spreadsheet, or the rows of a batch."""

import codecs
import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import NamedTuple

from ..game.errors import InputError
from .seeds import Seeds, parse_run

_LONGEST_LINE = 100_000
_MOST_TITLE_LINES = 20
_SPREADSHEET_DIGITS = 15
_DELIMITERS = ",;\t|"
_SEED_HEADINGS = ("seed", "seeds")
_COMMENT = re.compile(r"\s*(#(?!\d+\s*$)|//)")  # PySolFC shows a seed as #123.
_TITLE = re.compile(r"\W*[^\W\d_]{2,}.*|\W*[^\W\d_]\W*")
_SCIENTIFIC = re.compile(r"\d+([.,]\d+)?e[+-]?\d+", re.IGNORECASE)
_WHOLE_FLOAT = re.compile(r"(\d+)[.,]00?")
_GROUPED = re.compile(r"\d{1,3}([,' \xa0\u202f])\d{3}(\1\d{3})*")

_Line = tuple[int, str]


class _Entry(NamedTuple):
    """A seed as written. `index` and `draw` are those of a batch's row."""

    line: int
    seed: str
    dealer: str = ""
    index: str = ""
    draw: str = ""


def read_seeds(path: str, dealer: str | None = None) -> Seeds:
    """Read a file, or standard input for `-`. A `dealer` column stands in for `dealer`."""
    try:
        with ExitStack() as files:
            stream = sys.stdin.buffer if path == "-" else files.enter_context(open(path, "rb"))
            return _collect(_once_each(_entries(_lines(stream))), dealer)
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None


def _lines(stream: io.BufferedIOBase | io.RawIOBase) -> Iterator[_Line]:
    """The lines that say something, with their numbers."""
    buffered = io.BufferedReader(stream)
    is_utf16 = buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Seeds are ASCII, so a label in some old encoding does no harm.
    text = io.TextIOWrapper(buffered, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if "\0" in line or len(line) == _LONGEST_LINE:
            raise InputError("this is not a text file of seeds: save a spreadsheet as CSV")
        if line.strip(_DELIMITERS + ' \xa0"\n\x1a') and not _COMMENT.match(line):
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
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _list_entry(number: int, line: str) -> _Entry:
    seed = re.sub(r"\s#.*", "", line.strip()).strip(_DELIMITERS + " ")
    is_one_cell = seed.startswith('"') and seed.endswith('"') and seed.count('"') == 2
    if not is_one_cell and re.search(r"[,;|\s]", seed) and not _SCIENTIFIC.fullmatch(seed):
        raise InputError(
            f"line {number}: {seed[:40]!r} is not one seed: write one a line, "
            "or give the file a header with a column named seed"
        )
    return _Entry(number, seed)


def _table_entries(lines: Iterable[_Line], names: list[str], delimiter: str) -> Iterator[_Entry]:
    number = 0

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line

    headings = [name for name in names if name in _SEED_HEADINGS]
    if len(headings) > 1:
        raise InputError("more than one column is named seed")
    wanted = (headings[0], "dealer", "index", "draw")
    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True):
            # A stray separator would move some other number into the column.
            if any(cell.strip() for cell in cells[len(names) :]):
                raise InputError(f"line {number} has more cells than the header")
            row = dict(zip(names, cells, strict=False))
            entry = _Entry(number, *(row.get(name, "").strip() for name in wanted))
            if entry.index and "draw" in names and "draw" not in row:
                raise InputError(f"line {number} is cut short")
            if entry.seed.lower() not in _SEED_HEADINGS:
                yield entry
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None


def _json_entry(line: _Line) -> _Entry:
    number, text = line
    try:
        row = json.loads(text)
        values = [row.get(name) for name in ("seed", "dealer", "index", "draw")]
    except (ValueError, AttributeError, RecursionError):
        raise InputError(f"line {number} is not a whole JSON object") from None
    return _Entry(number, *("" if value is None else str(value) for value in values))


def _once_each(entries: Iterable[_Entry]) -> Iterator[_Entry]:
    """`compare` writes a row for each draw count, and they are all one deal."""
    last = _Entry(0, "")
    for entry in entries:
        same_deal = entry.index and (entry.index, entry.seed) == (last.index, last.seed)
        if not (same_deal and entry.draw != last.draw):
            yield entry
        last = entry


def _collect(entries: Iterable[_Entry], dealer: str | None) -> Seeds:
    runs: list[range] = []
    long_seeds: list[tuple[int, int]] = []
    for entry in entries:
        named = entry.dealer.lower()
        dealer = dealer or named or "native"
        try:
            if named and named != dealer:
                raise InputError(f"this seed belongs to dealer {named}, not {dealer}")
            run = parse_run(_plain_digits(entry.seed), dealer)
        except InputError as error:
            raise InputError(f"line {entry.line}: {error}") from None
        if run.start >= 10**_SPREADSHEET_DIGITS:
            long_seeds.append((entry.line, run.start))
        if runs and runs[-1].stop == run.start:
            run = range(runs.pop().start, run.stop)
        runs.append(run)
    if not runs or dealer is None:
        raise InputError("there are no seeds in it")
    _refuse_zeroed_digits(long_seeds)
    return Seeds(tuple(runs), dealer)


def _plain_digits(cell: str) -> str:
    """Undo what a spreadsheet does to a number, where that loses nothing."""
    if cell.isdigit():
        return cell
    cell = cell.strip().removeprefix("=").strip('"').removeprefix("'").strip()
    if not cell:
        raise InputError("the seed is missing")
    whole = _WHOLE_FLOAT.fullmatch(cell)
    if _SCIENTIFIC.fullmatch(cell) or (whole and len(whole[1]) > _SPREADSHEET_DIGITS):
        raise InputError(_rounded(cell))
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
        raise InputError(f"line {line}: {_rounded(str(seed))}")


def _rounded(seed: str) -> str:
    return (
        f"a spreadsheet has rounded the seed {seed}, and its last digits are lost: "
        "import the original again with that column as text"
    )
