"""Played games as the page stores them, and the bests among them."""

from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from ..app.play.game import PlayedGame
from ..app.play.record import Record, RecordsError
from ..app.play.standings import Standing, tally
from ..app.play.standings import standings as standings_of
from ..app.wording.text import Grid, Marked, Section
from ..app.wording.words import clock_time, counted, describe_deal, describe_score, sentence
from ..game.rules import Rules, describe_rules
from .jobs import Data, Job
from .links import link_of
from .showing import blocks_of

_DATES = ("started", "last_played")


def saved_game(game: PlayedGame, record: Record) -> Data:
    """Browsers keep these, so every later release must read them."""
    link, score = link_of(game.deal, game.rules), describe_score(record.score, game.rules)
    return {
        "link": link,
        "review": link if game.moves else None,
        "title": describe_deal(game.deal.up_to(0)),
        "standing": f"{record.outcome.capitalize()}, score {score}",
        "ended": record.outcome != "unfinished",
        "record": _row_of(record),
    }


def _row_of(record: Record) -> Data:
    dates = {name: getattr(record, name).isoformat() for name in _DATES}
    return vars(record) | dates | {"rules": record.rules.to_dict(), "id": None}


def record_of(row: Data) -> Record:
    try:
        read: Data = {name: datetime.fromisoformat(row[name]) for name in _DATES}
        read["rules"] = Rules(**row["rules"])
        return Record(**row | read)
    except (ValueError, TypeError, KeyError) as error:
        raise RecordsError(f"a saved game is damaged ({error}), and was left untouched") from None


class Shelf:
    """A `RecordStore` of the games that the page has sent. The page does the saving."""

    def __init__(self, rows: list[Data]) -> None:
        self._records: list[Record] = []
        self.damaged = 0
        for number, row in enumerate(rows, 1):
            try:
                self._records.append(replace(record_of(row), id=number))
            except RecordsError:
                self.damaged += 1

    def games(self) -> list[Record]:
        return self._records

    def save(self, record: Record, *, wait: float = 0) -> Record:
        if record.outcome == "unfinished":
            return record
        # So that a second try at the deal is measured against this one.
        record = replace(record, id=record.id or -len(self._records) - 1)
        self._records = [*(each for each in self._records if each.id != record.id), record]
        return record


def standings(rows: list[Data]) -> Job:
    shelf = Shelf(rows)
    text = [_describe(each) for each in standings_of(shelf.games()) if each.finished]
    if shelf.damaged:
        text.append([f"Left out as damaged: {counted(shelf.damaged, 'game')}."])
    yield {"view": {"text": blocks_of(text)}}


def _describe(standing: Standing) -> Section:
    total, rules = tally(standing.finished), standing.rules
    rows = [["", "Score", "Time", "Moves"]]
    for label, assisted in [("No help", False), ("With help", True)]:
        scores, times, moves = standing.bests(assisted=assisted)
        places = zip_longest(
            [describe_score(game.score, rules) for game in scores],
            [clock_time(game.seconds) for game in times],
            [str(game.move_count) for game in moves],
            fillvalue="",
        )
        rows += [["" if place else label, *cells] for place, cells in enumerate(places)]
    won = f" Won {total.won:,} of {counted(total.played, 'game')}."
    return [Marked("strong", sentence(describe_rules(rules)), won), Grid("<>>>", rows)]
