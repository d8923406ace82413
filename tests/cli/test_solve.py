import html
import re

import pytest

from klondike_solver.cli import asking
from tests import boards
from tests.cli.program import answer, prose, refusal, run

FIELDS = (
    "deck dealer seed draw passes worry_back scoring optimize partial verdict moves move_count "
    "recycles score score_optimal moves_optimal score_bound move_count_bound stopped_by nodes "
    "spaces target points blocking_cards winnable_with_worry_back notes seconds version"
)


def test_json_has_the_promised_fields_and_a_line_that_verifies():
    fields = answer("solve --seed 42 --draw 3")
    assert set(fields) == set(FIELDS.split())
    assert (fields["verdict"], fields["score"], fields["score_optimal"]) == ("winnable", 705, True)
    replayed = answer(["verify", "--seed", "42", "--moves", " ".join(fields["moves"])])
    assert replayed["won"]
    assert all(replayed[name] == fields[name] for name in ("score", "move_count", "recycles"))


def test_the_text_is_the_table_then_the_verdict_then_every_move():
    outcome = run("solve --seed 42")
    heading, columns, stock, verdict, moves, summary = outcome.stdout.split("\n\n")
    assert heading == "Seed 42: draw 3, unlimited passes, no worry-back"
    assert columns.splitlines()[1].split() == ["7♣", "(3♥)", "(K♣)", "(A♠)", "(2♠)", "(A♣)", "(A♥)"]
    assert stock.startswith("Stock        4♥ 3♦ 10♥")
    assert verdict == "Winnable with draw 3, unlimited passes, no worry-back."
    number, *_, score = moves.splitlines()[-1].split()
    assert (int(number), score) == (len(answer("solve --seed 42")["moves"]), "705")
    assert summary.startswith("Score 705: proved the best.")
    assert "That is a perfect 745, less " in summary
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert max(map(len, outcome.stdout.splitlines())) < 80


def test_a_perfect_game():
    assert prose("solve --seed 42 --draw 1").endswith("That is a perfect game.")


def test_after_continues_the_game_and_the_totals_cover_it_all():
    line = answer("solve --seed 42")["moves"]
    rest = answer(["solve", "--seed", "42", "--after", " ".join(line[:30])])
    whole = answer(["verify", "--seed", "42", "--moves", " ".join(line[:30] + rest["moves"])])
    assert (whole["won"], whole["score"], whole["move_count"]) == (True, 705, rest["move_count"])
    text = prose(["solve", "--seed", "42", "--after", " ".join(line[:30])])
    assert "Seed 42, after move 30" in text
    assert "Score 705: proved the best from here." in text


def test_a_dead_deal_is_explained():
    text = prose("solve --seed 39")
    assert "Unwinnable with draw 3, unlimited passes, no worry-back." in text
    assert (
        "7♣ in column 4 needs to lie on 8♦ (under it) or 8♥ (under 7♠), "
        "or 3♣ (under it) to go home first."
    ) in text
    assert "--worry-back" not in text


def test_the_cards_at_fault_are_in_the_json_and_on_the_page(tmp_path):
    assert answer("solve --seed 42")["blocking_cards"] is None
    fields = answer(f"solve --seed 200026 --html {tmp_path / 'lost.html'}")
    assert fields["blocking_cards"] == ["TD", "JS", "QS"]
    page = html.unescape((tmp_path / "lost.html").read_text("ascii"))
    assert "outlined in red: 10♦, J♠ (stock) and Q♠ (stock)." in page


def test_only_a_winnable_deal_is_graded():
    fields = answer("solve --seed 42 --grade --optimize none")
    assert 0 <= fields["difficulty"] <= 1
    assert f"Grade: {fields['grade']}." in prose("solve --seed 42 --grade --optimize none")
    lost = answer("solve --seed 39 --grade")
    assert (lost["difficulty"], lost["grade"]) == (None, None)


def test_every_front_says_that_worry_back_would_win(tmp_path):
    page, board = tmp_path / "lost.html", boards.STRAIGHT_BACK
    text = prose(f"solve - --html {page}", board)
    assert "Unwinnable with draw 3, unlimited passes, no worry-back." in text
    assert "add --worry-back" in text
    assert "lets a card come back from a foundation" in page.read_text()
    assert answer("solve -", board)["winnable_with_worry_back"] is True
    assert answer("solve --seed 39")["winnable_with_worry_back"] is None


