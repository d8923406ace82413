"""All but the cards: the table, the marks of empty piles, and an app's bars and buttons."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .art import pattern, scenery
from .chance import Chance, Colour, Size
from .materials import Materials, lettering
from .shapes import faded, gradient, resized, rounded, stamp, suit_mark

_WORDS = """
    Score: Time Moves 0:42 12:07 Undo Hint NEW Game Help Menu Solitaire 150 37 Settings Play Stock
    24 8 Draw 3 K Q A 10 9:41 Klondike Daily 65% Level 5
"""


def table(chance: Chance, materials: Materials, size: Size) -> Image.Image:
    small = (size[0] // 4, size[1] // 4)
    colour = chance.choice(
        (
            *[chance.colour((0.25, 0.47), (0.4, 1), (0.25, 0.75))] * 3,
            *[chance.colour()] * 2,
            chance.colour(saturation=(0, 0.2), value=(0.8, 1)),
            chance.colour(value=(0, 0.2)),
        )
    )
    if chance.happens(0.35):
        return Image.new("RGB", size, colour)
    if chance.happens(0.2):
        image = scenery(chance, materials, (2 * small[0], 2 * small[1]))
    else:
        image = gradient(chance, small, colour, chance.near(colour, 70))
    image = image.resize(size, Image.Resampling.NEAREST)
    if chance.happens(0.5):
        if chance.happens(0.3):  # Wood.
            tile = resized(chance.noise(chance.choice(((3, 70), (70, 3)))), 192, 192)
        else:
            tile = pattern(chance, (192, 192), chance.scale(3, 60))
        tile, ink = faded(tile, chance.scale(0.08, 0.6)), chance.near(colour, 90)
        for x in range(0, size[0], 192):
            for y in range(0, size[1], 192):
                image.paste(ink, (x, y), tile)
    return image


class Spaces:
    """How an app shows a pile with no cards."""

    def __init__(self, chance: Chance, materials: Materials, size: Size, radius: float) -> None:
        self._spare = round(size[0] * chance.uniform(0.01, 0.1)) * chance.happens(0.15)
        size = size[0] + 2 * self._spare, size[1] + 2 * self._spare
        self._chance, self._size = chance, size
        self._font = chance.choice(chance.choice(materials.fonts))
        self._colour = chance.choice(((0, 0, 0), (255, 255, 255), chance.colour()))
        self._ink = chance.choice((self._colour, self._colour, (255, 255, 255), (0, 0, 0)))
        self._layers = []
        if is_filled := chance.happens(0.6):
            self._layers.append(faded(rounded(size, radius), chance.scale(0.08, 0.55)))
        if not is_filled or chance.happens(0.4):
            line = rounded(size, radius, line=chance.scale(0.8, size[0] / 16))
            self._layers.append(faded(line, chance.uniform(0.25, 1)))
        if chance.happens(0.15):
            hatching = ImageChops.multiply(
                rounded(size, radius), pattern(chance, size, chance.scale(2.2, 8))
            )
            self._layers.append(faded(hatching, chance.uniform(0.2, 0.6)))
        elif chance.happens(0.08):
            soft = rounded(size, radius, size[0] / 14).filter(ImageFilter.BoxBlur(size[0] / 16))
            self._layers = [faded(soft, chance.uniform(0.2, 0.6))]
        elif chance.happens(0.1):  # A blank card.
            self._colour, self._ink = chance.grey(200, 255), (0, 0, 0)
            self._layers = [rounded(size, radius)]
        self._sign = chance.choice(("", "", "", "letter", "letter", "letter", "suit", "suit", "+"))
        self._sign_size = size[0] * chance.uniform(0.18, 0.7)
        self._sign_strength = chance.uniform(0.15, 0.75)
        self._shapes = chance.randrange(1000)

    def draw(self, image: Image.Image, letter: str, x: int, y: int) -> None:
        x, y = x - self._spare, y - self._spare
        for layer in self._layers:
            image.paste(self._colour, (x, y), layer)
        if not (self._sign and letter):
            return
        ink, strength = self._ink, self._sign_strength
        if self._sign == "suit" and letter == "A":
            sign = suit_mark(suit := self._chance.choice("CDHS"), self._shapes)
            if self._shapes % 5 < 2:
                ink, strength = (210, 20, 20) if suit in "DH" else (0, 0, 0), min(1, 2.5 * strength)
        else:
            sign = lettering(self._font, "+" if self._sign == "+" else letter)
        sign = resized(sign, self._sign_size * sign.width / sign.height, self._sign_size)
        centre = x + self._size[0] / 2, y + self._size[1] / 2
        stamp(image, faded(sign, strength), ink, *centre)


def _write(
    chance: Chance, materials: Materials, image: Image.Image, height: float, x: float, y: float
) -> None:
    word = lettering(chance.choice(materials.fonts)[0], chance.choice(_WORDS.split()))
    colour = chance.choice(((255, 255, 255), (0, 0, 0), chance.colour()))
    stamp(image, resized(word, height * word.width / word.height, height), colour, x, y)


def _panel_colour(chance: Chance) -> Colour:
    return chance.choice((chance.grey(215, 255), chance.grey(0, 70), chance.colour()))


def bar(
    chance: Chance, materials: Materials, image: Image.Image, unit: int, top: int, bottom: int
) -> None:
    """A toolbar or a status line across the picture. `unit` is a card's width."""
    if bottom - top < 6:
        return
    if chance.happens(0.7):
        image.paste(_panel_colour(chance), (0, top, image.width, bottom))
    for _ in range(chance.randint(1, 6)):
        height = min(unit * chance.uniform(0.12, 0.35), 0.7 * (bottom - top))
        _write(chance, materials, image, height, chance.uniform(0, image.width), (top + bottom) / 2)


def clutter(chance: Chance, materials: Materials, image: Image.Image, unit: int) -> None:
    """Buttons, icons, words and other windows, some of them shaped rather like cards."""
    for _ in range(chance.choice((0, 2, 5, 12))):
        x, y = (chance.randrange(-unit // 2, length) for length in image.size)
        size = round(unit * chance.scale(0.4, 3)), round(unit * chance.scale(0.3, 2))
        kind = chance.random()
        if kind < 0.3:
            _write(chance, materials, image, unit * chance.uniform(0.12, 0.5), x, y)
        elif kind < 0.5 and materials.emoji:
            icon = resized(chance.choice(materials.emoji), min(size), min(size))
            image.paste(icon, (x, y), icon)
        elif kind < 0.65:
            image.paste(scenery(chance, materials, (size[0], size[0])), (x, y))
        else:
            box = (x, y, x + size[0], y + size[1])
            radius = chance.uniform(0, min(size) / 2)
            ImageDraw.Draw(image).rounded_rectangle(box, radius, _panel_colour(chance))
            _write(chance, materials, image, min(size) / 4, x + size[0] / 2, y + size[1] / 2)


def pointer(chance: Chance, image: Image.Image, unit: int) -> None:
    x, y = (chance.uniform(0, length) for length in image.size)
    side = unit * chance.uniform(0.015, 0.025)
    outline = ((0, 0), (0, 14), (3, 11), (6, 16), (8, 15), (6, 10), (10, 10))
    fill, edge = chance.sample(("black", "white"), 2)
    ImageDraw.Draw(image).polygon([(x + side * a, y + side * b) for a, b in outline], fill, edge)
