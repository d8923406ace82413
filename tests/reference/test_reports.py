"""Inputs that other solvers got wrong, run through the command line."""

import csv
import shlex

import pytest

from tests.cli.program import answer, refusal


@pytest.fixture
def reports(shared):
    with (shared / "reports" / "expected.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def cases(shared, reports):
    def of_kind(kind):
        found = [
            (
                ["solve", shared / "reports" / row["file"], *shlex.split(row["options"])],
                row["expected"].removeprefix(kind),
            )
            for row in reports
            if row["expected"].startswith(kind)
        ]
        assert found
        return found

    return of_kind


def test_every_row_is_of_a_kind_checked_here(reports):
    kinds = "winnable", "unwinnable", "moves<=", "error: "
    assert all(row["expected"].startswith(kinds) for row in reports)


@pytest.mark.parametrize("verdict", ["winnable", "unwinnable"])
def test_verdicts(cases, verdict):
    for command, _ in cases(verdict):
        assert answer(command)["verdict"] == verdict, command


def test_lengths(cases):
    for command, most in cases("moves<="):
        assert answer(command)["move_count"] <= int(most), command


def test_errors(cases):
    for command, message in cases("error: "):
        assert message in refusal(command), command


def test_each_reported_line_verifies(shared, reports):
    folder = shared / "reports"
    wins = [row for row in reports if row["expected"].startswith(("winnable", "moves<="))]
    for row in wins:
        options = shlex.split(row["options"].partition("--optimize")[0].partition("--after")[0])
        moves = (folder / row["file"]).with_suffix(".moves")
        assert answer(["verify", folder / row["file"], "--moves-from", moves, *options])["won"], row
    assert wins
