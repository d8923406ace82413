"""What must hold between the answers for whole deals. None of it needs an oracle."""

from dataclasses import replace

import pytest

from klondike_solver import Card, Deal, Limits, Rules, solve

LIMITS = Limits(seconds=None, nodes=30_000)
DEALS = [Deal.from_seed(seed) for seed in range(5000, 5100)]


def worth(deal, rules, goal):
    """Larger is better, and None is unproved."""
    result = solve(deal, rules, optimize=goal, partial=True, limits=LIMITS)
    if result.stopped_by:
        return None
    return result.verdict == "winnable", result.score if goal == "score" else 0


def proved(pairs, least):
    pairs = [pair for pair in pairs if None not in pair]
    assert len(pairs) >= least
    return pairs


@pytest.mark.parametrize("suits", ["SDHC", "CHDS", "DCSH"])
@pytest.mark.parametrize(
    ("rules", "goal", "least"),
    [(Rules(worry_back=True), "none", 90), (Rules(draw=1), "score", 80)],
)
def test_swapping_suits_changes_nothing(suits, rules, goal, least):
    swap = dict(zip("CDHS", suits, strict=True))

    def swapped(deal):
        return Deal.from_deck([Card(card.rank, swap[card.suit]) for card in deal.start.deck])

    pairs = [(worth(deal, rules, goal), worth(swapped(deal), rules, goal)) for deal in DEALS]
    assert all(one == other for one, other in proved(pairs, least))


@pytest.mark.parametrize(
    ("rules", "looser", "goal", "least"),
    [
        (Rules(passes=2), {"passes": 3}, "none", 90),
        (Rules(passes=3), {"passes": None}, "none", 90),
        (Rules(draw=4), {"worry_back": True}, "none", 80),
        (Rules(), {"draw": 1}, "none", 90),
        (Rules(passes=1), {"passes": 2}, "score", 50),
        (Rules(draw=1), {"worry_back": True}, "score", 80),
        (Rules.vegas(draw=2), {"worry_back": True}, "score", 40),
    ],
)
def test_looser_rules_never_lose_a_win_or_a_point(rules, looser, goal, least):
    pairs = [(worth(d, rules, goal), worth(d, replace(rules, **looser), goal)) for d in DEALS]
    assert all(strict <= loose for strict, loose in proved(pairs, least))
