"""Files of seeds, as people save them: a list, a table, or the rows of a batch.

Only blank lines, comments, and titles above the first seed are passed over.
"""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...game.errors import InputError
from ..tables import DELIMITERS, MOST_TITLE_LINES, Header, plain_integer, read_header
from ..text import read_lines, source_name
from .ranges import Seeds, Span, parse_span

_SPREADSHEET_DIGITS = 15
_SEED_HEADINGS = ("seed", "seeds")
_BLANK = DELIMITERS + ' \xa0"\x1a\ufeff'
_SEED = r"(?:#\s*)?(?:ms)?[-+]?\d+"
_ONLY_SEEDS = re.compile(rf"\W*{_SEED}(?:(?:[\s,;|]+|\.\.){_SEED})*\W*", re.I)
_NAMED_SEED = re.compile(r"(?:\b(?:seed|deal|game)s?\W*|#|\bms)\d", re.I)
_COMMENT = re.compile(r"\s*(?:#(?!(?:ms)?[-+]?\d)|//|```)", re.I)  # PySolFC shows a seed as #123.
_DATE = re.compile(r"(?:\d\d?[-./ ]){0,2}\b(?:19|20)\d\d\b(?:[-./]\d\d?){0,2}(?:[ T][\d:]{5,8})?")
_TOTAL = re.compile(r"\s*((grand |sub)?totals?|sum|average|mean):?\s*", re.I)
_ROUNDED = re.compile(r"-?(\d+([.,]\d+)?e[+-]?\d+|\d{16,}[.,]0+)", re.I)
_ONE_NUMBER = re.compile(r"[-#]?(\d{1,2}(,\d{3})+|\d{3}(,\d{3})*,0\d\d(,\d{3})*|\d+,0+)")
"""Commas that may as well be separators of thousands, or a decimal mark."""

_Line = tuple[int, str]


class _ContentError(Exception):
    """A fault in what the file says. Its message does not name the file yet."""


class _Entry(NamedTuple):
    """A seed as written. The fields after `dealer` are those of a batch's row."""

    line: int
    seed: str
    dealer: str = ""
    place: str = ""
    draw: str = ""
    player: str = ""


def read_seeds(path: str, dealer: str | None = None) -> Seeds:
    """Read a file, or standard input for `-`. A `dealer` column stands in for `dealer`."""
    numbered = enumerate(read_lines(path), 1)
    lines = ((number, line.lstrip("\ufeff")) for number, line in numbered if line.strip(_BLANK))
    try:
        return _collect(_once_each(_entries(lines)), dealer)
    except _ContentError as error:
        raise InputError(f"{source_name(path)}: {error}") from None


def _entries(lines: Iterator[_Line]) -> Iterator[_Entry]:
    head = list(islice(lines, MOST_TITLE_LINES))
    if head and head[0][1].lstrip().startswith("{"):
        return map(_json_entry, chain(head, lines))
    for place, (_, line) in enumerate(head):
        rest = chain(head[place + 1 :], lines)
        if header := read_header(line, _SEED_HEADINGS):
            return _table_entries(rest, header)
        if _is_heading(line):
            return _list_entries(rest)
        if _ONLY_SEEDS.fullmatch(line) or (_NAMED_SEED.search(line) and not _COMMENT.match(line)):
            break
    return _list_entries(chain(head, lines))


def _is_heading(text: str) -> bool:
    return text.strip(_BLANK + ":").lower() in _SEED_HEADINGS


def _list_entries(lines: Iterable[_Line]) -> Iterator[_Entry]:
    title_cells = rows = counted_rows = 0
    for number, line in lines:
        if line.isdigit():
            cells = [line]
        elif _is_comment(number, line) or _is_heading(line):
            continue
        elif not rows and _is_title(line):
            title_cells = line.strip(_BLANK).count(",") + 1
            continue
        else:
            cells = _listed(number, line)
        rows += 1
        # Under a header, or beside a column that counts the rows, not every number is a seed.
        counted_rows += len(cells) > 1 and cells[0] in (str(rows - 1), str(rows))
        if (rows == 1 and 1 < len(cells) == title_cells) or 1 < rows == counted_rows:
            raise _ContentError(
                f"line {number}: this looks like a table: give it a column named seed"
            )
        yield from (_Entry(number, cell) for cell in cells)


