"""The coach, driven by a player who reads only what it prints. No test depends on its weights."""

import json
import os
import re
import signal
import subprocess

import pytest

from klondike_solver.formats.cards import read_card
from klondike_solver.formats.deals import parse_deal, write_deal
from klondike_solver.game.cards import deck_line
from klondike_solver.game.deal import Deal
from klondike_solver.game.moves import DRAW, FOUNDATION, RECYCLE, WASTE, Move
from klondike_solver.game.referee import play, replay
from klondike_solver.game.rules import Rules
from klondike_solver.solver.blind.game import play_blind
from tests.app.tables import endgame
from tests.cli.program import answer, refusal, run, start

OPENING = "7C 3H KC AD 9S 10H 8D"
_STEP = re.compile(r"^ +\d+\. (.*(?:\n {5,}[^ .]+(?: [^ .]+)*$)*)", re.M)
_CARD_MOVE = re.compile(r"(\w+[♣♦♥♠])\S* from (?:column |the )(\w)\w* .*(?:column (\d)|foundation)")


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    return tmp_path / "coach.txt"


def moves_listed(text, position, rules):
    """The first list of moves in a reply, as one who holds the cards would follow it."""
    moves = []
    for words in _STEP.findall(text.partition("If you play for points")[0]):
        if words.startswith("To the foundations:"):
            for card in map(read_card, words.split()[3:]):
                now = replay(position, moves, rules)
                source = next((n for n, c in enumerate(now.columns, 1) if card in c[1]), WASTE)
                moves.append(Move(card, source, FOUNDATION))
        elif until := re.match(r"Draw until (\S+) is on top", words):
            while (now := replay(position, moves, rules)).waste[-1:] != (read_card(until[1]),):
                moves.append(DRAW if now.stock else RECYCLE)
        elif draws := re.match(r"Draw(?: (\d+) times)?", words):
            moves += [DRAW] * int(draws[1] or 1)
        elif words == "Turn the waste over":
            moves.append(RECYCLE)
        else:
            card, source, target = _CARD_MOVE.match(words).groups()
            moves.append(Move(read_card(card), source, target or "F"))
    return moves


def shown_by(moves, position, rules):
    before = replay(position, moves[:-1], rules)
    if moves[-1] == DRAW:
        return before.stock[: rules.draw]
    return play(before, moves[-1], rules).columns[moves[-1].source - 1].face_up


class Coach:
    def __init__(self, arguments):
        self.process = start(f"coach {arguments}", stdin=subprocess.PIPE)
        self.said = self._listen()

    def tell(self, line):
        os.write(self.process.stdin.fileno(), f"{line}\n".encode())
        self.said = self._listen()
        return self.said

    def _listen(self):
        text = b""
        while not text.endswith(b"\n> ") and (more := os.read(self.process.stdout.fileno(), 9999)):
            text += more
        return text.decode()

    def end(self, how=None):
        if how:
            self.process.send_signal(how)
            self.process.wait(timeout=60)
        self.process.communicate()
        return self.process.returncode


@pytest.mark.parametrize(
    ("options", "rules", "stop", "status"),
    [
        ("--draw 1", Rules(draw=1), signal.SIGKILL, -signal.SIGKILL),
        ("--draw 3", Rules(), signal.SIGINT, 130),
        ("--scoring vegas", Rules.vegas(), signal.SIGHUP, -signal.SIGHUP),
    ],
)
def test_a_whole_game_with_a_typo_an_undo_and_a_kill(saved, options, rules, stop, status):
    deal = Deal.from_seed(42)
    position, played, asked = deal.position(rules), [], 0
    coach = Coach(options)
    coach.tell(deck_line(up[0] for _, up in position.columns))
    while coach.said.endswith("> "):
        advice, asked = coach.said, asked + 1
        moves = moves_listed(advice, position, rules)
        shown = shown_by(moves, position, rules)
        position, played = replay(position, moves, rules), played + moves
        if asked == 1:
            assert "'7X' is not a card" in coach.tell("7X")
            assert "is already in column" in coach.tell(deal.start.columns[0].face_up[0])
        if asked == 2:
            coach.tell(deck_line(shown))
            assert coach.tell("undo").endswith(advice.partition("\n\n")[2])
        if asked == 3:  # A wrong card that the coach cannot know to be wrong.
            wrong = position.stock[-1]
            coach.tell(deck_line([wrong, *shown[1:]]))
            coach.tell(f"fix {wrong} {shown[0]}")
            continue
        if asked == 5:
            assert coach.end(stop) == status
            coach = Coach("--resume")
            assert coach.said.endswith(advice.partition("\n\n")[2])
        coach.tell(deck_line(shown))
    played += moves_listed(coach.said, position, rules)
    assert (coach.end(), asked > 5) == (0, True)
    assert tuple(played) == play_blind(deal, rules).moves
    assert parse_deal(saved.read_text()).history == tuple(played)
    fields = answer(["review", saved])
    assert (fields["mistakes"], fields["cost"]) == ([], 0)
    seen_all = answer(f"review --seed 42 {options} --fair --moves '{deck_line(played)}'")
    assert fields["chances"] == seen_all["chances"]


