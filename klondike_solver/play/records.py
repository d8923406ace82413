"""The records file: a SQLite database with a row for each game, rewritten after every move."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields, replace
from datetime import datetime
from math import inf
from pathlib import Path
from typing import Any, Literal, get_args

from platformdirs import user_data_path

from ..game.cards import Card, deck_line
from ..game.deal import Deal
from ..game.errors import KlondikeError
from ..game.moves import Move, move_line
from ..game.position import Column, Position
from ..game.rules import Rules
from ..game.schema import RULE_NAMES
from .game import Game

FOLDER_VARIABLE = "KLONDIKE_DATA_DIR"
SCHEMA_VERSION = len(RULE_NAMES) - 3
"""Each new rule raises it, as an earlier release would rank different games together."""
_APPLICATION_ID = int.from_bytes(b"Klon")
_LOCK_WAIT_SECONDS = 5.0

_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,   -- Counts the saves, to notice another window's.
    started TEXT NOT NULL,       -- ISO 8601, in the player's time zone, with its offset.
    last_played TEXT NOT NULL,
    dealer TEXT,
    seed TEXT,                   -- Text, as some exceed 64 bits.
    start TEXT NOT NULL,         -- A deck line, or a JSON object for any other position.
    outcome TEXT NOT NULL,       -- won, lost or unfinished.
    score INTEGER NOT NULL,
    optimal_score INTEGER,       -- Only if proved.
    move_count INTEGER NOT NULL,
    seconds REAL NOT NULL,
    assisted INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    moves TEXT NOT NULL
)
"""
"""And a column for each rule: see `_add_rule_columns`."""

Outcome = Literal["won", "lost", "unfinished"]


class RecordsError(KlondikeError):
    """The records cannot be read or written."""


@dataclass(frozen=True, kw_only=True)
class Record:
    """A row of the file. The cards and moves stay as text until the game is resumed."""

    id: int | None = None
    revision: int = 0
    started: datetime
    last_played: datetime
    dealer: str | None
    seed: str | None
    start: str
    rules: Rules
    outcome: Outcome
    score: int
    optimal_score: int | None = None
    move_count: int
    seconds: float
    assisted: bool
    undos: int
    moves: str

    @staticmethod
    def of(game: Game, earlier: "Record | None" = None) -> "Record":
        """The game as it stands. Saving it replaces `earlier`, its previous record."""
        deal, position = game.deal(), game.position
        now = datetime.now().astimezone()
        record = Record(
            started=now,
            last_played=now,
            dealer=deal.dealer,
            seed=None if deal.seed is None else str(deal.seed),
            start=_write_start(deal.start),
            rules=game.rules,
            outcome="won" if game.is_won else "lost" if game.given_up else "unfinished",
            score=position.score,
            move_count=position.move_count,
            seconds=round(game.clock.seconds, 3),
            assisted=game.assisted,
            undos=game.undos,
            moves=move_line(game.moves),
        )
        if earlier is None:
            return record
        return replace(record, id=earlier.id, revision=earlier.revision, started=earlier.started)

    @property
    def deck(self) -> str | None:
        return None if self.start.startswith("{") else self.start

    def resume(self) -> Game:
        try:
            deal = Deal(
                _read_start(self.start),
                tuple(map(Move.parse, self.moves.split())),
                dealer=self.dealer,
                seed=None if self.seed is None else int(self.seed),
            )
            return Game(
                deal, self.rules, assisted=self.assisted, undos=self.undos, seconds=self.seconds
            )
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise RecordsError(
                f"saved game {self.id} is damaged ({error}). It was left untouched: "
                "start another game with --seed N"
            ) from None


def data_folder() -> Path:
    folder = os.environ.get(FOLDER_VARIABLE) or user_data_path("klondike-solver", appauthor=False)
    return Path(folder).expanduser()


def default_path() -> Path:
    return data_folder() / "records.sqlite3"


