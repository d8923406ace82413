"""Masks: suit marks, rounded rectangles and gradients, and ways to paint through them."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from .chance import Chance, Colour, Size

Point = tuple[float, float]
_SIDE = 160
SMOOTHLY = Image.Resampling.BILINEAR


def resized(image: Image.Image, width: float, height: float) -> Image.Image:
    return image.resize((max(1, round(width)), max(1, round(height))), SMOOTHLY)


def stamp(onto: Image.Image, mask: Image.Image, colour: Colour, x: float, y: float) -> None:
    """Centred on the point."""
    onto.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def faded(mask: Image.Image, strength: float) -> Image.Image:
    return Image.blend(Image.new("L", mask.size), mask, strength)


def rounded(size: Size, radius: float, inset: float = 0, line: float = 0) -> Image.Image:
    """Filled, or with `line` its outline alone."""
    fine = 3
    mask = Image.new("L", (fine * size[0], fine * size[1]))
    edge = min(round(fine * inset), min(mask.size) // 2 - 1)
    box = (edge, edge, mask.width - 1 - edge, mask.height - 1 - edge)
    ImageDraw.Draw(mask).rounded_rectangle(
        box, round(fine * radius), 0 if line else 255, 255, max(1, round(fine * line))
    )
    return mask.reduce(fine)


@cache
def _gradients() -> list[Image.Image]:
    down = resized(Image.linear_gradient("L"), 32, 32)
    slanting = resized(Image.linear_gradient("L").rotate(45).crop((40, 40, 216, 216)), 32, 32)
    turned = [each.rotate(angle) for each in (down, slanting) for angle in (0, 90, 180, 270)]
    return [*turned, *[resized(Image.radial_gradient("L"), 32, 32)] * 3]


def gradient(chance: Chance, size: Size, one: Colour, other: Colour) -> Image.Image:
    small = Image.new("RGB", (32, 32), one)
    small.paste(other, mask=chance.choice(_gradients()))
    return resized(small, *size)


def _curve(*controls: Point) -> list[Point]:
    """A cubic Bézier curve."""
    points = []
    for step in range(17):
        t = step / 16
        weights = [math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4)]
        x, y = (sum(w * p[axis] for w, p in zip(weights, controls, strict=True)) for axis in (0, 1))
        points.append((x, y))
    return points


def _heart(chance: Chance) -> list[Point]:
    """Its right half, from the cleft to the tip, in a square from -1 to 1."""
    cleft, widest = chance.uniform(-0.7, -0.35), chance.uniform(-0.5, -0.25)
    if chance.happens(0.06):
        return [(0, cleft), (0.5, -0.95), (1, widest), (0, 1)]
    lobe = _curve((0, cleft), (chance.uniform(0.1, 0.3), -1.15), (1, -1.1), (1, widest))
    waist = chance.uniform(0.15, 0.55), chance.uniform(0.35, 0.65)
    return lobe + _curve((1, widest), (1, widest + chance.uniform(0.3, 0.6)), waist, (0, 1))


def _stem(chance: Chance) -> list[Point]:
    if chance.happens(0.06):  # Some decks do without.
        return [(0, 0), (0.1, 0.1), (0, 0.2)]
    foot, neck = chance.uniform(0.18, 0.5), chance.uniform(0.02, 0.12)
    bend = chance.uniform(neck, foot * 0.7)
    return [(0, 0), *_curve((neck, 0), (neck, 0.5), (bend, 0.9), (foot, 1)), (0, 1)]


@lru_cache(maxsize=4096)
def suit_mark(suit: str, seed: int) -> Image.Image:
    chance = Chance(seed)
    mask = Image.new("L", (_SIDE, _SIDE))
    draw = ImageDraw.Draw(mask)

    def at(x: float, y: float) -> Point:
        return _SIDE * (0.5 + 0.45 * x), _SIDE * (0.5 + 0.45 * y)

    def mirrored(half: list[Point]) -> None:
        draw.polygon([at(x, y) for x, y in half] + [at(-x, y) for x, y in half[::-1]], 255)

    if suit == "H":
        mirrored(_heart(chance))
    elif suit == "D":
        wide, bow = chance.uniform(0.68, 1), chance.choice((0, chance.uniform(-0.06, 0.13)))
        side = _curve((0, 1), (1 / 3 - bow, 2 / 3 - bow), (2 / 3 - bow, 1 / 3 - bow), (1, 0))
        mirrored([(wide * x, -y) for x, y in side] + [(wide * x, y) for x, y in side[::-1]])
    elif suit == "S":
        wide, tall = chance.uniform(0.75, 1), chance.uniform(0.74, 0.88)
        mirrored([(wide * x, (1 - y) * tall - 1) for x, y in _heart(chance)])
        mirrored(_stem(chance))
    else:
        radius, low = chance.uniform(0.38, 0.52), chance.uniform(0.1, 0.3)
        out = chance.uniform(0.9, 1) - radius
        leaves = [(0, radius - 1), (-out, low), (out, low)]
        for x, y in leaves:
            draw.ellipse([at(x - radius, y - radius), at(x + radius, y + radius)], 255)
            draw.line([at(0, 0.05), at(x, y)], 255, chance.randint(12, 34))
        mirrored(_stem(chance))
    return mask.crop(mask.getbbox()).reduce(2)
