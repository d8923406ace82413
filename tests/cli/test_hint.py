from tests import boards
from tests.cli.program import answer, prose


def test_json_marks_every_legal_move():
    fields = answer("hint -", boards.LOWEST_CARD_MUST_WAIT)
    winning = ["QC:1-F", "QC:1-5", "QC:1-7", "JD:2-1", "KS:3-F", "QH:6-3", "QH:6-4", "draw"]
    assert fields["verdicts"] == dict.fromkeys(winning, "winnable") | {"7D:W-F": "unwinnable"}
    assert (fields["verdict"], fields["stopped_by"]) == ("winnable", None)
    assert fields["best"] == fields["line"][0]
    assert fields["best"] in winning


def test_the_text_marks_the_moves_and_ends_with_the_one_to_play():
    text = prose("hint -", boards.HOP_FIRST)
    assert "Winnable with draw 3, unlimited passes, no worry-back. wins J♦ from column 4" in text
    assert text.endswith(
        "Play: J♦ from column 4 onto Q♠ in column 7 then: Q♣ from column 4 to the foundation"
    )
    assert "loses Draw draw" in prose("hint -", boards.DRAWING_LOSES)


def test_following_it_with_after_reaches_the_win():
    command = ["hint", "-", "--worry-back", "--after"]
    played = []
    while best := answer([*command, " ".join(played)], boards.STRAIGHT_BACK)["best"]:
        played.append(best)
        assert len(played) < 100
    assert prose([*command, " ".join(played)], boards.STRAIGHT_BACK).endswith(
        "Won with draw 3, unlimited passes, worry-back."
    )


def test_a_game_lost_in_play_points_to_review():
    text = prose("hint - --after draw", boards.DRAWING_LOSES)
    assert "Play:" not in text
    assert text.endswith("To find the move that lost it, use review.")


def test_a_limit_gives_no_guess():
    fields = answer("hint --seed 42 --max-nodes 1", status=3)
    assert (fields["best"], set(fields["verdicts"].values())) == (None, {"unknown"})
    assert prose("hint --seed 42 --max-nodes 1", status=3).endswith("raise --max-nodes.")


def test_with_unknown_cards_it_shows_the_way_to_one():
    fields = answer("hint - --after draw", boards.UNKNOWN_UNDER_A_QUEEN, status=3)
    assert (fields["verdict"], fields["stopped_by"]) == ("unknown", "unknown-cards")
    assert (fields["verdicts"]["KS:W-F"], fields["verdicts"][fields["best"]]) == (
        "unwinnable",
        "unknown",
    )
    text = prose("hint - --after draw", boards.UNKNOWN_UNDER_A_QUEEN, status=3)
    assert text.endswith(f'--after "draw {" ".join(fields["line"])}"')
