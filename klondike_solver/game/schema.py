"""The rule options, described once.

Flags, JSON fields, CSV columns, board lines, records and wording are all made from
`RULE_OPTIONS`. A file that lacks an option was written before it existed, and means its default.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .errors import InputError
from .scoring import SCORING_SYSTEMS

MOST_DRAWN = 7


@dataclass(frozen=True, kw_only=True)
class RuleOption:
    name: str
    """Its attribute of `Rules`, its JSON field and its column."""
    title: str
    """What a message calls it."""
    allowed: str
    """Its values, in words."""
    help: str
    metavar: str | None
    """None for a switch."""
    words: Mapping[str, Any]
    """The values that have names. The first name of a value is the one that is written."""
    numbers: range = range(0)
    """The whole numbers that it may be."""
    in_words: Callable[[Any], str | None]
    """A value as it stands in a sentence, or None if it goes without saying."""

    @property
    def label(self) -> str:
        """Its flag, and its line on a board."""
        return self.name.replace("_", "-")

    def checked(self, value: Any) -> Any:
        """The value as `Rules` holds it. NumPy's integers and booleans become plain ones."""
        if hasattr(value, "__index__") and value.__index__() in self.numbers:
            return int(value)
        for named in self.words.values():
            if value == named:
                return named
        raise InputError(f"{self.title} must be {self.allowed}, not {value!r}")

    def read(self, text: str) -> Any:
        """The value that a user, or `write`, wrote."""
        word = text.strip().lower()
        if word in self.words:
            return self.words[word]
        return self.checked(int(word) if word.isdecimal() and len(word) < 19 else text)

    def write(self, value: Any) -> str:
        return next((word for word, named in self.words.items() if named == value), str(value))


def _passes_in_words(passes: int | None) -> str:
    return "1 pass" if passes == 1 else f"{passes:,} passes" if passes else "unlimited passes"


RULE_OPTIONS = (
    RuleOption(
        name="draw",
        title="the draw count",
        allowed=f"1 to {MOST_DRAWN}",
        help="Cards turned by a draw.  [default: 3]",
        metavar="N",
        words={},
        numbers=range(1, MOST_DRAWN + 1),
        in_words="draw {}".format,
    ),
    RuleOption(
        name="passes",
        title="passes",
        allowed="1 or more, or unlimited",
        help="Trips through the stock.  [default: unlimited; under Vegas, the draw count]",
        metavar="N|unlimited",
        words={"unlimited": None},
        numbers=range(1, 1 << 128),
        in_words=_passes_in_words,
    ),
    RuleOption(
        name="worry_back",
        title="worry-back",
        allowed="yes or no",
        help="Let a foundation's top card return to a column.  [default: no]",
        metavar=None,
        words={"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False},
        in_words=lambda is_on: "worry-back" if is_on else "no worry-back",
    ),
    RuleOption(
        name="scoring",
        title="scoring",
        allowed=" or ".join(SCORING_SYSTEMS),
        help="Points, or Vegas dollars.  [default: standard]",
        metavar="|".join(SCORING_SYSTEMS),
        words={name: name for name in SCORING_SYSTEMS},
        in_words=lambda name: (
            None if name == "standard" else f"{SCORING_SYSTEMS[name].title} scoring"
        ),
    ),
)
RULE_NAMES = tuple(option.name for option in RULE_OPTIONS)
