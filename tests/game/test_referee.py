"""The rules of play, one by one. Everything else is checked against the referee."""

import random

import pytest

from klondike_solver import Deal, IllegalMoveError, Move, Rules, parse_deal
from klondike_solver.game.cards import FULL_DECK, deck_line
from klondike_solver.game.moves import COLUMNS, DRAW, FOUNDATION, RECYCLE, WASTE
from klondike_solver.game.referee import Table, legal_moves, play, replay
from tests.small_positions import random_rules

POSITION = parse_deal("""
Stock: QD KD JS QS
Waste: JD TC
Foundations: 9C 9D 9H TS
1: (KH) QC JH
2: (KS) TD
3: (QH) KC
4: JC TH
5:
6:
7:
""").start
WORRY_BACK = Rules(worry_back=True)


def after(line, rules=WORRY_BACK):
    return replay(POSITION, map(Move.parse, line.split()), rules)


def test_the_legal_moves():
    moves = "TD:2-F TC:W-F TC:W-1 TH:4-F KC:3-5 KC:3-6 KC:3-7 draw"
    assert set(map(str, legal_moves(POSITION, Rules()))) == set(moves.split())
    worried = set(legal_moves(POSITION, WORRY_BACK)) - set(legal_moves(POSITION, Rules()))
    assert set(map(str, worried)) == {"TS:F-1", "9C:F-2", "9C:F-4"}


@pytest.mark.parametrize(
    ("line", "standard", "vegas", "move_count"),
    [
        ("TC:W-F", 10, 5, 1),
        ("TC:W-1", 5, 0, 1),
        ("TC:W-1 TC:1-F", 15, 5, 2),
        ("TH:4-F", 10, 5, 1),
        ("TD:2-F", 15, 5, 1),
        ("KC:3-5", 5, 0, 1),
        ("KC:3-5 KC:5-6", 5, 0, 2),
        ("TS:F-1", -15, -5, 1),
        ("draw draw", 0, 0, 2),
        ("draw draw recycle", -20, 0, 2),
    ],
)
def test_points_and_move_counts(line, standard, vegas, move_count):
    assert (after(line).score, after(line).move_count) == (standard, move_count)
    assert after(line, Rules.vegas(worry_back=True)).score == vegas


def test_a_recycle_is_free_in_draw_one():
    assert after("draw draw draw draw recycle", Rules(draw=1)).score == 0


def test_vegas_takes_its_stake_at_the_deal():
    assert Deal.from_seed(1).position(Rules.vegas()).score == -52


def test_the_last_draw_is_short_and_a_recycle_keeps_the_order():
    assert deck_line(after("draw").waste) == "JD TC QD KD JS"
    assert deck_line(after("draw draw").waste) == "JD TC QD KD JS QS"
    assert deck_line(after("draw draw recycle").stock) == "JD TC QD KD JS QS"


def test_a_run_moves_whole_and_turns_up_the_card_under_it():
    end = after("KC:3-5 JC:4-3")
    assert [deck_line(end.columns[n].face_up) for n in (2, 3, 4)] == ["QH JC TH", "", "KC"]
    assert end.columns[2].face_down == ()


@pytest.mark.parametrize(
    ("line", "rules", "reason"),
    [
        ("recycle", Rules(), "the stock is not empty"),
        ("draw draw draw", Rules(), "the stock is empty"),
        ("draw draw recycle", Rules(passes=1), "only 1 pass"),
        ("draw draw recycle draw draw recycle", Rules(passes=2), "only 2 passes"),
        ("JD:W-F", Rules(), "the top of the waste is TC"),
        ("TS:F-1", Rules(), "only with worry-back"),
        ("9S:F-2", WORRY_BACK, "not the top card"),
        ("KH:1-5", Rules(), "still face down"),
        ("KC:2-5", Rules(), "not in column 2"),
        ("TC:W-F JC:4-F", Rules(), "covered by TH"),
        ("JH:1-F", Rules(), "needs TH first"),
        ("QC:1-5", Rules(), "only a king"),
        ("TD:2-1", Rules(), "does not fit on JH"),
        ("QC:1-3", Rules(), "does not fit on KC"),
        ("TC:W-3", Rules(), "does not fit on KC"),
        ("TD:2-W", Rules(), "no card may be put on the waste"),
        ("KC:3-3", Rules(), "would stay"),
    ],
)
def test_an_illegal_move_is_named_and_changes_nothing(line, rules, reason):
    *legal, illegal = line.split()
    with pytest.raises(IllegalMoveError, match=reason) as raised:
        after(line, rules)
    assert raised.value.number == len(legal) + 1

    table = Table(before := after(" ".join(legal), rules), rules)
    with pytest.raises(IllegalMoveError):
        table.play(Move.parse(illegal))
    assert table.position() == before


def test_in_random_play_every_legal_move_is_listed_and_no_card_is_lost():
    piles = [*COLUMNS, WASTE, FOUNDATION]
    conceivable = [Move(card, a, b) for card in FULL_DECK for a in piles for b in piles]
    rng = random.Random(1)
    for seed in range(15):
        rules, position = random_rules(rng), Deal.from_seed(seed).start
        for turn in range(100):
            if not (moves := legal_moves(position, rules)):
                break
            if turn % 20 == 0:
                objection = Table(position, rules).objection
                assert set(moves) == {m for m in (*conceivable, DRAW, RECYCLE) if not objection(m)}
                assert [Move.parse(str(move)) for move in moves] == moves
            position = play(position, rng.choice(moves), rules)
            position.check()
