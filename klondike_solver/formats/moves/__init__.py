"""Lines of moves in any notation, recognised from their words and checked by the referee."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from ...game.errors import IllegalMoveError, InputError
from ...game.moves import Move
from ...game.position import Position
from ...game.referee import Table
from ...game.rules import Rules
from ..lines import error_at, meaningful_lines, quoted, split_lines
from ..text import MIB, MOST_MOVES, too_large
from .notations import NOTATIONS, Notation

MOVE_FORMATS = tuple(dict.fromkeys(notation.name for notation in NOTATIONS))

_MOST_WORDS = 2 * MOST_MOVES  # Some notations write turn-ups too.
_LABEL = re.compile(r"^(?:moves|solution|line)\s*[:=]", re.I)
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])[0-9]{1,5}[.)](?![0-9]\b)")
_REPEAT = re.compile(r"\b(draw|d) ?(?:[x*×] ?([0-9]+)\b|([0-9]+) times\b)", re.I)
_SPACED_MOVE = re.compile(r": ?(\S) ?(->|[->→▸]) ?")
_WORD = re.compile(r"[@=]|[^][\s,;@=]+")


class _Word(NamedTuple):
    text: str
    line: int


def parse_moves(
    text: str, position: Position, rules: Rules, notation: str | None = None
) -> list[Move]:
    """The moves of a line played from `position`. An illegal one raises, with its number.

    Some notations share their words. Then the line is played in each, and the legal reading kept.
    """
    if notation is not None and notation not in MOVE_FORMATS:
        choices = ", ".join(MOVE_FORMATS)
        raise InputError(f"there is no move format called {notation!r}: choose from {choices}")
    words = _words(text)
    readings: dict[tuple[Move, ...], str] = {}
    objections = []
    for candidate in _notations_that_fit(words, notation):
        try:
            readings.setdefault(_play(words, candidate, Table(position, rules)), candidate.name)
        except _StoppedError as stop:
            objections.append(stop)
    if len(readings) > 1:
        first, second, *_ = readings.values()
        raise InputError(
            f"these moves are legal in both {first} and {second} notation, and differ: "
            "say which with --moves-format"
        )
    if not readings:
        raise max(objections, key=lambda stop: stop.words_played).objection
    return list(next(iter(readings)))


def _words(text: str) -> list[_Word]:
    if len(text) > MIB:
        raise too_large("the line of moves", MIB)
    words: list[_Word] = []
    titles: list[_Word] = []
    for number, line, _ in meaningful_lines(split_lines(text)):
        line = _MOVE_NUMBER.sub(" ", _LABEL.sub("", line))
        line = _SPACED_MOVE.sub(r":\1\2", _REPEAT.sub(r"\1*\2\3", line)).rstrip(".")
        found = [_Word(word[0], number) for word in islice(_WORD.finditer(line), _MOST_WORDS + 1)]
        if found and not words and len(titles) < 10 and _is_title(found):
            titles.append(found[0])
            continue
        words += found
        if len(words) > _MOST_WORDS:
            raise _too_many_moves()
    return words or titles  # A title over nothing is a mistake, and is reported as one.


def _is_title(words: Sequence[_Word]) -> bool:
    """A mistyped first move must not pass for a title."""
    first = words[0].text.rstrip(":").lower()
    if not first.isalpha() or get_close_matches(first, ["draw", "recycle", "new"], cutoff=0.7):
        return False
    moves = [word for word in words if any(notation.match(word.text) for notation in NOTATIONS)]
    has_long_word = any(len(word.text) > 2 for word in words)
    has_card_move = any(":" in word.text for word in moves)
    return has_long_word and not has_card_move and 2 * len(moves) <= len(words)


def _notations_that_fit(words: Sequence[_Word], name: str | None) -> list[Notation]:
    understood = {
        notation: next((i for i, w in enumerate(words) if not notation.match(w.text)), len(words))
        for notation in NOTATIONS
        if name in (None, notation.name)
    }
    if fitting := [notation for notation, count in understood.items() if count == len(words)]:
        return fitting
    best = max(understood, key=understood.__getitem__)
    text, line = words[understood[best]]
    if best.name == "native":
        cause = f"{quoted(text)} is not a move: write draw, recycle or, say, 7H:3-5 or AS:W-F"
    else:
        cause = f"{quoted(text)} is not a move in {best.name} notation"
    raise error_at([line], cause)


class _StoppedError(Exception):
    """One reading of a line met an illegal move."""

    def __init__(self, words_played: int, objection: IllegalMoveError) -> None:
        self.words_played = words_played
        self.objection = objection


def _play(words: Sequence[_Word], notation: Notation, table: Table) -> tuple[Move, ...]:
    moves: list[Move] = []
    for index, match in enumerate(filter(None, (notation.match(word.text) for word in words))):
        try:
            for move in notation.meaning(match, table):
                table.play(move)
                moves.append(move)
        except IllegalMoveError as error:
            reason = error.reason
            if notation.name != "native" and error.move != match[0]:
                reason += f" ({match[0]} in {notation.name} notation)"
            objection = IllegalMoveError(error.move, reason, len(moves) + 1)
            raise _StoppedError(index, objection) from None
        if len(moves) > MOST_MOVES:
            raise _too_many_moves()
    return tuple(moves)


def _too_many_moves() -> InputError:
    return InputError(f"a line is limited to {MOST_MOVES:,} moves")
