"""A screenshot as DEAL."""

import json
import subprocess
import sys

import pytest

from klondike_solver import parse_deal
from tests.cli.program import ROOT, answer, refusal, run
from tests.pictures.examples import UNDER_WAY, saved, scene_of, smudged


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    (tmp_path / "game.png").write_bytes(saved(scene_of(UNDER_WAY).image))
    (tmp_path / "smudged.png").write_bytes(saved(smudged(UNDER_WAY, 7)))


def test_deal_gives_the_piles_and_a_board_that_reads_back():
    fields = answer("deal - --draw 1", saved(scene_of(UNDER_WAY).image, "JPEG", quality=90))
    assert fields["columns"][3] == ["?", "?", "8H", "7S"]
    assert (fields["waste"], fields["foundations"]) == (["5S"], ["AC", "2H"])
    assert fields["doubtful"] == []
    assert parse_deal(fields["text"]).start == UNDER_WAY.position
    assert "Draw: 1" in fields["text"]


def test_the_coach_shows_what_it_read_and_goes_on():
    outcome = run("coach game.png")
    assert "  4: ? ? 8H 7S\n" in outcome.stderr
    assert "When it runs out, type empty" in outcome.stderr
    assert "Chance of winning" in outcome.stdout
    emptied = json.loads(run("coach game.png --json", "empty\n").stdout.splitlines()[-1])
    assert emptied["error"] is None
    assert len(emptied["position"]["waste"]) == len(UNDER_WAY.position.stock) + 1


@pytest.mark.parametrize("command", ["coach", "solve", "deal --format pysol"])
def test_a_doubt_stops_a_command_with_the_board(command):
    outcome = run(f"{command} smudged.png")
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    *board, message = outcome.stderr.splitlines()
    assert any(line.startswith("  7: ? ?") and line.endswith("# CHECK") for line in board)
    assert "  1: KH QS JD TS" in board
    assert "correct the lines marked CHECK" in message


def test_deal_marks_a_doubt_in_a_board_that_can_be_corrected():
    assert "7" in answer("deal smudged.png", status=3)["doubtful"]
    outcome = run("deal smudged.png --draw 1")
    assert outcome.exit_code == 3
    *others, last, draw = outcome.stdout.splitlines()
    assert last.endswith("# CHECK")
    corrected = parse_deal("\n".join([*others, "7: ? ? ? ? ? 9D", draw]))
    assert (corrected.start, corrected.stated_rules) == (UNDER_WAY.position, {"draw": 1})


def test_a_picture_that_cannot_be_used_is_named():
    assert "standard input: the file is damaged" in refusal("odds -", b"\x89PNG\r\n\x1a\n")
    assert "save it as PNG or JPEG" in refusal("odds -", saved(scene_of(UNDER_WAY).image, "BMP"))
    assert "game.png is a picture, not a text file" in refusal("batch game.png")


def test_a_command_without_a_picture_does_not_load_the_reader():
    code = (
        "import sys, klondike_solver.cli.deal, klondike_solver.cli.coach;"
        "print([name for name in sys.modules if name == 'PIL' or 'pictures.network' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"
