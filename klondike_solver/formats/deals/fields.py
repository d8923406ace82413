"""The labelled lines of a board, such as `Stock: 4H 3D`, `3: (KC TD) 4S` and `Draw: 1`."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ...game.errors import InputError
from ..cards import count_cards, looks_like_cards
from ..lines import Line, quoted

PILES = ("stock", "waste", "foundations")
RULES = ("draw", "worry-back")
_SPELLINGS = {
    "stock": "stock, talon, pioche, draw pile, stock pile",
    "waste": "waste, waste pile, discard, discards, défausse, defausse, rebut",
    "foundations": "foundations, foundation, fondations, fondation, home",
    "columns": "columns, colonnes, tableau",
    "passes used": "passes used, recycles, redeals",
    "pass": "pass, current pass",
    "passes": "passes",
    "scoring": "scoring",
    "score": "score, points",
    "moves": "moves, move count",
    "draw": "draw, draw count",
    "worry-back": "worry back, worryback",
}
_LABELS = {word: label for label, words in _SPELLINGS.items() for word in words.split(", ")}
_ANY_LABEL = "|".join(sorted(_LABELS, key=len, reverse=True)).replace(" ", "[ _-]+")
_NAMED = re.compile(rf"({_ANY_LABEL})(?:\s*([:=])|[\s,;]|$)(.*)", re.I)
_NUMBERED = re.compile(
    r"(?:(?:column|colonne|col|pile|tableau|c|t)\.?\s*)?"
    r"([0-9])(?:\s*([:=)]|\.(?![0-9]))|[\s,;]|$)(.*)",
    re.I,
)
_NUMBER = re.compile(r"([-+]?)\$?([0-9]{1,9})(?:[.,]0{1,2})?")
_ANSWERS = {
    **dict.fromkeys(("yes", "on", "true", "oui"), True),
    **dict.fromkeys(("no", "off", "false", "non"), False),
}


class Field(NamedTuple):
    """`label` is a key of `_SPELLINGS`, or `column 1` and so on."""

    label: str
    value: str
    line: Line

    @property
    def is_column(self) -> bool:
        return self.label.startswith("column ")

    @property
    def holds_cards(self) -> bool:
        return self.is_column or self.label in PILES

    def number(self, least: int, most: int) -> int:
        match = _NUMBER.fullmatch(self.value)
        if not match or not least <= int(match[1] + match[2]) <= most:
            raise self._error(f"a whole number from {least} to {most}")
        return int(match[1] + match[2])

    def yes_or_no(self) -> bool:
        if self.value.lower() not in _ANSWERS:
            raise self._error("yes or no")
        return _ANSWERS[self.value.lower()]

    def _error(self, wanted: str) -> InputError:
        return self.line.error(f"{self.label!r} must be {wanted}, not {quoted(self.value)}")


def field_of(line: Line | None) -> Field | None:
    """Without a colon, a line is a field only if its value fits: `Score to beat` is a title."""
    if line is None:
        return None
    if match := _NUMBERED.fullmatch(line.text):
        if not match[2] and count_cards(line.text)[1] == 0:  # Such as `7 of hearts`.
            return None
        label = f"column {match[1]}"
    elif match := _NAMED.fullmatch(line.text):
        label = _LABELS.get(re.sub(r"[ _-]+", " ", match[1].lower()), "")
    if not match or not label:
        return None
    field = Field(label, match[3].strip(" \t,;"), line)
    return field if match[2] or _value_fits(field) else None


def refuse_misspelt_label(line: Line) -> None:
    """A mistyped `Draw: 1` must not pass for a title."""
    written, colon, _ = line.text[:20].partition(":")
    written = written.strip()
    if not colon or written.lower() in ("name", "game") or re.search("[0-9]", written):
        return
    if meant := get_close_matches(written.lower(), [*_LABELS, "game"], cutoff=0.75):
        raise line.error(f"{written!r} is not a label: is it {meant[0].capitalize()!r}?")


def _value_fits(field: Field) -> bool:
    if field.holds_cards:
        return count_cards(field.value)[1] == 0 or looks_like_cards(field.value)
    if field.label == "columns":
        return not field.value
    return field.value.lower() in _ANSWERS or bool(_NUMBER.fullmatch(field.value))
