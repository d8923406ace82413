"""No verdict may contradict another program's, and few may be missing."""

import pytest

from klondike_solver import Deal, Limits, Rules, read_deals, solve
from tests.reference.rows import LIMITS, WHOLE, rows_of

NATIVE_RULES = {
    "verdict_draw1": Rules(draw=1),
    "verdict_draw3": Rules(draw=3),
    "verdict_draw1_worry_back": Rules(draw=1, worry_back=True),
    "verdict_draw3_worry_back": Rules(draw=3, worry_back=True),
    "verdict_draw1_passes1": Rules(draw=1, passes=1),
    "verdict_draw3_passes3": Rules(draw=3, passes=3),
}
DECIDED = {"winnable", "unwinnable"}


def check(cases, rules, *, least_decided, limits=LIMITS, misses_wins=False):
    """`cases` holds a name, a deal and the other program's verdict.

    If that program `misses_wins`, a line that the referee replays outranks it.
    """
    contradicted, undecided, outranked = [], [], []
    for name, deal, theirs in cases:
        result = solve(deal, rules, optimize="none", limits=limits)
        ours = result.verdict
        if ours == "unknown":
            undecided.append(name)
        elif misses_wins and (ours, theirs) == ("winnable", "unwinnable"):
            assert deal.after(result.moves).position(rules).is_won
            outranked.append(name)
        elif theirs in DECIDED and ours != theirs:
            contradicted.append(f"{name} is {ours}, not {theirs}")
    print(f"{len(undecided)} of {len(cases)} undecided; won against the reference: {outranked}")
    assert cases
    assert not contradicted
    assert len(undecided) <= (1 - least_decided) * len(cases), undecided


def seeded(rows, dealer, column):
    return [(row["seed"], Deal.from_seed(int(row["seed"]), dealer), row[column]) for row in rows]


@pytest.mark.parametrize("column", NATIVE_RULES)
def test_native_seeds(shared, column):
    cases = seeded(rows_of(shared, "native.csv", 1000), "native", column)
    check(cases, NATIVE_RULES[column], least_decided=0.995 if WHOLE else 0.99)


@pytest.mark.parametrize("column", ["verdict", "verdict_worry_back"])
def test_solvitaires_seeds(shared, column):
    cases = seeded(rows_of(shared, "solvitaire-draw3.csv", 2000), "solvitaire", column)
    check(cases, Rules(worry_back=column != "verdict"), least_decided=1 if WHOLE else 0.995)


@pytest.mark.parametrize("draw", [1, 3])
def test_ksolves_deals(shared, draw):
    deals = list(read_deals(str(shared / "reference" / "ksolve-decks.txt")))
    cases = [
        (row["line"], deals[int(row["line"]) - 1], row[f"verdict_draw{draw}"])
        for row in rows_of(shared, "ksolve.csv", 1000)
    ]
    check(cases, Rules(draw=draw, worry_back=True), least_decided=0.995, misses_wins=True)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_seeds_that_solvitaire_gave_up_on(shared, draw):
    rows = [row for row in rows_of(shared, "solvitaire-hard.csv", 200) if row["draw"] == str(draw)]
    check(
        seeded(rows, "solvitaire", "verdict_worry_back"),
        Rules(draw=draw, worry_back=True),
        least_decided=0.95 if WHOLE else 0.9,
        limits=Limits(seconds=2) if WHOLE else LIMITS,
    )
