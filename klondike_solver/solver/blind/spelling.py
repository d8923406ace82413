"""A step as real moves. Each depends on the table alone, so a step can be taken up halfway."""

from ...game.cards import Card
from ...game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, WASTE, Move, Pile
from ...game.referee import Table
from .mind import TURN_STOCK, Step


def play_steps(table: Table, steps: list[Step]) -> list[Move]:
    """Play them under the referee's eye, and return the moves."""
    moves = []
    for step in steps:
        source = _pile_of(table, step.card) if step is not TURN_STOCK else WASTE
        while True:
            if source == WASTE and (step is TURN_STOCK or table.waste[-1:] != [step.card]):
                move = DRAW if table.stock else RECYCLE
            else:
                move = _towards(table, step, source)
            table.play(move)
            moves.append(move)
            if step is TURN_STOCK or (move.card, move.target != FOUNDATION) == step:
                break
            if source in COLUMNS:
                source = _pile_of(table, step.card)
    return moves


def _pile_of(table: Table, card: Card) -> Pile:
    if card.rank <= table.foundations[card.suit]:
        return FOUNDATION
    for column, run in table.face_up.items():
        if card in run:
            return column
    return WASTE


def _towards(table: Table, step: Step, source: Pile) -> Move:
    card = step.card
    if not step.lands:
        run = table.face_up.get(source, [card])
        if run[-1] == card:
            return Move(card, source, FOUNDATION)
        card = run[run.index(card) + 1]
    target = _parent_for(table, card) or next((n for n in COLUMNS if not table.face_up[n]), None)
    return Move(card, source, target) if target else _emptying_a_column(table)


def _parent_for(table: Table, card: Card) -> Pile | None:
    """Of two, the one that is further from going home, since the card would have to hop off."""
    columns = [n for n, run in table.face_up.items() if run and card.fits_on(run[-1])]
    return min(columns, key=lambda n: table.foundations[table.face_up[n][-1].suit], default=None)


def _emptying_a_column(table: Table) -> Move:
    """Where any card may fill a space, a run may be lying in one although it has a parent."""
    return next(
        Move(run[0], column, target)
        for column, run in table.face_up.items()
        if run and not table.face_down[column] and (target := _parent_for(table, run[0]))
    )
