from tests import boards
from tests.cli.program import answer, prose

ONE_TURNED_UP = """
Foundations: JC JD JH JS
1: (?) ?
2: (?) KC
3: KD
4: KH QC
5: KS
"""


def test_a_seed_is_played_from_what_shows():
    fields = answer("odds --seed 42")
    assert (fields["best"], fields["line"], fields["exact"]) == ("draw", ["draw"], False)
    assert set(fields["chances"]) == {"draw", "7C:1-5", "6D:4-1"}
    assert 0.1 < fields["chance"] < 0.9
    assert (fields["expected_score"], fields["expected_scores"]) == (None, {})
    text = prose("odds --seed 42 --after draw")
    assert text.count("?") == 21 + 21
    assert text.endswith("Play: Draw")


def test_vegas_is_played_for_dollars():
    fields = answer("odds --seed 42 --scoring vegas --player quick")
    assert fields["expected_scores"].keys() == fields["chances"].keys()
    assert fields["expected_score"] == fields["expected_scores"][fields["best"]]
    assert -52 < fields["expected_score"] < 208
    assert "Expected score: " in prose("odds --seed 42 --scoring vegas")


def test_a_board_with_nothing_hidden_is_exact():
    fields = answer("odds -", boards.DRAWING_LOSES)
    assert (fields["chance"], fields["exact"], fields["calibrated"]) == (1, True, True)
    assert fields["chances"]["draw"] == 0
    lost = prose("odds - --after draw", boards.DRAWING_LOSES)
    assert "Nothing is hidden, and the game cannot be won." in lost


def test_other_rules_are_said_not_to_be_calibrated():
    assert answer("odds --seed 1 --draw 4")["calibrated"] is False
    assert "not calibrated" in prose("odds --seed 1 --draw 4")


def test_a_face_up_unknown_card_is_asked_for():
    board = ONE_TURNED_UP + "6:\n7:\n"
    fields = answer("odds -", board)
    assert (fields["best"], fields["chance"] > 0.5) == (None, True)
    assert "Type in what is showing in column 1" in prose("odds -", board)
