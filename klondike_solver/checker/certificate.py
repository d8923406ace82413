"""A certificate, and its text."""

import re
from typing import NamedTuple

from ..game.cards import Card
from ..game.errors import InputError
from .facts import Facts, Knot
from .sets import CARD, Cards, each, set_of

HEADING = "klondike certificate 2"
_READABLE = ("klondike certificate 1", HEADING)
MOST_BYTES = 8 << 20

_SET, _CARDS = "[0-9a-f]{1,16}", "((?: [2-9ATJQK][CDHS]){0,52})"
_CLAIM = re.compile(
    rf"(?:start|((?:{_SET} ){{3}}|(?:{_SET} ){{5}})([0-9]{{1,4}}) (-?[0-9]{{1,9}})) ?: "
    rf"(?:moves|knot{_CARDS} /{_CARDS})",
    re.IGNORECASE | re.ASCII,
)


class Place(NamedTuple):
    """A position, as far as the checker tells one from another. The fields are those of `Facts`."""

    moved: Cards
    home: Cards
    reach: Cards
    recycles: int
    credit: int


class Claim(NamedTuple):
    """This position is lost, or all that these facts describe."""

    place: Facts | Place | None  # None for the start.
    knot: Knot | None  # None if its reason is that every move leads to another claim.


def write_certificate(claims: list[Claim]) -> str:
    return "\n".join([HEADING, *map(_line, claims), ""])


def _line(claim: Claim) -> str:
    place = "start"
    if claim.place is not None:
        *sets, recycles, credit = claim.place
        place = " ".join([*map("{:x}".format, sets), str(recycles), str(credit)])
    if claim.knot is None:
        return f"{place}: moves"
    leaving, homing = ("".join(f" {CARD[card]}" for card in each(cards)) for cards in claim.knot)
    return f"{place}: knot{leaving} /{homing}"


def read_certificate(text: str) -> list[Claim]:
    if len(text) > MOST_BYTES:
        raise InputError(f"the certificate is larger than the limit of {MOST_BYTES >> 20} MiB")
    tidied = (" ".join(line.partition("#")[0].split()) for line in text.split("\n"))
    lines = ((number, line) for number, line in enumerate(tidied, 1) if line)
    _, heading = next(lines, (0, ""))
    if heading.lower() not in _READABLE:
        if re.fullmatch(r"klondike certificate [0-9]{1,9}", heading.lower()):
            raise InputError(f"this is a {heading}, and only versions 1 and 2 can be read: upgrade")
        raise InputError(f"this is not a certificate: it does not begin with {HEADING!r}")
    return [_claim(number, line) for number, line in lines]


def _claim(number: int, line: str) -> Claim:
    if not (match := _CLAIM.fullmatch(line)):
        raise InputError(f"line {number} of the certificate is damaged: {line[:60]!r}")
    sets, recycles, credit, leaving, homing = match.groups()
    place: Facts | Place | None = None
    knot = None
    if sets is not None:
        fields = [*(int(cards, 16) for cards in sets.split()), int(recycles), int(credit)]
        place = Place(*fields) if len(fields) == len(Place._fields) else Facts(*fields)
    if leaving is not None:
        knot = Knot(
            *(set_of(map(Card.parse, cards.upper().split())) for cards in (leaving, homing))
        )
    return Claim(place, knot)
