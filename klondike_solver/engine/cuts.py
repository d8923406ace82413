"""The rules and goals under which each cut is sound. Everywhere else it is off.

The arguments are in docs/proofs/. An option or a value that a cut does not name here switches it
off, so a new rule is slow, but right, until someone has thought.
Where the score has a floor, safe cards, traps, richer visits and sleep wait until no reset can pay.
"""

from collections.abc import Container, Mapping
from typing import Any, Literal, NamedTuple

from ..game.rules import Rules
from ..game.schema import MOST_DRAWN
from .exports import (
    BACKJUMPS,
    DETOUR,
    KNOTS,
    LAZY_MOVES,
    RELAXATION,
    RESTARTS,
    RICHER_VISITS,
    SAFE_CARDS,
    SLEEP,
    TRANSPOSITIONS,
    TRAPS,
)

Goal = Literal["verdict", "score", "length", "length at score", "reveal"]


class Scope(NamedTuple):
    goals: Container[Goal]
    rules: Mapping[str, Container[Any]]


_DEPTH_FIRST: tuple[Goal, ...] = ("verdict", "score")
_SHORTEST: tuple[Goal, ...] = ("length", "length at score")
_KNOWN_RULES: dict[str, Container[Any]] = {
    "draw": range(1, MOST_DRAWN + 1),
    "passes": ("limited", "unlimited"),
    "recycles": ("free", "charged"),
    "worry_back": (False, True),
    "scoring": ("standard", "vegas", "windows"),
    "spaces": ("kings", "any"),
    "target": ("win", "cards", "rank", "home", "score"),
    "points": ("regular",),
}
_ANY_POINTS = ("regular", "irregular")
"""For the cuts that the kernel adapts to an irregular table (docs/proofs/points.md)."""


def _scope(*goals: Goal, **narrower: Container[Any]) -> Scope:
    return Scope(goals, _KNOWN_RULES | narrower)


SCOPES = {
    SAFE_CARDS: [
        _scope("verdict", "reveal"),
        _scope("score", target=["win", "score"]),
        _scope(*_SHORTEST, target=["win"]),
    ],
    TRANSPOSITIONS | RESTARTS: [_scope(*_DEPTH_FIRST, "reveal", points=_ANY_POINTS)],
    RELAXATION: [_scope(*_DEPTH_FIRST, *_SHORTEST, "reveal", points=_ANY_POINTS)],
    KNOTS | TRAPS: [_scope(*_DEPTH_FIRST, "reveal", points=_ANY_POINTS)],
    LAZY_MOVES | BACKJUMPS: [
        _scope(
            *_DEPTH_FIRST,
            passes=["limited"],
            recycles=["free"],
            worry_back=[False],
            spaces=["kings"],
            target=["win"],
        )
    ],
    DETOUR: [_scope("verdict", passes=["unlimited"], recycles=["free"])],
    RICHER_VISITS: [_scope("length at score", target=["win"])],
    SLEEP: [_scope(*_SHORTEST, spaces=["kings"], target=["win"])],
}


def is_irregular(rules: Rules, goal: Goal) -> bool:
    """A goal with no score in it counts no points, whatever the table."""
    return "score" in goal and not rules.score_table.is_regular


def sound_cuts(rules: Rules, goal: Goal, *, charges_recycles: bool = True) -> int:
    kinds = rules.to_dict() | {
        "passes": "limited" if rules.passes else "unlimited",
        "recycles": "charged" if charges_recycles else "free",
        "target": rules.aim.kind,
        "points": "irregular" if is_irregular(rules, goal) else "regular",
    }

    def covers(scope: Scope) -> bool:
        return goal in scope.goals and all(kinds[n] in scope.rules.get(n, ()) for n in kinds)

    return sum(cuts for cuts, scopes in SCOPES.items() if any(map(covers, scopes)))
