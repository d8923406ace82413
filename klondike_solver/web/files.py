"""What users paste, open and save. Bytes travel as base 64."""

from base64 import b64decode, b64encode
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..app.choices import GameChoice, Notes, RuleChoice
from ..app.play.record import Record, RecordsError
from ..app.wording.words import counted
from ..formats.deals import parse_deal, write_deal
from ..formats.deals.notebook import write_entries
from ..game.notebook import Notebook
from ..game.view import moments_of
from .jobs import Data, Job
from .links import Link, game_of, link_of
from .records import Shelf, saved_game

MOST_RECORDS_BYTES = 8 << 20


def read(link: Link, text: str = "", file: str | None = None) -> Job:
    """The link to a deal in any format. The rules that it states win over those of `link`."""
    chosen, notes = game_of(link), Notes()
    order = chosen.deck_order or "rows"  # The screen shows that choice, so it needs no note.
    deal = parse_deal(text if file is None else b64decode(file), deck_order=order)
    given = chosen.rule_choice.given | deal.stated_rules
    game = GameChoice(deal=deal, rule_choice=RuleChoice(given)).load(notes)
    if isinstance(game[0], Notebook):
        game = game[0].stating(**game[1].to_dict()), game[1]
    yield {"view": {"link": link_of(*game), "notes": notes}}


def export_game(link: Link) -> Job:
    """A board and its moves, which `klondike review` reads."""
    deal, rules = game_of(link).load([])
    deal = deal.stating(**rules.to_dict())
    if not isinstance(deal, Notebook):
        deal = Notebook.keeping(deal, next(moments_of(deal, rules)).hidden)
    lines = [write_deal(replace(deal, history=()), "board", rules), *write_entries(deal), ""]
    yield _download("klondike-game.txt", "\n".join(lines).encode())


def export_records(rows: list[Data]) -> Job:
    """The commands' own records file."""
    from ..storage.records import RecordsFile

    with TemporaryDirectory() as folder:
        file = RecordsFile(Path(folder, "records.sqlite3"))
        for record in sorted(Shelf(rows).games(), key=lambda record: record.started):
            file.save(replace(record, id=None))
        yield _download(file.path.name, file.path.read_bytes() if file.path.exists() else b"")


def import_records(file: str, rows: list[Data]) -> Job:
    """The games of a records file, but for those that `rows` hold as they are, or later."""
    from ..storage.records import RecordsFile

    def identity(record: Record) -> tuple[object, ...]:
        return record.started, record.start, record.rules

    if len(contents := b64decode(file)) > MOST_RECORDS_BYTES:
        raise RecordsError(f"a records file is limited to {MOST_RECORDS_BYTES >> 20} MiB here")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "records.sqlite3")).write_bytes(contents)
        try:
            records = RecordsFile(path).games()
        except RecordsError:
            raise RecordsError(
                "that is not a records file, or it is damaged, or from a newer release"
            ) from None
    held = sorted(Shelf(rows).games(), key=lambda record: record.last_played)
    latest = {identity(record): record.last_played for record in held}
    games = []
    for record in records:
        if identity(record) not in latest or latest[identity(record)] < record.last_played:
            try:
                game = record.resume()
            except RecordsError:
                raise RecordsError(f"game {record.id} is damaged, so none was imported") from None
            when = round(record.last_played.timestamp() * 1000)
            games.append(saved_game(game, record) | {"when": when})
            yield None
    known = len(records) - len(games)
    words = f"Imported {counted(len(games), 'game')}."
    words += f" Already here: {known:,}." if known else ""
    yield {"view": {"games": games, "words": words}}


def _download(name: str, contents: bytes) -> Data:
    return {"view": {"name": name, "contents": b64encode(contents).decode()}}
