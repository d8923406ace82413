"""Fewest moves against KSolve's, which are upper bounds: its cuts are not all proved."""

import csv
import os
from itertools import islice

import pytest

from klondike_solver import Limits, Rules, solve
from klondike_solver.formats.deals import read_deals

# KLONDIKE_LENGTH_DEALS=50 is the full check, and takes a few minutes.
DEALS = int(os.environ.get("KLONDIKE_LENGTH_DEALS", "10"))


@pytest.mark.parametrize("draw", [1, 3])
def test_lengths_are_proved_and_no_longer_than_ksolves(shared, draw):
    with open(shared / "reference" / "ksolve.csv", newline="") as table:
        rows = list(csv.DictReader(table))
    deals = read_deals(str(shared / "reference" / "ksolve-decks.txt"))
    winnable = (
        (deal, row)
        for deal, row in zip(deals, rows, strict=True)
        if row[f"verdict_draw{draw}"] == "winnable"
    )
    # Nodes, so that a busy machine gives the same answer. A minute allows several times as many.
    rules, limits = Rules(draw=draw, worry_back=True), Limits(seconds=0, nodes=20_000_000)
    proved = 0
    for deal, row in islice(winnable, DEALS):
        result = solve(deal, rules, optimize="moves", limits=limits)
        assert result.verdict == "winnable", row
        assert result.move_count_bound <= int(row[f"moves_draw{draw}"]), row
        proved += result.moves_optimal
    assert proved >= 0.9 * DEALS
