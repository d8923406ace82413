from itertools import islice

import pytest

from klondike_solver.formats.seeds.ranges import parse_seeds
from klondike_solver.game.deal import Deal
from klondike_solver.game.errors import InputError


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1..3", [1, 2, 3]),
        ("0", [0]),
        ("5..5", [5]),
        ("9, 1 .. 2,9,", [9, 1, 2, 9]),
        ("1,100", [1, 100]),
        ("18446744073709551614..18446744073709551615", [2**64 - 2, 2**64 - 1]),
    ],
)
def test_ranges_are_inclusive_and_keep_their_order(text, numbers):
    seeds = parse_seeds(text)
    assert (list(seeds.numbers()), seeds.count) == (numbers, len(numbers))


def test_every_seed_there_is_can_be_named():
    seeds = parse_seeds(f"0..{2**64 - 1}")
    assert seeds.count == 2**64
    assert list(islice(seeds, 2)) == [Deal.from_seed(0), Deal.from_seed(1)]


def test_pysolfc_ms_numbers_keep_their_names():
    assert [str(deal.seed) for deal in parse_seeds("ms1..ms2,3", "pysolfc")] == ["ms1", "ms2", "3"]
    with pytest.raises(InputError, match="different kinds"):
        parse_seeds("1..ms2", "pysolfc")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no seeds"),
        ("9..1", "backwards"),
        ("1..", "both ends"),
        ("1-10", r"1\.\.10"),
        ("1..10,000", "thousands"),
        ("1..2..3", "whole number"),
        ("one", "whole number"),
        ("-1", "-1"),
        (f"1..{2**64}", str(2**64)),
    ],
)
def test_bad_ranges_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_seeds(text)
