"""The rules that a game is played under."""

from dataclasses import dataclass
from typing import Any, Literal

from .schema import RULE_NAMES, RULE_OPTIONS
from .scoring import SCORING_SYSTEMS, Points, Scoring, ScoringSystem
from .targets import Target, parse_target


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`passes` counts trips through the stock; None is unlimited.

    `scoring="vegas"` changes the scoring alone. `Rules.vegas()` also sets the customary limit on
    passes, as `--scoring vegas` does. `target` is written as for `--target`, such as "cards:4S,QH".
    """

    draw: int = 3
    passes: int | None = None
    worry_back: bool = False
    scoring: Scoring = "standard"
    spaces: Literal["kings", "any"] = "kings"
    target: str = "win"

    def __post_init__(self) -> None:
        for option in RULE_OPTIONS:
            object.__setattr__(self, option.name, option.checked(getattr(self, option.name)))

    @staticmethod
    def vegas(*, draw: int = 3, worry_back: bool = False) -> "Rules":
        """Vegas scoring with its customary limit: as many passes as cards in a draw."""
        return customary_rules(draw=draw, worry_back=worry_back, scoring="vegas")

    @property
    def system(self) -> ScoringSystem:
        return SCORING_SYSTEMS[self.scoring]

    @property
    def points(self) -> Points:
        return self.system.draw_one if self.draw == 1 else self.system.other_draws

    @property
    def aim(self) -> Target:
        return parse_target(self.target)

    def to_dict(self) -> dict[str, Any]:
        """The rules as JSON fields and columns."""
        return {name: getattr(self, name) for name in RULE_NAMES}


def customary_rules(**chosen: Any) -> Rules:
    """These options, and for the others what a player of that game would expect."""
    rules = Rules(**chosen)
    if "passes" not in chosen and rules.system.limits_passes:
        return Rules(**chosen, passes=rules.draw)
    return rules


def describe_rules(rules: Rules) -> str:
    """`draw 3, unlimited passes, no worry-back`, and any other option that is not the default."""
    phrases = (option.in_words(getattr(rules, option.name)) for option in RULE_OPTIONS)
    return ", ".join(filter(None, phrases))