def replies(lines, arguments=""):
    outcome = run(f"coach --json {arguments}", "\n".join(lines))
    assert outcome.exit_code == 0, outcome.output
    return [json.loads(line) for line in outcome.stdout.splitlines()]


@pytest.fixture
def board(tmp_path):
    def board(position):
        path = tmp_path / "board.txt"
        path.write_text(position if isinstance(position, str) else write_deal(Deal(position)))
        return path

    return board


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((typed, "9S:5-6") for typed in ("9s on 10h", "9S to 6", "5 6", "56", "5-6", "play 9s")),
        *((typed, "9S:5-6") for typed in ("9S:5-6", "9♠ from column 5 onto 10♥ in column 6")),
        *((typed, "AD:4-F") for typed in ("ad home", "4 f", "A♦ to the foundation", "play AD")),
        *((typed, "draw") for typed in ("draw", "d", "DRAW")),
    ],
)
def test_a_move_of_ones_own(typed, move):
    last = replies([OPENING, typed])[-1]
    assert (last["error"], last["moves"], last["line"]) == (None, [move], [])
    assert last["cards_wanted"] == (3 if move == "draw" else 1)


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["7C 3H"], "I need 7 cards"),
        (["7C 3H KC AD 9S 10H 7c"], "7♣ is there twice"),
        (["odds"], "First type the seven"),
        (["undo"], "nothing to undo"),
        ([OPENING, "redo"], "nothing to redo"),
        ([OPENING, "udno"], "did you mean undo?"),
        ([OPENING, "3h on kc"], "3♥ does not fit on K♣"),
        ([OPENING, "2h on 3h"], "2♥ is not showing"),
        ([OPENING, "draw draw"], "name that card first"),
        ([OPENING, "did 99"], "how many"),
        ([OPENING, "draw", "2C"], "I need 3 cards"),
        ([OPENING, "draw", "2C ? 4C"], "must be named"),
        ([OPENING, "draw", "5 6"], "First name what showed"),
        ([OPENING, "ad home", "AD"], "A♦ is already on the foundation"),
        ([OPENING, "fix 2C 2S"], "2♣ has not been typed"),
        ([OPENING, "\x1b[2J\x07"], "is not a card"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(lines, complaint):
    *_, before, after = replies(lines)
    assert complaint in after["error"]
    assert after | {"error": None, "remark": None} == before | {"remark": None}


def test_a_card_is_fixed_from_long_ago(saved):
    lines = [OPENING, "9s on 10h", "2C", "draw", "4c5c6c"]
    assert replies([*lines, "fix 9S 9C"])[-1]["moves"] == ["9C:5-6", "draw"]
    assert "changed places" in replies([*lines, "fix 4C 6C"])[-1]["remark"]
    assert deck_line(parse_deal(saved.read_text()).start.stock[:3]) == "6C 5C 4C"
    *_, before, fixed, undone = replies([*lines, "fix 9S 9H", "undo"])
    assert (fixed["moves"], "went back 2 moves" in fixed["remark"]) == ([], True)
    assert undone | {"remark": None} == before


def test_undo_and_redo_after_resuming():
    _, _, _, first, _, second = replies([OPENING, "9s on 10h", "2C", "draw", "4c 5c 6c"])
    resumed = replies(["undo", "redo", "undo", "undo"], "--resume")
    assert [r | {"remark": None} for r in resumed[:4]] == [second, first, second, first]
    assert resumed[4]["moves"] == []


def test_odds_and_hint_read_the_saved_game(saved):
    last = replies([OPENING, "9s on 10h", "2C", "draw", "4c 5c 6c"], "--worry-back")[-1]
    fields = answer(["odds", saved])
    assert (fields["line"], fields["chance"]) == (last["line"], last["chance"])
    assert fields["worry_back"]
    assert "AD:4-F" in json.loads(run(["hint", saved, "--json"]).stdout)["verdicts"]


def test_resume_finds_the_latest_file(tmp_path):
    mine = tmp_path / "mine.txt"
    replies([OPENING, "draw"], f"--save {mine}")
    assert replies([], "--resume")[0]["moves"] == ["draw"]
    assert "has its own rules" in refusal("coach --resume --draw 1")
    assert "no game to resume" in refusal(f"coach --resume --save {tmp_path / 'none'}")


def test_the_last_card_is_worked_out_and_hidden_cards_are_not_read(board):
    path = board(endgame("KH KS | QS", "KD", "KC"))
    first, last = replies(["qs home", "KS"], str(path))[::2]
    assert (first["cards_wanted"], first["exact"]) == (1, False)
    assert (last["remark"], last["won"], last["exact"]) == ("The last card is K♥.", True, True)


def test_a_covered_waste_card_is_asked_for_and_was_not_known_before(board, saved):
    path = board("Stock:\nWaste: ? ? QS\nFoundations: KC KD QH JS\n1:\n2:\n3:\n4:\n5:\n6:\n7:")
    assert replies(["w f", "KS"], str(path))[1]["question"] == "What turned up on the waste?"
    assert answer(["review", saved])["reveals"][0]["cards"] == ["KS"]


def test_a_lost_ending_is_explained_and_can_be_reopened(board):
    path = board(endgame(waste="QS KS", recycles=0))
    text = run(f"coach {path} --passes 1 --spaces kings --target cards:QS").stdout
    assert "This meets the target" in text
    path = board(endgame(waste="TS JS QS KS"))
    assert "the game is lost" in run(f"coach {path} --passes 1").stdout
    assert replies(["fix TS KS"], "--resume")[0]["won"] is False


def test_a_lost_game_is_resumed_to_explore_it(board, saved):
    path = board(write_deal(Deal(endgame(stock="JS QS KS"))) + "\nPlayed: draw draw")
    lost = run(f"coach {path} --draw 1 --passes 1")
    assert "To explore it with undo" in lost.stderr
    last = replies([], "--resume --explore")[0]
    assert (last["moves"][:2], last["line"][0], last["won"]) == (["draw"] * 2, "JS:W-F", True)
    assert last["take_back"] == len(last["moves"]) - 1
    assert parse_deal(saved.read_text()).explores


def test_a_run_is_named_by_both_ends(board):
    path = board(endgame("JH JS | QS JD", "KH", "KS QH", "KD | QD", "KC | QC"))
    assert "Q♠–J♦ from column 1 onto K♥ in column 2" in run(f"coach {path}", "odds").stdout


def test_a_terminal_has_line_editing_and_history():
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    process = start("coach", stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)

    def until_prompt(keys=""):
        os.write(ours, keys.encode())
        text = b""
        # A prompt with no new line before it is the old one, drawn again during an edit.
        while not re.search(rb"\n[^\r\n]*> \Z", text):
            text += os.read(ours, 9999)
        return text.decode()

    until_prompt()
    assert "I need 7 cards" in until_prompt("3H KC AD 9S 10H 8D\n")
    assert "Chance of winning" in until_prompt("\x1b[A\x017C \n")  # Up, and to the line's start.
    os.write(ours, b"\x04")
    assert process.wait() == 0
    os.close(ours)
