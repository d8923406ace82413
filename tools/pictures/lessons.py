"""Batches for the two networks, cut from made-up screenshots, with the right answers."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from klondike_solver.formats.pictures import designs
from klondike_solver.formats.pictures.designs import CELL, STRIP_CARD_WIDTH, STRIP_WIDTH
from klondike_solver.game.cards import FULL_DECK, SUITS, UNKNOWN, Card

from .chance import Chance, Size
from .materials import Materials
from .scenes import Cards, Pile, Scene, draw_scene
from .shapes import SMOOTHLY

Floats = NDArray[np.float32]
_VIEW = 160  # The side of a square that the finder learns from.


class View(NamedTuple):
    pixels: NDArray[np.uint8]
    answers: Floats
    """By cell, in the order of the finder's outputs."""


class Strip(NamedTuple):
    pixels: NDArray[np.uint8]
    edges: Floats
    """By row, for faces and for backs. An edge is shared between the two rows nearest to it."""
    cards: list[tuple[float, int, int]]
    """Each face's row, rank and suit, counted from 0."""


def lesson(chance: Chance, materials: Materials) -> tuple[list[View], list[Strip]]:
    width = round(chance.scale(38, 70) if chance.happens(0.25) else chance.scale(62, 116))
    scene = draw_scene(chance, materials, _any_cards(chance), width)
    closely = 1 if scene.index_depth < 0.3 else 0.4  # It teaches most where the index is small.
    strips = []
    for pile in scene.piles:
        last = len(pile.places) - 1
        has_faces = any(card != UNKNOWN for card in pile.cards)
        if chance.happens(0.65 if has_faces else 0.4 if pile.is_column else 0.12):
            strips.append(_strip(chance, scene, pile, last))
        if has_faces and chance.happens(closely):
            strips.append(_strip(chance, scene, pile, last, is_close=True))
        if pile.places[0][0] < pile.places[-1][0]:
            strips.append(_strip(chance, scene, pile, chance.randrange(last), chance.happens(0.5)))
    return [_view(chance, scene) for _ in range(3)], strips


def _any_cards(chance: Chance) -> Cards:
    """No rule is kept, so that the networks report what they see and not what they expect."""

    def some(count: int) -> list[Card]:
        return chance.choices(FULL_DECK, k=count)

    columns = []
    for _ in range(7):
        faces = chance.choice((0, 1, 1, 1, 1, 2, 3, 4, 5, 6, 8, chance.randint(7, 13)))
        has_backs = chance.happens(0.67 if faces else 0.25)  # Some apps wait for a tap to turn one.
        backs = chance.randint(2 - bool(faces), 6) * has_backs
        columns.append([UNKNOWN] * backs + some(faces))
    homes = [chance.choice((None, None, UNKNOWN, *some(2))) for _ in range(4)]
    return Cards(columns, some(chance.choice((0, 1, 1, 2, 3, 3))), homes, chance.happens(0.8))


def _cut(scene: Scene, left: float, top: float, zoom: float, size: Size) -> NDArray[np.uint8]:
    """Black where it reaches outside the picture."""
    right, bottom = left + size[0] / zoom, top + size[1] / zoom
    x, y = math.floor(left) - 2, math.floor(top) - 2
    part: Image.Image = scene.image.crop((x, y, math.ceil(right) + 2, math.ceil(bottom) + 2))
    return np.asarray(part.resize(size, SMOOTHLY, (left - x, top - y, right - x, bottom - y)))


def _shares(place: float, count: int) -> list[tuple[int, float]]:
    """The two cells whose middles are nearest to a place, with the share that each takes."""
    first = math.floor(place - 0.5)
    share = place - 0.5 - first
    return [(n, part) for n, part in ((first, 1 - share), (first + 1, share)) if 0 <= n < count]


def _strip(chance: Chance, scene: Scene, pile: Pile, chosen: int, is_close: bool = False) -> Strip:
    """Of the cards in line with the chosen one."""
    width, height = scene.card_size
    x = pile.places[chosen][0]
    zoom = STRIP_CARD_WIDTH / width * math.exp(chance.gauss(0, 0.035))
    if is_close:
        zoom *= designs.CLOSE_UP
        above, below = (
            width * (end + chance.uniform(-0.04, 0.04)) for end in designs.CLOSE_UP_ROWS
        )
        top, bottom = pile.places[pile.cards.count(UNKNOWN)][1] + above, pile.places[-1][1] + below
    else:
        top = pile.places[0][1] - width * chance.uniform(0.12, 0.45)
        below = chance.uniform(-0.3, 0.1) if chance.happens(0.88) else chance.uniform(0, 1.5)
        bottom = pile.places[-1][1] + height + width * below
    middle = x + width * (0.5 + is_close * designs.CLOSE_UP_SHIFT + chance.gauss(0, 0.022))
    left = middle - STRIP_WIDTH / 2 / zoom
    rows = CELL * math.ceil((bottom - top) * zoom / CELL)

    edges = np.zeros((rows, 2), np.float32)
    cards = []
    for other in scene.piles:  # A strip may run on into the next pile.
        for card, place in zip(other.cards, other.places, strict=False):
            row = (place[1] - top) * zoom
            if abs(place[0] - x) < 0.1 * width and 0 <= row < rows:
                for nearest, share in _shares(row, rows):
                    edges[nearest, int(card == UNKNOWN)] += share
                if card != UNKNOWN and row < rows - 3 * CELL:
                    cards.append((row, card.rank - 1, SUITS.index(card.suit)))
    return Strip(_cut(scene, left, top, zoom, (STRIP_WIDTH, rows)), edges.clip(0, 1), cards)


def _view(chance: Chance, scene: Scene) -> View:
    width, height = scene.card_size
    wanted = chance.scale(*designs.FINDER_WIDTHS) if chance.happens(0.5) else chance.uniform(26, 38)
    zoom, cells = wanted / width, _VIEW // CELL
    left, top = (
        chance.uniform(*sorted((-width / 2, length + width / 2 - _VIEW / zoom)))
        for length in scene.image.size
    )
    if chance.happens(0.5):  # Most kinds of pile are near the top.
        top = min(top, chance.uniform(-width, width))
    answers = np.zeros((cells, cells, designs.FINDER_OUTPUTS), np.float32)

    def mark(kind: int, x: float, y: float) -> list[Floats]:
        marked = []
        for row, down in _shares((y - top) * zoom / CELL, cells):
            for column, across in _shares((x + width / 2 - left) * zoom / CELL, cells):
                answers[row, column, kind] = down * across
                marked.append(answers[row, column])
        return marked

    for pile in scene.piles:
        x, y = pile.places[-1]
        if pile.is_column and pile.cards:
            mark(designs.HEAD, *pile.places[0])
        if not (pile.cards or pile.is_marked):
            continue
        kind = designs.FACE if pile.cards else designs.SPACE
        if UNKNOWN in pile.cards[-1:]:
            kind = designs.BACK
        fanned = (len(pile.places) - 1) * (x != pile.places[0][0])
        for cell in mark(kind, x, y + height / 2):
            cell[designs.LOG_WIDTH] = math.log(wanted / designs.FINDER_WIDTH)
            cell[designs.LOG_HEIGHT] = math.log(height * zoom / designs.FINDER_WIDTH)
            cell[designs.FAN_STEP] = (x - pile.places[0][0]) / max(fanned, 1) / width
            cell[designs.FANNED] = np.eye(3)[fanned]
    return View(_cut(scene, left, top, zoom, (_VIEW, _VIEW)), answers)
