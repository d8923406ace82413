"""What each event scores."""

from typing import Literal, NamedTuple

Scoring = Literal["standard", "vegas", "windows"]


class Points(NamedTuple):
    """A move scores the sum of its events, and the score is then raised to `floor`, if any."""

    deal: int
    to_foundation: int
    waste_to_column: int
    turn_up: int
    recycle: int
    foundation_to_column: int
    free_recycles: int = 0
    floor: int | None = None

    @property
    def wins_pay_alike(self) -> bool:
        """Does the score depend on nothing but how many cards are home?"""
        is_refunded = self.to_foundation == -self.foundation_to_column > 0 and self.floor is None
        return is_refunded and not (self.waste_to_column or self.turn_up or self.recycle)

    @property
    def is_regular(self) -> bool:
        """Does going home earn, no step towards it cost, and no recycle earn? Most cuts need it."""
        return (
            self.to_foundation > 0 and min(self.waste_to_column, self.turn_up) >= 0 >= self.recycle
        )

    @property
    def perfect_score(self) -> int:
        """Of a deal that is won with every stock card landing, and nothing paid."""
        return self.deal + 52 * self.to_foundation + 24 * self.waste_to_column + 21 * self.turn_up


class ScoringSystem(NamedTuple):
    title: str
    draw_one: Points
    other_draws: Points
    is_money: bool = False
    """The score is in dollars, and a lost game pays too, so it is played for its best score."""
    limits_passes: bool = False
    """It is customary to allow as many passes as a draw has cards."""

    def table_for(self, draw: int) -> Points:
        return self.draw_one if draw == 1 else self.other_draws


_STANDARD = Points(
    deal=0, to_foundation=10, waste_to_column=5, turn_up=5, recycle=-20, foundation_to_column=-15
)
_VEGAS = Points(
    deal=-52, to_foundation=5, waste_to_column=0, turn_up=0, recycle=0, foundation_to_column=-5
)

SCORING_SYSTEMS: dict[Scoring, ScoringSystem] = {
    "standard": ScoringSystem("standard", _STANDARD._replace(recycle=0), _STANDARD),
    "vegas": ScoringSystem("Vegas", _VEGAS, _VEGAS, is_money=True, limits_passes=True),
    "windows": ScoringSystem(
        "Windows",
        _STANDARD._replace(recycle=-100, floor=0),
        _STANDARD._replace(free_recycles=3, floor=0),
    ),
}
