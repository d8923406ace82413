"""Every reference score must lie between our line and our bound, and nearly all must be proved."""

import pytest

from klondike_solver import Deal, Limits, Rules, solve
from tests.reference.rows import WHOLE, rows_of

# Every score must be proved. A slice gets fewer nodes than the default time limit allows.
_LIMITS = Limits() if WHOLE else Limits(seconds=0, nodes=60_000_000)
RULES = {
    "score_draw1": Rules(draw=1),
    "score_draw3": Rules(draw=3),
    "partial_draw3": Rules(draw=3),
    "vegas_draw1": Rules.vegas(draw=1),
    "vegas_draw3": Rules.vegas(draw=3),
}


@pytest.mark.parametrize("column", RULES)
def test_native_seeds(shared, column):
    rows = [row for row in rows_of(shared, "native.csv", 250) if row[column]]
    contradicted, unproved = [], []
    for row in rows:
        result = solve(
            Deal.from_seed(int(row["seed"])), RULES[column], partial=True, limits=_LIMITS
        )
        if not result.score_optimal:
            unproved.append(row["seed"])
        if result.score is not None and not result.score <= int(row[column]) <= result.score_bound:
            contradicted.append((row["seed"], result.score, result.score_bound, row[column]))
    print(f"{len(rows) - len(unproved)} of {len(rows)} proved")
    assert rows
    assert not contradicted
    assert not unproved
