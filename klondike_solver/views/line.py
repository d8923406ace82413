"""A line of moves as a numbered table, for a person who holds the cards."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..game.cards import Card
from ..game.moves import COLUMNS, DRAW, Move
from ..game.position import Position
from ..game.referee import replay
from ..game.rules import Rules
from .text import faint
from .words import card_name, describe_move, describe_score

LAST_TURN_UP = "That was the last face-down card."


class _Row(NamedTuple):
    numbers: str
    words: str
    shows: str
    stock: str
    score: str
    ends_turning: bool = False


def describe_line(position: Position, moves: Sequence[Move], rules: Rules) -> str:
    """A row for each move or run of draws, with the card that it shows, the stock and the score."""
    if not moves:
        return ""
    rows = [_Row("#", "Move", "Shows", "Stock", "Score"), *_rows(position, moves, rules)]
    columns = zip(*(row[:-1] for row in rows), strict=True)
    numbers, words, shows, stock, score = (max(map(len, cells)) for cells in columns)
    mark = faint(f"\n  {'':{numbers}}  ({LAST_TURN_UP})")
    heading, *body = (
        f"  {row.numbers:>{numbers}}  {row.words:{words}}  {row.shows:>{shows}}  "
        f"{row.stock:>{stock}}  {row.score:>{score}}{mark if row.ends_turning else ''}"
        for row in rows
    )
    return "\n".join([faint(heading), *body])


def describe_briefly(position: Position, moves: Sequence[Move], rules: Rules) -> list[str]:
    """Each move or run of draws, in words."""
    return [row.words for row in _rows(position, moves, rules)]


def turns_up_last_card(before: Position, after: Position) -> bool:
    had_one, has_one = (any(down for down, _ in p.columns) for p in (before, after))
    return had_one and not has_one


def _rows(position: Position, moves: Sequence[Move], rules: Rules) -> Iterator[_Row]:
    number = 1
    # Only a draw can follow itself.
    for move, repeats in groupby(moves):
        times = len(list(repeats))
        after = replay(position, [move] * times, rules)
        shown = _card_shown(position, move, after)
        yield _Row(
            f"{number}" if times == 1 else f"{number}-{number + times - 1}",
            describe_move(position, move) if times == 1 else f"Draw {times} times",
            "" if shown is None else card_name(shown),
            str(len(after.stock)),
            describe_score(after.score, rules),
            turns_up_last_card(position, after),
        )
        position = after
        number += times


def _card_shown(before: Position, move: Move, after: Position) -> Card | None:
    """The card that turns up, or comes to the top of the waste."""
    if move.source in COLUMNS:
        was, now = before.columns[move.source - 1], after.columns[move.source - 1]
        return now.face_up[0] if len(now.face_down) < len(was.face_down) else None
    if move == DRAW or 0 < len(after.waste) < len(before.waste):
        return after.waste[-1]
    return None
