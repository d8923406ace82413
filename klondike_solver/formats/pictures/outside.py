"""The piles outside the columns: the stock, the waste and the foundations."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .designs import BACK, FACE, STRIP_CARD_WIDTH
from .finding import Mark, Sighting
from .network import Pixels, cut
from .strips import ABOVE, Face, Span, Strip, read_strips

_MOST_PILES = 7
_LEVEL = 0.2  # In card widths.
_FAN_STEPS = np.linspace(0.12, 0.56, 89)
_FAINT_LINE = 30  # A change of colour, summed over red, green and blue.
_ANY_CARD = [-math.log(13)] * 13, [-math.log(4)] * 4


class SeenPile(NamedTuple):
    mark: Mark
    top: Face
    covered: list[Face]
    """The cards that show under the top one, the nearest first."""

    @property
    def is_fanned(self) -> float:
        """A chance."""
        return max(1 - math.exp(self.mark.fanned[0]), 0.9 * bool(self.covered))


def read_outside(
    pixels: Pixels, seen: Sighting, marks: Sequence[Mark]
) -> tuple[list[SeenPile], list[Mark]]:
    """The face-up piles among these marks, and then the backs and spaces."""
    unit = seen.width
    faces = [mark for mark in marks if mark.kind == FACE]
    faces = [face for face in faces if not any(_fans_over(m, face, unit) for m in faces)]
    others = [mark for mark in marks if mark.kind != FACE]
    faces = [_with_measured_fan(pixels, face, unit) for face in faces[:_MOST_PILES]]
    spans = []
    for mark in faces:
        spans.append(Span(mark.x, mark.y - 1.2 * unit, mark.y + seen.height))
        spans += [Span(x, mark.y - ABOVE * unit, mark.y + seen.height) for x in _fan(mark, unit)]
    strips = iter(read_strips(pixels, unit, spans))

    piles, has_stock = [], any(mark.kind == BACK and mark.chance > 0.5 for mark in others)
    for mark in faces:
        own, *beside = (next(strips) for _ in range(1 + len(_fan(mark, unit))))
        top = _face_at(mark.y, own, unit) or Face(0, mark.y, *_ANY_CARD, ())
        as_a_back = own.backs_between(mark.y - _LEVEL * unit, mark.y + _LEVEL * unit)
        if as_a_back > 0.3 + top.chance and not has_stock:
            others.append(mark._replace(kind=BACK))
            continue
        covered = []
        for strip in beside if mark.fan_step > 0 else ():  # One to the left hides the ranks.
            if not (face := _face_at(mark.y, strip, unit)):
                break
            covered.append(face)
        for face in () if beside else reversed(own.faces):  # It may be fanned downwards.
            if face.chance > 0.5 and 0.12 < ([top, *covered][-1].y - face.y) / unit < 0.7:
                covered.append(face)
        if (chance := (top.chance + mark.chance) / 2) > 0.2:
            piles.append(
                SeenPile(mark._replace(chance=chance), top._replace(chance=chance), covered)
            )
    return piles, others


def _with_measured_fan(pixels: Pixels, top: Mark, unit: float) -> Mark:
    """The finder's step is rough. Each covered card's left edge is a line that gives it exactly.

    It becomes 0 if the lines are not plain, so that no card is taken for its neighbour.
    """
    count = len(_fan(top, unit))
    if not count or top.fan_step <= 0:
        return top
    fine = STRIP_CARD_WIDTH
    beside = cut(pixels, top.x - 1.7 * unit, top.y + 0.15 * unit, fine / unit, (2 * fine, fine))
    lines = np.sort(abs(beside[:, 2:] - beside[:, :-2]).sum(2), axis=0)[fine // 4]
    # In a row for each card, and first for halfway to the nearest one, where none should be.
    places = (1.2 - np.array([0.5, *range(1, count + 1)])[:, None] * _FAN_STEPS) * fine - 1.5
    halfway, *edges = np.interp(places, np.arange(len(lines)), lines)
    best = np.log(np.add(edges, _FAINT_LINE)).sum(0).argmax()
    is_plain = halfway[max(best - 4, 0) : best + 5].max() < _FAINT_LINE < edges[0][best]
    return top._replace(fan_step=float(_FAN_STEPS[best] * is_plain))


def _fan(top: Mark, unit: float) -> list[float]:
    """The middles of the cards that show beside one."""
    count = top.fanned.index(max(top.fanned))
    return [top.x - n * top.fan_step * unit for n in range(1, count + 1)]


def _fans_over(top: Mark, other: Mark, unit: float) -> bool:
    reach = [top.x, *_fan(top, unit)]
    is_within = min(reach) - 0.4 * unit < other.x < max(reach) + 0.4 * unit
    return top.chance > other.chance and is_within and abs(other.y - top.y) < _LEVEL * unit


def _face_at(y: float, strip: Strip, unit: float) -> Face | None:
    return max((face for face in strip.faces if abs(face.y - y) < _LEVEL * unit), default=None)
