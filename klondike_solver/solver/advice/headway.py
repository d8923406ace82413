"""The moves that cannot be taken back, and the nearest ways to make one.

Every legal move is one of these:

- a **hop**: a run goes from one parent to the other, or a king between empty columns; where any
  card may fill a space, also a run that goes between a parent and a space;
- a **turn** of the stock: a draw or a recycle;
- with worry-back, a **shuttle**: a card goes between its foundation and a parent (or, for a king,
  an empty column);
- **headway**: a card leaves the waste, a card leaves the place where it was dealt, or, without
  worry-back, a card goes home.

A game holds a bounded amount of headway, which is why hints never circle: see docs/proofs/hints.md.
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
# Taking a card back costs points, so a player would sooner go through the whole stock.
_EFFORT_OF_WORRYING_BACK = 30


class Way(NamedTuple):
    """A line whose last move, and no other, is headway or meets the target; and where it leads."""

    line: Line
    end: Position


def is_headway(position: Position, move: Move, rules: Rules) -> bool:
    if move in _TURNS or move.source == FOUNDATION:
        return False
    if move.source == WASTE or (move.target == FOUNDATION and not rules.worry_back):
        return True
    column = position.columns[move.source - 1]
    return move.card == column.face_up[0] and _is_as_dealt(column, rules)


def is_reversible(position: Position, move: Move, rules: Rules) -> bool:
    """Can later moves restore the position? Then this one cannot change the verdict."""
    if move in _TURNS:
        return _stock_comes_round(position, rules)
    is_shuttle = FOUNDATION in (move.source, move.target)
    return not (is_headway(position, move, rules) or (is_shuttle and _counts_points(rules)))


def verdict_key(position: Position, rules: Rules) -> Hashable:
    """What the verdict depends on. Which of its two parents a card lies on is no part of it."""
    return (
        position.foundations,
        frozenset((c.face_down, c.face_up[0]) for c in position.columns if _is_as_dealt(c, rules)),
        position.waste + position.stock,
        0 if _stock_comes_round(position, rules) else len(position.waste),
        position.recycles if rules.passes or _counts_points(rules) else 0,
        position.score if _counts_points(rules) else 0,
    )


def ways_forward(start: Position, rules: Rules) -> Iterator[Way]:
    """Every different way to make headway, by least effort, and then those with no hop first.

    A way is some shuttles, then turns if it ends with a waste card, then the headway. Any other
    order of those moves does no better. A hop takes no effort, and is made only to let the card
    under it go home, or to empty a column.
    """
    order = count()
    frontier: list[tuple[int, int, int, int, Line, Line, Position]] = []
    visited = set()

    def explore(position: Position, line: Line, effort: int, hops_first: int) -> None:
        place = position.foundations, len(position.waste)
        if place in visited:
            return
        visited.add(place)
        for step in _steps(position, rules, after_turn=bool(line) and line[-1] in _TURNS):
            move = step[-1]
            cost = _EFFORT_OF_WORRYING_BACK if move.source == FOUNDATION else 1
            rank = effort + cost, hops_first if line else len(step) - 1, _preference(position, move)
            heappush(frontier, (*rank, next(order), line, step, position))

    explore(start, (), 0, 0)
    while frontier:
        effort, hops_first, _, _, line, step, before = heappop(frontier)
        after = replay(before, step, rules)
        last_but_one = replay(before, step[:-1], rules) if len(step) > 1 else before
        if is_headway(last_but_one, step[-1], rules) or rules.aim.is_met(after):
            yield Way(line + step, after)
        else:
            explore(after, line + step, effort, hops_first)


def _steps(position: Position, rules: Rules, *, after_turn: bool) -> Iterator[Line]:
    """Each legal move but the hops, and then those that hops allow."""
    steps = list(_steps_in_place(position, rules, after_turn))
    yield from steps
    if rules.spaces == "any" and all(column.face_up for column in position.columns):
        known = {(step[-1].card, step[-1].target == FOUNDATION) for step in steps}
        for hop in legal_moves(position, rules):
            if (
                _is_hop(position, hop, rules)
                and hop.card == position.columns[hop.source - 1].face_up[0]
            ):
                for step in _steps_in_place(play(position, hop, rules), rules, after_turn):
                    if (step[-1].card, step[-1].target == FOUNDATION) not in known:
                        yield hop, *step
                return


def _steps_in_place(position: Position, rules: Rules, after_turn: bool) -> Iterator[Line]:
    for move in legal_moves(position, rules):
        if move in _TURNS or move.source == WASTE:
            yield (move,)
        elif after_turn:
            continue
        elif not _is_hop(position, move, rules):
            yield (move,)
        else:
            for homing in legal_moves(play(position, move, rules), rules):
                if (homing.source, homing.target) == (move.source, FOUNDATION):
                    yield move, homing


def _is_hop(position: Position, move: Move, rules: Rules) -> bool:
    is_among_columns = move.source in COLUMNS and move.target in COLUMNS
    return is_among_columns and not is_headway(position, move, rules)


def _preference(position: Position, move: Move) -> int:
    """Among equals, lowest first: turn up a card, from the deepest column; go home, low first."""
    if move.source in COLUMNS:
        column = position.columns[move.source - 1]
        if column.face_down and move.card == column.face_up[0]:
            return -len(column.face_down)
    return move.card.rank if move.target == FOUNDATION else KING + 1


def _is_as_dealt(column: Column, rules: Rules) -> bool:
    """Has its first face-up card still to move? One that may fill a space has no need to."""
    if column.face_down or not column.face_up:
        return bool(column.face_down)
    return rules.spaces == "kings" and column.face_up[0].rank != KING


def _counts_points(rules: Rules) -> bool:
    return rules.aim.score is not None


def _stock_comes_round(position: Position, rules: Rules) -> bool:
    """Would turning the stock again and again bring back this very waste, at no cost?"""
    in_step = len(position.waste) % rules.draw == 0 or not position.stock
    return (
        rules.passes is None
        and in_step
        and not (_counts_points(rules) and rules.score_table.recycle)
    )
