"""A file of rows that survives Ctrl-C, kill -9 and a full disk.

Rows are only ever appended, unbuffered and in order. So at worst the file is a true beginning of
the batch and one torn line, which lacks its newline and is cut off on resuming. A retried row is
appended to a journal instead, and a copy with the journal worked in then replaces the file.
"""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from ...formats.outputs import replacing, write_error, write_errors_named
from ...game.errors import InputError
from .rows import COLUMNS, DEAL_HASH, Cells, Outcome, RowFormat

SUFFIXES = (".csv", ".jsonl")
_LONGEST_LINE = 2**20
_ROW_KEY = (*COLUMNS[: COLUMNS.index("verdict")], DEAL_HASH)


class ResultFile:
    """Entering it takes the lock on a file that exists. No row is dropped until `begin`."""

    def __init__(self, path: Path, row_format: RowFormat, *, resume: bool) -> None:
        self.path = path
        self.row_format = row_format
        self._resume = resume
        self._journal = path.with_name(path.name + ".retried")
        self._file: io.FileIO | None = None
        self._whole_bytes = 0

    def __enter__(self) -> Self:
        if self.path.exists():
            self._open("r+b")
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._file:
            with self._file, write_errors_named(self.path):
                if error is None:
                    os.fsync(self._file.fileno())

    def kept_rows(self) -> Iterator[tuple[int, Cells, Outcome]]:
        """The rows to resume after, each with its line number and as last retried."""
        if not (self._resume and self._file):
            return
        retried = self._read_journal()
        self._whole_bytes = 0
        for number, line, cells in self._lines():
            self._whole_bytes += len(line)
            if cells:
                if retried and (newer := _improvement(cells, retried)):
                    cells = self.row_format.decode(newer)
                yield number, cells, Outcome.of_cells(cells)

    def begin(self) -> None:
        """Drop all but the `kept_rows`, which must have been read to the end."""
        with write_errors_named(self.path):
            file = self._file or self._open("xb", Path(os.path.realpath(self.path)))
            if not self._whole_bytes:
                self._journal.unlink(missing_ok=True)
            if file.seek(0, os.SEEK_END) > self._whole_bytes:
                file.truncate(self._whole_bytes)
                file.seek(self._whole_bytes)
        if not self._whole_bytes:
            self.append(self.row_format.header)
        self.merge_retried()

    def append(self, lines: bytes) -> None:
        assert self._file
        _append(self._file, lines, self.path)

    def append_retried(self, lines: bytes) -> None:
        with write_errors_named(self._journal), self._journal.open("ab", buffering=0) as journal:
            _append(journal, lines, self._journal)

    def merge_retried(self) -> None:
        if retried := self._read_journal():
            assert self._file
            with self._file:  # Its lock holds until the new file is in place.
                with replacing(self.path) as copy:
                    for _, line, cells in self._lines():
                        copy.write((cells and _improvement(cells, retried)) or line)
                    if sys.platform == "win32":  # Where an open file cannot be replaced.
                        self._file.close()
                self._open("r+b").seek(0, os.SEEK_END)
        self._journal.unlink(missing_ok=True)

    def _open(self, mode: str, path: Path | None = None) -> io.FileIO:
        with write_errors_named(self.path):
            file = io.FileIO(path or self.path, mode)
        if not _lock(file):
            file.close()
            raise InputError(f"another batch is writing {self.path}")
        self._file = file
        return file

    def _lines(self) -> Iterator[tuple[int, bytes, Cells | None]]:
        """Each whole line with its number, and its cells unless it is the header or blank."""
        header = self.row_format.header
        with self.path.open("rb") as stream:
            for number, line in enumerate(_bounded_lines(stream), 1):
                text = line.removeprefix(codecs.BOM_UTF8).strip()
                if not line.endswith(b"\n"):
                    is_torn = number > 1 or self.row_format.could_start(text)
                    if not is_torn or len(line) == _LONGEST_LINE:
                        raise self._not_ours()
                elif number == 1 and header:
                    self._check_header(text.replace(b'"', b""))
                    yield number, line, None
                else:
                    yield number, line, self._decode(number, text) if text.strip(b",") else None

    def _check_header(self, found: bytes) -> None:
        wanted = self.row_format.header.strip()
        if found == wanted:
            return
        last_column = b"," + DEAL_HASH.encode()
        if found.removesuffix(last_column) == wanted.removesuffix(last_column):
            raise InputError(f"cannot resume {self.path}: its rows are of other deals")
        raise self._not_ours()

    def _decode(self, number: int, text: bytes) -> Cells:
        try:
            cells = self.row_format.decode(text)
            Outcome.of_cells(cells)
        except ValueError as error:
            raise InputError(f"cannot resume {self.path}: line {number} is bad: {error}") from None
        return cells

    def _not_ours(self) -> InputError:
        return InputError(
            f"cannot resume {self.path}: its first line is not as batch writes it, "
            "so it is some other file, or was saved in another layout"
        )

    def _read_journal(self) -> dict[tuple[str, ...], tuple[bytes, Outcome]]:
        retried = {}
        with suppress(FileNotFoundError), self._journal.open("rb") as stream:
            for line in _bounded_lines(stream):
                # A row that is skipped here stays as it was, to be retried again.
                with suppress(ValueError):
                    if line.endswith(b"\n"):
                        cells = self.row_format.decode(line)
                        retried[_key(cells)] = line, Outcome.of_cells(cells)
        return retried


def _bounded_lines(stream: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: stream.readline(_LONGEST_LINE), b"")


def _key(cells: Cells) -> tuple[str, ...]:
    return tuple([cells.get(name, "") for name in _ROW_KEY])


def _improvement(
    cells: Cells, retried: dict[tuple[str, ...], tuple[bytes, Outcome]]
) -> bytes | None:
    """The retried line for this row, unless smaller limits made it say less."""
    if found := retried.get(_key(cells)):
        line, outcome = found
        goal = cells["optimize"]
        if _merit(outcome, goal) >= _merit(Outcome.of_cells(cells), goal):
            return line
    return None


def _merit(outcome: Outcome, goal: str) -> tuple[int, ...]:
    score = (outcome.score or 0, outcome.score_optimal) if "score" in goal else ()
    length = (-(outcome.move_count or 0), outcome.moves_optimal) if "moves" in goal else ()
    return (outcome.verdict != "unknown", outcome.score is not None, *score, *length)


def _append(file: io.FileIO, lines: bytes, path: Path) -> None:
    """On a full disk, leave as many whole lines as fitted."""
    written = 0
    try:
        while written < len(lines):
            written += file.write(lines[written:])
    except OSError as error:
        torn = written - (lines.rfind(b"\n", 0, written) + 1)
        with suppress(OSError):
            file.truncate(file.tell() - torn)
        raise write_error(path, error) from None


def _lock(file: io.FileIO) -> bool:
    """False if another process has the file. Where there are no locks, there is no check."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
