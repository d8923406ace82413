"""Which piles are the seven columns, which is the waste, and which are the foundations.

Apps lay these out as they please, so each arrangement gets a score, on the scale of log-chances.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from statistics import linear_regression, median
from typing import NamedTuple

from ...game.moves import COLUMNS
from .designs import BACK, FACE, HEAD, SPACE
from .finding import Mark, Sighting

_LAST = len(COLUMNS) - 1
_NEAR = 0.25  # Card widths, within which two things are in line.
_PITCHES = (0.93, 3.2)  # From one column to the next, in card widths.
_MOST_IN_A_ROW = 14
Point = tuple[float, float]


class Grid(NamedTuple):
    """The columns' top edges. `left` is the middle of the first."""

    left: float
    pitch: float
    top: float

    @property
    def xs(self) -> list[float]:
        return [self.left + n * self.pitch for n in range(len(COLUMNS))]

    def column_at(self, x: float, within: float) -> int | None:
        column = round((x - self.left) / self.pitch)
        is_there = 0 <= column <= _LAST and abs(self.left + column * self.pitch - x) < within
        return column if is_there else None


def grids(seen: Sighting, picture_width: int) -> list[tuple[float, Grid]]:
    """The ways to lay seven even columns over the piles, with their scores, the best first."""
    near = _NEAR * seen.width
    heads = seen.of_kind(HEAD)[: 2 * _MOST_IN_A_ROW]
    tried: dict[tuple[int, ...], Grid] = {}
    for level in {median(h.y for h in heads if abs(h.y - head.y) < near) for head in heads}:
        row = [mark.x for mark in seen.of_kind(HEAD, SPACE) if abs(mark.y - level) < near]
        for one, other in combinations(sorted(row[:_MOST_IN_A_ROW]), 2):
            for apart in range(1, _LAST + 1):
                if _PITCHES[0] < (pitch := (other - one) / apart) / seen.width < _PITCHES[1]:
                    for before in range(_LAST + 1 - apart):
                        grid = Grid(one - before * pitch, pitch, level)
                        tried[tuple(round(n / near) for n in (*grid.xs[::_LAST], level))] = grid
    scored = [(_score(grid, seen, picture_width), grid) for grid in tried.values()]
    distinct: list[tuple[float, Grid]] = []
    for score, grid in sorted(scored, reverse=True)[:40]:
        grid = _fitted(grid, seen)
        if not any(_are_alike(grid, better, 2 * near) for _, better in distinct):
            distinct.append((score, grid))
    return distinct


def _are_alike(one: Grid, other: Grid, within: float) -> bool:
    pairs = zip((*one.xs, one.top), (*other.xs, other.top), strict=True)
    return all(abs(a - b) < within for a, b in pairs)


def _score(grid: Grid, seen: Sighting, picture_width: int) -> float:
    near = _NEAR * seen.width
    left, right = grid.xs[::_LAST]
    support = [0.0] * len(COLUMNS)
    score = 0.0
    for mark in seen.marks:
        column, depth = grid.column_at(mark.x, near), mark.y - grid.top
        is_level = abs(depth) < near
        if column is None:
            is_among_columns = left < mark.x < right and -near < depth < 2 * seen.height
            score -= 3 * mark.chance * (is_among_columns or (is_level and mark.kind == HEAD))
        elif is_level and mark.kind == BACK:
            score -= 3 * mark.chance
        elif is_level and mark.kind != FACE:
            support[column] = max(support[column], mark.chance * (5 if mark.kind == HEAD else 3))
        elif depth > -near and mark.kind == FACE:
            support[column] = max(support[column], 3 * mark.chance)
    # The columns are usually in the middle of the piles, and of the picture, and all inside it.
    xs = [mark.x for mark in seen.marks if mark.chance > 0.5]
    for middle, weight in (((min(xs) + max(xs)) / 2, 3), (picture_width / 2, 1.5)):
        score -= weight * min(1.5, abs((left + right) / 2 - middle) / grid.pitch)
    return score + sum(support) - 6 * (left < 0 or right > picture_width)


def _fitted(grid: Grid, seen: Sighting) -> Grid:
    near = _NEAR * seen.width
    points = [
        (column, mark.x)
        for mark in seen.of_kind(HEAD, FACE)
        if mark.y > grid.top - near and (column := grid.column_at(mark.x, near)) is not None
    ]
    if len({column for column, _ in points}) < 3:
        return grid
    pitch, left = linear_regression(*zip(*points, strict=True))
    return Grid(left, pitch, grid.top)


