"""Fetches Debian's decks and fonts into a folder, and turns the decks into sheets of pixels."""

import io
import subprocess
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from .materials import CARD_SIZE

_DECK_PACKAGES = ["gnome-cards-data", "kdegames-card-data-kf5"]
_FONTS = """
    bebas-neue cabin cantarell comfortaa comic-neue courier-prime crosextra-caladea
    crosextra-carlito dejavu-core dejavu-extra dosis freefont-ttf go inter jetbrains-mono lato
    league-spartan lemonada liberation2 linuxlibertine manrope noto-color-emoji oldstandard
    open-sans paratype play quicksand roboto-slab roboto-unhinted sora stix symbola urw-base35
    vollkorn yanone-kaffeesatz
"""
# These have other suits than the French ones, or no rank in the corner.
_UNSUITABLE = ("future", "german", "guyenne-classic", "swiss-xvii")
_SUITS = ("club", "diamond", "heart", "spade")
_RANKS = (*range(1, 11), "jack", "queen", "king")


def install(folder: Path) -> None:
    """It needs apt and rsvg-convert, but no privileges: the packages are only unpacked."""
    if (finished := folder / "installed").exists():
        return
    (folder / "decks").mkdir(parents=True, exist_ok=True)
    packages = [*_DECK_PACKAGES, *(f"fonts-{name}" for name in _FONTS.split())]
    subprocess.run(["apt-get", "download", "-qq", *packages], cwd=folder, check=True)
    for package in sorted(folder.glob("*.deb")):
        subprocess.run(["dpkg", "--extract", package, folder], check=True)
    for pattern, prefix, draw in (
        ("aisleriot/cards/*.svgz", "gnome", _whole_sheet),
        ("carddecks/*/*.svgz", "kde", _sheet_of_elements),
    ):
        for path in sorted((folder / "usr" / "share").glob(pattern)):
            if path.stem not in _UNSUITABLE:
                draw(path).save(folder / "decks" / f"{prefix}-{path.stem}.png", compress_level=1)
    finished.touch()


def _whole_sheet(path: Path) -> Image.Image:
    """GNOME's decks are already laid out in 13 ranks by 4 suits, with a back in a fifth row."""
    width, height = CARD_SIZE
    command = ["rsvg-convert", f"--width={13 * width}", f"--height={5 * height}", str(path)]
    return Image.open(io.BytesIO(subprocess.run(command, check=True, capture_output=True).stdout))


def _sheet_of_elements(path: Path) -> Image.Image:
    """KDE's decks name each card, and are drawn for Qt's renderer."""
    width, height = CARD_SIZE
    names = {(2, 4): "back"} | {
        (column, row): f"{rank}_{suit}"
        for row, suit in enumerate(_SUITS)
        for column, rank in enumerate(_RANKS)
    }
    _fonts_need_it = QGuiApplication.instance() or QGuiApplication(["", "-platform", "offscreen"])
    sheet = QImage(13 * width, 5 * height, QImage.Format.Format_RGBA8888)
    sheet.fill(0)
    drawing = QSvgRenderer(str(path))
    with QPainter(sheet) as painter:
        for (column, row), name in names.items():
            drawing.render(painter, name, QRectF(column * width, row * height, width, height))
    return Image.frombytes("RGBA", (sheet.width(), sheet.height()), bytes(sheet.constBits()))
