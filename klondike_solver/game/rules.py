"""The rules that a game is played under."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .own_points import changed, check_table, difference
from .schema import RULE_NAMES, RULE_OPTIONS
from .scoring import SCORING_SYSTEMS, Points, Scoring, ScoringSystem
from .targets import Target, parse_target

_CUSTOMARY: Any = ...
"""In place of passes that were not given. None cannot stand for that, since it means unlimited."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The same game as the options with these names.

    `passes` counts trips through the stock, and None is unlimited. If it is not given, it is
    unlimited, or under Vegas the draw count. `target` is text, such as "cards:4S,QH".

    `points` changes entries of the scoring's table, as text or a mapping. It is kept as text, with
    only the entries that differ. If they make the table of another scoring, it is that scoring.
    """

    draw: int = 3
    passes: int | None = _CUSTOMARY
    worry_back: bool = False
    scoring: Scoring = "standard"
    spaces: Literal["kings", "any"] = "kings"
    target: str = "win"
    points: str | Mapping[str, int | None] | None = None

    def __post_init__(self) -> None:
        if is_customary := self.passes is _CUSTOMARY:
            object.__setattr__(self, "passes", None)
        for option in RULE_OPTIONS:
            object.__setattr__(self, option.name, option.checked(getattr(self, option.name)))
        if is_customary and self.system.limits_passes:
            object.__setattr__(self, "passes", self.draw)
        if self.points:
            table = self.score_table
            check_table(table, self.passes, self.worry_back)
            for name, system in SCORING_SYSTEMS.items():
                if system.table_for(self.draw) == table:
                    object.__setattr__(self, "scoring", name)
            object.__setattr__(self, "points", difference(table, self.system.table_for(self.draw)))

    @staticmethod
    def vegas(*, draw: int = 3, worry_back: bool = False) -> "Rules":
        return Rules(draw=draw, worry_back=worry_back, scoring="vegas")

    @property
    def system(self) -> ScoringSystem:
        return SCORING_SYSTEMS[self.scoring]

    @property
    def score_table(self) -> Points:
        table = self.system.table_for(self.draw)
        return changed(table, self.points) if self.points else table

    @property
    def aim(self) -> Target:
        return parse_target(self.target)

    def to_dict(self) -> dict[str, Any]:
        """The rules as JSON fields and columns."""
        return {name: getattr(self, name) for name in RULE_NAMES}


def describe_rules(rules: Rules) -> str:
    """`draw 3, unlimited passes, no worry-back`, and any other option that is not the default."""
    phrases = (option.in_words(getattr(rules, option.name)) for option in RULE_OPTIONS)
    return ", ".join(filter(None, phrases))
