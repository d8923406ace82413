import pytest

from tests import boards
from tests.cli.program import answer, prose, refusal

RULES = {"draw": 3, "passes": None, "worry_back": False, "scoring": "standard"}
RULES |= {"spaces": "kings", "target": "win", "points": None, "notes": []}
ENDING = "Foundations: KC KD KH JS\nStock: QS\n1: KS\n2:\n3:\n4:\n5:\n6:\n7:\nScore: 100"


def test_a_win():
    assert answer("verify - --moves 'draw recycle draw QS:W-F KS:1-F'", ENDING) == RULES | {
        "legal": True,
        "won": True,
        "target_met": True,
        "score": 100,
        "move_count": 4,
        "recycles": 1,
        "illegal_move": None,
        "reason": None,
    }
    assert prose("verify - --moves 'draw QS:W-F KS:1-F'", ENDING).endswith(
        "Legal, and the game is won. Score 120, in 3 moves."
    )


def test_a_legal_line_that_does_not_win():
    assert prose("verify --seed 42 --scoring vegas --moves '6D:4-1 draw'").endswith(
        "Legal, but not a win: 0 cards on the foundations. Score -$52, in 2 moves."
    )


def test_an_illegal_move_has_its_number_and_the_rule_it_breaks():
    command = "verify - --passes 2 --moves 'draw recycle draw recycle'"
    fields = answer(command, ENDING, status=1)
    assert (fields["legal"], fields["won"], fields["score"]) == (False, False, None)
    assert (fields["illegal_move"], fields["reason"]) == (4, "the rules allow only 2 passes")
    assert prose(command, ENDING, status=1).endswith(
        "Move 4, recycle, is illegal: the rules allow only 2 passes."
    )


def test_cards_in_an_objection_are_as_a_player_sees_them():
    text = prose("verify --seed 42 --moves 'draw TH:W-3'", status=1)
    assert "Move 2, TH:W-3, is illegal: 10♥ does not fit on 4♠" in text
    text = prose("verify --seed 42 --moves 6H --moves-format shootme", status=1)
    assert text.endswith("the foundation needs A♥ first (6H in shootme notation).")


def test_after_is_played_first_and_counted_in_the_totals():
    fields = answer("verify - --after 'draw QS:W-F' --moves KS:1-F", ENDING)
    assert (fields["won"], fields["score"], fields["move_count"]) == (True, 120, 3)
    assert answer("verify - --after draw --moves KS:1-F", ENDING, status=1)["illegal_move"] == 1


def test_moves_come_from_a_file_or_standard_input_in_any_notation(tmp_path):
    (file := tmp_path / "moves.txt").write_text("6D:4-1\r\ndraw\r\n", encoding="utf-16")
    expected = answer("verify --seed 42 --moves '6D:4-1 draw'")
    assert answer(["verify", "--seed", "42", "--moves-from", file]) == expected
    assert answer("verify --seed 42 --moves-from -", "IF @") == expected
    assert answer("verify --seed 42 --moves '41 DR3' --moves-format ksolve") == expected


def test_an_empty_file_is_not_taken_for_a_legal_line():
    assert "standard input is empty" in refusal("verify --seed 1 --moves-from -", "\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--seed 1", "no moves to verify"),
        ("--seed 1 --moves draw --moves-from x", "not both"),
        ("--seed 1 --moves-from no-such-file", "no-such-file: no such file"),
        ("- --moves-from -", "cannot both come from standard input"),
        ("--seed 1 --moves 'draw 7X:1-2'", "7X"),
        ("--seed 42 --moves DR3", "--moves-format"),
    ],
)
def test_bad_input_is_not_an_illegal_move(arguments, cause):
    assert cause in refusal(f"verify {arguments}", boards.HOP_FIRST)
