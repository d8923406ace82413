"""Patterns and figures, for backs, courts and tables."""

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from .chance import Chance, Colour, Size
from .materials import CARD_SIZE, Materials, from_sheet
from .shapes import faded, gradient, resized, stamp, suit_mark


def pattern(chance: Chance, size: Size, period: float) -> Image.Image:
    """A mask of stripes, checks, dots, lattices or speckles."""
    if chance.happens(0.15):
        coarse = (max(2, round(3 * size[0] / period)), max(2, round(3 * size[1] / period)))
        return resized(chance.noise(coarse), *size)
    across, down = (np.arange(n, dtype=np.float32) * 2 * np.pi / period for n in size)
    down = down[:, None] * chance.choice((1, 1, chance.uniform(0.5, 1.5)))
    if chance.happens(0.6):
        across, down = across + down, across - down
    one, other = np.sin(across), np.sin(down)
    kind = chance.randrange(7)
    if kind == 0:
        waves = np.sin(down + chance.uniform(0, 3) * one)
    elif kind < 3:
        waves = (one, other)[kind - 1] + 0 * (one + other)
    else:
        waves = (np.add, np.multiply, np.maximum, np.maximum)[kind - 3](one, other)
    levels = (waves - chance.uniform(0, 0.8)) * chance.uniform(150, 700) + 128
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def scenery(chance: Chance, materials: Materials, size: Size) -> Image.Image:
    """Something like a photograph: soft colours, with hard shapes in front."""
    blotches = chance.noise((chance.randint(2, 9), chance.randint(2, 9)), "RGB")
    image = gradient(chance, size, chance.colour(value=(0.3, 1)), chance.colour())
    image = Image.blend(image, resized(blotches, *size), chance.uniform(0.1, 0.6))
    _scribble(chance, image, chance.randint(0, 14))
    for _ in range(chance.randint(0, 2) if materials.emoji else 0):
        side = min(size) * chance.uniform(0.2, 0.9)
        thing = resized(chance.choice(materials.emoji), side, side)
        x, y = (chance.randint(0, length - thing.width) for length in size)
        image.paste(thing, (x, y), thing)
    return image


def _scribble(chance: Chance, image: Image.Image, count: int) -> None:
    draw = ImageDraw.Draw(image)
    palette = [chance.colour() for _ in range(4)] + [chance.grey(0, 255)]
    for _ in range(count):
        x, y = (chance.uniform(0.1, 0.9) * length for length in image.size)
        wide, tall = (chance.scale(0.04, 0.4) * length for length in image.size)
        colour = chance.choice(palette)
        if chance.happens(0.3):
            draw.ellipse((x - wide, y - tall, x + wide, y + tall), colour)
        elif chance.happens(0.2):
            draw.rectangle((x - wide, y - tall, x + wide, y + tall), colour)
        else:
            corners = [(chance.gauss(x, wide), chance.gauss(y, tall)) for _ in range(4)]
            draw.polygon(corners, colour, chance.choice((None, "black")))


def figure(chance: Chance, materials: Materials, kind: float, row: int, size: Size) -> Image.Image:
    """A court's art, which says nothing of its rank. `kind`, from 0 to 1, is the deck's."""
    if materials.decks and kind < 0.55:
        width, height = CARD_SIZE
        card = from_sheet(chance.choice(materials.decks), chance.randint(10, 12), row)
        wide = chance.uniform(0.24, 0.34) * width
        top = chance.uniform(0.06, 0.14) * height
        bottom = min(0.92 * height, top + 2 * wide * size[1] / size[0])
        image = resized(card.crop((width / 2 - wide, top, width / 2 + wide, bottom)), *size)
    elif materials.emoji and kind < 0.75:
        image = resized(chance.choice(materials.emoji), *size)
    elif kind < 0.88:
        image = Image.new("RGBA", (2 * size[0], 2 * size[1]))
        _scribble(chance, image, chance.randint(6, 24))
        image = image.reduce(2)
        if chance.happens(0.5):
            image.alpha_composite(ImageOps.mirror(image))
    else:
        image = scenery(chance, materials, size).convert("RGBA")
    return ImageOps.mirror(image) if chance.happens(0.3) else image


def back_design(chance: Chance, materials: Materials, size: Size) -> Image.Image:
    if chance.happens(0.18):
        picture = scenery(chance, materials, size)
        return picture.convert("L").convert("RGB") if chance.happens(0.25) else picture
    hue = chance.choice(((0.55, 0.68), (-0.04, 0.03), (0, 1), (0, 1)))
    ground = chance.colour(hue, (0.15, 1) if chance.happens(0.4) else (0.6, 1), (0.12, 0.95))
    if chance.happens(0.12):
        ground = chance.grey(60, 235)
    image = gradient(chance, size, ground, chance.near(ground, chance.choice((0, 60))))
    ink: Colour = chance.choice(((255, 255, 255), chance.near(ground, 110), chance.colour()))
    if chance.happens(0.75):
        lines = pattern(chance, size, max(2.2, size[0] * chance.scale(0.04, 0.4)))
        image.paste(ink, mask=faded(lines, chance.uniform(0.3, 1)))
    if chance.happens(0.35):
        side = size[0] * chance.uniform(0.3, 0.8)
        if materials.emoji and chance.happens(0.6):
            badge = resized(chance.choice(materials.emoji), side, side)
            image.paste(badge, ((size[0] - badge.width) // 2, (size[1] - badge.width) // 2), badge)
        else:
            mark = resized(suit_mark(chance.choice("CDHS"), 0), side, side)
            stamp(image, mark, ink, size[0] / 2, size[1] / 2)
    return image
