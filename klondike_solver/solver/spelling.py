"""Spell out a line of landings and moves home with the fewest draws and hops that it allows."""

from collections.abc import Sequence
from typing import NamedTuple

from ..game.cards import Card
from ..game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, WASTE, Move, Pile
from ..game.position import STOCK_SIZE, Position
from ..game.referee import Table
from ..game.rules import Rules

_MOST_TURNS = 2 * STOCK_SIZE + 1
"""The rest of a pass, a recycle and another pass. More would show no other card."""


class Step(NamedTuple):
    card: Card
    lands: bool  # If not, it goes home.


def spell(position: Position, rules: Rules, steps: Sequence[Step]) -> tuple[Move, ...]:
    table, moves = Table(position, rules), []

    def play(move: Move) -> None:
        table.play(move)
        moves.append(move)

    for number, (card, lands) in enumerate(steps, 1):
        source = _pile_of(table, card)
        for _ in range(_MOST_TURNS if source == WASTE else 0):
            if table.waste[-1:] == [card]:
                break
            play(DRAW if table.stock else RECYCLE)
        if not lands and source in COLUMNS and table.face_up[source][-1] != card:
            child = table.face_up[source][table.face_up[source].index(card) + 1]
            play(Move(child, source, _places(table, child, source)[0]))
        target = _best_place(table, card, source, steps[number:]) if lands else FOUNDATION
        play(Move(card, source, target))
    return tuple(moves)


def _pile_of(table: Table, card: Card) -> Pile:
    if card.rank <= table.foundations[card.suit]:
        return FOUNDATION
    return next((column for column in COLUMNS if card in table.face_up[column]), WASTE)


def _places(table: Table, card: Card, source: Pile) -> list[Pile]:
    return [column for column in COLUMNS if not table.objection(Move(card, source, column))]


def _best_place(table: Table, card: Card, source: Pile, rest: Sequence[Step]) -> Pile:
    """Of two parents, the one that leaves the first of them to go home bare at that time."""
    places = _places(table, card, source)
    parents = {table.face_up[column][-1]: column for column in places if table.face_up[column]}
    if len(parents) == 2:
        children = {card}
        for later, lands in rest:
            if (later.rank, later.is_red) == (card.rank, card.is_red):
                children = children | {later} if lands else children - {later}
            if not children:
                break
            if later in parents and not lands:
                (other,) = set(places) - {parents[later]}
                return other if card in children else parents[later]
    return places[0]
