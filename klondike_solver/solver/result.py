"""What a search found, and what it proved."""

from dataclasses import dataclass
from typing import Literal

from .._version import __version__
from ..game.cards import deck_line
from ..game.deal import Deal
from ..game.moves import Move
from ..game.rules import Rules

Verdict = Literal["winnable", "unwinnable", "unknown"]
Goal = Literal["none", "score", "moves", "score,moves"]
Stop = Literal["time-limit", "max-nodes", "memory", "interrupt", "unknown-cards"]


@dataclass(frozen=True, kw_only=True)
class Result:
    """`moves` continues from the deal's position; the totals cover the whole game.

    Without a line, `score`, `move_count` and `recycles` are None. No line that the goal admits
    scores over `score_bound`, or has fewer moves than `move_count_bound`.
    """

    deal: Deal
    rules: Rules
    optimize: Goal
    partial: bool
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    move_count: int | None = None
    recycles: int | None = None
    score: int | None = None
    score_optimal: bool = False
    moves_optimal: bool = False
    score_bound: int | None = None
    move_count_bound: int | None = None
    stopped_by: Stop | None = None
    nodes: int = 0
    seconds: float = 0.0

    def to_dict(self, *, cards: bool = True) -> dict[str, object]:
        """The fields of `solve --json`. Without `cards`, all but `deck` and `moves`."""
        fields: dict[str, object] = {
            "dealer": self.deal.dealer,
            "seed": None if self.deal.seed is None else str(self.deal.seed),
            **self.rules.to_dict(),
            "optimize": self.optimize,
            "partial": self.partial,
            "verdict": self.verdict,
            "move_count": self.move_count,
            "recycles": self.recycles,
            "score": self.score,
            "score_optimal": self.score_optimal,
            "moves_optimal": self.moves_optimal,
            "score_bound": self.score_bound,
            "move_count_bound": self.move_count_bound,
            "stopped_by": self.stopped_by,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "version": __version__,
        }
        if not cards:
            return fields
        deck = self.deal.start.deck
        return {"deck": deck and deck_line(deck), **fields, "moves": list(map(str, self.moves))}
