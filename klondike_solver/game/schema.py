"""The rule options, described once.

Flags, JSON fields, CSV columns, board lines, records and wording are all made from
`RULE_OPTIONS`. A file that lacks an option was written before it existed, and means its default.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .errors import InputError
from .own_points import ENTRY_NAMES, POINTS_EXAMPLE, parse_changes, write_changes
from .scoring import SCORING_SYSTEMS
from .targets import TARGET_EXAMPLES, parse_target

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
    parse: Callable[[str], str | None] | None = None
    """For free text: from what was typed to what is written, or an InputError."""
    has_entries: bool = False
    """Its text is NAME=VALUE pairs, which a program may give as a mapping."""
    in_words: Callable[[Any], str | None]
    """A value as it stands in a sentence, or None if it goes without saying."""

    @property
    def label(self) -> str:
        """Its flag, and its line on a board."""
        return self.name.replace("_", "-")

    def checked(self, value: Any) -> Any:
        """The value as `Rules` holds it. NumPy's integers and booleans become plain ones."""
        if self.has_entries and isinstance(value, Mapping):
            value = as_entries(value)
        if self.parse and isinstance(value, str):
            return self.words[value] if value in self.words else self.parse(value)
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
        is_number = self.numbers and word.isdecimal() and len(word) < 19
        return self.checked(int(word) if is_number else text)

    def write(self, value: Any) -> str:
        return next((word for word, named in self.words.items() if named == value), str(value))


def as_entries(values: Mapping[str, object]) -> str:
    return ",".join(f"{name}={value}" for name, value in values.items()) or "none"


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
        allowed="standard, vegas or windows",
        help="Points, Vegas dollars, or points as Windows counts them.  [default: standard]",
        metavar="|".join(SCORING_SYSTEMS),
        words={name: name for name in SCORING_SYSTEMS},
        in_words=lambda name: (
            None if name == "standard" else f"{SCORING_SYSTEMS[name].title} scoring"
        ),
    ),
    RuleOption(
        name="spaces",
        title="spaces",
        allowed="kings or any",
        help="What may fill an empty column.  [default: kings]",
        metavar="kings|any",
        words={"kings": "kings", "any": "any", "king": "kings"},
        in_words=lambda spaces: "any card on a space" if spaces == "any" else None,
    ),
    RuleOption(
        name="target",
        title="the target",
        allowed=TARGET_EXAMPLES,
        help=f"What to play for: {TARGET_EXAMPLES}.  [default: win]",
        metavar="TARGET",
        words={"win": "win"},
        parse=lambda text: parse_target(text).text,
        in_words=lambda target: None if target == "win" else f"target {target}",
    ),
    RuleOption(
        name="points",
        title="the points",
        allowed=f"entries such as {POINTS_EXAMPLE}, or none",
        help=f"Change the scoring's entries, as in {POINTS_EXAMPLE}. They are {ENTRY_NAMES}.",
        metavar="ENTRIES",
        words={"none": None},
        parse=lambda text: write_changes(parse_changes(text)),
        has_entries=True,
        in_words=lambda points: points and f"points {points}",
    ),
)
RULE_NAMES = tuple(option.name for option in RULE_OPTIONS)
