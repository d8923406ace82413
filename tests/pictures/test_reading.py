"""Whole pictures, through the shipped networks."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageOps

from klondike_solver import InputError
from klondike_solver.formats.pictures.columns import face_down_counts, read_columns
from klondike_solver.formats.pictures.designs import BACK, SPACE
from klondike_solver.formats.pictures.files import decoded
from klondike_solver.formats.pictures.finding import Mark, Sighting
from klondike_solver.formats.pictures.layout import Grid
from klondike_solver.formats.pictures.network import WEIGHTS, cut
from klondike_solver.formats.pictures.reader import read_pixels
from tests.pictures.examples import (
    OPENING,
    UNDER_WAY,
    cards,
    claiming_size,
    pixels_of,
    saved,
    scene_of,
    smudged,
    table,
)
from tools.pictures.chance import Chance
from tools.pictures.lessons import lesson
from tools.pictures.materials import Materials

APPS = {"piles above": 14, "piles at the sides": 46, "dark cards": 90}
APP_WITH_SUITS_AT_THE_LEFT = 24
APP_WITH_SMALL_PRINT = 275


@pytest.mark.parametrize("app", APPS.values(), ids=APPS)
def test_a_game_is_read_wherever_its_piles_are(app):
    assert replace(read_pixels(pixels_of(UNDER_WAY, app)), doubtful=()) == UNDER_WAY


def test_a_game_is_read_with_its_other_piles_below():
    _, top = scene_of(UNDER_WAY).piles[0].places[0]
    assert read_pixels(np.roll(pixels_of(UNDER_WAY), 5 - top, axis=0)) == UNDER_WAY


def test_small_print_is_read():
    assert read_pixels(pixels_of(OPENING, APP_WITH_SMALL_PRINT)) == OPENING


@pytest.mark.parametrize("is_like_a_space", [False, True])
def test_a_lone_back_is_an_empty_column_if_the_spaces_have_its_colour(is_like_a_space):
    scene, pixels = scene_of(UNDER_WAY), pixels_of(UNDER_WAY).copy()
    (width, height), places = scene.card_size, [pile.places[0] for pile in scene.piles]
    boxes = [np.s_[y : y + height, x : x + width] for x, y in places]
    empty, stock, home = boxes[2], boxes[7], boxes[12]
    for place in (empty, home) if is_like_a_space else (empty,):
        pixels[place] = pixels[stock]
    marks = [
        Mark(kind, 1, x + width / 2, y, width, height, (0, -9, -9), 0)
        for kind, (x, y) in ((BACK, places[2]), (SPACE, places[12]))
    ]
    grid = Grid(places[0][0] + width / 2, (places[6][0] - places[0][0]) / 6, places[0][1])
    columns = read_columns(pixels, Sighting(width, height, marks), grid)
    assert face_down_counts(columns, [[]] * 7, width)[2].cards == (0 if is_like_a_space else 1)


def test_a_fanned_waste_is_read():
    shown = replace(UNDER_WAY, waste=cards("KC 3H 5S"))
    assert read_pixels(pixels_of(shown, APP_WITH_SUITS_AT_THE_LEFT)).waste == shown.waste


def test_a_small_window_is_found_on_a_desktop():
    desktop = Image.new("RGB", (2560, 1440), "steelblue")
    desktop.paste("white", (100, 200, 1300, 1200))
    desktop.paste(scene_of(OPENING).image, (1500, 700))
    assert read_pixels(np.asarray(desktop)) == OPENING


def test_a_card_that_cannot_be_seen_is_doubtful():
    assert "7" in read_pixels(np.asarray(smudged(UNDER_WAY, 7))).doubtful


def test_foundations_that_are_cut_off_are_doubtful():
    _, top = scene_of(UNDER_WAY).piles[0].places[0]
    assert "foundations" in read_pixels(pixels_of(UNDER_WAY)[top - 8 :]).doubtful


@pytest.mark.parametrize(
    "columns",
    [
        "7C|? 2H 9S KD 4C|? ? 8H 8D 3S JC|? ? ? AS 6D QS 5H|? TC 2S 7D|? 9H KC 3D|? JH 4S TD",
        "|".join(f"? ? ? ? {rank}S" for rank in "A23456789T"),
    ],
    ids=["Yukon", "Spider"],
)
def test_another_patience_is_refused(columns):
    with pytest.raises(InputError, match="another patience"):
        read_pixels(pixels_of(table(columns)))


def test_rows_of_single_cards_are_refused():
    row = table("|".join(f"{rank}H" for rank in "A234567"))
    _, top = scene_of(row).piles[0].places[0]
    strip = pixels_of(row)[top - 5 : top + scene_of(row).card_size[1] + 5]
    with pytest.raises(InputError, match="more piles than a waste and four foundations"):
        read_pixels(np.concatenate([strip] * 3))


def test_a_table_that_lacks_most_of_the_deck_is_refused():
    with pytest.raises(InputError, match="shows the whole table"):
        read_pixels(pixels_of(table("KH|QS|7D|9C|2H|5S|8D")))


@pytest.mark.parametrize("size", [(1, 1), (640, 480), (60, 9000), (9000, 60)])
def test_a_picture_of_something_else_is_refused(size):
    blotches = Chance(1).noise((40, 30), "RGB").resize(size)
    with pytest.raises(InputError, match="no game of Klondike"):
        read_pixels(np.asarray(blotches))


def test_files_are_decoded_as_a_viewer_shows_them():
    image = Chance(1).noise((6, 4), "RGB")
    grey = ImageOps.grayscale(image)
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera was turned.
    clear = image.convert("RGBA")
    clear.putalpha(0)
    for file, expected in [
        (saved(image.rotate(90, expand=True), exif=exif), image),
        (saved(image, "WEBP", lossless=True), image),
        (saved(image.quantize()), image),
        (saved(grey), grey),
        (saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)), grey),
        (saved(clear), Image.new("RGB", image.size, "white")),
    ]:
        assert (decoded(file) == np.asarray(expected.convert("RGB"))).all()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("kept", [12, 40, 2000])
def test_a_file_that_is_cut_short_is_refused(kind, kept):
    with pytest.raises(InputError, match="damaged"):
        decoded(saved(Chance(1).noise((99, 99), "RGB"), kind)[:kept])


@pytest.mark.parametrize("side", [6400, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(InputError, match="limit of 40 million pixels"):
        decoded(claiming_size(side))


def test_without_pillow_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match=r'pip install "\.\[picture\]"'):
        decoded(b"")


@pytest.mark.parametrize("zoom", [0.2, 0.5, 1.25])
def test_pictures_are_scaled_as_they_were_in_training(zoom):
    image = Chance(2).noise((200, 200), "RGB")
    box = (20.5, 30.25, 20.5 + 24 / zoom, 30.25 + 16 / zoom)
    expected = np.asarray(image.resize((24, 16), Image.Resampling.BILINEAR, box))
    assert abs(cut(np.asarray(image), *box[:2], zoom, (24, 16)) - expected).max() < 1.1


def test_a_seed_gives_the_same_lesson_with_one_edge_for_each_face():
    (_, strips), (_, again) = (lesson(Chance(4), Materials()) for _ in range(2))
    assert all((a.pixels == b.pixels).all() for a, b in zip(strips, again, strict=True))
    for strip in strips:
        for row, _, _ in strip.cards:
            assert strip.edges[int(row - 0.5) : int(row - 0.5) + 2, 0].sum() == pytest.approx(1)


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000
