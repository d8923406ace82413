"""The seven columns, followed card by card from their common top."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from .counting import Count, Stack, count_face_down
from .designs import BACK, FACE, HEAD, SPACE
from .finding import Mark, Sighting
from .layout import Grid
from .network import Floats, Pixels, cut
from .strips import ABOVE, Face, Span, Strip, read_strips

# In card widths.
_IN_LINE = 0.3
_LEVEL = 0.15
_LONGEST = 9
_DEEPEST_FACE = 2.5  # No other pile lies this near below the top of a column.

_PLAIN = 0.5  # The chance from which a face is taken to be there, until the cards are judged.
_SAME_COLOUR = 20
_OTHER_PAPER = 100  # Faces differ by less than this in red, in green and in blue.


class SeenColumn(NamedTuple):
    faces: list[Face]
    strip: Strip
    ends: list[Mark]
    """Uncovered faces that the finder saw in line with it."""
    top: float
    reach: float
    """No card of it starts below this."""

    @property
    def plain_faces(self) -> list[Face]:
        return [face for face in self.faces if face.chance > _PLAIN]

    def backs_above(self, y: float, unit: float) -> Floats:
        """A chance for each row. What looked like a face there can only be a back."""
        rows = self.strip.rows
        chances = self.strip.backs * ((self.top - _LEVEL * unit < rows) & (rows < y))
        for face in self.faces:
            chances[abs(rows - face.y).argmin()] += face.chance * (face.y < y)
        return chances

    def ends_with(self, last: Face | None, unit: float) -> bool:
        """Do the finder and the reader agree on that, with no card further down?"""
        if last is None:
            is_bare = not any(mark.y < self.reach and mark.chance > 0.5 for mark in self.ends)
            return is_bare and float(self.backs_above(self.reach, unit).sum()) < 0.5
        is_found = any(abs(mark.y - last.y) < _LEVEL * unit for mark in self.ends)
        goes_on = any(
            1.1 < (mark.y - last.y) / unit < 1.8 for mark in self.ends if mark.chance > 0.5
        )
        return is_found and not goes_on and self.strip.backs_between(last.y, self.reach) < 0.7


def read_columns(pixels: Pixels, seen: Sighting, grid: Grid) -> list[SeenColumn]:
    unit = seen.width
    spans, ends, bare = [], [], []
    for x in grid.xs:
        here = [
            mark
            for mark in seen.marks
            if abs(mark.x - x) < _IN_LINE * unit and -ABOVE < (mark.y - grid.top) / unit < _LONGEST
        ]
        bare.append(all(mark.kind == SPACE for mark in here))
        ends.append([mark for mark in here if mark.kind == FACE])
        unended = _LONGEST * unit * any(mark.kind == HEAD and mark.chance > 0.5 for mark in here)
        last = max((mark.y for mark in ends[-1]), default=grid.top + unended)
        bottom = min(last + seen.height, len(pixels) + unit / 2)
        spans.append(Span(x, grid.top - ABOVE * unit, bottom))
    strips = read_strips(pixels, unit, spans)
    for strip in compress(strips, bare):
        strip.backs[:] *= any(face.chance > _PLAIN for face in strip.faces)
    for space in _spaces(pixels, seen):  # The reader may take its outline for a back's edge.
        number = grid.column_at(space.x, _LEVEL * unit)
        if number is not None and space.chance > 0.5 and abs(space.y - grid.top) < _LEVEL * unit:
            strips[number].backs[:] *= any(mark.y < grid.top + seen.height for mark in ends[number])
    papers = [face.paper for strip in strips for face in strip.faces if face.legibility > 0.8]
    return [
        _column(_without_backs(strip, papers), marks, seen, grid.top)
        for strip, marks in zip(strips, ends, strict=True)
    ]


def _spaces(pixels: Pixels, seen: Sighting) -> list[Mark]:
    """A filled space may pass for a lone back, but it has the colour of the other spaces."""

    def colour(mark: Mark) -> Floats:
        left, zoom = mark.x - 0.4 * seen.width, 10 / seen.width
        inside = cut(pixels, left, mark.y + 0.1 * seen.width, zoom, (8, 8)).reshape(-1, 3)
        usual: Floats = np.sort(inside, axis=0)[len(inside) // 2]
        return usual

    spaces = seen.of_kind(SPACE)
    plain = [colour(space) for space in spaces if space.chance > 0.8]
    return spaces + [
        back
        for back in seen.of_kind(BACK)
        if any(abs(colour(back) - each).max() < _SAME_COLOUR for each in plain)
    ]


def _without_backs(strip: Strip, papers: Sequence[Sequence[float]]) -> Strip:
    """A back may pass for a covered face, but it has other paper than the faces, or no rank."""
    faces, backs = [], strip.backs.copy()
    for face in strip.faces:
        unlike = (max(abs(a - b) for a, b in zip(face.paper, p, strict=True)) for p in papers)
        is_covered = any(other.y > face.y and other.legibility > 0.8 for other in strip.faces)
        share = min(1, 0.2 + 1.5 * math.exp(max(face.ranks))) if is_covered else 1
        share = 0.1 if min(unlike, default=0) > _OTHER_PAPER else share
        backs[abs(strip.rows - face.y).argmin()] += (1 - share) * face.chance
        faces.append(face._replace(chance=share * face.chance))
    return Strip(faces, strip.rows, backs)


def _column(strip: Strip, ends: list[Mark], seen: Sighting, top: float) -> SeenColumn:
    """It goes on for as long as each card starts on the one before it."""
    above, reach = top - _LEVEL * seen.width, top + _IN_LINE * seen.width
    # Plain backs may show no edge at all, but the finder still sees the face that ends them.
    nearest = min((mark.y for mark in ends if mark.chance > 0.5), default=math.inf)
    if nearest < top + _DEEPEST_FACE * seen.width:
        reach = max(reach, nearest + _LEVEL * seen.width)
    edges = strip.rows[strip.backs > 0.1].tolist() + [f.y for f in strip.faces if f.chance > 0.3]
    for y in sorted(edges):
        if above < y < reach:
            reach = max(reach, y + 0.85 * seen.height)
    return SeenColumn([f for f in strip.faces if above < f.y < reach], strip, ends, top, reach)


def face_down_counts(
    columns: Sequence[SeenColumn], runs: Sequence[Sequence[Face]], unit: float
) -> list[Count]:
    """`runs` are the faces that each column is taken to have."""
    stacks = []
    for number, (column, run) in enumerate(zip(columns, runs, strict=True)):
        if run:
            first, chances = run[0].y, column.backs_above(run[0].y, unit)
            depth, places = (first - column.top) / unit, (column.strip.rows - column.top) / unit
            start = min([depth, *places[chances > 0.25].tolist()])
            stacks.append(Stack(number, depth, start if start < _LEVEL else None, places, chances))
    counts = iter(count_face_down(stacks))
    return [
        next(counts)
        if run
        else Count(min(round(each.backs_above(each.reach, unit).sum()), 7), math.inf, 0)
        for each, run in zip(columns, runs, strict=True)
    ]