class Roles(NamedTuple):
    """Of the face-up piles outside the columns, at most one is the waste."""

    score: float
    waste: int | None
    homes: list[Point]
    """Where the four foundations then are. It is empty if nothing shows that."""


def roles(
    faces: Sequence[Mark], fans: Sequence[float], others: Sequence[Mark], width: float, grid: Grid
) -> list[Roles]:
    """`fans` has each face's chance of ending a fan, and `others` are the backs and spaces."""
    backs = [m._replace(chance=min(1, 2 * m.chance)) for m in others if m.kind == BACK]
    spaces = [mark for mark in others if mark.kind == SPACE]
    pitch, found = grid.pitch, []
    for waste in (None, *range(len(faces))):
        tops = [face for n, face in enumerate(faces) if n != waste]
        wastes = [] if waste is None else [faces[waste]]
        options = [
            (_fit(homes, tops, spaces, wastes, width) + _custom(homes, backs, grid), homes)
            for homes in _rows_of_four([*tops, *spaces[:8]], width, pitch)
        ]
        score, homes = max(options, default=(0.0, []))
        score += sum(math.log(1.02 - fan) for n, fan in enumerate(fans) if n != waste)
        if waste is not None:
            # It lies beside the stock, or the stock's space.
            free = [mark for mark in spaces if not _is_at(mark, homes, _NEAR * width)]
            reach = max(2.5 * pitch, 2.4 * faces[waste].height)
            beside = [m for m in backs + free if math.dist(m[2:4], faces[waste][2:4]) < reach]
            score += max((m.chance * (4 if m.kind == BACK else 3) for m in beside), default=0) - 2
        found.append(Roles(score, waste, homes))
    return found


def _custom(homes: Sequence[Point], backs: Sequence[Mark], grid: Grid) -> float:
    """Foundations often end over an outer column, and seldom lie next to the stock.

    Some spaces look like backs, so it is enough that one back is clear of them.
    """
    ends = zip((homes[0], homes[-1]), grid.xs[::_LAST], strict=True)
    is_flush = any(abs(x - outer) < _NEAR * grid.pitch for (x, _), outer in ends)
    crowding = (
        back.chance
        * (3 * _is_at(back, homes, 1.3 * grid.pitch) + 5 * _is_at(back, homes, grid.pitch / 2))
        for back in backs
    )
    return 2 * is_flush - min(crowding, default=0)


def _rows_of_four(marks: Sequence[Mark], width: float, pitch: float) -> Iterator[list[Point]]:
    for mark in marks:
        steps = {(pitch, 0.0), (0.0, 1.1 * mark.height)}
        for other in marks:
            x, y = other.x - mark.x, other.y - mark.y
            if min(abs(x), abs(y)) < _NEAR * width:
                steps |= {(x / n, y / n) for n in (1, 2, 3) if 0.8 < (x + y) / n / width < 3.2}
        for x, y in steps:
            for first in range(-3, 1):
                yield [(mark.x + n * x, mark.y + n * y) for n in range(first, first + 4)]
    for one, other in permutations(marks, 2):  # Two rows of two.
        if 0.9 < abs(other.x - one.x) / width < 2 and 1 < (other.y - one.y) / one.height < 1.8:
            square = [(x, y) for x in (one.x, other.x) for y in (one.y, other.y)]
            if sum(_is_at(mark, square, _NEAR * width) for mark in marks) == len(square):
                yield square


def _is_at(mark: Mark, points: Sequence[Point], within: float) -> bool:
    return any(math.dist((mark.x, mark.y), point) < within for point in points)


def _fit(
    homes: Sequence[Point],
    tops: Sequence[Mark],
    spaces: Sequence[Mark],
    elsewhere: Sequence[Mark],
    width: float,
) -> float:
    """How well four places hold these cards and spaces, and keep clear of the other piles."""
    score = sum(m.chance * (2 if _is_at(m, homes, _NEAR * width) else -5) for m in tops)
    score += sum(2 * mark.chance for mark in spaces if _is_at(mark, homes, _NEAR * width))
    return score - sum(5 * mark.chance for mark in elsewhere if _is_at(mark, homes, 0.75 * width))
