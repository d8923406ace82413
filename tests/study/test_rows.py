import pytest

from klondike_solver import __version__
from klondike_solver.game.deal import Deal
from klondike_solver.game.moves import DRAW
from klondike_solver.game.rules import Rules
from klondike_solver.solver.result import Result
from klondike_solver.study.results.columns import verdict_columns
from klondike_solver.study.results.row_formats import row_format
from klondike_solver.study.results.rows import Outcome, deal_hash

RESULT = Result(
    deal=Deal.from_seed(2**64 - 1),
    rules=Rules(),
    optimize="score,moves",
    partial=False,
    verdict="winnable",
    score=0,
    move_count=99,
    score_optimal=True,
    seconds=0.00005,
)


def test_the_columns_are_the_fields_of_a_result():
    assert set(verdict_columns(numbered=True).names) == {"index", *RESULT.to_dict(cards=False)}


def test_a_csv_row():
    line = row_format(".csv", verdict_columns(numbered=True)).encode(
        {"index": 4, **RESULT.to_dict()}
    )
    assert line.startswith(
        b'4,native,18446744073709551615,3,,false,standard,kings,win,,"score,moves",false,'
        b"winnable,99,,0,true,false,,,,0,0.000050,"
    )


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_a_row_reads_back(suffix):
    rows = row_format(suffix, verdict_columns(numbered=False))
    text = rows.header + rows.encode({"index": 1, **RESULT.to_dict(), "deal_hash": "h1"})
    lines = iter(text.decode().splitlines(keepends=True))
    ((_, cells, _),) = rows.fitted_to(lines).read(lines)
    assert Outcome.of_cells(cells) == Outcome("winnable", 0, 99, True, False, version=__version__)
    assert (cells["deal_hash"], cells["version"]) == ("h1", RESULT.to_dict()["version"])


def test_the_hash_of_a_deal_never_changes():
    deal = Deal.from_seed(42)
    assert deal_hash(deal) == deal_hash(Deal(deal.start)) == "h70647a5875507cc9"
    assert deal_hash(deal.after([DRAW])) != deal_hash(deal)
