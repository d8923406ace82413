"""The faces of a made-up deck. Lengths are in card widths, unless they are an image's."""

from functools import cached_property

from PIL import Image, ImageChops, ImageFilter

from klondike_solver.game.cards import RANKS, SUITS, Card

from .art import figure, pattern
from .chance import Chance, Colour, Size
from .materials import Materials, lettering
from .shapes import Point, faded, gradient, resized, rounded, stamp, suit_mark

_SIDES = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_SIDES, (-1, 0), (1, 0)]
_EIGHT = [*_SIDES, *((x, y / 3) for x, y in _SIDES)]
_PIPS: dict[int, list[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: [*_SIDES],
    5: [*_SIDES, (0, 0)],
    6: [*_SIX],
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


class Faces:
    def __init__(self, chance: Chance, materials: Materials, size: Size) -> None:
        self._chance, self._materials, self._size = chance, materials, size
        self._tall = size[1] / size[0]
        style = chance.choices(("classic", "plain", "large"), (36, 22, 42))[0]
        self._is_classic = style == "classic"
        self._is_plain = style == "plain"
        """As a program draws it from text: a small index, and a sign in the middle."""
        self._marks: dict[tuple[str, float], Image.Image] = {}
        self._ranks: dict[tuple[int, float], Image.Image] = {}
        self._choose_colours()
        self._choose_type()
        self._choose_index()
        self._choose_middle()

    def _choose_colours(self) -> None:
        chance = self._chance
        black = chance.choice(((0, 0, 0), chance.colour((0.5, 0.8), (0, 0.7), (0.05, 0.33))))
        red = chance.colour((-0.05, 0.035), (0.6, 1), (0.6, 1))
        paper = chance.choice(((255, 255, 255), chance.colour((0, 1), (0, 0.06), (0.88, 1))))
        if chance.happens(0.12):
            paper = chance.colour(chance.choice(((0.06, 0.16), (0, 1))), (0.05, 0.3), (0.75, 1))
        elif chance.happens(0.03):
            paper = chance.colour((0.1, 0.55), (0.3, 1), (0.9, 1))
        if is_dark := chance.happens(0.07):
            paper = chance.colour((0, 1), (0, 0.7), (0.04, 0.35))
            black = chance.colour((0.3, 0.8), (0, 0.3), (0.72, 1))
            red = chance.colour((-0.09, 0.13), (0.35, 0.9), (0.8, 1))
        self._inks = {"C": black, "D": red, "H": red, "S": black}
        if chance.happens(0.06):
            self._inks["C"] = chance.colour((0.28, 0.62), (0.6, 1), (0.4, 0.75))
            self._inks["D"] = chance.colour(
                chance.choice(((0.06, 0.13), (0.55, 0.66))), (0.7, 1), (0.7, 1)
            )
        elif chance.happens(0.07):  # An app that takes its colours from a theme.
            value = (0.75, 1) if is_dark else (0.35, 0.7)
            self._inks["D"] = self._inks["H"] = chance.colour((-0.3, 0.12), (0.4, 0.9), value)
            if chance.happens(0.5):
                self._inks["C"] = self._inks["S"] = chance.colour((0.3, 0.68), (0.2, 0.8), value)
        papers = dict.fromkeys(SUITS, paper)
        if chance.happens(0.03):  # The card has the suit's colour, and the marks are cut out.
            papers, self._inks = self._inks, papers
        elif chance.happens(0.025):  # Only the paper tells the colours apart.
            pale, dark = chance.grey(235, 255), chance.colour((0, 1), (0, 0.5), (0.05, 0.3))
            pairs = chance.sample(((pale, dark), (dark, pale)), 2)
            tint = chance.colour(saturation=(0.3, 0.8), value=(0.5, 0.9))
            for suit in SUITS:
                papers[suit], ink = pairs[suit in "DH"]
                self._inks[suit] = _mixed(ink, tint, 0.5)
        elif chance.happens(0.05):
            papers = {suit: _mixed(paper, ink, 0.18) for suit, ink in self._inks.items()}
        shading, seed = chance.choice((0, 0, 20, 45)), chance.random()
        self._papers = {
            suit: gradient(Chance(seed), self._size, each, Chance(seed).near(each, shading))
            for suit, each in papers.items()
        }
        if chance.happens(0.07):
            grain = faded(pattern(chance, self._size, chance.uniform(3, 12)), 0.12)
            for each in self._papers.values():
                each.paste((128, 120, 100), mask=grain)

    def _choose_type(self) -> None:
        chance, materials = self._chance, self._materials
        self._font = chance.choice(chance.choice(materials.fonts))
        self._thickened = chance.choice((0, 0, 1, 1, 2, 3))
        self._stretch = chance.uniform(0.72, 1.2)
        self._ten = chance.choices(("10", "I0", "l0", "T"), (85, 7, 7, 1))[0]
        self._widest = chance.uniform(0.85, 1.5)
        if materials.suit_fonts and chance.happens(0.4):
            font = chance.choice(materials.suit_fonts)
            self._shapes = {s: lettering(font, mark) for s, mark in zip(SUITS, "♣♦♥♠", strict=True)}
        else:
            seed = chance.randrange(1000)
            self._shapes = {suit: suit_mark(suit, seed) for suit in SUITS}
        if chance.happens(0.03):
            for suit, shape in self._shapes.items():
                padded = shape.crop((-4, -4, shape.width + 4, shape.height + 4))
                core = padded.filter(ImageFilter.BoxBlur(5)).point(lambda v: 255 * (v > 250))
                self._shapes[suit] = ImageChops.subtract(
                    padded, faded(core, chance.uniform(0.4, 1))
                )
        self._is_jagged = self._is_classic and self._size[0] > 60 and chance.happens(0.15)
        self._suit_stretch = chance.uniform(0.85, 1.12)
        self._gloss = chance.uniform(0.15, 0.45) * chance.happens(0.25)

    def _choose_index(self) -> None:
        chance = self._chance
        is_small = self._is_classic or self._is_plain
        high = chance.uniform(0.08, 0.21) if is_small else chance.uniform(0.17, 0.42)
        self._rank_height = high = max(high, 7 / self._size[0])
        self._margin = chance.uniform(0.025, 0.09), chance.uniform(0.03, 0.1)
        if chance.happens(0.4 if self._is_plain else 0.12):
            self._margin = chance.uniform(0.07, 0.15), chance.uniform(0.07, 0.14)
        self.index_depth = self._margin[1] + high
        self._small_suit = high * chance.uniform(0.62, 1.1)
        shares = {"below": 72, "far": 3, "beside": 7, "both": 10, "none": 8}
        if self._is_plain:
            shares = {"below": 32, "far": 20, "beside": 33, "both": 5, "none": 10}
        elif not self._is_classic:
            shares = {"below": 8, "far": 52, "beside": 14, "both": 20, "none": 6}
        self._suit_at = chance.choices(list(shares), list(shares.values()))[0]
        self._is_mirrored = chance.happens(0.05)
        self._has_suit_first = self._suit_at in ("beside", "far") and chance.happens(0.07)
        may_be_centred = self._suit_at in ("beside", "none") or self._is_plain
        self._is_centred = may_be_centred and chance.happens(0.1)
        self._has_band = self._suit_at in ("beside", "far") and chance.happens(0.04)
        self._is_ranged_left = chance.happens(0.5)
        self._gap = chance.uniform(0.015, 0.06)
        self._lower_suit = self._small_suit * (chance.uniform(0.5, 0.9) if high > 0.22 else 1)
        self._in_four_corners = self._suit_at == "below" and high < 0.25 and chance.happens(0.15)
        self._repeats_below = chance.happens(0.85 if is_small else 0.2)
        self._is_upright_below = self._is_plain and chance.happens(0.25)

    def _choose_middle(self) -> None:
        chance, tall = self._chance, self._tall
        self._has_pips = chance.happens(0.85 if self._is_classic else 0.13)
        self._has_big_rank = chance.happens(0.4 if self._is_plain else 0.14)
        self._suit_by_big_rank = chance.choice(("none", "beside", "below"))
        self._has_figures = chance.happens(0.3 if self._is_plain else 0.88)
        self._is_bare = self._is_plain and self._suit_at != "none" and chance.happens(0.12)
        self._art = chance.random()
        self._is_framed = chance.happens(0.6 if self._is_classic else 0.15)
        self._pip = chance.uniform(0.17, 0.29)
        is_centred = self._is_classic or self._repeats_below
        if is_centred and self._rank_height < 0.23:
            top = chance.uniform(0.08, 0.26) if self._suit_at in ("below", "none") else 0.24
            side = chance.uniform(0.14, 0.22)
        else:
            top = self.index_depth + chance.uniform(0, 0.14)
            side = chance.uniform(0.02, 0.16)
        bottom = tall - (min(top, 0.35) if is_centred else chance.uniform(0, 0.1))
        self._field = side, top, 1 - side, bottom
        self._art_field = self._field
        if chance.happens(0.2):  # The figure reaches up beside the index, or behind it.
            inset = chance.uniform(0, 0.25)
            self._art_field = (
                inset,
                top * chance.uniform(0, 0.8),
                1 - chance.uniform(0, inset),
                bottom,
            )
        self._pip_spread = chance.uniform(0.17, 0.24)
        self._big = min(bottom - top, 0.95) * chance.uniform(0.55, 1)
        self._big_at = 0.5, chance.uniform((top + bottom) / 2, bottom - self._big / 2)
        if is_centred:
            self._big = min(self._big, chance.uniform(0.25, 0.7) if self._is_plain else 0.62)
            self._big_at = 0.5, tall / 2
        elif chance.happens(0.2):  # In the corner, where it may run off the card.
            self._big *= chance.uniform(0.9, 1.35)
            self._big_at = chance.uniform(0.55, 0.75), tall - self._big * chance.uniform(0.3, 0.55)

    def _sized(self, shape: Image.Image, width: float, height: float) -> Image.Image:
        mask = resized(shape, width, height)
        return mask.point([0] * 90 + [255] * 166) if self._is_jagged else mask

    def _mark(self, suit: str, height: float) -> Image.Image:
        if (suit, height) not in self._marks:
            shape, pixels = self._shapes[suit], height * self._size[0]
            wide = pixels * self._suit_stretch * shape.width / shape.height
            mark = self._sized(shape, wide, pixels)
            if self._gloss and height > 0.3:
                mark = ImageChops.multiply(mark, resized(self._sheen, *mark.size))
            self._marks[suit, height] = mark
        return self._marks[suit, height]

    @cached_property
    def _sheen(self) -> Image.Image:
        dim = round(255 * (1 - self._gloss))
        if self._chance.happens(0.5):
            return Image.frombytes("L", (16, 1), bytes([255] * 8 + [dim] * 8))
        return gradient(self._chance, (16, 16), (255, 255, 255), (dim, dim, dim)).convert("L")

    def _rank(self, rank: int, height: float) -> Image.Image:
        if (rank, height) not in self._ranks:
            text = self._ten if rank == 10 else RANKS[rank - 1]
            shape = lettering(self._font, text, self._thickened)
            per_pixel = height * self._size[0] / lettering(self._font, "K", self._thickened).height
            widest = min(height * self._widest, max(0.5, height)) * self._size[0]
            wide = min(shape.width * per_pixel * self._stretch, widest)
            self._ranks[rank, height] = self._sized(shape, wide, shape.height * per_pixel)
        return self._ranks[rank, height]

    def _index(self, card: Card) -> list[tuple[Image.Image, float, float]]:
        """Masks, and their centres in pixels."""
        unit = self._size[0]
        rank = self._rank(card.rank, self._rank_height)
        left, top = (unit * margin for margin in self._margin)
        usual = unit * self._rank_height * 0.7
        x = (
            left + rank.width / 2
            if self._is_ranged_left
            else max(left + usual / 2, rank.width / 2 + 2)
        )
        parts = [(rank, x, top + rank.height / 2)]
        level = top + unit * self._rank_height / 2
        if self._suit_at in ("below", "both"):
            mark = self._mark(card.suit, self._lower_suit)
            y = unit * (self.index_depth + self._gap) + mark.height / 2
            parts.append((mark, max(left + usual / 2, mark.width / 2 + 2), y))
        if self._suit_at in ("far", "both", "beside"):
            mark = self._mark(card.suit, min(self._small_suit, 0.37))
            far = unit - left - mark.width / 2
            beside = x + (rank.width + mark.width) / 2 + unit * self._gap
            parts.append((mark, min(far, beside) if self._suit_at == "beside" else far, level))
        if self._has_suit_first:
            right = max(x + mask.width / 2 for mask, x, _ in parts)
            parts = [(mask, left + right - x, y) for mask, x, y in parts]
        if self._is_centred:
            shift = (unit - left - max(x + mask.width / 2 for mask, x, _ in parts)) / 2
            parts = [(mask, x + shift, y) for mask, x, y in parts]
        mirror = [(mask, unit - x, y) for mask, x, y in parts]
        return parts + mirror if self._in_four_corners else mirror if self._is_mirrored else parts

    def _draw_middle(self, face: Image.Image, card: Card) -> None:
        unit, ink = self._size[0], self._inks[card.suit]
        left, top, right, bottom = (round(unit * edge) for edge in self._field)
        if card.rank > 10 and self._has_figures:
            left, top, right, bottom = (round(unit * edge) for edge in self._art_field)
            size = (right - left, bottom - top)
            art = figure(self._chance, self._materials, self._art, SUITS.index(card.suit), size)
            face.paste(art, (left, top), art)
            if self._is_framed:
                face.paste(ink if self._art < 0.3 else (30, 30, 70), (left, top), self._frame)
            if self._is_classic:
                mark = self._mark(card.suit, self._pip)
                x, y = left + 0.6 * mark.width, top + 0.65 * mark.height
                stamp(face, mark, ink, x if self._art * 100 % 1 < 0.7 else unit - x, y)
        elif card.rank in _PIPS and self._has_pips:
            mark = self._mark(card.suit, min(self._pip, (bottom - top) / unit / 3.8))
            upside_down = mark.rotate(180) if self._repeats_below else mark
            reach = (bottom - top - mark.height) / 2
            for x, y in _PIPS[card.rank]:
                at = unit * (0.5 + x * self._pip_spread), (top + bottom) / 2 + y * reach
                stamp(face, upside_down if y > 0 else mark, ink, *at)
        elif self._has_big_rank and (self._suit_at, self._suit_by_big_rank) != ("none", "none"):
            self._draw_big_rank(face, card, (top + bottom) / 2)
        else:
            x, y = self._big_at
            stamp(face, self._mark(card.suit, self._big), ink, unit * x, unit * y)

    def _draw_big_rank(self, face: Image.Image, card: Card, y: float) -> None:
        ink, x = self._inks[card.suit], face.width / 2
        if self._suit_by_big_rank == "none":
            stamp(face, self._rank(card.rank, min(self._big, 0.65)), ink, x, y)
            return
        is_beside = self._suit_by_big_rank == "beside"
        height = self._big * (0.45 if is_beside else 0.6)
        rank, mark = self._rank(card.rank, height), self._mark(card.suit, height)
        if is_beside:
            stamp(face, rank, ink, x - 0.55 * mark.width, y)
            stamp(face, mark, ink, x + 0.55 * rank.width, y)
        else:
            stamp(face, rank, ink, x, y - 0.6 * mark.height)
            stamp(face, mark, ink, x, y + 0.6 * mark.height)

    @cached_property
    def _frame(self) -> Image.Image:
        left, top, right, bottom = (round(self._size[0] * edge) for edge in self._art_field)
        return rounded((right - left, bottom - top), 0, line=self._chance.uniform(0.6, 1.3))

    def draw(self, card: Card) -> Image.Image:
        face, ink = self._papers[card.suit].copy(), self._inks[card.suit]
        if not self._is_bare:
            self._draw_middle(face, card)
        if self._has_band:
            paper = face.getpixel((0, 0))
            assert isinstance(paper, tuple)
            face.paste(
                ink, (0, 0, face.width, round(face.width * (self.index_depth + self._margin[1])))
            )
            ink = paper[0], paper[1], paper[2]
        for mask, x, y in self._index(card):
            stamp(face, mask, ink, x, y)
            if self._repeats_below:
                below = mask if self._is_upright_below else mask.rotate(180)
                stamp(face, below, ink, face.width - x, face.height - y)
        return face


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(one, other, strict=True))
    return red, green, blue
