"""Spell out a search's line as real moves, with its draws, recycles and hops."""

from ..board.bits import KINGS, Cards, pairs_touched, parents_of, twins_of
from ..board.layout import COLUMN_COUNT, DRAW, FOUNDATION, RECYCLE, WASTE, real_move
from ..board.moves import CARD, LAND, SHOW, needs_recycle, play
from ..board.state import State, load, slots_of
from ..jit.compiler import Record, Records, Words, compiled, inlined, subroutine
from ..jit.intrinsics import count
from .tidy import bring_forward, draws_to, tidy


@inlined
def _find(layout: Record, card: int) -> tuple[int, int]:
    """The card's column and depth, or (-1, -1)."""
    for column in range(COLUMN_COUNT):
        for depth in range(layout.height[column]):
            if layout.columns[column, depth] == card:
                return column, depth
    return -1, -1


@inlined
def _uncovered(layout: Record, column: int) -> Cards:
    height = layout.height[column]
    return 1 << int(layout.columns[column, height - 1]) if height else 0


@inlined
def _first_to_go_home(cards: Cards, rest: Words) -> Cards:
    for move in rest:
        if cards >> (move & CARD) & 1 and not move & LAND:
            return 1 << int(move & CARD)
    return 0


@subroutine
def _column_for(layout: Record, card: int, rest: Words) -> int:
    """Where the card lands. Of two parents it takes the one that stays longer, to save a hop."""
    parents = pairs_touched(parents_of(1 << card))
    choice = -1
    for column in range(COLUMN_COUNT):
        top = _uncovered(layout, column)
        if KINGS >> card & 1 and not top:
            return column
        if top & parents and (choice < 0 or _first_to_go_home(parents, rest) == twins_of(top)):
            choice = column
    return choice


@inlined
def _move_run(layout: Record, source: int, depth: int, target: int) -> None:
    for index in range(depth, layout.height[source]):
        layout.columns[target, layout.height[target]] = layout.columns[source, index]
        layout.height[target] += 1
    layout.height[source] = depth


@inlined
def _needs_a_hop(layout: Record, move: int) -> bool:
    if move & LAND:
        return False
    column, depth = _find(layout, move & CARD)
    return column >= 0 and bool(depth + 1 < layout.height[column])


@subroutine
def _put_off_a_hop(game: Record, layout: Record, state: State, line: Words) -> None:
    """If the first move needs a hop, make another first: the card in the way may go home."""
    if _needs_a_hop(layout, line[0]):
        for later in range(1, len(line)):
            if not _needs_a_hop(layout, line[later]) and bring_forward(game, state, line, later, 0):
                return


@compiled
def expand(games: Records, layouts: Records, line: Words, real: Words) -> int:
    """Tidy the line, play it on the layout, write the real moves, and return how many."""
    game, layout = games[0], layouts[0]
    shows = len(line) > 0 and line[-1] & SHOW
    length = len(line) if shows else tidy(game, line)
    state, written = load(game.start), 0
    for index in range(length):
        if not shows:
            _put_off_a_hop(game, layout, state, line[index:length])
        move, rest = line[index], line[index + 1 : length]
        card = move & CARD
        column, depth = _find(layout, card)
        source = column + 1 if column >= 0 else FOUNDATION

        if state.stock >> card & 1:
            source, draws = WASTE, draws_to(game, state, card)
            real[written : written + draws + 1] = DRAW
            if needs_recycle(game, state, card):
                undrawn = count(slots_of(state) & ~state.waste)
                real[written - (-undrawn // game.rules.draw)] = RECYCLE
                written += 1
            written += draws
        if move & SHOW:
            break

        if move & LAND:
            target = _column_for(layout, card, rest)
            real[written] = real_move(card, source, target + 1)
            if column >= 0:
                _move_run(layout, column, depth, target)
            else:
                layout.columns[target, layout.height[target]] = card
                layout.height[target] += 1
        else:
            if _needs_a_hop(layout, move):
                child = int(layout.columns[column, depth + 1])
                twin_column = _column_for(layout, child, rest)
                real[written] = real_move(child, source, twin_column + 1)
                written += 1
                _move_run(layout, column, depth + 1, twin_column)
            real[written] = real_move(card, source, FOUNDATION)
            if column >= 0:
                layout.height[column] = depth
        written += 1
        state = play(game, state, move)
    return written
