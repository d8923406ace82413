"""Looking at the cards as they really lie, and playing real moves by the compiled referee."""

from ...game.cards import KING
from ..board.bits import Cards
from ..board.layout import COLUMN_COUNT
from ..compiler import Struct, inlined, subroutine
from ..lines.replay import replay
from .interface import CODE_OF
from .memory import copy_table

NO_CARD = -1


@inlined
def card_of(move: int) -> int:
    return move >> 8


@inlined
def source_of(move: int) -> int:
    return move >> 4 & 15


@inlined
def target_of(move: int) -> int:
    return move & 15


@inlined
def is_column(pile: int) -> bool:
    return 1 <= pile <= COLUMN_COUNT


@subroutine
def top_of(layout: Struct, pile: int) -> int:
    """Of a column, or else of the waste."""
    if is_column(pile):
        height = layout.height[pile - 1]
        return int(layout.columns[pile - 1, height - 1] + 0 if height else NO_CARD)
    return int(layout.talon[layout.waste_size - 1] + 0 if layout.waste_size else NO_CARD)


@subroutine
def unknown_on_show(table: Struct) -> Cards:
    """Those that are face up, so that the player need only name them."""
    cards = 0
    for pile in range(1, COLUMN_COUNT + 2):
        top = top_of(table.layout, pile)
        cards |= 0 if top == NO_CARD else 1 << top
    return int(cards & table.unknown)


@inlined
def is_won(table: Struct) -> bool:
    home = table.totals.home
    return bool(home[0] + home[1] + home[2] + home[3] == 4 * KING)


@subroutine
def plays(engine: Struct, rules: Struct, table: Struct, move: int) -> bool:
    """An illegal move spoils the table."""
    engine.scratch[0] = move
    return replay(rules, table.layout, table.totals, engine.scratch[:1]) == 1


@subroutine
def is_legal(engine: Struct, table: Struct, move: int) -> bool:
    """Under the question's rules. It leaves what follows the move on the spare table."""
    copy_table(engine.spare, table)
    return plays(engine, engine.rules, engine.spare, move)


@subroutine
def replays(engine: Struct, table: Struct, length: int) -> bool:
    """Is the spelled line legal from here? It leaves its end on the spare table."""
    end = engine.spare
    copy_table(end, table)
    return replay(engine.rules, end.layout, end.totals, engine.real[:length]) == length


@subroutine
def answer_with_line(engine: Struct, length: int) -> None:
    """So many moves of the spelled line."""
    for index in range(length):
        real, move = engine.real[index], engine.moves[index]
        move.source, move.target = source_of(real), target_of(real)
        move.card = CODE_OF[card_of(real)] if move.source and move.target else 0
    engine.answer.move_count = length
