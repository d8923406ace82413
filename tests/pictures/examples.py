"""Screenshots that the tests draw, with no deck or font but Pillow's own."""

import io
import struct
import zlib
from functools import cache

import numpy as np
from PIL import Image

from klondike_solver.formats.pictures.reading import Reading
from klondike_solver.game.cards import UNKNOWN, Card
from tools.pictures.chance import Chance
from tools.pictures.materials import Materials
from tools.pictures.scenes import Cards, draw_scene


def cards(text):
    return tuple(UNKNOWN if name == "?" else Card.parse(name) for name in text.split())


def table(columns, waste="", foundations=""):
    return Reading(tuple(map(cards, columns.split("|"))), cards(waste), cards(foundations))


OPENING = table("7C|? 3H|? ? KC|? ? ? AD|? ? ? ? 9S|? ? ? ? ? TH|? ? ? ? ? ? 8D")
UNDER_WAY = table("KH QS JD TS|? 6C||? ? 8H 7S|? ? ? 4C 3D|? ? ? ? JC|? ? ? ? ? 9D", "5S", "AC 2H")
PLAIN_APP = 14
"""The seed of a made-up app whose cards are easy to read."""


@cache
def scene_of(shown, app=PLAIN_APP, width=80):
    homes = [*shown.foundations, None, None, None, None][:4]
    piles = Cards(shown.columns, shown.waste, homes, has_stock=True)
    return draw_scene(Chance(app), Materials(), piles, width)


def pixels_of(shown, app=PLAIN_APP):
    return np.asarray(scene_of(shown, app).image)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def claiming_size(side):
    """A PNG file whose header says that it is a square of that side."""
    file = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


def smudged(shown, column):
    """With all but the edges of a column's last card wiped out."""
    scene = scene_of(shown)
    image, (x, y) = scene.image.copy(), scene.piles[column - 1].places[-1]
    width, height = scene.card_size
    paper = image.getpixel((x + width // 2, y + 3))
    image.paste(paper, (x + 3, y + 3, x + width - 3, y + height - 3))
    return image
