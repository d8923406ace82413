"""Windows scoring, any card on a space, and targets, in every combination with the other rules."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from klondike_solver import Deal, InputError, Limits, Rules, hint, parse_deal, review, solve
from klondike_solver.engine import fresh_starts, packing
from klondike_solver.game.referee import legal_moves, play, replay
from klondike_solver.solver import scores
from tests.kernel.probes import absent_cards
from tests.kernel.samples import SCALE
from tests.small_positions import NEW_OPTIONS, game_with_options, small_game
from tests.unpruned import TooLargeError, explore, solve_slowly, steps_by_referee, steps_from

EMPTY_COLUMNS = "3:\n4:\n5:\n6:\n7:\nScore: 0\n"
SAFE_KING_MUST_WAIT = f"Waste: JS QS\nFoundations: QC KD KH TS\n1: KC\n2: KS\n{EMPTY_COLUMNS}"
LAST_KING = f"Foundations: QC KD KH KS\n1: KC\n2:\n{EMPTY_COLUMNS}"


@pytest.fixture
def home_ranks_stay(monkeypatch):
    """Keeps the ranks that are wholly home out of the game, as the unpruned search does."""
    absent, kernel_rules = [0], packing.Packed.kernel_rules

    def without_absent_ranks(*arguments, **options):
        rules = kernel_rules(*arguments, **options).copy()
        rules["worry_back"] &= ~absent[0]
        return rules

    monkeypatch.setattr(packing.Packed, "kernel_rules", without_absent_ranks)
    return lambda position: absent.__setitem__(0, absent_cards(position))


def check_against_unpruned(position, rules):
    truth, deal, game = solve_slowly(position, rules, 250), Deal(position), (position, rules)
    assert solve(deal, rules, optimize="none").verdict == truth.verdict, game
    shortest = solve(deal, rules, optimize="moves")
    assert shortest.move_count == shortest.move_count_bound == truth.fewest_moves, game
    if truth.verdict == "unwinnable" or rules.aim.score is None:
        both = solve(deal, rules, optimize="score,moves", partial=True)
        assert (both.score, both.move_count) == (truth.score, truth.fewest_moves_at_score), game
        assert (both.score_optimal, both.moves_optimal) == (True, True), game


def test_fresh_starts_with_free_recycles_agree_with_the_unpruned_search(
    home_ranks_stay, monkeypatch
):
    monkeypatch.setattr(fresh_starts, "_FIRST_SCREENING", 0)
    rng, checked = random.Random(f"fresh starts {SCALE}"), 0
    while checked < 40 * SCALE:
        points = f"recycle=-100,free-recycles={rng.randrange(3)},floor=0"
        rules = Rules(draw=rng.randint(1, 3), worry_back=True, points=points)
        position = small_game(rng, (3, 6), rules)[0]._replace(score=0, recycles=0)
        home_ranks_stay(position)
        with suppress(TooLargeError):
            if (truth := solve_slowly(position, rules, 1000)).verdict == "winnable":
                assert solve(Deal(position), rules).score == truth.score, (position, rules)
                checked += 1


@pytest.mark.parametrize(("worry_back", "cards", "games"), [(False, (4, 8), 12), (True, (2, 5), 6)])
@pytest.mark.parametrize("options", NEW_OPTIONS, ids="-".join)
def test_small_games_agree_with_the_unpruned_search(
    options, worry_back, cards, games, home_ranks_stay
):
    rng, checked = random.Random(f"{options} {SCALE}"), 0
    for _ in range(20 * games * SCALE):
        position, rules = game_with_options(rng, *options, cards, worry_back=worry_back)
        home_ranks_stay(position)
        with suppress(TooLargeError):
            check_against_unpruned(position, rules)
            checked += 1
        if checked == games * SCALE:
            break
    assert checked == games * SCALE


def test_the_unpruned_search_plays_by_the_referees_rules():
    rng, compared = random.Random(1), 0
    for options in NEW_OPTIONS * 3:
        position, rules = game_with_options(rng, *options, (4, 8))
        try:
            places, _ = explore(position, rules, 200)
        except TooLargeError:
            continue
        for place in places[::10]:
            absent, compared = min(position.foundations), compared + 1
            ours, theirs = steps_from(place, rules, absent), steps_by_referee(place, rules, absent)
            assert sorted(ours) == sorted(theirs)
    assert compared > 100


@pytest.mark.parametrize("passes", [None, 2])
def test_a_free_recycle_comes_before_a_safe_card(passes):
    result = solve(parse_deal(SAFE_KING_MUST_WAIT), Rules(draw=1, passes=passes, scoring="windows"))
    assert (result.score, result.score_optimal, str(result.moves[0])) == (40, True, "recycle")


def test_cards_taken_back_at_no_cost_earn_again(home_ranks_stay):
    deal, rules = parse_deal(LAST_KING), Rules(scoring="windows", worry_back=True)
    home_ranks_stay(deal.start)
    assert solve(deal, rules).score == 40
    assert solve(deal, replace(rules, worry_back=False)).score == 10


@pytest.mark.parametrize(
    ("draw", "scores"), [(1, [50, 0, 0, 0, 0]), (3, [150, 150, 150, 130, 110])]
)
def test_what_windows_charges_for_recycles(draw, scores):
    rules, found = Rules(draw=draw, scoring="windows"), []
    deal = Deal(Deal.from_seed(1).start._replace(score=150))
    for _ in scores:
        deal = deal.after(["draw"] * (24 // draw) + ["recycle"])
        found.append(deal.position(rules).score)
    assert found == scores


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" Cards: 4s, q♥ 10d", "cards:4S,QH,TD"),
        ("rank:10X2", "rank:Tx2"),
        ("home:030", "home:30"),
        ("score:-$20", "score:-20"),
        ("WIN", "win"),
    ],
)
def test_a_target_is_read_as_people_type_it(typed, written):
    assert Rules(target=typed).target == written


@pytest.mark.parametrize(
    "text", ["", "4S", "cards:", "cards:1S", "rank:7", "home:-1", "score:1e9", 5]
)
def test_an_unreadable_target_gets_examples(text):
    with pytest.raises(InputError, match="cards:4S,QH, rank:7x2"):
        Rules(target=text)


@pytest.mark.parametrize("target", ["score:750", "home:53", "rank:7x5"])
def test_an_impossible_target_is_answered_at_once(target):
    result = solve(42, Rules(target=target))
    assert (result.verdict, result.nodes) == ("unwinnable", 1)


@pytest.mark.parametrize("target", ["cards:AS", "rank:Ax2", "home:5", "score:100"])
@pytest.mark.parametrize("goal", [None, "moves"])
def test_a_lost_deal_meets_a_target_and_the_line_stops_there(target, goal):
    deal, rules = Deal.from_seed(1), Rules(target=target)
    assert solve(deal, optimize="none").verdict == "unwinnable"
    moves = solve(deal, rules, optimize=goal, limits=Limits(nodes=100_000)).moves
    met = [rules.aim.is_met(replay(deal.start, moves[:n], rules)) for n in range(len(moves) + 1)]
    assert met == [False] * len(moves) + [True]
    assert review(deal.after(moves), rules).verdict_end == "winnable"


@pytest.mark.parametrize("options", NEW_OPTIONS, ids="-".join)
def test_hints_mark_each_move_truly_and_lead_to_the_target(options):
    rng = random.Random(f"hints {options} {SCALE}")
    for _ in range(3 * SCALE):
        position, rules = game_with_options(rng, *options, cards=(8, 16))
        if rules.score_table.floor is not None and rules.aim.score is not None:
            rules = replace(rules, worry_back=False)  # Points could then be earned in circles.
        advice = hint(Deal(position), rules)
        is_over = rules.aim.is_met(position)
        for move in () if is_over else legal_moves(position, rules):
            after = solve(Deal(play(position, move, rules)), rules, optimize="none")
            assert advice.verdicts[move] == after.verdict, (position, rules, move)
        verdict = advice.verdict
        for _ in range(300):
            if advice.best is not None:
                position = play(position, advice.best, rules)
                advice = hint(Deal(position), rules)
        assert rules.aim.is_met(position) == (verdict == "winnable"), (position, rules)


@pytest.mark.parametrize("rules", [Rules(spaces="any", worry_back=True), Rules(target="score:600")])
def test_hints_lead_through_a_whole_deal(rules):
    position = Deal.from_seed(42).start
    for _ in range(400):
        if move := hint(Deal(position), rules).best:
            position = play(position, move, rules)
    assert rules.aim.is_met(position)


@pytest.mark.parametrize(
    ("target", "verdict"), [("cards:KS", "winnable"), ("home:52", "unwinnable")]
)
def test_a_target_needs_no_unknown_card_to_be_shown(target, verdict):
    deal = parse_deal(
        "Foundations: 9C JD JH QS\n1: KS\n2: KD\n3: KH\n4: KC\n5: QC\n6:\n7: (? ? TC) JC"
    )
    assert solve(deal, Rules(target=target)).verdict == verdict


def test_the_climb_along_a_line_proves_the_best_score_by_itself(monkeypatch, home_ranks_stay):
    monkeypatch.setattr(scores, "_HEAD_START", 0)
    monkeypatch.setattr(scores, "_DESCENT_SHARE", -1)
    rng, improved = random.Random(SCALE), 0
    while improved < 25 * SCALE:
        scoring, spaces = rng.choice(["standard", "windows"]), rng.choice(["kings", "any"])
        position, rules = game_with_options(rng, scoring, spaces, "win", (5, 9))
        home_ranks_stay(position)
        with suppress(TooLargeError):
            truth = solve_slowly(position, rules, 250)
            if truth.verdict == "winnable":
                first, best = (solve(Deal(position), rules, optimize=o) for o in ("none", "score"))
                assert (best.score, best.score_optimal) == (truth.score, True), (position, rules)
                improved += best.score > first.score
