import random
from dataclasses import replace

import pytest

from klondike_solver import Deal, Limits, Rules, parse_deal, solve
from klondike_solver.engine.grading import LossFilter, losses_in_slices
from klondike_solver.engine.packing import Packed
from klondike_solver.game.scoring import SCORING_SYSTEMS
from klondike_solver.solver.difficulty import GAMES, GRADES, grade_deal
from klondike_solver.solver.selection import Selection
from tests.cli.program import answer, prose
from tests.small_positions import small_game

THREE_CLUBS = """
Stock: JC QC KC
Foundations: TC KD KH KS
1:
2:
3:
4:
5:
6:
7:
"""


def test_the_player_never_meets_a_target_that_cannot_be_met():
    rng = random.Random(1)
    lost = won = 0
    for _ in range(600):
        position, rules = small_game(rng)
        home, score = sum(position.foundations), position.score
        targets = ["win", f"home:{min(home + 4, 52)}", "rank:Qx3", "cards:KS,QH"]
        rules = replace(
            rules,
            spaces=rng.choice(["kings", "any"]),
            scoring=rng.choice(list(SCORING_SYSTEMS)),
            target=rng.choice([*targets, f"score:{score + rng.randrange(20, 120, 5)}"]),
        )
        losses = sum(losses_in_slices(Packed(position, rules), 50))
        result = solve(Deal(position), rules, optimize="none", limits=Limits(nodes=5000))
        if result.verdict == "unwinnable":
            assert losses == 50, (position, rules)
            lost += 1
        else:
            won += losses < 50
    assert lost > 50
    assert won > 0.9 * (600 - lost)


def test_the_difficulty_is_the_chance_that_the_player_slips():
    # Once in 7 it draws past the jack, on to the king. The queen then hides the jack.
    difficulty, _ = grade_deal(parse_deal(THREE_CLUBS), Rules(draw=1, passes=1))
    assert difficulty == pytest.approx(1 / 7, abs=0.03)
    assert grade_deal(parse_deal(THREE_CLUBS), Rules(draw=1)) == (0, "easy")


def test_grades_are_the_same_on_every_machine():
    gradings = [grade_deal(Deal.from_seed(seed), Rules(draw=1)) for seed in (1, 3, 4, 42)]
    assert gradings == [
        (1.0, "grandmaster"),
        (0.005, "easy"),
        (0.998, "grandmaster"),
        (0.991, "grandmaster"),
    ]


def test_a_nearer_target_is_easier():
    def difficulty(target):
        return grade_deal(Deal.from_seed(42), Rules(target=target)).difficulty

    assert difficulty("score:0") == 0
    assert difficulty("home:2") < difficulty("win")
    assert difficulty("score:50") < difficulty("score:600")


def test_unknown_cards_are_graded_over_many_arrangements():
    board = THREE_CLUBS.replace("JC QC KC", "{}")
    rules = Rules(draw=3, passes=1, target="cards:JC")
    assert grade_deal(parse_deal(board.format("KC QC JC")), rules).difficulty == 0
    assert grade_deal(parse_deal(board.format("JC KC QC")), rules).difficulty == 1
    assert 0.2 < grade_deal(parse_deal(board.format("? ? ?")), rules).difficulty < 0.8


@pytest.mark.parametrize(
    ("rules", "dealer"),
    [
        (Rules(draw=1), "native"),
        (Rules(draw=2, passes=3, spaces="any"), "solvitaire"),
        (Rules(scoring="vegas", target="score:-10"), "kpat"),
    ],
)
def test_stopping_early_picks_the_deals_that_whole_gradings_do(rules, dealer):
    seeds = range(1, 36)
    deals = [Deal.from_seed(seed, dealer) for seed in seeds]
    deals += [deal.after("draw draw") for deal in deals[:5]]
    wins = [deal for deal in deals if solve(deal, rules, optimize="none").verdict == "winnable"]
    graded = [(deal, grade_deal(deal, rules)) for deal in wins]
    candidates = [(deal, rules) for deal in [*seeds, *deals[len(seeds) :]]]
    for grades in [*zip(GRADES), ("easy", "hard", "grandmaster")]:
        judgements = list(Selection(grades, Limits(), dealer).judge(candidates))
        assert len(judgements) == len(deals)
        picked = [(each.deal, each.grading) for each in judgements if each.deal]
        assert picked == [(deal, grading) for deal, grading in graded if grading.grade in grades]


def test_a_filter_keeps_a_count_of_losses_at_the_very_edge_of_those_wanted():
    packed = Packed(Deal.from_seed(5).start, Rules())
    for wanted in (565, 566, 567):
        is_wanted = [losses == wanted for losses in range(GAMES + 1)]
        found = LossFilter(is_wanted).losses(packed.layout, packed)
        assert found == [566 if wanted == 566 else None]


def test_only_a_winnable_deal_has_a_grade():
    assert answer("solve --seed 2 --grade")["grade"] is None
    grading = grade_deal(Deal.from_seed(42), Rules())
    assert answer("solve --seed 42 --grade").items() >= grading._asdict().items()
    assert f"lost {grading.difficulty * GAMES:,.0f} of 1,000" in prose("solve --seed 42 --grade")
