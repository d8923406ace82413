"""The labelled lines of a board, such as `Stock: 4H 3D`, `3: (KC TD) 4S` and `Draw: 1`."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from ...game.errors import InputError
from ...game.position import STOCK_SIZE
from ..cards import count_cards, looks_like_cards
from ..lines import Line, error_at, quoted
from ..statements import RULES, facts_in

_SPELLINGS = {
    "stock": "stock, talon, pioche, draw pile, stock pile, stockpile, deck, hand",
    "waste": "waste, waste pile, discard, discard pile, discards, défausse, defausse, rebut",
    "foundations": "foundations, foundation, fondations, fondation, home",
    "columns": "columns, colonnes, tableau, tableaus, piles",
    "passes used": "passes used",
    "pass": "pass, current pass",
    "passes": "passes, recycles, redeals",
    "score": "score",
    "moves": "moves, move count",
}
_LABELS = {word: label for label, words in _SPELLINGS.items() for word in words.split(", ")}
_LABELS |= {label.replace("-", " "): label for label in RULES} | {"draw count": "draw"}
_ANY_LABEL = "|".join(sorted(_LABELS, key=len, reverse=True)).replace(" ", "[ _-]++")
_SIZE = r"(?:\s*[(\[](?P<size>[0-9]{1,2})(?: cards?)?[)\]](?=\s*[:=]))?"
_NAMED = re.compile(rf"(?P<name>{_ANY_LABEL}){_SIZE}(?:\s*(?P<colon>[:=])|[\s,;]|$)(.*)", re.I)
_NUMBERED = re.compile(
    r"(?:(?:column|colonne|col|pile|stack|row|tableau(?: pile)?|c|t|(?P<home>foundation|f))"
    rf"[._]?\s*+#?)?(?P<name>[0-9]){_SIZE}(?:\s*(?P<colon>[:=)]|\.(?![0-9.]))|[\s,;]|$)(.*)",
    re.I,
)
_ORDER = {"stock": "(next card first)", "waste": "(top card last)"}
"""What our own printouts say after these piles."""
_COUNT = re.compile(r"\(?([0-9]{1,2})(?: (?:cards?|left|remaining|unknown|face.down))*\)?", re.I)
_NUMBER = re.compile(r"\$?([-+]?)\$?([0-9]{1,9})(?:[.,]0{1,2})?")
_FRENCH = {"oui": "yes", "non": "no"}


class Field(NamedTuple):
    """`label` is a key of `_SPELLINGS` or `RULES`, `seed`, or `column 1` and so on."""

    label: str
    value: str
    line: Line
    size: int | None = None
    """How many cards the line says that its pile has."""

    @property
    def is_column(self) -> bool:
        return self.label.startswith("column ")

    @property
    def is_talon(self) -> bool:
        return self.label in ("stock", "waste")

    @property
    def holds_cards(self) -> bool:
        return self.is_column or self.is_talon or self.label.startswith("foundation")

    @property
    def is_statement(self) -> bool:
        return not self.holds_cards and self.label != "columns"

    def number(self, least: int, most: int) -> int:
        match = _NUMBER.fullmatch(self.value)
        if not match or not least <= int(match[1] + match[2]) <= most:
            raise self._error(f"a whole number from {least} to {most}")
        return int(match[1] + match[2])

    def rule(self) -> Any:
        option, number = RULES[self.label], _NUMBER.fullmatch(self.value)
        text = number[1] + number[2] if number else _FRENCH.get(self.value.lower(), self.value)
        try:
            return option.read(text)
        except InputError as error:
            raise (
                self.line.error(str(error)) if option.has_entries else self._error(option.allowed)
            ) from None

    def _error(self, wanted: str) -> InputError:
        return self.line.error(f"{self.label!r} must be {wanted}, not {quoted(self.value)}")


Fields = dict[str, Field]


@lru_cache(16)  # Each format looks at the next few lines.
def fields_of(line: Line | None) -> tuple[Field, ...]:
    """A pile, or all that a line states."""
    if line is None:
        return ()
    labelled = _labelled(line)
    if not (labelled and labelled.holds_cards) and (facts := facts_in(line.text)):
        return tuple(Field(label, value, line) for label, value in facts)
    return (labelled,) if labelled else ()


def field_of(line: Line | None) -> Field | None:
    return next(iter(fields_of(line)), None)


def add_field(fields: Fields, field: Field) -> None:
    """A statement may be repeated, but not contradicted."""
    first = fields.setdefault(field.label, field)
    if first is not field and (field.holds_cards or first.value != field.value):
        raise error_at([first.line.number, field.line.number], f"{field.label!r} is given twice")


def refuse_misspelt_label(line: Line) -> None:
    """A mistyped `Draw: 1` must not pass for a title."""
    written, colon, _ = line.text[:20].partition(":")
    written = written.strip()
    if not colon or written.lower() in ("name", "game") or re.search("[0-9]", written):
        return
    meant = get_close_matches(written.lower(), [*_LABELS, "game"], cutoff=0.75)
    if meant and meant[0] not in (written.lower(), "hand", "piles"):
        raise line.error(f"{written!r} is not a label: is it {meant[0].capitalize()!r}?")


def _labelled(line: Line) -> Field | None:
    """Without a colon, a line has a label only if its value fits: `Home alone` is a title."""
    if match := _NUMBERED.fullmatch(line.text):
        if not match["colon"] and count_cards(line.text)[1] == 0:  # Such as `7 of hearts`.
            return None
        label = f"{'foundation' if match['home'] else 'column'} {match['name']}"
    elif match := _NAMED.fullmatch(line.text):
        label = _LABELS.get(re.sub(r"[ _-]+", " ", match["name"].lower()), "")
    if not match or not label:
        return None
    value = match.groups()[-1].replace(_ORDER.get(label, "\n"), "").strip(" \t,;")
    if not match["colon"] and not line.text[0].isdigit():
        value = value.removeprefix("- ")  # As in `Column 1 - 7C`.
    if label == "points" and not re.search("[=:]|^none$", value, re.I):
        label = "score"
    size = int(match["size"]) if match["size"] else None
    if label in _ORDER and (count := _COUNT.fullmatch(value)):
        value, size = "", int(count[1])
    if match["name"].lower() in ("deck", "hand"):
        # These words may also label all 52 cards, or start a title.
        cards, other_words = count_cards(value)
        if cards > STOCK_SIZE or other_words > cards or not (match["colon"] or cards):
            return None
    field = Field(label, value, line, size)
    return field if match["colon"] or _value_fits(field) else None


def _value_fits(field: Field) -> bool:
    if field.holds_cards:
        return count_cards(field.value)[1] == 0 or looks_like_cards(field.value)
    if field.label == "columns":
        return not field.value
    if field.label == "points":
        return True
    return field.value.lower() in _FRENCH or bool(_NUMBER.fullmatch(field.value))
