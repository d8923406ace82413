import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from klondike_solver.game import dealers
from klondike_solver.game.cards import FULL_DECK, deck_line
from klondike_solver.game.dealers import DEALERS, check_seed, deal_deck, parse_seed, seed_warning
from klondike_solver.game.errors import InputError

RANGES = {
    "native": (0, 2**64 - 1),
    "solvitaire": (0, 2**31 - 1),
    "pysolfc": (1, 10**20),
    "kpat": (1, 2**31 - 1),
    "greenfelt": (0, 2**32 - 1),
    "shootme": (-(2**31), 2**31 - 1),
    "microsoft": (0, math.factorial(52) - 1),
}


def test_native_seed_42_never_changes():
    assert deck_line(deal_deck(42)) == (
        "7C 3H KC AS 2S AC AH KD TD 5C 8S JH 2H 4S 6H 5D 2D 5S 6D AD 7D 2C 8H 8C 4D 7H "
        "KS TS 4H 3D TH JS 4C 6S 7S 3S 8D QD 9S KH 5H 6C QS 9D JD QC 3C 9H QH 9C JC TC"
    )


@pytest.mark.parametrize("seed", [0, 1, 2**32, 2**63, 2**64 - 0x9E3779B97F4A7C15, 2**64 - 1])
def test_the_native_dealer_is_the_documented_shuffle(seed):
    cards, state = list(FULL_DECK), seed
    for index in range(51, 0, -1):
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        other = (mixed ^ mixed >> 31) % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    assert deal_deck(seed) == tuple(cards)


@pytest.mark.parametrize(
    ("dealer", "seed", "start"),
    [
        ("solvitaire", 1, "9D 4C QD 9S 6S 3D 2H AS TD JS 8H 3C 5D JC 8S 5H 8C KD 6D 8D 7H 7S JH"),
        ("pysolfc", 1, "QH 7H 5D JC 9H 2D JD TS 9S KC KD 5H 7C 5C"),
        ("pysolfc", 31999, "4C 6S KH QH AD JH JD"),
        ("pysolfc", 32000, "QS 3H 6D 8D JS 4D 7S"),
        ("pysolfc", 10**20, "9D 8H QH 9H 4H 2H AC"),
        ("kpat", 1, "JD 2D 9H JC 5D 7H 7C"),
        ("greenfelt", 1, "6S 9H 6D 2D 7S 7H 5S"),
        ("shootme", 1, "4D 3C 9S AH AD 4H 3H"),
        ("shootme", -5, "9C JS 6S QS QH AH AC"),
        ("shootme", -(2**31), "3C TH 3D KS TS QC 9C"),
        ("pysolfc", parse_seed("ms2147483648", "pysolfc"), "TC 3D 2S 6S 2H QC QH"),
        ("pysolfc", parse_seed("ms8589934591", "pysolfc"), "AH 6H 4D 5S JS 2S TC"),
        ("shootme", 2**31 - 1, "5S 6C 9C 6D QS 5D TC"),
        ("microsoft", 1, "2S AS QD JD TD 9D 8D"),
        ("microsoft", 2**64, "4H JC 2H 6C 8D AC JD"),
    ],
)
def test_other_programs_deals(dealer, seed, start):
    assert deck_line(deal_deck(seed, dealer)).startswith(start)


@pytest.mark.parametrize("dealer", DEALERS)
def test_a_dealer_takes_its_whole_range_and_no_more(dealer):
    first, last = RANGES[dealer]
    for seed in (first, last):
        assert sorted(deal_deck(parse_seed(str(seed), dealer), dealer)) == sorted(FULL_DECK)
    for seed in (first - 1, last + 1):
        message = f"a {dealer} seed is {first} to {last}, not {seed}"
        with pytest.raises(InputError, match=message):
            deal_deck(seed, dealer)
        with pytest.raises(InputError, match=message):
            parse_seed(str(seed), dealer)


def test_the_twister_gives_the_output_that_the_cpp_standard_requires():
    assert next(islice(dealers._mersenne_twister(5489), 9999, None)) == 4123659995


def test_solvitaire_draws_again_when_an_output_is_out_of_range(monkeypatch):
    expected, outputs = deal_deck(1, "solvitaire"), list(islice(dealers._mersenne_twister(1), 51))
    monkeypatch.setattr(dealers, "_mersenne_twister", lambda _: iter([2**32 - 1, *outputs]))
    assert deal_deck(1, "solvitaire") == expected


def test_threads_do_not_disturb_each_others_deals():
    def deal(seed):
        return deal_deck(seed, "solvitaire")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(deal, range(2000))) == list(map(deal, range(2000)))


@pytest.mark.parametrize("text", ["1234", " 1234\n", "#00001234", "+1234", "1 234", "1_234"])
def test_a_seed_as_programs_show_it(text):
    assert parse_seed(text, "pysolfc") == 1234


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.23E+18", "rounded"),
        ("1,23e18", "rounded"),
        ("", "whole number"),
        ("4.5", "whole number"),
        ("1,234", "whole number"),
        ("12 34", "whole number"),
        ("²", "whole number"),
        ("9" * 5000, r"not 9{20}\.\.\.$"),
        ("ms5", "pysolfc dealer"),
    ],
)
def test_a_bad_seed_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_seed(text, "native")


@pytest.mark.parametrize("seed", [1.0, "1", True, None, pytest.param(10**5000, id="huge")])
def test_only_whole_numbers_of_the_range_are_seeds(seed):
    with pytest.raises(InputError):
        check_seed(seed)


def test_an_unknown_dealer_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"'aisleriot'.*native, solvitaire"):
        deal_deck(1, "aisleriot")


def test_pysolfc_ms_numbers_use_the_old_shuffle_at_any_size():
    assert deal_deck(parse_seed("ms24", "pysolfc"), "pysolfc") == deal_deck(24, "pysolfc")
    seed = parse_seed("ms40000", "pysolfc")
    assert deal_deck(seed, "pysolfc")[28:] == deal_deck(40000, "kpat")[28:]
    assert deal_deck(seed, "pysolfc") != deal_deck(40000, "pysolfc")
    assert str(pickle.loads(pickle.dumps(seed))) == "ms40000"
    with pytest.raises(InputError, match="ms1 to ms8589934591"):
        parse_seed("ms8589934592", "pysolfc")


def test_a_small_microsoft_number_gets_a_warning():
    assert "not the game number" in seed_warning(10**50 - 1, "microsoft")
    assert seed_warning(10**50, "microsoft") is None
    assert seed_warning(1, "native") is None
