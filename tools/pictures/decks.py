"""Whole cards, from a made-up deck or an installed one, with their edges and shadows."""

from PIL import Image, ImageFilter

from klondike_solver.game.cards import SUITS, UNKNOWN, Card

from .art import back_design
from .chance import Chance, Size
from .faces import Faces
from .materials import Materials, from_sheet
from .shapes import SMOOTHLY, faded, gradient, resized, rounded


class Deck:
    def __init__(self, chance: Chance, materials: Materials, size: Size) -> None:
        self._chance, self.size = chance, size
        width = size[0]
        is_installed = bool(materials.decks) and chance.happens(0.25)
        self._sheet = chance.choice(materials.decks) if is_installed else None
        self._faces = None if is_installed else Faces(chance, materials, size)
        self.index_depth = self._faces.index_depth if self._faces else 0.21
        """How far down a card its rank reaches, in card widths."""
        self.radius = width * chance.uniform(0.02, chance.choice((0.08, 0.16)))
        self._shape = rounded(size, self.radius)
        self._edge = faded(
            rounded(size, self.radius, line=chance.scale(0.5, max(1.2, width / 45))),
            chance.choice((1, chance.uniform(0.3, 1))),
        )
        self._edge_colour = chance.choice(
            (chance.grey(0, 60), chance.grey(60, 200), chance.grey(100, 200), chance.colour())
        )
        self._shadow = self._soft(chance.scale(0.1, 0.7)) if chance.happens(0.55) else None
        self._drop = (
            round(width * chance.uniform(-0.01, 0.015)),
            round(width * chance.uniform(-0.01, 0.025)),
        )
        self._has_edge = chance.happens(0.3 if is_installed else 0.6 if self._shadow else 0.96)
        self._tilt = chance.uniform(0.5, 3.5) * chance.happens(0.1)
        self._highlighted = chance.choice((0, 0, 0, 0.03, 0.15))
        self._back = self._made_back(materials)

    def _soft(self, strength: float) -> Image.Image:
        blur = self.size[0] * self._chance.uniform(0.008, 0.045)
        pad = round(2.5 * blur)
        padded = self._shape.crop((-pad, -pad, self.size[0] + pad, self.size[1] + pad))
        return faded(padded.filter(ImageFilter.GaussianBlur(blur)), strength)

    def _made_back(self, materials: Materials) -> Image.Image:
        chance, width = self._chance, self.size[0]
        if materials.decks and chance.happens(0.6 if self._sheet else 0.12):
            return resized(
                from_sheet(self._sheet or chance.choice(materials.decks), 2, 4), *self.size
            )
        if chance.happens(0.15):
            return self._flat_back()
        back = back_design(chance, materials, self.size)
        if chance.happens(0.6):
            colour = chance.grey(225, 255) if chance.happens(0.8) else chance.colour()
            back.paste(
                colour,
                mask=rounded(self.size, self.radius, line=width * chance.uniform(0.02, 0.09)),
            )
        if chance.happens(0.25):
            inner = rounded(self.size, self.radius / 2, width * chance.uniform(0.05, 0.15), 1.2)
            back.paste(chance.colour(value=(0.6, 1)), mask=inner)
        back.paste(self._edge_colour, mask=self._edge)
        back.putalpha(self._shape)
        return back

    def _flat_back(self) -> Image.Image:
        """Of one colour, with little but its corners or its shadow to part it from the next."""
        chance = self._chance
        colour = chance.colour(saturation=(0.2, 1), value=(0.25, 0.95))
        back = gradient(chance, self.size, colour, chance.near(colour, chance.choice((0, 0, 30))))
        strength = chance.uniform(0.1, 0.4) * (not self._shadow or chance.happens(0.4))
        back.paste(chance.choice(("black", "black", "white")), mask=faded(self._edge, strength))
        back.putalpha(self._shape)
        return back

    def _face(self, card: Card) -> Image.Image:
        if self._sheet:
            face = resized(
                from_sheet(self._sheet, card.rank - 1, SUITS.index(card.suit)), *self.size
            )
        else:
            assert self._faces
            face = self._faces.draw(card)
            face.putalpha(self._shape)
        if self._has_edge:
            face.paste(self._edge_colour, mask=self._edge)
        return face

    def lay(self, table: Image.Image, card: Card, x: int, y: int) -> None:
        """The point is the card's top left corner."""
        chance = self._chance
        image = self._back if card == UNKNOWN else self._face(card)
        if self._shadow:
            pad = (self._shadow.width - self.size[0]) // 2
            table.paste((0, 0, 0), (x - pad + self._drop[0], y - pad + self._drop[1]), self._shadow)
        if card != UNKNOWN and chance.happens(self._highlighted):
            colour = chance.choice(((0, 0, 0), (255, 220, 0), chance.colour(value=(0.7, 1))))
            if chance.happens(0.5):
                image.paste(colour, mask=faded(self._shape, chance.uniform(0.1, 0.4)))
            else:
                ring = rounded((self.size[0] + 6, self.size[1] + 6), self.radius + 3)
                table.paste(colour, (x - 3, y - 3), ring)
        if self._tilt:
            image = image.rotate(chance.uniform(-self._tilt, self._tilt), SMOOTHLY, expand=True)
            x, y = x - (image.width - self.size[0]) // 2, y - (image.height - self.size[1]) // 2
        table.paste(image, (x, y), image)
