"""A scoring of one's own: changes to a table's entries, as text, and which tables are refused."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .errors import InputError
from .scoring import Points

MOST_POINTS = 1000
MOST_PASSES_THAT_EARN = 24
"""Where a recycle earns, the best line makes every one that it may."""

_FOR_AN_EVENT, _FOR_A_SCORE = range(-MOST_POINTS, MOST_POINTS + 1), range(-100_000, 100_001)
_ENTRIES = {
    "foundation": ("to_foundation", _FOR_AN_EVENT),
    "waste": ("waste_to_column", _FOR_AN_EVENT),
    "turn-up": ("turn_up", _FOR_AN_EVENT),
    "back": ("foundation_to_column", _FOR_AN_EVENT),
    "recycle": ("recycle", _FOR_AN_EVENT),
    "free-recycles": ("free_recycles", range(1001)),
    "floor": ("floor", _FOR_A_SCORE),
    "deal": ("deal", _FOR_A_SCORE),
}
"""Each one's field of `Points`, and the numbers that it may be."""
ENTRY_NAMES = ", ".join(_ENTRIES)
POINTS_EXAMPLE = "foundation=10,back=-15"

_MOST_CHARACTERS = 300
_ENTRY = re.compile(r"([a-z][a-z _-]*?)\s*[=:]\s*([^\s,;]+)[\s,;]*")
_SIGNS = str.maketrans("\u2212\u2013", "--", "$")

Changes = Mapping[str, int | None]
"""New values for some fields of `Points`."""


@lru_cache(256)
def parse_changes(text: str) -> Changes:
    """Read `foundation=10,back=-15`."""
    typed = text.strip().lower().translate(_SIGNS)
    if not typed or len(typed) > _MOST_CHARACTERS or _ENTRY.sub("", typed):
        raise InputError(f"{text[:60]!r} is not a list of points: write, say, {POINTS_EXAMPLE}")
    changes: dict[str, int | None] = {}
    for spelling, value in _ENTRY.findall(typed):
        if (name := re.sub("[ _]", "-", spelling)) not in _ENTRIES:
            raise InputError(f"{spelling[:60]!r} is not an entry: choose from {ENTRY_NAMES}")
        field, numbers = _ENTRIES[name]
        if field in changes:
            raise InputError(f"the entry {name} is given twice")
        if name == "floor" and value in ("none", "no", "off"):
            changes[field] = None
        elif re.fullmatch("[-+]?[0-9]+", value) and int(value) in numbers:
            changes[field] = int(value)
        else:
            allowed = f"{numbers[0]} to {numbers[-1]}{', or none' if name == 'floor' else ''}"
            raise InputError(f"{name} must be a whole number from {allowed}, not {value[:60]!r}")
    return changes


def write_changes(changes: Changes) -> str | None:
    """Always in one order, so that equal changes are equal text. None if there are none."""
    fields = {name: field for name, (field, _) in _ENTRIES.items() if field in changes}
    return ",".join(f"{name}={changes[field]}".lower() for name, field in fields.items()) or None


@lru_cache(256)
def changed(table: Points, text: str | None) -> Points:
    changes: Mapping[str, Any] = parse_changes(text) if text else {}
    return table._replace(**changes)


def difference(table: Points, base: Points) -> str | None:
    """The changes that make `base` into `table`."""
    return write_changes({k: v for k, v in table._asdict().items() if v != getattr(base, k)})


def check_table(table: Points, passes: int | None, worry_back: bool) -> None:
    """Raise if no score would be the best, or the game could not begin.

    Moves between columns and draws score nothing, and no card returns to the stock or turns down
    again, so these are the only circles. A floor forgives a cost but once, so it makes no other.
    """
    home, back = table.to_foundation, table.foundation_to_column
    if worry_back and home + back > 0:
        raise InputError(
            f"these points have a circle: taking a card back ({back:+}) and sending it home again "
            f"({home:+}) gains {home + back} each time. Make back {-home} or less, "
            "or turn worry-back off"
        )
    if table.recycle > 0 and passes is None:
        raise InputError(
            "these points have a circle: drawing through the stock and recycling it gains "
            f"{table.recycle} each time. Make recycle 0 or less, or limit the passes"
        )
    if table.recycle > 0 and passes and passes > MOST_PASSES_THAT_EARN:
        raise InputError(
            f"where a recycle earns points, passes must be {MOST_PASSES_THAT_EARN} or fewer"
        )
    if table.floor is not None and table.deal < table.floor:
        raise InputError(
            f"with deal={table.deal}, a game would begin below floor={table.floor}: change either"
        )
