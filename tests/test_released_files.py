"""Files that version 0.3 wrote. Never regenerate them: every later release must open them."""

import shutil
from pathlib import Path

import pytest

from klondike_solver import Rules, read_deals
from klondike_solver.play.records import Records
from tests.cli.program import answer, run


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("release-0.3"), tmp_path / "copy"))
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))


def test_a_certificate():
    assert answer("verify --seed 200318 --certificate certificate.txt")["proved"]


def test_a_board():
    (deal,) = read_deals("board.txt")
    assert deal.default_rules() == Rules(scoring="windows", target="home:30")
    assert (deal.start.score, str(deal.start.waste)) == (5, "(4H, 3D, TH)")


def test_a_game_with_the_coach():
    assert answer("coach --resume --save coach.txt")["moves"] == ["draw", "draw"]


def test_the_records():
    (game,) = Records(Path("records.sqlite3")).games()
    assert game.rules == Rules(scoring="windows", spaces="any", target="home:30")
    assert game.resume().position.score == game.score == 5


@pytest.mark.parametrize(
    "options",
    [
        "--grade --certify --spaces any --target home:30 --out rows.csv",
        "--player quick --draw 1 --out games.jsonl",
    ],
)
def test_rows(options):
    file = Path(options.split()[-1])
    before = file.read_text()
    assert "Resuming with 4 of" in run(f"batch --seeds 1..5 --jobs 1 --resume {options}").stderr
    assert file.read_text().startswith(before)
    assert file.read_text().count("\n") == before.count("\n") + 1
