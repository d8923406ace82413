import pytest

from klondike_solver.app.questions.solve import Question
from klondike_solver.checker.facts import Knot
from klondike_solver.checker.sets import ACES
from klondike_solver.solver import verdict
from klondike_solver.solver.proofs import certify, knots
from tests import boards
from tests.cli.program import answer, prose, refusal, run


@pytest.fixture
def proof(tmp_path):
    return tmp_path / "proof.txt"


@pytest.mark.parametrize(
    "game",
    [
        "--seed 39",
        "--seed 200318",
        "--seed 42 --passes 1",
        "--seed 42 --target score:710",
        "--seed 39 --after draw --target rank:Kx2",
    ],
)
def test_verify_accepts_what_solve_writes(proof, game):
    assert answer(f"solve {game} --certificate {proof}")["certified"] is True
    fields = answer(f"verify {game} --certificate {proof}")
    assert (fields["proved"], fields["reason"]) == (True, None)
    assert "Proved: " in prose(f"verify {game} --certificate -", proof.read_text())


def test_a_certificate_proves_nothing_of_another_deal_or_looser_rules(proof):
    run(f"solve --seed 42 --passes 1 --certificate {proof}")
    assert answer(f"verify --seed 42 --certificate {proof}", status=1)["proved"] is False
    text = prose(f"verify --seed 43 --passes 1 --certificate {proof}", status=1)
    assert "Not proved. The certificate does not show that the game cannot be won: " in text
    assert "the knot of its claim 1 does not rule the target out" in text


def test_a_board_that_can_show_no_unknown_card_has_a_certificate(proof):
    board = boards.NOTHING_CAN_BE_SHOWN
    assert answer(f"solve - --certificate {proof}", board)["blocking_cards"] is None
    assert answer(f"verify - --certificate {proof}", board)["proved"]


def test_without_a_proof_the_file_is_left_alone(proof, monkeypatch):
    proof.write_text("kept")
    outcome = run(f"solve --seed 42 --optimize none --overwrite --certificate {proof}")
    assert (outcome.exit_code, outcome.stderr) == (
        0,
        "No certificate was written: the verdict is winnable.\n",
    )
    monkeypatch.setattr(certify, "MOST_BYTES", 100)
    outcome = run(f"solve --seed 200318 --overwrite --certificate {proof} --json")
    assert outcome.exit_code == 3
    assert '"certified": false' in outcome.stdout
    assert "so the verdict is unchecked" in outcome.stderr
    assert proof.read_text() == "kept"


def test_a_false_loss_is_not_certified_whatever_the_kernel_says(proof, monkeypatch):
    def finds_none(*_):
        yield
        return False

    monkeypatch.setattr(verdict.Budget, "finds_a_line", finds_none)
    monkeypatch.setattr(knots, "_as_knot", lambda _: Knot(ACES, 0))
    monkeypatch.setattr(Question, "_look_further", lambda *_: iter(()))
    outcome = run(f"solve - --certificate {proof}", boards.HOP_FIRST)
    assert outcome.exit_code == 70
    assert "the verdict is false. This is a bug" in outcome.stderr
    assert not proof.exists()


def test_bad_input_is_refused(proof):
    assert "cannot read" in refusal(f"verify --seed 39 --certificate {proof}")
    proof.write_text(boards.HOP_FIRST)
    assert "not a certificate" in refusal(f"verify --seed 39 --certificate {proof} --json")
    assert "either moves or" in refusal(f"verify --seed 39 --certificate {proof} --moves draw")
    assert "both come from standard input" in refusal("verify - --certificate -")
    assert "would overwrite the game" in refusal(f"solve {proof} --certificate {proof}")
    assert "are the same file" in refusal(f"solve --seed 39 --certificate {proof} --html {proof}")
    assert "needs the name of a file" in refusal("solve --seed 39 --certificate -")
