"""`points`: how it is typed, which tables are refused, and that files keep it."""

import csv
import json

import pytest

from klondike_solver import Deal, Game, InputError, Rules, ask, parse_deal, write_deal
from klondike_solver.app.play.standings import standings
from klondike_solver.game.rules import describe_rules
from klondike_solver.storage.records import RecordsFile
from tests.app.tables import record
from tests.cli.program import answer, prose, refusal

OURS = "foundation=7,recycle=-3"
BOARD = write_deal(Deal(Deal.from_seed(42).start))


@pytest.mark.parametrize(
    "typed",
    [
        "recycle=-3,foundation=7",
        " Foundation: +7; Recycle = \u22123, turn up=5 ",
        {"foundation": 7, "turn_up": 5, "recycle": -3, "floor": None},
    ],
)
def test_it_keeps_the_entries_that_differ_in_one_order(typed):
    assert Rules(points=typed).points == OURS


def test_a_table_that_has_a_name_is_that_scoring():
    assert Rules(points="foundation=10") == Rules(points={}) == Rules(points="none") == Rules()
    assert Rules(points="free-recycles=3,floor=0") == Rules(scoring="windows")
    assert Rules(draw=1, scoring="windows", points="recycle=0,floor=none") == Rules(draw=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"points": "back=-5", "worry_back": True}, r"circle: taking a card back .* gains 5"),
        ({"points": "foundation=16,floor=0", "worry_back": True}, "Make back -16 or less"),
        ({"points": "recycle=1,free-recycles=3"}, "circle: drawing through the stock"),
        ({"points": "recycle=1", "passes": 25}, "passes must be 24 or fewer"),
        ({"points": "floor=0", "scoring": "vegas"}, "deal=-52, a game would begin below"),
        ({"points": "waste=1001"}, "waste must be a whole number from -1000 to 1000"),
        ({"points": "waste=2.5"}, "whole number"),
        ({"points": "waste=none"}, "whole number"),
        ({"points": "free-recycles=-1"}, "from 0 to"),
        ({"points": "time=-2"}, "'time' is not an entry: choose from foundation, waste"),
        ({"points": "back=1,back=2"}, "twice"),
        ({"points": "deal=1,000"}, "not a list of points"),
        ({"points": ""}, "not a list of points"),
        ({"points": 10}, "the points must be entries such as"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**options)


def test_a_move_is_summed_before_the_floor_applies():
    board = "Foundations: JC KD KH KS\n1:\n2: (KC) QC\n3:\n4:\n5:\n6:\n7:\nScore: -20"
    game = Game(parse_deal(board), Rules(points="foundation=-3,floor=-20"))
    game.play("QC:2-F")
    assert game.score == -18
    game.play("KC:2-F")
    assert game.score == -20


@pytest.mark.parametrize(
    "rules",
    [
        Rules(points=OURS),
        Rules(passes=3, points="back=5,recycle=2"),
        Rules(scoring="windows", points="floor=none"),
        Rules(scoring="vegas", points="floor=-52"),
    ],
)
def test_a_board_a_heading_and_an_answer_keep_it(rules):
    later = Deal.from_seed(42).after("6D:4-1")
    board = write_deal(later, "board", rules)
    assert f"Points: {rules.points}" in board.splitlines()
    assert parse_deal(board).position(rules) == later.position(rules)
    reply = ask("deal", seed=42, **rules.to_dict())
    for text in (board, json.dumps(reply), f"Klondike ({describe_rules(rules)})\n{BOARD}"):
        assert parse_deal(text).default_rules() == rules


def test_a_number_of_points_is_still_the_score():
    deck = write_deal(Deal.from_seed(42), "deck")
    for text in (f"{BOARD}\nPoints: 120", json.dumps({"deck": deck, "points": 120})):
        assert (parse_deal(text).start.score, parse_deal(text).default_rules()) == (120, Rules())
    assert parse_deal(f"{BOARD}\npoints: recycle: -3, foundation: 7").default_rules().points == OURS


def test_a_score_does_not_pass_from_one_table_to_another():
    board = write_deal(Deal.from_seed(42).after("6D:4-1"), "board", Rules(points=OURS))
    with pytest.raises(InputError, match=f"earned under standard scoring with points {OURS}"):
        parse_deal(board).position(Rules())


def test_the_command_the_library_and_the_coach_agree():
    fields = answer("solve --seed 42 --points turn-up=1")
    assert (fields["points"], fields["score"]) == ("turn-up=1", 705 - 21 * 4)
    assert ask("solve", seed=42, points={"turn-up": 1})["score"] == fields["score"]
    assert "a perfect 661, less 40" in prose("solve --seed 42 --points turn-up=1")
    game = ask("coach", draw=1, points=OURS, say="AD 7H 6S JD 4C 6H 8S")["game"]
    assert f"Points: {OURS}" in ask("coach", deal=game, say="7H on 8S")["game"]


def test_a_batch_resumes_only_under_its_own_table(tmp_path):
    out = tmp_path / "rows.csv"
    batch = f"batch --jobs 1 --out {out} --resume --seeds"
    prose(f"{batch} 3..4 --points {OURS}")
    prose(f"{batch} 3..5 --points recycle=-3,waste=5,foundation=7")
    assert [row["points"] for row in csv.DictReader(out.read_text().splitlines())] == [OURS] * 3
    assert f"has points {OURS}, where this command has none" in refusal(f"{batch} 3..6")


def test_records_rank_each_table_apart(tmp_path):
    records = RecordsFile(tmp_path / "records.sqlite3")
    for points in (None, OURS, "waste=5", OURS):
        records.save(record("2026-03-01", rules=Rules(points=points)))
    found = {each.rules.points: len(each.finished) for each in standings(records.games())}
    assert found == {None: 2, OURS: 2}
