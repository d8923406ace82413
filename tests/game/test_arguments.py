import pickle

import numpy
import pytest

from klondike_solver import Card, Deal, InputError, Move, Rules, solve_many

SEVEN = Card(7, "H")


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Card("H", 7), "rank"),
        (lambda: Card(14, "H"), "rank"),
        (lambda: Card(7, "hearts"), "suit"),
        (lambda: Card(7, ["H"]), "suit"),
        (lambda: Card.parse(7), "text"),
        (lambda: Move(SEVEN, 12, 3), "source"),
        (lambda: Move(SEVEN, 3, -1), "target"),
        (lambda: Move(SEVEN, 3, None), "target"),
        (lambda: Move(3, 5, SEVEN), "card"),
        (lambda: Move.parse(None), "text"),
        (lambda: solve_many(42), "deals"),
        (lambda: solve_many("1..9"), "deals"),
        (lambda: solve_many(Deal.from_seed(1)), "deals"),
        (lambda: solve_many(Rules(), [1]), "rules"),
        (lambda: solve_many([1], limits=5), "limits"),
        (lambda: solve_many([1], jobs="2"), "jobs"),
        (lambda: list(solve_many([1.5], jobs=1)), "each of deals"),
    ],
)
def test_a_wrong_argument_is_named(call, name):
    with pytest.raises(InputError, match=f"^{name} must be "):
        call()


def test_what_is_natural_is_accepted():
    assert repr(Card(numpy.int64(7), "h")) == "7H"
    move = Move("7H", "W", numpy.int8(3))
    assert move == Move(SEVEN, 8, 3) == pickle.loads(pickle.dumps(move))