def _is_comment(number: int, line: str) -> bool:
    if not _COMMENT.match(line):
        return False
    if line.lstrip().startswith("#") and _ONLY_SEEDS.fullmatch(line):
        raise _ContentError(
            f"line {number}: {line.strip()[:40]!r} may be a seed or a comment: "
            "remove the # to use it, or write // to leave it out"
        )
    return True


def _is_title(line: str) -> bool:
    """Words, with no number but a date or a year."""
    has_number = re.search(r"\d", _DATE.sub("", line)) or _NAMED_SEED.search(line)
    return not has_number and not _ONLY_SEEDS.fullmatch(line)


def _listed(number: int, line: str) -> list[str]:
    text = re.sub(r"\s(#\s*[^\W\d]{3}|#\s|//).*", "", line).strip(DELIMITERS + " \xa0[]")
    text = re.sub(r"^seeds?\b\s*[:=]?", "", text, flags=re.I).strip()
    if _ROUNDED.fullmatch(text):
        return [text]
    for word in text.split():
        if _ONE_NUMBER.fullmatch(word.strip(",")):
            raise _ContentError(
                f"line {number}: {word[:40]!r} may be one seed or several: "
                "remove the comma, or put a space after it"
            )
    if '"' not in text and re.search(r"[;|]|\w\s+[\w#-]", text):
        raise _ContentError(
            f"line {number}: {text[:40]!r} is not a list of seeds: put commas between them, "
            "or give the file a header with a column named seed"
        )
    cells = re.findall(r'(?:"[^"]*"|[^,])+', text)
    return [cell.strip() for cell in cells if cell.strip()]


def _table_entries(lines: Iterable[_Line], header: Header) -> Iterator[_Entry]:
    number, names = 0, header.names

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line + "\n"

    headings = [name for name in names if name in _SEED_HEADINGS]
    if len(headings) > 1:
        raise _ContentError("more than one column is named seed")
    wanted = (headings[0], "dealer", "index", "draw", "player")
    start = 0
    try:
        for cells in csv.reader(
            texts(), delimiter=header.delimiter, skipinitialspace=True, strict=True
        ):
            start = number
            row = dict(zip(names, cells, strict=False))
            entry = _Entry(number, *(row.get(name, "").strip() for name in wanted))
            # A row may start with #, as in `#1 hardest,5`. A comment has no seed in its place.
            has_seed = re.fullmatch(_SEED, plain_integer(entry.seed), re.I)
            if not has_seed and _is_comment(number, header.delimiter.join(cells)):
                continue
            # A stray separator would move some other number into the column.
            if any(cell.strip() for cell in cells[len(names) :]):
                raise _ContentError(f"line {number} has more cells than the header")
            if any(map(_TOTAL.fullmatch, cells)):
                raise _ContentError(f"line {number} is a total and not a deal: remove it")
            if entry.place and {"draw", "player"} & {*names} - {*row}:
                raise _ContentError(f"line {number} is cut short")
            if not _is_heading(entry.seed):
                yield entry
    except csv.Error as error:
        raise _ContentError(f"after line {start or 1}, a cell is badly quoted: {error}") from None


def _json_entry(line: _Line) -> _Entry:
    number, text = line
    try:
        row = json.loads(text)
        values = [row.get(name) for name in ("seed", "dealer", "index", "draw", "player")]
    except (ValueError, AttributeError, RecursionError):
        raise _ContentError(f"line {number} is not a whole JSON object") from None
    return _Entry(number, *("" if value is None else str(value) for value in values))


def _once_each(entries: Iterable[_Entry]) -> Iterator[_Entry]:
    """`compare` writes a row for each draw count or player, and they are all one deal."""
    last = _Entry(0, "")
    for entry in entries:
        same_deal = entry.place and (entry.place, entry.seed) == (last.place, last.seed)
        if not (same_deal and (entry.draw, entry.player) != (last.draw, last.player)):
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
        if spans and spans[-1].last + 1 == span.first and type(spans[-1].last) is type(span.first):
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
    if not (cell := plain_integer(cell)):
        raise _ContentError("the seed is missing")
    if _ROUNDED.fullmatch(cell):
        raise _ContentError(_rounded(cell))
    return cell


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
