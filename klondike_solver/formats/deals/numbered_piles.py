"""Klondike-Solver's piles `0:` to `12:`, which KSolve prints with names. Top cards come first."""

from ...game.deal import Deal
from ..lines import Line, Lines
from .fields import Field
from .piles import COLUMN_LABELS, deal_of

_LABELS = ("waste", *COLUMN_LABELS, "stock", *(f"foundation {n}" for n in range(1, 5)))
_NUMBERS = [str(number) for number in range(len(_LABELS))]
_NAMES = ["WASTE", *(f"TABLEAU {n}" for n in range(1, 8)), "STOCK"]
_NAMES += ["CLUBS", "DIAMONDS", "SPADES", "HEARTS"]


def starts(line: Line, lines: Lines, skip: int = 0) -> bool:
    if _name(line) == _NAMES[0]:  # A board may start like this too.
        return all(_name(lines.peek(skip + ahead)) == name for ahead, name in enumerate(_NAMES))
    return _name(line) == "0" and _name(lines.peek(skip + 8)) == "8"


def read(lines: Lines) -> Deal:
    fields = {}
    for label, *names in zip(_LABELS, _NUMBERS, _NAMES, strict=True):
        if _name(lines.peek()) not in names:
            continue  # Its cards, if it has any, will be missed.
        line = lines.take()
        face_up, *face_down = line.text.partition(":")[2].split("-")
        cards = face_up.split()
        if label != "stock":
            cards = [*(f"({card})" for card in face_down[::-1]), *cards[::-1]]
        else:
            cards += face_down
        fields[label] = Field(label, " ".join(cards), line)
    return deal_of(fields)


def _name(line: Line | None) -> str | None:
    return line.text.partition(":")[0].strip() if line and ":" in line.text else None
