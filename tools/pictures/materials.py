"""Decks, fonts and art to draw with."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

CARD_SIZE = (128, 184)
"""Of a card in an installed deck's sheet, which has 13 ranks by 4 suits, and a back below."""

_NOT_FOR_RANKS = (
    *("Emoji", "D050000L", "Symbols", "Math", "Integrals", "Size", "NonUni", "Variants"),
    *("Hairline", "Thin", "ExtraLight", "_K", "_I.", "Z003"),
)
_WITH_SUITS = (
    *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "FreeMono", "FreeSans"),
    *("FreeSerif", "LiberationSans-Regular", "NimbusSans-Regular", "STIXGeneral-Regular"),
    *("Symbola_hint", "NotoColorEmoji"),
)
# Many decks differ only in their courts. These are unlike the rest, or are what games start with.
_USUAL_DECKS = ("gnome-gnomangelo", "gnome-tango_nuevo", "kde-oxygen-air", "kde-standard")
_EMOJI_SIZE = 109  # The font has no other.
_EMOJI = (*range(0x1F400, 0x1F43E), *range(0x1F451, 0x1F47D), *range(0x1F330, 0x1F344), 0x1F934)


@dataclass(frozen=True)
class Materials:
    """With none given, pictures are drawn from shapes and Pillow's own font alone."""

    decks: tuple[Path, ...] = ()
    fonts: tuple[tuple[Path | None, ...], ...] = ((None,),)
    """By family, so that one with many weights is not chosen more often."""
    suit_fonts: tuple[Path, ...] = ()
    emoji: tuple[Image.Image, ...] = ()

    @staticmethod
    def installed_in(folder: Path) -> "Materials":
        files = sorted(folder.rglob("*.[ot]tf"))
        families: dict[str, list[Path]] = {}
        for file in files:
            if not any(word in file.name for word in _NOT_FOR_RANKS):
                name, style = ImageFont.truetype(file).getname()
                slanted = any(word in str(style) for word in ("Italic", "Oblique"))
                weight = 1 if slanted else 16 if "Bold" in str(style) else 8
                families.setdefault(str(name)[:8], []).extend([file] * weight)
        colourful = next(file for file in files if "Emoji" in file.name)
        decks = sorted((folder / "decks").glob("*.png"))
        return Materials(
            decks=tuple(decks + 3 * [deck for deck in decks if deck.stem in _USUAL_DECKS]),
            fonts=tuple(map(tuple, families.values())),
            suit_fonts=tuple(file for file in files if file.stem in _WITH_SUITS),
            emoji=tuple(_written(colourful, chr(point), 0) for point in _EMOJI),
        )


@cache
def _sheet(deck: Path) -> Image.Image:
    return Image.open(deck).convert("RGBA")


def from_sheet(deck: Path, column: int, row: int) -> Image.Image:
    width, height = CARD_SIZE
    return _sheet(deck).crop(
        (column * width, row * height, (column + 1) * width, (row + 1) * height)
    )


def _written(font: Path | None, text: str, thickened: int) -> Image.Image:
    size = _EMOJI_SIZE if font and "Emoji" in font.name else 72
    face = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
    image = Image.new("RGBA", (size * (len(text) + 1), 2 * size))
    ImageDraw.Draw(image).text(
        (size // 3, size // 4), text, font=face, embedded_color=True, stroke_width=thickened
    )
    return image.crop(image.getbbox())


@cache
def lettering(font: Path | None, text: str, thickened: int = 0) -> Image.Image:
    """A mask, cut close."""
    return _written(font, text, thickened).getchannel("A")
