"""What the reader sees down a pile: the top edge of each card, and each face's rank and suit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import designs
from .designs import CELL, STRIP_CARD_WIDTH, STRIP_WIDTH
from .network import Floats, Pixels, chance_of, cut, log_chances, run

ABOVE = 0.3
"""A strip starts this many card widths above its first card."""
_FAINTEST = 0.03
_EDGE_ROWS = 3  # How far to each side an edge's chance may be spread.
# Each strip is read twice, since the reader's slips depend on how the pixels fall. These are the
# scale, and the pixels to the right and upwards.
_FRAMINGS = ((0.985, 0.5, 0), (1.035, -0.5, 4))
_WORTH_A_CLOSE_UP = 0.15  # A face's chance.
_TRUST = (0.95, 0.6)  # In the whole card and in its close-up, which see partly the same things.


class Span(NamedTuple):
    """A pile's middle line, and the rows to read along it."""

    x: float
    top: float
    bottom: float


class Face(NamedTuple):
    """A face-up card that may be there. Ranks and suits are log-chances."""

    chance: float
    y: float
    ranks: list[float]
    suits: list[float]
    paper: Sequence[float]
    """The usual colour just below its edge."""

    @property
    def legibility(self) -> float:
        """The chance that it is there and has its likeliest rank."""
        return self.chance * math.exp(max(self.ranks))


class Strip(NamedTuple):
    faces: list[Face]
    """From the top of the picture down."""
    rows: Floats
    backs: Floats
    """For each of the rows, the chance that a face-down card starts there."""

    def backs_between(self, top: float, bottom: float) -> float:
        return float(self.backs[(top < self.rows) & (self.rows < bottom)].sum())


class _Look(NamedTuple):
    """The reader's outputs down one strip."""

    pixels: Floats
    cells: Floats
    top: float
    zoom: float

    def edges(self, kind: slice, rows: Floats) -> Floats:
        chances = chance_of(self.cells[:, kind].ravel())
        places = (rows - self.top) * self.zoom - 0.5
        return np.interp(places, np.arange(len(chances)), chances, 0, 0).astype(np.float32)

    def at(self, y: float) -> Floats:
        place = (y - self.top) * self.zoom / CELL - 0.5
        cell, share = divmod(min(max(place, 0), len(self.cells) - 1.001), 1)
        there: Floats = (1 - share) * self.cells[int(cell)] + share * self.cells[int(cell) + 1]
        return there

    def paper_at(self, y: float) -> list[float]:
        row = min(max(round((y - self.top) * self.zoom) + 2, 0), len(self.pixels) - 1)
        colours = np.sort(self.pixels[row : row + 6, CELL:-CELL].reshape(-1, 3), axis=0)
        paper: list[float] = colours[len(colours) // 2].tolist()
        return paper


def read_strips(pixels: Pixels, card_width: float, spans: Sequence[Span]) -> list[Strip]:
    zoom = STRIP_CARD_WIDTH / card_width
    looks = [_looks(pixels, spans, zoom * scale, right, up) for scale, right, up in _FRAMINGS]
    strips = [_strip(each, span, zoom) for span, *each in zip(spans, *looks, strict=True)]
    above, below = (card_width * end for end in designs.CLOSE_UP_ROWS)
    closer = {
        number: Span(span.x + designs.CLOSE_UP_SHIFT * card_width, ys[0] + above, ys[-1] + below)
        for number, (span, strip) in enumerate(zip(spans, strips, strict=True))
        if (ys := [face.y for face in strip.faces if face.chance > _WORTH_A_CLOSE_UP])
    }
    close_ups = _looks(pixels, [*closer.values()], zoom * designs.CLOSE_UP, 0, 0)
    for number, look in zip(closer, close_ups, strict=True):
        faces = strips[number].faces
        faces[:] = [_seen_closely(f, look) if f.chance > _WORTH_A_CLOSE_UP else f for f in faces]
    return strips


def _seen_closely(face: Face, close_up: _Look) -> Face:
    there, (whole, close) = close_up.at(face.y), _TRUST
    ranks, suits = (
        log_chances(whole * np.array(logs, np.float32) + close * there[at]).tolist()
        for at, logs in ((designs.RANK, face.ranks), (designs.SUIT, face.suits))
    )
    return face._replace(ranks=ranks, suits=suits)


def _looks(
    pixels: Pixels, spans: Sequence[Span], zoom: float, right: float, up: float
) -> list[_Look]:
    """The strips are read end to end, as one ribbon, as they were in training."""
    if not spans:
        return []
    tops = [span.top - up / zoom for span in spans]
    lengths = [max(4, math.ceil((bottom - top) * zoom / CELL)) for _, top, bottom in spans]
    parts = [
        cut(pixels, span.x + (right - STRIP_WIDTH / 2) / zoom, top, zoom, (STRIP_WIDTH, CELL * n))
        for span, top, n in zip(spans, tops, lengths, strict=True)
    ]
    outputs = run("reader", designs.READER, np.concatenate(parts))[:, 0]
    each = np.split(outputs, np.cumsum(lengths[:-1], dtype=int))
    return [_Look(*look, zoom) for look in zip(parts, each, tops, strict=True)]


def _strip(looks: Sequence[_Look], span: Span, zoom: float) -> Strip:
    rows = np.arange(span.top, max(span.bottom, span.top + 1), 1 / zoom, dtype=np.float32)
    edges, backs = (
        np.mean([look.edges(kind, rows) for look in looks], 0)
        for kind in (designs.FACE_EDGE, designs.BACK_EDGE)
    )
    faces = []
    for peak in np.argsort(-edges, kind="stable")[: np.count_nonzero(edges > _FAINTEST / 3)]:
        around = np.s_[max(peak - _EDGE_ROWS, 0) : peak + _EDGE_ROWS + 1]
        if edges[peak] and (chance := float(edges[around].sum())) > _FAINTEST:
            y = float(edges[around] @ rows[around]) / chance
            edges[around] = 0
            there = np.mean([look.at(y) for look in looks], 0)
            ranks, suits = (log_chances(there[at]).tolist() for at in (designs.RANK, designs.SUIT))
            faces.append(Face(min(chance, 1), y, ranks, suits, looks[0].paper_at(y)))
    return Strip(sorted(faces, key=lambda face: face.y), rows, backs)
