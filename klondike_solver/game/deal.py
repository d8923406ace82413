"""A game to solve, and where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .cards import Card
from .dealers import deal_deck
from .errors import InputError
from .moves import Move
from .position import Position
from .referee import replay
from .rules import Rules


@dataclass(frozen=True)
class Deal:
    """A starting position, and the moves played from it so far.

    `draw` and `worry_back` are what its file said of the rules, or None.
    """

    start: Position
    history: tuple[Move, ...] = ()
    dealer: str | None = None
    seed: int | None = None
    draw: int | None = None
    worry_back: bool | None = None

    @staticmethod
    def from_seed(seed: int, dealer: str = "native") -> "Deal":
        return Deal(Position.from_deck(deal_deck(seed, dealer)), dealer=dealer, seed=seed)

    @staticmethod
    def from_deck(deck: Sequence[Card]) -> "Deal":
        return Deal(Position.from_deck(deck))

    def after(self, moves: Sequence[Move]) -> "Deal":
        """The same game, further on. The moves are checked when the rules are known."""
        return replace(self, history=(*self.history, *moves))

    def default_rules(self) -> Rules:
        """The default rules, or those that the deal's file named."""
        return Rules(draw=self.draw or Rules.draw, worry_back=bool(self.worry_back))

    def opening(self, rules: Rules) -> Position:
        """The position before `history`. A fresh deal has paid its stake."""
        if rules.passes is not None and self.start.recycles >= rules.passes:
            raise InputError(
                f"the position is on pass {self.start.recycles + 1}, "
                f"but the rules allow only {rules.passes}"
            )
        if rules.points.deal and not self.start.score and self.start.is_opening:
            return self.start._replace(score=rules.points.deal)
        return self.start

    def position(self, rules: Rules) -> Position:
        """The position reached."""
        opening = self.opening(rules)
        return replay(opening, self.history, rules) if self.history else opening
