"""The moves that cannot be taken back, and the nearest ways to make one.

Every legal move is one of these:

- a **hop**: a run goes from one parent to the other, or a king between empty columns;
- a **turn** of the stock: a draw or a recycle;
- with worry-back, a **shuttle**: a card goes between its foundation and a parent (or, for a king,
  an empty column);
- **headway**: a card leaves the waste, a card leaves the place where it was dealt, or, without
  worry-back, a card goes home.

A game holds a bounded amount of headway, which is why hints never circle: see docs/commands.md.
"""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ...game.cards import KING
from ...game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, WASTE, Move
from ...game.position import Column, Position
from ...game.referee import legal_moves, play, replay
from ...game.rules import Rules

Line = tuple[Move, ...]

_TURNS = (DRAW, RECYCLE)
# It costs points, so a player would sooner go through the whole stock.
_EFFORT_OF_WORRYING_BACK = 30


class Way(NamedTuple):
    """A line whose last move, and no other, is headway; and the position after it."""

    line: Line
    end: Position


def is_headway(position: Position, move: Move, rules: Rules) -> bool:
    if move in _TURNS or move.source == FOUNDATION:
        return False
    if move.source == WASTE or (move.target == FOUNDATION and not rules.worry_back):
        return True
    column = position.columns[move.source - 1]
    return move.card == column.face_up[0] and _is_as_dealt(column)


def is_reversible(position: Position, move: Move, rules: Rules) -> bool:
    """Can later moves restore the position? Then this one cannot change the verdict."""
    if move in _TURNS:
        return _stock_comes_round(position, rules)
    return not is_headway(position, move, rules)


def essence(position: Position, rules: Rules) -> Hashable:
    """What the verdict depends on. Which of its two parents a card lies on is no part of it."""
    return (
        position.foundations,
        frozenset((c.face_down, c.face_up[0]) for c in position.columns if _is_as_dealt(c)),
        position.waste + position.stock,
        0 if _stock_comes_round(position, rules) else len(position.waste),
        0 if rules.passes is None else position.recycles,
    )


def ways_forward(start: Position, rules: Rules) -> Iterator[Way]:
    """Every different way to make headway, by least effort, and then those with no hop first.

    A way is some shuttles, then turns if it ends with a waste card, then the headway. Any other
    order of those moves does no better. A hop takes no effort, and is made only to let the card
    under it go home.
    """
    order = count()
    frontier: list[tuple[int, bool, int, int, Line, Line, Position]] = []
    visited = set()

    def explore(position: Position, line: Line, effort: int, hops_first: bool) -> None:
        place = position.foundations, len(position.waste)
        if place in visited:
            return
        visited.add(place)
        for step in _steps(position, rules, after_turn=bool(line) and line[-1] in _TURNS):
            move = step[-1]
            cost = _EFFORT_OF_WORRYING_BACK if move.source == FOUNDATION else 1
            rank = effort + cost, hops_first if line else len(step) > 1, _taste(position, move)
            heappush(frontier, (*rank, next(order), line, step, position))

    explore(start, (), 0, False)
    while frontier:
        effort, hops_first, _, _, line, step, before = heappop(frontier)
        after = replay(before, step, rules)
        if is_headway(before, step[-1], rules):
            yield Way(line + step, after)
        else:
            explore(after, line + step, effort, hops_first)


def _steps(position: Position, rules: Rules, *, after_turn: bool) -> Iterator[Line]:
    """Each legal move but the hops, and each hop with the move home that it allows."""
    for move in legal_moves(position, rules):
        if move in _TURNS or move.source == WASTE:
            yield (move,)
        elif after_turn:
            continue
        elif FOUNDATION in (move.source, move.target) or is_headway(position, move, rules):
            yield (move,)
        else:
            for homing in legal_moves(play(position, move, rules), rules):
                if (homing.source, homing.target) == (move.source, FOUNDATION):
                    yield move, homing


def _taste(position: Position, move: Move) -> int:
    """Among equals, lowest first: turn up a card, from the deepest column; go home, low first."""
    if move.source in COLUMNS:
        column = position.columns[move.source - 1]
        if move.card == column.face_up[0] and column.face_down:
            return -len(column.face_down)
    return move.card.rank if move.target == FOUNDATION else KING + 1


def _is_as_dealt(column: Column) -> bool:
    """Has its first face-up card still to move? A king on the table has no need to."""
    return bool(column.face_down) or (bool(column.face_up) and column.face_up[0].rank != KING)


def _stock_comes_round(position: Position, rules: Rules) -> bool:
    """Would turning the stock again and again bring back this very waste?"""
    in_step = len(position.waste) % rules.draw == 0 or not position.stock
    return rules.passes is None and in_step
