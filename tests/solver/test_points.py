"""Scores under tables of one's own, against the unpruned search."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from klondike_solver import Deal, Limits, Rules, hint, parse_deal, solve
from klondike_solver.game.referee import legal_moves, play
from klondike_solver.kernel.prune.cuts import TRANSPOSITIONS
from klondike_solver.solver.budget import LimitReachedError
from klondike_solver.solver.proofs.certify import certify
from tests.kernel.probes import verdict_and_score
from tests.kernel.samples import SCALE, played_game, seeded
from tests.small_positions import game_with_points, random_points, random_rules, random_target
from tests.solver.test_rule_options import check_against_unpruned, home_ranks_stay  # noqa: F401
from tests.unpruned import TooLargeError, explore, solve_slowly, steps_by_referee, steps_from


@pytest.mark.parametrize(
    ("worry_back", "cards", "games"), [(False, (4, 9), 200), (True, (2, 5), 60)]
)
def test_small_games_agree_with_the_unpruned_search(worry_back, cards, games, home_ranks_stay):  # noqa: F811
    rng, kinds = seeded(f"points {worry_back}"), Counter()
    while kinds.total() < games * SCALE:
        position, rules = game_with_points(rng, cards, worry_back=worry_back)
        home_ranks_stay(position)
        with suppress(TooLargeError):
            check_against_unpruned(position, rules)
            kinds[rules.score_table.is_regular, rules.score_table.floor is None] += 1
    assert len(kinds) == 4


# Random games seldom show these. Each has its piles, and the rules that it needs.
RARE_GAMES = {
    "a reset forgives the cards that cost": (
        "Stock: KH|Waste: KC|Foundations: QC QD QH KS|1: KD|2:|3:|4:|5:|6:|7:",
        Rules(draw=2, points="foundation=-2,floor=0"),
    ),
    "a free recycle is in the way of those that earn": (
        "Stock: JC|Foundations: TC QD KH KS|1:|2:|3: KC|4:|5: (QC) KD|6:|7:",
        Rules(draw=2, passes=5, points="recycle=30,free-recycles=1"),
    ),
    "recycles at the floor forfeit nothing": (
        "Waste: TS QH JD QD JS JC|Foundations: TC TD TH 9S|1:|2:|3:|4:|5:|6:"
        "|7: (JH KC QC KH KD KS) QS",
        Rules(passes=4, points="waste=0,turn-up=0,recycle=-30,floor=0"),
    ),
    "a cheap landing is skipped": (
        "Stock: 7H|Foundations: KC KD 6H QS|1: KS|2: QH|3: TH|4: 9H|5: JH|6: KH|7: 8H",
        Rules(draw=2, points="waste=2,recycle=-9"),
    ),
    "a cheap landing is skipped, with cards in the waste": (
        "Stock: 9H|Waste: TH KC|Foundations: QC KD 8H KS|1:|2: QH|3:|4:|5: KH|6:|7: JH",
        Rules(draw=2, points="waste=2,recycle=-9"),
    ),
    "a recycle is made early, while there is little to lose": (
        "Stock: KS KH TC JC|Foundations: 6C KD QH 9S|1: 7C|2: QS|3: 8C|4: TS|5: JS"
        "|6: (QC) 9C|7: KC",
        Rules(draw=2, passes=3, points="recycle=-100,floor=0"),
    ),
}


@pytest.mark.parametrize(("piles", "rules"), RARE_GAMES.values(), ids=RARE_GAMES)
def test_rare_games_agree_with_the_unpruned_search(piles, rules):
    deal = parse_deal(piles.replace("|", "\n"))
    truth = solve_slowly(deal.start, rules)
    result = solve(deal, rules, optimize="score,moves", partial=True, limits=Limits(seconds=5))
    assert (result.score, result.move_count) == (truth.score, truth.fewest_moves_at_score)


def test_larger_games_agree_with_a_search_that_has_only_its_table(home_ranks_stay):  # noqa: F811
    rng, compared = seeded("larger points"), 0
    while compared < 150 * SCALE:
        position, rules = game_with_points(rng, (9, 22), worry_back=rng.random() < 0.2)
        if rng.random() < 0.3:
            rules = random_points(rng, random_rules(rng))
            position, _ = played_game(rng, 150, rules)
        if rules.aim.score is None and not rules.aim.is_met(position):
            home_ranks_stay(position)
            with suppress(LimitReachedError):
                truth = verdict_and_score(position, rules, TRANSPOSITIONS, nodes=10_000)
                result = solve(Deal(position), rules, optimize="score", partial=True)
                found = result.verdict, result.score, result.score_optimal
                assert found == (*truth, True), (position, rules)
                compared += 1


def test_the_unpruned_search_plays_by_the_referees_rules():
    rng, compared = seeded("referee's points"), 0
    while compared < 300:
        position, rules = game_with_points(rng, (3, 7))
        with suppress(TooLargeError):
            for place in explore(position, rules, 100)[0][::10]:
                absent, compared = min(position.foundations), compared + 1
                theirs = sorted(steps_by_referee(place, rules, absent))
                assert sorted(steps_from(place, rules, absent)) == theirs


def test_a_score_out_of_reach_is_certified_and_no_other():
    rng, certified = seeded("certified points"), Counter()
    while certified.total() < 60 * SCALE:
        position, rules = game_with_points(rng, (3, 8))
        rules = replace(rules, target=random_target(rng, position, rules, "score"))
        with suppress(TooLargeError):
            is_lost = solve_slowly(position, rules, 200, absent=0).verdict == "unwinnable"
            attempt, is_regular = certify(Deal(position), rules), rules.score_table.is_regular
            assert not (attempt.may_be_won if is_lost else attempt.is_proved), (position, rules)
            assert attempt.is_proved == is_lost or not is_regular, (position, rules)
            certified[is_regular] += attempt.is_proved
    assert min(certified.values()) >= 10


def test_hints_mark_each_move_truly():
    rng = seeded("hints with points")
    for _ in range(40 * SCALE):
        position, rules = game_with_points(rng, (5, 10), worry_back=False)
        rules = replace(rules, target=random_target(rng, position, rules, "score"))
        verdicts = hint(Deal(position), rules).verdicts
        for move in legal_moves(position, rules):
            after = solve(Deal(play(position, move, rules)), rules, optimize="none")
            assert verdicts[move] == after.verdict, (position, rules, move)


@pytest.mark.parametrize(
    ("points", "score"),
    [
        ("foundation=60,waste=45,turn-up=25,recycle=-180", 52 * 60 + 24 * 45 + 21 * 25 - 360),
        ("foundation=-3,turn-up=-7", 705 - 52 * 13 - 21 * 12),
        ("foundation=1,waste=0,turn-up=0,recycle=0,deal=100", 152),
    ],
)
def test_a_whole_deal_is_proved_under_tables_that_rank_its_wins_as_ours_does(points, score):
    result = solve(42, Rules(points=points), limits=Limits(nodes=200_000))
    assert (result.score, result.score_optimal) == (score, True)


def test_where_recycles_earn_the_best_line_makes_them_all():
    deal = parse_deal("Stock: KC\nFoundations: QC KD KH KS\n1:\n2:\n3:\n4:\n5:\n6:\n7:")
    result = solve(deal, Rules(passes=24, points="recycle=7,free-recycles=3"))
    assert (result.recycles, result.score, result.score_optimal) == (23, 15 + 20 * 7, True)
