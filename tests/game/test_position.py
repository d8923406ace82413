"""Positions and rules that no game of Klondike could have are refused."""

import pytest

from klondike_solver import Deal, InputError, Rules
from klondike_solver.game.position import Column, Position

START = Deal.from_seed(42).start
FIRST, SECOND, *OTHERS = START.columns


def test_the_deck_is_dealt_in_rows():
    assert [str(column.face_up[0]) for column in START.columns] == [
        *("7C", "KD", "4S", "6D", "8H", "7H", "TS")
    ]
    assert str(START.stock[0]) == "4H"
    assert Position.from_deck(START.deck) == START


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"columns": START.columns[1:]}, "6 columns"),
        ({"stock": START.stock[1:]}, "4H is missing"),
        ({"waste": START.stock[:1]}, "4H appears twice"),
        ({"foundations": (14, 0, 0, 0)}, "0 to 13 cards"),
        ({"recycles": -1}, "cannot be negative"),
        ({"columns": (Column((), ()), SECOND, *OTHERS), "waste": FIRST.face_up}, "24 is the most"),
        ({"columns": (Column(FIRST.face_up, ()), SECOND, *OTHERS)}, "no card face up"),
        ({"columns": (FIRST, Column((), sum(SECOND, ())), *OTHERS)}, "KD cannot lie face up on 3H"),
        (
            {
                "columns": (Column(START.stock[:1], FIRST.face_up), SECOND, *OTHERS),
                "stock": START.stock[1:],
            },
            "they are dealt with",
        ),
    ],
)
def test_an_impossible_position(changes, cause):
    with pytest.raises(InputError, match=cause):
        START._replace(**changes).check()


def test_a_position_past_the_last_pass():
    with pytest.raises(InputError, match="on pass 3"):
        Deal(START._replace(recycles=2)).position(Rules(passes=2))


@pytest.mark.parametrize(
    "fields", [{"draw": 0}, {"draw": 8}, {"draw": 1.0}, {"passes": 0}, {"scoring": "x"}], ids=str
)
def test_impossible_rules(fields):
    with pytest.raises(InputError, match="must be"):
        Rules(**fields)
