"""The XML of a KPat save, to and from a list of states."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from ...game.cards import FULL_DECK, SUITS, Card
from ...game.errors import InputError
from ..lines import error_at, quoted
from ..text import MOST_MOVES

COLUMN_PILES = tuple(f"play{index}" for index in range(7))
FOUNDATION_PILES = tuple(f"target{index}" for index in range(4))
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_NESTING = ("kpat-game", "state", "move", "card")
_Attributes = dict[str, str]


class Placement(NamedTuple):
    """These cards go into a pile from `place` up. `turns` has True for those that turn face up."""

    pile: str
    place: int
    cards: list[Card]
    turns: dict[Card, bool]


class State(NamedTuple):
    line: int
    placements: list[Placement]


def parse_save(text: str, first_line: int) -> tuple[_Attributes, list[State]]:
    """The root's attributes, and the states up to the current one: the rest were undone."""
    reader = _Reader(first_line)
    try:
        reader.parser.Parse(text.encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        raise error_at([reader.line], f"broken XML: {expat.ErrorString(error.code)}") from None
    except InputError as error:
        raise error_at([reader.line], str(error)) from None
    if not reader.states:
        raise error_at([first_line], "this KPat save holds no cards")
    return reader.attributes, reader.states[: reader.states_played]


def write_save(draw: int, deal_number: int | None, states: list[list[Placement]]) -> str:
    number_attribute = f' deal-number="{deal_number}"' if deal_number else ""
    rows = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<kpat-game game-type="klondike" game-type-options="{draw}"{number_attribute}>',
    ]
    for number, placements in enumerate(states, 1):
        rows.append('\t<state current="true">' if number == len(states) else "\t<state>")
        rows += (row for placement in placements for row in _move_element(placement))
        rows.append("\t</state>")
    return "\n".join([*rows, "</kpat-game>"])


def _move_element(placement: Placement) -> Iterator[str]:
    yield f'\t\t<move pile="{placement.pile}" position="{placement.place}">'
    for card in placement.cards:
        names = f'suit="{_SUIT_NAMES[card.suit]}" rank="{_RANK_NAMES[card.rank - 1]}"'
        if card in placement.turns:
            names += f' turn="face-{"up" if placement.turns[card] else "down"}"'
        yield f'\t\t\t<card id="{_card_id(card):07}" {names}/>'
    yield "\t\t</move>"


def _card_id(card: Card) -> int:
    rank, suit = card.rank - 1, SUITS.index(card.suit)
    return 65536 * (4 * rank + suit) + 256 * suit + card.rank


_CARDS_BY_ID = {_card_id(card): card for card in FULL_DECK}


class _Reader:
    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.attributes: _Attributes = {}
        self.states: list[State] = []
        self.states_played: int | None = None
        self.depth = 0
        self.parser = expat.ParserCreate("utf-8")
        self.parser.StartDoctypeDeclHandler = self.check_doctype
        self.parser.StartElementHandler = self.open
        self.parser.EndElementHandler = self.close
        self.parser.CharacterDataHandler = self.check_text

    @property
    def line(self) -> int:
        return self.first_line + self.parser.CurrentLineNumber - 1

    def check_doctype(self, _: str, system: str | None, public: str | None, inline: bool) -> None:
        """With no declarations, there is no entity to expand."""
        if system or public or inline:
            raise InputError("XML entities and other declarations are refused: KPat writes none")

    def check_text(self, text: str) -> None:
        if text.strip():
            raise InputError(f"broken XML: {quoted(text.strip())} is outside any tag")

    def open(self, name: str, attributes: _Attributes) -> None:
        if self.depth == 0:
            _check_root(name, attributes)
            self.attributes = attributes
        elif (name,) != _NESTING[self.depth : self.depth + 1]:
            raise InputError(f"a KPat save has no {quoted(name)} element here")
        elif name == "state":
            self.open_state(attributes)
        elif name == "move":
            place = _whole_number(attributes, "position")
            self.states[-1].placements.append(Placement(attributes.get("pile", ""), place, [], {}))
        else:
            self.add_card(attributes)
        self.depth += 1

    def close(self, _: str) -> None:
        self.depth -= 1

    def open_state(self, attributes: _Attributes) -> None:
        if len(self.states) > MOST_MOVES:
            raise InputError(f"a game is limited to {MOST_MOVES:,} moves")
        self.states.append(State(self.line, []))
        if attributes.get("current") == "true" and self.states_played is None:
            self.states_played = len(self.states)

    def add_card(self, attributes: _Attributes) -> None:
        card = _CARDS_BY_ID.get(_whole_number(attributes, "id"))
        if card is None:
            raise InputError(f"no card has the id {attributes['id']}")
        placement = self.states[-1].placements[-1]
        placement.cards.append(card)
        if "turn" in attributes:
            placement.turns[card] = attributes["turn"] == "face-up"


def _check_root(name: str, attributes: _Attributes) -> None:
    if name == "dealer":
        raise InputError("this is KPat's old save format: load it in a newer KPat and save again")
    if name != "kpat-game":
        raise InputError(f"this XML is not a KPat save: its root is {quoted(name)}")
    if (game := attributes.get("game-type", "")) != "klondike":
        raise InputError(f"this is a KPat save of {quoted(game)}, not of klondike")


def _whole_number(attributes: _Attributes, name: str) -> int:
    value = attributes.get(name, "").strip()
    if not re.fullmatch("[0-9]{1,9}", value):
        raise InputError(f"the {name} must be a whole number, not {quoted(value)}")
    return int(value)
