"""The rule options, and what each event scores."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from .errors import InputError

Scoring = Literal["standard", "vegas"]
MOST_DRAWN = 7
PERFECT_SCORE = 745


class Points(NamedTuple):
    deal: int
    to_foundation: int
    waste_to_column: int
    turn_up: int
    recycle: int
    foundation_to_column: int


_STANDARD = Points(
    deal=0, to_foundation=10, waste_to_column=5, turn_up=5, recycle=-20, foundation_to_column=-15
)
_STANDARD_DRAW_ONE = _STANDARD._replace(recycle=0)
_VEGAS = Points(
    deal=-52, to_foundation=5, waste_to_column=0, turn_up=0, recycle=0, foundation_to_column=-5
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`passes` counts trips through the stock; None is unlimited."""

    draw: int = 3
    passes: int | None = None
    worry_back: bool = False
    scoring: Scoring = "standard"

    def __post_init__(self) -> None:
        if not isinstance(self.draw, int) or not 1 <= self.draw <= MOST_DRAWN:
            raise InputError(f"the draw count must be 1 to {MOST_DRAWN}, not {self.draw!r}")
        if self.passes is not None and (not isinstance(self.passes, int) or self.passes < 1):
            raise InputError(f"passes must be 1 or more, or unlimited, not {self.passes!r}")
        if self.scoring not in get_args(Scoring):
            raise InputError(f"scoring must be standard or vegas, not {self.scoring!r}")

    @staticmethod
    def vegas(*, draw: int = 3, worry_back: bool = False) -> "Rules":
        """Vegas scoring with its customary limit: as many passes as cards in a draw."""
        return Rules(draw=draw, passes=draw, worry_back=worry_back, scoring="vegas")

    @property
    def points(self) -> Points:
        if self.scoring == "vegas":
            return _VEGAS
        return _STANDARD_DRAW_ONE if self.draw == 1 else _STANDARD
