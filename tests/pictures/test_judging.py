"""The rules of the game as a check on what the networks see. No network runs here."""

import math

import numpy as np
import pytest

from klondike_solver.formats.pictures.counting import Stack, count_face_down
from klondike_solver.formats.pictures.judging import Outside, judge
from klondike_solver.formats.pictures.strips import Face
from klondike_solver.game.cards import RANKS, SUITS
from tests.pictures.examples import cards


def face(ranks, suits, chance=1.0):
    """A letter's share of the chance is its share of the text."""

    def logs(text, letters):
        return [math.log(text.count(letter) / len(text) + 1e-5) for letter in letters]

    return Face(chance, 0, logs(ranks, RANKS), logs(suits, SUITS), (255, 255, 255))


def judged(*columns, waste=None, homes=()):
    columns = [*columns, *[[]] * 7][:7]
    return judge(columns, [Outside(0, waste, homes)], face_down=28)


def test_a_run_settles_a_rank_and_a_colour():
    seen = judged([face("9", "H"), face("3338", "DDDS"), face("7", "D")])
    assert seen.piles["1"] == list(cards("9H 8S 7D"))
    assert seen.margins.get("1", math.inf) > 5


def test_a_suit_that_does_not_show_has_no_margin():
    assert judged([face("K", "CS"), face("Q", "H")]).margins["1"] == 0


@pytest.mark.parametrize(
    "elsewhere", [{"waste": face("4", "C")}, {"homes": [face("5", "C")]}], ids=["twin", "home"]
)
def test_a_suit_is_settled_by_where_the_other_card_is(elsewhere):
    seen = judged([face("4", "CCCS")], **elsewhere)
    assert seen.piles["1"] == list(cards("4S"))
    assert seen.margins["1"] > 5


def test_two_piles_that_claim_one_card_are_both_in_doubt():
    seen = judged([face("7", "H")], [face("7", "H")])
    assert seen.piles.get("1") != seen.piles.get("2")
    assert max(seen.margins["1"], seen.margins["2"]) < 0.1


def test_a_faint_edge_in_a_courts_art_is_no_card():
    seen = judged([face("Q", "S"), face(RANKS, SUITS, chance=0.55)])
    assert seen.piles["1"] == list(cards("QS"))
    assert len(seen.runs[0]) == 1


def test_cards_that_are_plainly_no_run_are_a_misfit():
    assert judged([face("2", "S"), face("K", "S"), face("7", "C")]).misfits["1"] > 12


@pytest.mark.parametrize(("face_down", "is_waste"), [(26, False), (27, True)])
def test_the_number_of_cards_tells_the_waste_from_a_foundation(face_down, is_waste):
    two = face("2", "H")
    ways = [Outside(1, two, []), Outside(0, None, [two])]
    seen = judge([[face("9", "S")], *[[]] * 6], ways, face_down)
    assert ("waste" in seen.piles) == is_waste


def stack(number, count, step, strength=1.0):
    places = np.arange(-0.2, 2.5, 1 / 63)
    chances = np.zeros(len(places))
    for n in range(count):
        chances[abs(places - n * step).argmin()] += strength
    return Stack(number, count * step, 0, places, chances)


def test_backs_that_merge_are_counted_by_their_common_step():
    depths = [0, 1, 2, 1, 4, 3, 6]
    stacks = [stack(n, depth, 0.04, 1 if depth < 3 else 0.7) for n, depth in enumerate(depths)]
    assert [count.cards for count in count_face_down(stacks)] == depths


def test_a_squeezed_column_is_counted_by_its_edges():
    stacks = [stack(1, 1, 0.3), stack(2, 2, 0.3), stack(3, 3, 0.3), stack(6, 5, 0.16)]
    assert [count.cards for count in count_face_down(stacks)] == [1, 2, 3, 5]


def test_the_longest_column_may_be_on_the_left():
    counts = count_face_down([stack(n, 6 - n, 0.2) for n in range(7)])
    assert [(count.cards, count.misfit) for count in counts] == [(6 - n, 0) for n in range(7)]


def test_more_backs_than_were_dealt_are_a_misfit():
    first, *_ = count_face_down([stack(n, 2, 0.2) for n in range(7)])
    assert first.misfit > 5