@pytest.mark.parametrize(
    ("options", "score"), [("--partial", r"\d+"), ("--scoring vegas", r"-?\$\d+")]
)
def test_a_lost_deal_can_still_be_scored(options, score):
    text = prose(f"solve --seed 39 {options}")
    assert "Unwinnable" in text
    assert re.search(f"Score {score}, with \\d+ cards? on the foundations: proved the best", text)


def test_a_limit_gives_unknown_and_names_the_option_to_raise():
    fields = answer("solve --seed 42 --max-nodes 1", status=3)
    assert (fields["verdict"], fields["stopped_by"], fields["score"]) == (
        "unknown",
        "max-nodes",
        None,
    )
    assert prose("solve --seed 42 --max-nodes 1", status=3).endswith(
        "Unknown with draw 3, unlimited passes, no worry-back. "
        "The search stopped at its limit of 1 node: raise --max-nodes."
    )


def test_an_unproved_optimum_is_still_an_answer():
    nodes = answer("solve --seed 42 --optimize none")["nodes"] + 1
    text = prose(f"solve --seed 42 --max-nodes {nodes}")
    assert "proved" not in text
    assert "raise --max-nodes" in text


def test_the_verdict_comes_first_and_ctrl_c_keeps_the_best_line(monkeypatch):
    shown = []

    def show(text):
        shown.append(text)
        if "Winnable" in text:
            raise KeyboardInterrupt

    monkeypatch.setattr(asking, "show", show)
    assert run("solve --seed 42").exit_code == 130
    _, verdict, solution = shown
    assert verdict.endswith("no worry-back.")
    assert solution.count("to the foundation") == 52
    assert "proved" not in solution
    assert solution.endswith("The search was interrupted.")


class TestUnknownCards:
    def test_it_gives_a_line_that_shows_one_and_asks_for_it(self):
        text = prose("solve -", boards.UNKNOWN_UNDER_A_QUEEN, status=3)
        assert "Unknown with draw 3" in text
        assert "depends on 2 cards that you have not seen" in text
        assert "type in the card that shows in column 3" in text
        after = re.search('--after "(draw KS:W-. QD:3-.)"', text)[1]
        assert "Type in what is showing in column 3" in prose(
            ["solve", "-", "--after", after], boards.UNKNOWN_UNDER_A_QUEEN, status=3
        )

    def test_json_claims_nothing(self):
        fields = answer("solve -", boards.AS_FIRST_SEEN, status=3)
        assert (fields["deck"], fields["verdict"]) == (None, "unknown")
        assert (fields["stopped_by"], fields["score_optimal"]) == ("unknown-cards", False)

    def test_it_is_lost_if_none_can_be_shown(self):
        text = prose("solve -", boards.NOTHING_CAN_BE_SHOWN)
        assert "Unwinnable" in text
        assert "No unknown card can ever be shown" in text


class TestHtml:
    def test_the_page_is_written_beside_the_json(self, tmp_path):
        page = tmp_path / "win.html"
        assert answer(["solve", "--seed", "42", "--html", page])["score"] == 705
        assert "Seed 42" in page.read_text(encoding="utf-8")

    @pytest.mark.parametrize("board", [boards.STRAIGHT_BACK, boards.AS_FIRST_SEEN])
    def test_a_game_with_no_win_gets_a_page_too(self, tmp_path, board):
        (deal := tmp_path / "a&b.txt").write_text(board)
        outcome = run(["solve", deal, "--html", page := tmp_path / "game.html"])
        assert outcome.stderr == f"Wrote {page}\n"
        assert "a&amp;b.txt" in page.read_text(encoding="utf-8")

    def test_a_bad_path_is_refused_before_the_search(self, tmp_path):
        (deal := tmp_path / "deal.txt").write_text(boards.HOP_FIRST)
        assert "there is no folder" in refusal(["solve", deal, "--html", tmp_path / "no" / "x"])
        assert "needs the name of a file" in refusal(["solve", deal, "--html", tmp_path])
        assert "would overwrite the game" in refusal(["solve", deal, "--html", deal])
        assert deal.read_text() == boards.HOP_FIRST
