"""Each cut, alone and with the others, must leave every answer as it is.

`python -m tests.mutations` breaks each cut in turn, to show that these tests notice.
"""

from collections import Counter
from contextlib import suppress

import pytest

from klondike_solver import Deal, Limits, Rules, parse_deal, solve
from klondike_solver.engine.cuts import sound_cuts
from klondike_solver.kernel.prune import cuts
from klondike_solver.kernel.prune.cuts import ALL_CUTS, TRANSPOSITIONS
from klondike_solver.solver.budget import LimitReachedError
from klondike_solver.solver.scores.resets import has_fresh_starts
from tests.kernel.probes import verdict_and_score
from tests.kernel.samples import games_with_options, middle_games, small_games
from tests.solver.test_against_unpruned import check_against_unpruned

CUTS = {
    "safe cards": cuts.SAFE_CARDS,
    "relaxation": cuts.RELAXATION,
    "knots": cuts.KNOTS,
    "traps": cuts.TRAPS,
    "restarts": cuts.RESTARTS,
    "lazy moves": cuts.LAZY_MOVES,
}
# Knots are learnt from dead positions, and traps from knots.
NEEDS = {cuts.KNOTS: cuts.RELAXATION, cuts.TRAPS: cuts.KNOTS | cuts.RELAXATION}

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


def share_decided(games, chosen, **limits):
    """A search may run out of nodes, but it may never be wrong."""
    decided = 0
    for known in games:
        with suppress(LimitReachedError):
            found = verdict_and_score(known.position, known.rules, chosen, **limits)
            assert found == (known.verdict, known.score), known
            decided += 1
    return decided / len(games)


@pytest.mark.parametrize("sample", [small_games, middle_games])
def test_the_samples_hold_wins_and_losses_under_every_kind_of_rule(sample):
    kinds = Counter(
        (known.verdict, known.rules.worry_back, known.rules.passes is None) for known in sample()
    )
    assert len(kinds) == 8
    assert min(kinds.values()) >= 10
    assert {known.rules.draw for known in sample()} == set(range(1, 8))


def test_the_search_agrees_with_the_unpruned_search_with_no_cut_and_with_only_its_table():
    assert share_decided(small_games(), TRANSPOSITIONS, nodes=100_000) == 1
    # With no table it walks every path, which only the fewest cards and no worry-back allow.
    tiny = [k for k in small_games() if sum(k.position.foundations) > 46 and not k.rules.worry_back]
    assert len(tiny) > 20
    assert share_decided(tiny, 0, nodes=1_000_000) == 1


@pytest.mark.parametrize("cut", CUTS.values(), ids=CUTS)
@pytest.mark.parametrize("sample", [small_games, middle_games, games_with_options])
def test_each_cut_agrees_by_itself(cut, sample):
    assert share_decided(sample(), cut | NEEDS.get(cut, 0) | TRANSPOSITIONS, nodes=1_000_000) == 1


@pytest.mark.parametrize("cut", [0, TRANSPOSITIONS, *CUTS.values()], ids=["none", "table", *CUTS])
def test_the_others_agree_without_it(cut):
    assert share_decided(middle_games(), ALL_CUTS & ~cut, nodes=100_000) > (
        0.97 if cut == TRANSPOSITIONS else 0.995
    )


def test_a_new_rule_switches_every_cut_off(monkeypatch):
    known = Rules.to_dict
    monkeypatch.setattr(Rules, "to_dict", lambda rules: known(rules) | {"jokers": 2})
    assert sound_cuts(Rules(draw=1), "verdict") == 0


def test_solve_agrees_in_larger_games():
    for known in middle_games():
        result = solve(Deal(known.position), known.rules, partial=True, limits=Limits(seconds=0))
        found = result.verdict, result.score, result.score_optimal
        assert found == (known.verdict, known.score, True), known


def test_solve_agrees_under_the_other_options():
    """This takes in the search from fresh starts, and all the cuts together."""
    fresh = 0
    for known in games_with_options():
        assert share_decided([known], ALL_CUTS, nodes=1_000_000) == 1
        if not known.rules.worry_back:  # With it, ranks that are wholly home could earn again.
            result = solve(Deal(known.position), known.rules, optimize="score", partial=True)
            found = result.verdict, result.score, result.score_optimal
            assert found == (known.verdict, known.score, True), known
            fresh += has_fresh_starts(known.rules)
    assert fresh >= 10


def test_a_table_that_keeps_forgetting_changes_no_answer():
    games = middle_games()[::4]
    assert share_decided(small_games(), TRANSPOSITIONS, nodes=100_000, memory=1 << 12) > 0.9
    assert share_decided(games, ALL_CUTS, nodes=1_000_000, memory=1 << 11) > 0.99


def test_a_stock_card_is_not_forced_home_in_draw_three():
    """Random games that are small enough for the unpruned search hardly ever show this."""
    truth = check_against_unpruned(parse_deal(STOCK_CARD_MUST_WAIT).start, Rules(draw=3), None)
    assert truth.verdict == "winnable"
