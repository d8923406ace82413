"""Positions into the kernel, and lines out of it."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ..game.cards import FULL_DECK, UNKNOWN, Card
from ..game.moves import DRAW, RECYCLE, Move
from ..game.position import Position
from ..game.rules import Rules
from ..kernel.board import layout
from ..kernel.board.bits import LANE_SUITS, LANE_WIDTH
from ..kernel.board.game import GAME, RULES, UNLIMITED, set_up
from ..kernel.jit.compiler import Records, Words
from ..kernel.lines.spelling import expand

INDEX_OF = {card: LANE_SUITS.index(card.suit) * LANE_WIDTH + card.rank - 1 for card in FULL_DECK}
CARD_AT = {index: card for card, index in INDEX_OF.items()}
_MOST_DRAWS = layout.TALON_SIZE * (layout.TALON_SIZE + 2)


class Packed:
    """A position in the kernel's terms. Unknown cards get stand-ins, listed in `unknown`."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.position = position
        self.rules = rules
        self.unknown = 0
        piles = [down + up for down, up in position.columns] + [position.waste + position.stock]
        try:
            *columns, talon = [bytes([INDEX_OF[card] for card in pile]) for pile in piles]
        except KeyError:
            *columns, talon = self._with_stand_ins(piles)
        self._layout = b"".join(
            [
                *[column.ljust(layout.TALLEST_COLUMN, b"\0") for column in columns],
                bytes(map(len, columns)),
                bytes([len(column.face_down) for column in position.columns]),
                talon.ljust(layout.TALON_SIZE, b"\0"),
                bytes([len(talon), len(position.waste)]),
            ]
        )
        left = UNLIMITED if rules.passes is None else rules.passes - 1 - position.recycles
        # A line needs at most one recycle for each stock card, so a higher limit is none.
        self.recycles = UNLIMITED if left >= len(talon) else left

    def _with_stand_ins(self, piles: list[tuple[Card, ...]]) -> list[bytes]:
        known = set(self.position.cards())
        unseen = [card for card in FULL_DECK if card not in known]
        self.unknown = mask_of(unseen)
        return [bytes(INDEX_OF[unseen.pop() if c == UNKNOWN else c] for c in p) for p in piles]

    def layout(self) -> Records:
        return np.frombuffer(bytearray(self._layout), layout.LAYOUT)

    def game(self, *, scored: bool, prepaid: int | None = None) -> Records:
        """The kernel's game. Unless `scored`, nothing earns points.

        With `prepaid`, only that many recycles are allowed, and they cost nothing.
        """
        game = np.zeros(1, GAME)
        recycles = self.recycles if prepaid is None else prepaid
        rules = _packed_rules(self.rules, recycles, scored, prepaid is not None)
        set_up(game, self.layout(), rules)
        return game

    def real_moves(self, line: Words) -> tuple[Move, ...]:
        """A search's line, tidied and spelled out."""
        real = np.empty(2 * len(line) + _MOST_DRAWS, np.int64)
        length = expand(self.game(scored=True), self.layout(), line.copy(), real)
        return unpack_moves(real[:length])


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX_OF[card] for card in cards)


def unpack_moves(real: Words) -> tuple[Move, ...]:
    return tuple(map(_unpack_move, real.tolist()))


@cache
def _unpack_move(code: int) -> Move:
    if code in (layout.DRAW, layout.RECYCLE):
        return DRAW if code == layout.DRAW else RECYCLE
    return Move(CARD_AT[code >> 8], code >> 4 & 15, code & 15)


@cache
def _packed_rules(rules: Rules, recycles: int, scored: bool, prepaid: bool) -> Records:
    table = rules.points._replace(recycle=0) if prepaid else rules.points
    points = table[1:] if scored else (0, 0, 0, 0, 0)
    return np.array([(rules.draw, recycles, rules.worry_back, *points)], RULES)
