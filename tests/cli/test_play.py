"""Which game `klondike play` opens with. The game itself is tested in tests/tui."""

import pytest
from click.testing import CliRunner

from klondike_solver.cli import play
from klondike_solver.cli.main import main
from klondike_solver.game.rules import Rules
from klondike_solver.solver.difficulty import grade_deal
from klondike_solver.storage.records import RecordsFile
from klondike_solver.tui.app import KlondikeApp
from tests.app.tables import record


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    return RecordsFile()


def run(arguments):
    return CliRunner().invoke(main, ["play", *arguments.split()])


@pytest.fixture
def opening(monkeypatch):
    """The game laid out and the game offered, as a seed and a move count each."""
    apps = []
    monkeypatch.setattr(play, "_check_screen", lambda: None)
    monkeypatch.setattr(KlondikeApp, "run", lambda app: apps.append(app))

    def opening(arguments):
        assert run(arguments).exit_code == 0
        game = apps[-1].session.game
        games = (None, game) if apps[-1].is_offered else (game, None)
        return [game and (game.deal.seed, len(game.moves)) for game in games]

    return opening


def test_the_last_game_is_offered_while_it_is_unfinished(records, opening):
    assert opening("") == [None, None]
    records.save(record("2026-03-01", outcome="unfinished", rules=Rules(draw=1)))
    assert opening("") == opening("--draw 1") == [None, (42, 1)]
    assert opening("--draw 2") == opening("--difficulty easy") == [None, None]
    assert opening("--seed 7 --after draw") == [(7, 1), None]
    records.save(record("2026-03-02"))
    assert opening("") == [None, None]
    assert opening("--resume") == [(42, 1), None]


def test_each_new_deal_is_of_a_grade_that_was_asked_for(monkeypatch):
    apps = []
    monkeypatch.setattr(play, "_check_screen", lambda: None)
    monkeypatch.setattr(KlondikeApp, "run", lambda app: apps.append(app))
    assert run("--draw 1 --difficulty easy,hard").exit_code == 0
    session = apps[0].session
    for _ in range(6):
        session.deal()
        assert "easy or hard" in session.message.text
        while session.think():
            pass
        assert grade_deal(session.game.deal, Rules(draw=1)).grade in ("easy", "hard")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--resume", "no unfinished game"),
        ("--resume --seed 1", "takes no deal"),
        ("--resume --draw 1", "takes no deal and no rules"),
        ("--difficulty hard --seed 1", "picks the deal"),
        ("--difficulty hard --blind", "picks the deal"),
        ("--difficulty tough", "not a grade"),
        ("--after draw", "need a deal"),
        ("--seed 1", "needs a terminal"),
    ],
)
def test_bad_usage(arguments, complaint):
    result = run(arguments)
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_without_textual_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(play, "find_spec", lambda name: None)
    assert 'pip install ".[play]"' in run("").stderr


def test_a_damaged_file_stops_the_game_before_it_starts(records):
    records.path.write_text("not a database, " * 20)
    result = run("--seed 1")
    assert result.exit_code == 2
    assert "is damaged" in result.stderr
