from klondike_solver import ask
from klondike_solver.app.wording.odds import ROUGH
from tests import boards
from tests.cli.program import answer, prose, refusal
from tests.study.support import read_rows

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


def test_the_answer_says_what_was_played_for_and_what_was_seen():
    fields = answer("odds --seed 42 --after draw --play-for score --shows top --player quick")
    assert (fields["play_for"], fields["shows"], fields["ignores_face_down"]) == (
        "score",
        "top",
        True,
    )
    assert fields["expected_score"] == max(fields["expected_scores"].values())
    text = prose("odds --seed 42 --after draw --play-for score --shows top --player quick")
    assert f"Expected score: {fields['expected_score']:.1f}." in text
    assert "has not looked at them" in text
    assert not answer("odds - --player quick", "AC 7H 6S AD 4C 6H 8S")["ignores_face_down"]


def test_a_chance_needs_no_warning_under_other_rules():
    command = "odds --seed 1 --player quick --draw 4 --passes 2 --spaces any --target home:9"
    assert answer(command)["calibrated"] is True
    assert ROUGH not in prose(command)


def test_a_proof_is_not_called_an_estimate():
    assert "Whatever is hidden, the target cannot be met." in prose(
        "odds --seed 1 --target home:60"
    )


def test_a_review_can_be_about_the_score():
    command = "review --seed 129 --moves 'TC:6-1 3H:3-4 draw' --play-for score --shows top"
    fields = answer(command)
    assert (fields["play_for"], len(fields["expected_scores"])) == ("score", 4)
    assert len(fields["reveals"][-1]["cards"]) == 1
    assert f"Expected score: {fields['expected_scores'][0]:.1f} at the start" in prose(command)
    assert "are for the fair review" in refusal(f"{command} --no-fair")


def test_the_coach_remembers_that_only_the_top_card_shows():
    first = ask("coach", shows="top", say="2C 2S 4C 4S 6C 6S 8C")
    assert (first["line"], first["cards_wanted"]) == (["draw"], 1)
    second = ask("coach", deal=first["game"], say="KD")
    assert (second["shows"], second["position"]["waste"]) == ("top", ["?", "?", "KD"])


def test_rows_name_the_purpose_and_resume_only_with_it(tmp_path):
    command = f"batch --seeds 1..2 --jobs 1 --player quick --resume --out {tmp_path / 'x.csv'}"
    summary = answer(f"{command} --play-for score --shows top")
    rows = [summary, *read_rows(tmp_path / "x.csv")]
    assert {(row["play_for"], row["shows"]) for row in rows} == {("score", "top")}
    assert "has play_for score" in refusal(f"{command} --shows top")
    assert "has shows top" in refusal(f"{command} --play-for score")
    assert "are for a player" in refusal("batch --seeds 1..2 --shows top")


def test_a_face_up_unknown_card_is_asked_for():
    board = ONE_TURNED_UP + "6:\n7:\n"
    fields = answer("odds -", board)
    assert (fields["best"], fields["chance"] > 0.5) == (None, True)
    assert "Type in what is showing in column 1" in prose("odds -", board)
