"""Endgames under mixed rules and targets, against a plain search that makes every legal move."""

import json

import pytest

from klondike_solver import Limits, Rules, parse_deal, solve
from klondike_solver.game.schema import RULE_NAMES

_LIMITS = Limits(seconds=None, nodes=20_000_000)


def proved_verdict(deal, rules):
    verdict = solve(deal, rules, optimize="none", limits=_LIMITS).verdict
    return {"winnable": True, "unwinnable": False}.get(verdict)


def proved_score(deal, rules):
    result = solve(deal, rules, optimize="score", partial=True, limits=_LIMITS)
    return result.score if result.score_optimal else None


def proved_length(deal, rules):
    result = solve(deal, rules, optimize="moves", limits=_LIMITS)
    return result.move_count if result.moves_optimal else None


@pytest.mark.parametrize(
    ("field", "ours"),
    [("winnable", proved_verdict), ("best_score", proved_score), ("fewest_moves", proved_length)],
)
def test_every_answer_is_proved_and_the_same(shared, field, ours):
    lines = (shared / "reference" / "small-positions.jsonl").read_text().splitlines()
    rows = [(n, row) for n, row in enumerate(map(json.loads, lines), 1) if row[field] is not None]
    differences = []
    for number, row in rows:
        rules = Rules(**{name: row[name] for name in RULE_NAMES if name != "points"})
        found = ours(parse_deal(row["board"]), rules)
        if found != row[field]:
            differences.append((number, found, row[field]))
    assert len(rows) > 100
    assert not differences
