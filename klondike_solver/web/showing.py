"""Texts and tables as the plain data that the page draws."""

from collections.abc import Iterable
from itertools import chain

from ..app.wording.text import Grid, Items, Marked, Text
from ..app.wording.words import describe_move
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules
from ..page.frames import frames_of, outlines
from .jobs import Data


def blocks_of(text: Text) -> list[Data]:
    """Paragraphs, lists and grids. A board is left out, since the table shows it."""
    blocks: list[Data] = []
    for part in chain(*text):
        if isinstance(part, str) and part:
            blocks.append({"text": part})
        elif isinstance(part, Marked):
            blocks.append({"tone": part.tone, "words": part.words, "text": part.rest})
        elif isinstance(part, Items) and part.texts:
            blocks.append({"items": list(part.texts), "numbered": part.is_numbered})
        elif isinstance(part, Grid):
            rows = [[c if isinstance(c, str) else c.words for c in row] for row in part.rows]
            blocks.append({"rows": rows, "alignment": part.alignment})
    return blocks


def scene_of(position: Position, rules: Rules, advised: Move | None = None) -> Data:
    """For `table.js`."""
    scene: Data = {"position": next(frames_of(position, (), rules, ""))["position"]}
    if advised is not None:
        scene |= {"arrows": {str(advised): "good"}, "outlines": outlines([advised.card], "good")}
    return scene


def moves_in_words(position: Position, moves: Iterable[Move]) -> dict[str, str]:
    return {str(move): describe_move(position, move, whole_run=True) for move in moves}
