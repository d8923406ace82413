"""From pixels to a reading, with every pile marked that could be wrong."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...game.cards import UNKNOWN
from ...game.errors import InputError
from . import layout
from .columns import SeenColumn, face_down_counts, read_columns
from .designs import BACK, FACE, HEAD, SPACE
from .finding import Mark, Sighting, find_piles
from .judging import Judgement, Outside, judge, likeliest
from .layout import Grid
from .network import Pixels
from .outside import SeenPile, read_outside
from .reading import COLUMN_PILES, FOUNDATIONS, PILES, WASTE, Reading

# These are differences of log-chances.
_SURE = 2.5  # A pile is doubtful unless it is this far ahead of any other reading.
_WARY = 5  # Or this far, in a picture that has shown itself hard to read.
_STRAINED = 5  # It is doubtful too if the rules overruled this much of what was seen.
_FORBIDDEN = 12  # Three columns as far as this from legal are of another game.

MOST_PIXELS = 40_000_000
TOO_LARGE = f"it has more than the limit of {MOST_PIXELS // 10**6} million pixels"
_NARROWEST_CARD = 24  # Pixels.
_LEAST_GRID_SCORE = 8
_MOST_MISSING = 34  # Cards. The stock holds 24, and a poor reading may lose some more.
_MOST_OUTSIDE = 6  # Face-up piles: five, and one that is misread.
_GRIDS_TO_READ = 3
_NO_GAME = "I see no game of Klondike in it. Give a screenshot that shows the whole table"
_ANOTHER_GAME = "it seems to show another patience than Klondike"


class _Tableau(NamedTuple):
    score: float
    grid: Grid
    columns: list[SeenColumn]
    face_down: int


def read_pixels(pixels: Pixels) -> Reading:
    """Raises InputError, with a reason that calls the picture "it", if it shows no game."""
    seen = find_piles(pixels) if min(pixels.shape[:2]) > 2 * _NARROWEST_CARD else None
    if seen is None:
        raise InputError(_NO_GAME)
    tableau, grid_margin = _best_tableau(pixels, seen)
    _, grid, columns, face_down = tableau
    piles, others = read_outside(pixels, seen, _marks_outside(seen, tableau))
    if sum(pile.mark.chance > 0.7 for pile in piles) > _MOST_OUTSIDE:
        raise InputError(f"{_ANOTHER_GAME}, with more piles than a waste and four foundations")
    fans = [pile.is_fanned for pile in piles]
    ways = layout.roles([pile.mark for pile in piles], fans, others, seen.width, grid)
    judged = judge([each.faces for each in columns], [_outside(w, piles) for w in ways], face_down)
    way = ways[judged.outside]
    counts = face_down_counts(columns, judged.runs, seen.width)
    _refuse_another_game(judged, [count.misfit for count in counts])

    reading = Reading(
        tuple(
            (*[UNKNOWN] * count.cards, *judged.piles.get(pile, ()))
            for pile, count in zip(COLUMN_PILES, counts, strict=True)
        ),
        tuple(judged.piles.get(WASTE, ())),
        tuple(sorted(judged.piles[FOUNDATIONS], key=lambda card: card.suit)),
        box=_box([*seen.of_kind(FACE, BACK), *others], seen, grid),
    )
    if way.waste is not None and reading.waste:
        reading = _with_covered_cards(reading, piles[way.waste])

    margins = {pile: judged.margins.get(pile, math.inf) for pile in PILES}
    doubts = {pile for pile in PILES if judged.misfits[pile] > _STRAINED}
    for pile, column, run, count in zip(COLUMN_PILES, columns, judged.runs, counts, strict=True):
        margins[pile] = min(margins[pile], count.margin)
        is_cut_off = bool(run) and run[-1].y + 0.6 * seen.width > len(pixels)
        is_whole = column.ends_with(run[-1] if run else None, seen.width) and not is_cut_off
        if not is_whole or count.misfit > _SURE:
            doubts.add(pile)
    if not reading.position.is_opening:
        doubts.update(_out_of_sight(reading, way, others, seen.width, pixels))
    doubts |= {pile for pile in PILES if margins[pile] < _SURE}
    if len(doubts) > 1:
        doubts |= {pile for pile in PILES if margins[pile] < _WARY}
    if reading.fault or len(doubts) >= len(COLUMN_PILES):
        doubts.update(PILES)
    is_adrift = grid_margin < _SURE or bool(_further_columns(seen, grid))
    if (is_adrift and FOUNDATIONS in doubts) or len(reading.position.stock) > _MOST_MISSING:
        raise InputError(_NO_GAME)
    doubts.update(COLUMN_PILES * is_adrift)
    return replace(reading, doubtful=tuple(pile for pile in PILES if pile in doubts))


def _best_tableau(pixels: Pixels, seen: Sighting) -> tuple[_Tableau, float]:
    """With its margin. A column that is taken for its neighbour may have too many backs."""
    grids = layout.grids(seen, pixels.shape[1])
    if not grids or grids[0][0] < _LEAST_GRID_SCORE:
        raise InputError(_NO_GAME)
    if seen.width < _NARROWEST_CARD:
        raise InputError("its cards are too small to read. Give the screenshot at its full size")
    if len(_further_columns(seen, grids[0][1])) > 1:
        raise InputError(f"{_ANOTHER_GAME}, with more than seven columns")
    read: list[_Tableau] = []
    unread = -math.inf
    for score, grid in grids:
        if read and (len(read) == _GRIDS_TO_READ or score < max(t.score for t in read) - _SURE):
            unread = score
            break
        columns = read_columns(pixels, seen, grid)
        counts = face_down_counts(columns, [each.plain_faces for each in columns], seen.width)
        score -= min(sum(count.misfit for count in counts), _FORBIDDEN)
        read.append(_Tableau(score, grid, columns, sum(count.cards for count in counts)))
    best, *others = sorted(read, key=lambda tableau: -tableau.score)
    return best, best.score - max([unread, *(other.score for other in others)])


def _further_columns(seen: Sighting, grid: Grid) -> list[Mark]:
    """Piles beside the seven that run down from the same top."""
    near = seen.width / 4
    ends = [mark for mark in seen.of_kind(FACE, BACK, SPACE) if mark.y > grid.top - near]
    return [
        head
        for head in seen.of_kind(HEAD)
        if head.chance > 0.5 and abs(head.y - grid.top) < near
        if not grid.xs[0] - seen.width / 2 < head.x < grid.xs[-1] + seen.width / 2
        if all(mark.y > grid.top + near for mark in ends if abs(mark.x - head.x) < near)
    ]


def _marks_outside(seen: Sighting, tableau: _Tableau) -> list[Mark]:
    def is_in_a_column(mark: Mark) -> bool:
        number = tableau.grid.column_at(mark.x, seen.width / 2)
        top = tableau.grid.top - seen.height / 2
        return number is not None and top < mark.y < tableau.columns[number].reach

    return [mark for mark in seen.of_kind(FACE, BACK, SPACE) if not is_in_a_column(mark)]


def _outside(way: layout.Roles, piles: Sequence[SeenPile]) -> Outside:
    homes = [pile.top for number, pile in enumerate(piles) if number != way.waste]
    return Outside(way.score, None if way.waste is None else piles[way.waste].top, homes)


def _refuse_another_game(judged: Judgement, count_misfits: Sequence[float]) -> None:
    if sum(judged.misfits[pile] > _FORBIDDEN for pile in COLUMN_PILES) >= 3:
        raise InputError(f"{_ANOTHER_GAME}: its columns do not run down in alternate colours")
    if sum(misfit > _STRAINED for misfit in count_misfits) >= 3:
        raise InputError(f"{_ANOTHER_GAME}: its columns have too many cards face down")
    if not any(judged.runs):
        raise InputError(_NO_GAME)


def _out_of_sight(
    reading: Reading, way: layout.Roles, others: Sequence[Mark], unit: float, pixels: Pixels
) -> Iterator[str]:
    """Piles that may have been cut from the picture, or missed."""
    height, width = pixels.shape[:2]
    if not (way.homes and all(0 < x < width and -unit / 4 < y < height for x, y in way.homes)):
        yield FOUNDATIONS
    has_stock = any(mark.kind == BACK for mark in others)
    if reading.position.stock and not (reading.waste or has_stock):
        yield from (WASTE, FOUNDATIONS)


def _box(marks: Sequence[Mark], seen: Sighting, grid: Grid) -> tuple[float, float, float, float]:
    xs = [*grid.xs, *(mark.x for mark in marks if mark.chance > 0.5)]
    ys = [grid.top, *(mark.y for mark in marks if mark.chance > 0.5)]
    spare = 0.2 * seen.width
    side = seen.width / 2 + spare
    return min(xs) - side, min(ys) - spare, max(xs) + side, max(ys) + seen.height + spare


def _with_covered_cards(reading: Reading, waste: SeenPile) -> Reading:
    """A card under the top one is left unknown unless it is plain, since it need not be known."""
    for face in waste.covered[:2]:
        card, margin = likeliest(face)
        if margin < 1.5 * _SURE or card in reading.position.cards() or not reading.position.stock:
            break
        reading = replace(reading, waste=(card, *reading.waste))
    return reading
