"""A whole made-up screenshot, and where everything is in it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from klondike_solver.game.cards import UNKNOWN, Card

from . import surroundings
from .chance import Chance, Size
from .decks import Deck
from .materials import Materials
from .shapes import Point


class Cards(NamedTuple):
    """What shows. Each pile starts with its deepest card, and a face-down card is UNKNOWN."""

    columns: Sequence[Sequence[Card]]
    waste: Sequence[Card]
    foundations: Sequence[Card | None]
    has_stock: bool


@dataclass
class Pile:
    cards: Sequence[Card]
    places: list[tuple[int, int]]
    """Each card's top left corner, or one for the empty pile."""
    sign: str = ""
    """The letter on its space, in apps that have one."""
    is_column: bool = False
    is_marked: bool = True
    """Does its space show?"""


@dataclass
class Scene:
    image: Image.Image
    card_size: Size
    index_depth: float
    piles: list[Pile]


def draw_scene(chance: Chance, materials: Materials, cards: Cards, width: int) -> Scene:
    """`width` is a card's, in pixels."""
    tall = chance.uniform(1.3, 1.56) if chance.happens(0.88) else chance.uniform(1.15, 1.7)
    deck = Deck(chance, materials, (width, round(width * tall)))
    piles = _arranged(chance, deck, cards)
    size, top, bottom = _frame(chance, deck, piles)

    image = surroundings.table(chance, materials, size)
    surroundings.clutter(chance, materials, image, width)
    surroundings.bar(
        chance, materials, image, width, 0, top - round(width * chance.scale(0.03, 0.4))
    )
    surroundings.bar(chance, materials, image, width, bottom + chance.randint(2, width), size[1])
    spaces = surroundings.Spaces(chance, materials, deck.size, deck.radius)
    thickness = [round(width * chance.uniform(-0.03, 0.03)) * chance.happens(0.25) for _ in "xy"]
    for pile in piles:
        x, y = pile.places[0]
        if pile.is_marked:
            spaces.draw(image, pile.sign, x, y)
        if len(pile.cards) == 1 and not pile.is_column and any(thickness):
            for depth in range(chance.randint(0, 2), 0, -1):
                deck.lay(image, pile.cards[0], x + depth * thickness[0], y + depth * thickness[1])
        for card, place in zip(pile.cards, pile.places, strict=False):
            deck.lay(image, card, *place)
    if chance.happens(0.3):
        surroundings.pointer(chance, image, width)
    if chance.happens(0.3):
        image.save(file := io.BytesIO(), "JPEG", quality=chance.randint(35, 92))
        image = Image.open(file)
    return Scene(image, deck.size, deck.index_depth, piles)


def _arranged(chance: Chance, deck: Deck, cards: Cards) -> list[Pile]:
    width, height = deck.size
    pitch = width * (1 + chance.scale(0.02, 0.25 if chance.happens(0.6) else 1))
    up = width * deck.index_depth * chance.uniform(0.85, 1.3) + width * chance.scale(0.01, 0.22)
    down = up if chance.happens(0.2) else max(2, min(up, width * chance.scale(0.025, 0.35)))
    if chance.happens(0.6):
        up, down = round(up), round(down)
    longest = width * chance.uniform(2, 7)
    marks_columns = chance.happens(0.6)
    least_up = min(up, width * deck.index_depth * chance.uniform(0.72, 1))
    piles = []
    for number, column in enumerate(cards.columns):
        steps = [down if card == UNKNOWN else up for card in column[:-1]]
        squeeze = min(1.0, longest / (sum(steps) or 1))
        depths = [0.0]
        for card, gap in zip(column, steps, strict=False):
            depths.append(depths[-1] + max(gap * squeeze, 2 if card == UNKNOWN else least_up))
        places = [(round(number * pitch), round(depth)) for depth in depths]
        piles.append(Pile(column, places, "K" * (width % 2), True, marks_columns))

    last = (len(cards.columns) - 1) * pitch
    widest = 1 if len(cards.waste) == 2 and chance.happens(0.3) else 0.5
    fan = width * chance.uniform(0.14, widest)
    fanned = fan * (len(cards.waste[1:]))
    stock: Point
    if chance.happens(0.68):
        y = -height - width * chance.scale(0.04, 1)
        if chance.happens(0.06):
            y = max(pile.places[-1][1] for pile in piles) - y
        step = (fan, 0.0)
        if chance.happens(0.55):
            stock, waste, first = (0, y), (pitch, y), last - 3 * pitch
        else:
            stock, first = (last, y), 0
            waste = (last - pitch - chance.choice((fanned, min(2 * fan, width))), y)
            if chance.happens(0.2):
                waste, step = (last - pitch, y), (-fan, 0)
        homes: list[Point] = [(first + n * pitch, y) for n in range(4)]
    else:
        away = max(1.05 * width, pitch + width * chance.uniform(-0.6, 0.7))
        near, far = chance.sample((-away, last + away), 2)
        y = width * chance.choice((0, chance.uniform(-0.3, 0.6)))
        rise = height + width * chance.scale(0.03, 0.3)
        stock, waste, step = (near, y), (near, y + rise), (0, up)
        if chance.happens(0.3):
            stock, waste = (near, y + rise + 2 * up), (near, y)
        homes = [(far, y + n * rise) for n in range(4)]

    def at(point: Point, steps: int = 0) -> tuple[int, int]:
        return round(point[0] + steps * step[0]), round(point[1] + steps * step[1])

    sign, marks_homes = chance.choice("OOCX"), chance.happens(0.88)
    piles.append(
        Pile([UNKNOWN] * cards.has_stock, [at(stock)], sign, is_marked=chance.happens(0.8))
    )
    places = [at(waste, n) for n in range(max(1, len(cards.waste)))]
    piles.append(Pile(cards.waste, places, is_marked=chance.happens(0.3)))
    for top, home in zip(cards.foundations, homes, strict=True):
        piles.append(Pile([top] if top else [], [at(home)], "A", is_marked=marks_homes))
    return piles


def _frame(chance: Chance, deck: Deck, piles: list[Pile]) -> tuple[Size, int, int]:
    """Moves the piles into a picture. Returns its size, and where the cards begin and end."""
    width, height = deck.size
    xs, ys = zip(*(place for pile in piles for place in pile.places), strict=True)
    side, above = (
        round(width * chance.choice((chance.scale(0.03, 1), chance.uniform(0.2, 1.5))))
        for _ in "xy"
    )
    for pile in piles:
        pile.places = [(x - min(xs) + side, y - min(ys) + above) for x, y in pile.places]
    bottom = above + max(ys) - min(ys) + height
    below = round(width * chance.uniform(-0.4, 1.8))
    return (max(xs) - min(xs) + width + 2 * side, bottom + below), above, bottom
