"""The deck line: 52 cards in dealing order, on one line or several."""

import re

from ...game.cards import FULL_DECK, UNKNOWN, Card, deck_line
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.rules import Rules
from ..cards import count_cards, looks_like_cards, read_cards
from ..lines import Line, Lines, blaming, error_at, quoted
from .fields import field_of, refuse_misspelt_label
from .layout import lines_at_fault, opening_deck, with_last_card_inferred

_DECK_SIZE = len(FULL_DECK)
_CARDS_BY_NAME = {str(card): card for card in FULL_DECK}
_LABEL = re.compile(r"[^:]{1,80}:|[0-9]{1,20}[.),;\t]")
_LIST_BRACKETS = re.compile(r"^\[(?!.*\].)|(?<!.\[)\]$")


def read_plain(line: Line) -> Deal | None:
    """A deal written just as `write` does. Files of these are long, so they get a quick path."""
    words = line.text.split()
    if len(words) == _DECK_SIZE and _CARDS_BY_NAME.keys() == set(words):
        return Deal.from_deck([_CARDS_BY_NAME[word] for word in words])
    return None


def starts(line: Line, _: Lines) -> bool:
    if _label_length(line):
        return True
    return not field_of(line) and (line.text == "[" or looks_like_cards(line.text))


def read(lines: Lines) -> Deal:
    cards_by_line: dict[int, list[Card]] = {}
    cards: list[Card] = []
    while len(cards) < _DECK_SIZE and (line := lines.peek()):
        if cards_by_line and not _continues(line, len(cards)):
            break
        cards_by_line[line.number] = _read_line(lines.take())
        cards += cards_by_line[line.number]
    if (line := lines.peek() if len(cards_by_line) > 1 else None) and line.text == "]":
        lines.take()
    if ",1,2,3,4,5,6,7," in f",{','.join(str(len(row)) for row in cards_by_line.values())},":
        raise error_at(
            cards_by_line,
            "these look like columns, but a deck line goes across them: "
            "start the columns with '1:' to '7:', and the stock with 'Stock:'",
        )
    try:
        if UNKNOWN in cards:
            return Deal.from_deck(with_last_card_inferred(cards)(tuple(cards)))
        return Deal.from_deck(cards)
    except InputError as error:
        raise error_at(lines_at_fault(cards_by_line), str(error)) from None


def write(deal: Deal, _: Rules) -> str:
    return deck_line(opening_deck(deal, "deck"))


def _label_length(line: Line) -> int:
    """Of the `Deck:` or `12.` before a line that is too long to be anything but a deck."""
    label = _LABEL.match(line.text)
    return label.end() if label and count_cards(line.text[label.end() :])[0] > 40 else 0


def _continues(line: Line, so_far: int) -> bool:
    """A deck that is a few cards short must not run on into the next one."""
    cards, other_words = count_cards(line.text)
    if cards > _DECK_SIZE // 2 and so_far + cards > _DECK_SIZE + 3:
        return False
    return not field_of(line) and (cards > 0 or other_words == 1)


def _read_line(line: Line) -> list[Card]:
    text = _LIST_BRACKETS.sub("", line.text[_label_length(line) :].strip())
    if ":" in text:
        refuse_misspelt_label(line)
        raise line.error(f"{quoted(text.partition(':')[0])} is not a label of a board")
    if re.search(r"[][()<>]", text):
        raise line.error(
            "a deck line has no brackets: for a board, start the columns with '1:' to '7:'"
        )
    with blaming(line.number):
        return read_cards(text)
