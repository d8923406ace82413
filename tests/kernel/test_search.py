"""Each part of the search, alone and with the others, must leave every answer as it is."""

from collections import Counter
from contextlib import suppress

import pytest

from klondike_solver import Deal, Limits, Rules, parse_deal, solve
from klondike_solver.kernel.prove import search
from klondike_solver.solver import packing
from klondike_solver.solver.budget import LimitReachedError
from tests.kernel.probes import verdict_and_score
from tests.kernel.samples import middle_games, small_games
from tests.solver.test_against_twin import check_against_twin

PARTS = {"none": 0, "all": search.ALL_PARTS} | {
    f"part {bit}": 1 << bit for bit in range(search.ALL_PARTS.bit_length())
}

# Sending a stock card home as soon as no column needs it spoils the draws that follow.
STOCK_CARD_MUST_WAIT = """
Stock: JD KH QD  # next card first
Waste: TH  # top card last
Foundations: KC 9D 9H KS
1:
2: (QH) TD
3:
4:
5:
6: (JH) KD
7:
Passes used: 0
"""


def share_agreeing(games, parts, **limits):
    """Without its table a search may be too slow, but it may never be wrong."""
    agreements = 0
    for known in games:
        with suppress(LimitReachedError):
            found = verdict_and_score(known.position, known.rules, parts, **limits)
            assert found == (known.verdict, known.score), known
            agreements += 1
    return agreements / len(games)


@pytest.mark.parametrize("sample", [small_games, middle_games])
def test_the_samples_hold_wins_and_losses_under_every_kind_of_rule(sample):
    kinds = Counter(
        (known.verdict, known.rules.worry_back, known.rules.passes is None) for known in sample()
    )
    assert len(kinds) == 8
    assert min(kinds.values()) >= 10
    assert {known.rules.draw for known in sample()} == set(range(1, 8))


@pytest.mark.parametrize("parts", PARTS.values(), ids=PARTS)
def test_each_part_agrees_with_the_twin(parts):
    assert share_agreeing(small_games(), parts, nodes=5000) > 0.3
    assert share_agreeing(small_games(), parts | search.TABLE, nodes=20_000) > 0.6


@pytest.mark.parametrize("parts", PARTS.values(), ids=PARTS)
def test_leaving_a_part_out_changes_no_answer_in_larger_games(parts):
    others = search.ALL_PARTS & ~parts | search.TABLE
    assert share_agreeing(middle_games(), others, nodes=5000) > 0.4


def test_solve_agrees_in_larger_games():
    for known in middle_games():
        result = solve(Deal(known.position), known.rules, partial=True, limits=Limits(seconds=0))
        found = result.verdict, result.score, result.score_optimal
        assert found == (known.verdict, known.score, True), known


def test_a_table_that_keeps_forgetting_changes_no_answer():
    games = middle_games()[::4]
    assert share_agreeing(games, search.TABLE, nodes=10_000, memory=1 << 13) > 0.3
    assert share_agreeing(games, search.ALL_PARTS, nodes=10_000, memory=1 << 13) > 0.8


def test_the_comparison_with_the_twin_catches_an_unsound_cut(monkeypatch):
    """Never recycling leaves only legal moves, so replaying the lines cannot notice."""
    pack = packing.Packed.__init__

    def pack_with_cut(packed, position, rules):
        pack(packed, position, rules)
        packed.recycles = 0

    def compare_all():
        for known in small_games():
            check_against_twin(known.position, known.rules)

    monkeypatch.setattr(packing.Packed, "__init__", pack_with_cut)
    with pytest.raises(AssertionError):
        compare_all()


def test_a_stock_card_is_not_forced_home_in_draw_three():
    """Random games that are small enough for the twin hardly ever show this."""
    truth = check_against_twin(parse_deal(STOCK_CARD_MUST_WAIT).start, Rules(draw=3), None)
    assert truth.verdict == "winnable"
