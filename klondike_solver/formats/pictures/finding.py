"""Where the piles are in a picture, and how large its cards are."""

import math
from statistics import median
from typing import NamedTuple

import numpy as np

from . import designs
from .designs import BACK, CELL, FACE, FINDER_WIDTH, HEAD, SPACE
from .network import Floats, Pixels, chance_of, cut, log_chances, run

_FAINTEST = 0.2
_MOST_PIXELS = 330_000  # In one look, which bounds the time for a picture of any shape.
_WIDEST_CARD = 40


class Mark(NamedTuple):
    """Something that the finder saw. Its point is the middle of the card's top edge."""

    kind: int
    chance: float
    x: float
    y: float
    width: float
    height: float
    fanned: tuple[float, ...]
    """The log-chances that 0, 1 or 2 cards show beside it."""
    fan_step: float


class Sighting(NamedTuple):
    width: float
    height: float
    marks: list[Mark]

    def of_kind(self, *kinds: int) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]


def find_piles(pixels: Pixels) -> Sighting | None:
    """One look gives the cards' size and place, and another is taken at the size that suits."""
    height, width = pixels.shape[:2]
    whole = (0, 0, width, height)
    zoom = _WIDEST_CARD / min(width / 7, height / 2.5)
    rough = _look(pixels, whole, zoom) or _look(pixels, whole, 2.5 * zoom)
    if rough is None:
        return None
    # Piles that were missed lie near those that were found.
    xs, ys = zip(*((mark.x, mark.y) for mark in rough.marks if mark.chance > 0.5), strict=True)
    beside, beyond = 5 * rough.width, 2.5 * rough.height
    box = (
        max(0, min(xs) - beside),
        max(0, min(ys) - beyond),
        min(width, max(xs) + beside),
        min(height, max(ys) + rough.height + beyond),
    )
    return _look(pixels, box, FINDER_WIDTH / rough.width)


def _look(pixels: Pixels, box: tuple[float, float, float, float], zoom: float) -> Sighting | None:
    left, top, right, bottom = box
    zoom = min(zoom, math.sqrt(_MOST_PIXELS / ((right - left) * (bottom - top))))
    wide, high = (CELL * math.ceil(n * zoom / CELL + 2) for n in (right - left, bottom - top))
    left, top = left - CELL / zoom, top - CELL / zoom
    outputs = run("finder", designs.FINDER, cut(pixels, left, top, zoom, (wide, high)))
    marks = []
    for kind in (FACE, BACK, SPACE, HEAD):
        for chance, row, column, there in _peaks(chance_of(outputs[..., kind]), outputs):
            size = FINDER_WIDTH / zoom * np.exp(there[[designs.LOG_WIDTH, designs.LOG_HEIGHT]])
            x, y = left + column * CELL / zoom, top + row * CELL / zoom
            fanned, step = log_chances(there[designs.FANNED]).tolist(), there[designs.FAN_STEP]
            marks.append(
                Mark(kind, chance, x, y, float(size[0]), float(size[1]), tuple(fanned), float(step))
            )
    faces = [mark for mark in marks if mark.kind == FACE and mark.chance > 0.5]
    if len(faces) < 2:
        return None
    width, height = median(mark.width for mark in faces), median(mark.height for mark in faces)
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.chance):
        if mark.kind == HEAD:
            kept.append(mark)
        elif 0.65 < mark.width / width < 1.4:
            mark = mark._replace(y=mark.y - height / 2)
            if not any(_overlap(mark, other, width) for other in kept if other.kind != HEAD):
                kept.append(mark)
    return Sighting(width, height, kept)


def _overlap(one: Mark, other: Mark, width: float) -> bool:
    """A card may lie on part of a space, but two things cannot have one place."""
    reach = width * (0.6 if one.kind == other.kind else 0.3)
    return abs(one.x - other.x) < reach and abs(one.y - other.y) < reach


def _peaks(chances: Floats, outputs: Floats) -> list[tuple[float, float, float, Floats]]:
    """A thing's chance is spread over the cells around it, and their balance gives its place."""
    found = []
    rows, columns = np.nonzero(chances > _FAINTEST / 4)
    for index in np.argsort(-chances[rows, columns], kind="stable"):
        row, column = rows[index], columns[index]
        around = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        if chances[row, column] and (total := float(chances[around].sum())) > _FAINTEST:
            shares = chances[around] / total
            y, x = (np.indices(shares.shape) * shares).sum((1, 2)).tolist()
            there = (outputs[around] * shares[..., None]).sum((0, 1))
            found.append(
                (min(total, 1), around[0].start + y + 0.5, around[1].start + x + 0.5, there)
            )
            chances[around] = 0
    return [(chance, float(row), float(column), there) for chance, row, column, there in found]