class Records:
    """Holds no connection and no lock between calls, so any number of games can share the file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()

    def games(self) -> list[Record]:
        """Every game, oldest first, after checking the whole file. It writes nothing."""
        if not self.path.exists():
            return []
        with self._transaction("DEFERRED", _LOCK_WAIT_SECONDS) as database:
            if not self._has_schema(database):
                return []
            if (report := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise self._damaged(report.splitlines()[-1])
            rows = database.execute("SELECT * FROM games ORDER BY id").fetchall()
        try:
            return [_read_row(row) for row in rows]
        except (ValueError, TypeError, KeyError) as error:
            raise self._damaged(str(error)) from None

    def save(self, record: Record, *, wait: float = _LOCK_WAIT_SECONDS) -> Record:
        """Store a game, and return the record that its next save should replace.

        If another window has saved the same game meanwhile, this one becomes a game of its own.
        """
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error.strerror or str(error)) from None
        row = _write_row(replace(record, revision=record.revision + 1))
        with self._transaction("IMMEDIATE", wait) as database:
            if not self._has_schema(database):
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            _add_rule_columns(database)
            is_ours = database.execute(
                "SELECT 1 FROM games WHERE id = ? AND revision = ? AND started = ?",
                (record.id, record.revision, row["started"]),
            ).fetchone()
            if not is_ours:
                row["id"] = None
            names, slots = ", ".join(row), ", ".join(f":{name}" for name in row)
            cursor = database.execute(f"REPLACE INTO games ({names}) VALUES ({slots})", row)
        return replace(record, id=cursor.lastrowid, revision=row["revision"])

    @contextmanager
    def _transaction(self, kind: str, wait: float) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, wait, isolation_level=None)) as database:
                database.row_factory = sqlite3.Row
                database.execute(f"BEGIN {kind}")
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                raise self._damaged(str(error)) from None
            raise self._unusable(str(error)) from None

    def _has_schema(self, database: sqlite3.Connection) -> bool:
        """False for an empty database. Raises for any that this release must not write to."""
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if not (
            application or version or database.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            # SQLite takes a file of one byte for an empty one.
            if self.path.stat().st_size == 1:
                raise self._damaged("file is not a database")
            return False
        if application != _APPLICATION_ID or version < 1:
            raise self._damaged("it does not hold Klondike records")
        if version > SCHEMA_VERSION:
            raise RecordsError(
                f"{self.path} is from a newer release (its version is {version}, and this one "
                f"reads {SCHEMA_VERSION}). It was left untouched: upgrade klondike-solver, or set "
                f"{FOLDER_VARIABLE} to another folder"
            )
        return True

    def _damaged(self, cause: str) -> RecordsError:
        return RecordsError(
            f"{self.path} is damaged ({cause}). It was left untouched: move it aside, or set "
            f"{FOLDER_VARIABLE} to another folder"
        )

    def _unusable(self, cause: str) -> RecordsError:
        return RecordsError(f"cannot use {self.path}: {cause}")


def find_record(records: list[Record], name: str) -> Record:
    """By its id, or `last` for the one most lately played."""
    if not records:
        raise RecordsError("the records hold no game yet: start one with klondike play")
    if name.lower() == "last":
        return max(records, key=lambda record: record.last_played)
    for record in records:
        if str(record.id) == name:
            return record
    raise RecordsError(f"the records hold no game {name[:40]!r}: klondike records gives their ids")


def latest_unfinished(records: list[Record]) -> Record | None:
    unfinished = [record for record in records if record.outcome == "unfinished"]
    return max(unfinished, key=lambda record: record.last_played, default=None)


def _add_rule_columns(database: sqlite3.Connection) -> None:
    """A game saved before a rule existed was played under its default."""
    present = {column["name"] for column in database.execute("PRAGMA table_info(games)")}
    for name, default in Rules().to_dict().items():
        if name not in present:
            (literal,) = database.execute("SELECT quote(?)", (default,)).fetchone()
            database.execute(f"ALTER TABLE games ADD COLUMN {name} DEFAULT {literal}")
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _write_row(record: Record) -> dict[str, Any]:
    row = {field.name: getattr(record, field.name) for field in fields(record)}
    row |= row.pop("rules").to_dict()
    return row | {name: row[name].isoformat() for name in ("started", "last_played")}


_COLUMN_TYPES: dict[str, Any] = {
    **dict.fromkeys(("revision", "score", "move_count", "undos", "assisted"), int),
    **dict.fromkeys(("start", "moves", "started", "last_played"), str),
    **dict.fromkeys(("dealer", "seed"), str | None),
    "optimal_score": int | None,
    "seconds": float,
}


def _read_row(stored: sqlite3.Row) -> Record:
    row = dict(stored)
    # SQLite lets any column hold any type.
    wrong = [name for name, kind in _COLUMN_TYPES.items() if not isinstance(row[name], kind)]
    if row["outcome"] not in get_args(Outcome):
        wrong.append("outcome")
    if "seconds" not in wrong and not 0 <= row["seconds"] < inf:
        wrong.append("seconds")
    if wrong:
        raise ValueError(f"game {row['id']} has {row[wrong[0]]!r:.40} as its {wrong[0]}")
    row["assisted"] = bool(row["assisted"])
    for name in ("started", "last_played"):
        moment = datetime.fromisoformat(row[name])
        row[name] = moment if moment.tzinfo else moment.astimezone()
    rules = Rules(**{name: row.pop(name) for name in RULE_NAMES if name in row})
    return Record(**row, rules=rules)


def _write_start(start: Position) -> str:
    if (deck := start.deck) and start == Position.from_deck(deck):
        return deck_line(deck)
    return json.dumps(
        {
            **start._asdict(),
            "columns": [[deck_line(down), deck_line(up)] for down, up in start.columns],
            "stock": deck_line(start.stock),
            "waste": deck_line(start.waste),
        }
    )


def _read_start(text: str) -> Position:
    def cards(line: str) -> tuple[Card, ...]:
        return tuple(map(Card.parse, line.split()))

    if not text.startswith("{"):
        return Position.from_deck(cards(text))
    stored = json.loads(text)
    start = Position(
        tuple(Column(cards(down), cards(up)) for down, up in stored["columns"]),
        cards(stored["stock"]),
        cards(stored["waste"]),
        tuple(stored["foundations"]),
        *(int(stored[name]) for name in ("recycles", "score", "move_count")),
    )
    start.check()
    return start
