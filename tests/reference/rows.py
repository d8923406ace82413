"""Rows of the reference tables: an even slice, or with KLONDIKE_WHOLE_REFERENCE=1 all of them."""

import csv
import os

from klondike_solver import Limits

WHOLE = os.environ.get("KLONDIKE_WHOLE_REFERENCE") == "1"
# A slice is limited in nodes, so that a busy machine gives the same answers.
LIMITS = Limits() if WHOLE else Limits(seconds=0, nodes=3_000_000)


def rows_of(shared, name, about):
    with open(shared / "reference" / name, newline="") as table:
        rows = list(csv.DictReader(table))
    return rows if WHOLE else rows[:: max(len(rows) // about, 1)]
