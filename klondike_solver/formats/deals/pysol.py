"""Board text, as pysol_cards, Klondike-Solver and KSolve write it: `Talon:`, then the columns."""

import re

from ...game.cards import RANKS, SUITS, Card, deck_line
from ...game.deal import Deal
from ...game.moves import COLUMNS
from ...game.position import STOCK_SIZE, Cards, Column, Position
from ...game.rules import Rules
from ..cards import count_cards, looks_like_cards, read_cards
from ..lines import Line, Lines, blaming
from .fields import field_of
from .layout import (
    as_opening,
    foundation_ranks,
    is_unmarked_opening,
    read_column,
    read_foundations,
    require_distinct_from_opening,
    settle,
    write_column,
)

_TALON = re.compile(r"(talon|nalot|nolat)\s*:(.*)", re.I)
_FOUNDATIONS_ORDER = "HCDS"


def starts(line: Line, lines: Lines, skip: int = 0) -> bool:
    """A board may call its stock the talon too, but has labels on the lines that follow."""
    skip += bool((field := field_of(line)) and field.label == "foundations")
    talon = lines.peek(skip)
    if talon is None or not _TALON.match(talon.text):
        return False
    return not any(field_of(lines.peek(skip + ahead)) for ahead in (1, 2, 3))


def read(lines: Lines) -> Deal:
    cards_by_line: dict[int, list[Card]] = {}
    line = lines.take()
    foundations: list[Card] = []
    if (field := field_of(line)) and field.label == "foundations":
        with blaming(line.number):
            cards_by_line[line.number] = foundations = read_foundations(field.value)
        line = lines.take()
    label, _, talon = line.text.partition(":")
    stock, waste = _read_talon(line, talon, lines)
    cards_by_line[line.number] = stock + waste

    columns = {}
    has_brackets = False
    for number in COLUMNS:
        row = lines.peek()
        if row is None or not (row.text.startswith(":") or looks_like_cards(row.text)):
            raise (row or line).error(f"column {number} is missing: 7 lines follow {label}:")
        column = _read_column(lines.take(), is_reversed=label.strip().lower() != "talon")
        columns[row.number] = column
        has_brackets |= "<" in row.text
        cards_by_line[row.number] = [*column.face_down, *column.face_up]

    laid_out = tuple(columns.values())
    unmarked = [Column((), down + up) for down, up in laid_out]
    if not has_brackets and not foundations and is_unmarked_opening(unmarked):
        laid_out = as_opening(unmarked)
    position = Position(laid_out, tuple(stock), tuple(waste), foundation_ranks(foundations))
    return Deal(settle(position, cards_by_line, list(columns)))


def write(deal: Deal, rules: Rules) -> str:
    """Klondike-Solver needs the `: ` before a column, or it silently solves another game."""
    position = deal.position(rules)
    require_distinct_from_opening(position, "pysol")
    columns = [
        f": {write_column(column, _in_angle_brackets)}".rstrip() for column in position.columns
    ]
    if len(position.stock) == STOCK_SIZE and _is_dealt(position.columns):
        return "\n".join([f"Talon: {deck_line(position.stock)}", *columns])
    tops = dict(zip(SUITS, position.foundations, strict=True))
    foundations = " ".join(f"{suit}-{('0' + RANKS)[tops[suit]]}" for suit in _FOUNDATIONS_ORDER)
    talon = [*position.waste[::-1], "==>", *position.stock, "<=="]
    rows = [f"Foundations: {foundations}", f"Talon: {' '.join(map(str, talon))}"]
    return "\n".join([*rows, *columns])


def _in_angle_brackets(cards: Cards) -> str:
    return " ".join(f"<{card}>" for card in cards)


def _is_dealt(columns: tuple[Column, ...]) -> bool:
    return [(len(down), len(up)) for down, up in columns] == [(n - 1, 1) for n in COLUMNS]


def _read_talon(line: Line, text: str, lines: Lines) -> tuple[list[Card], list[Card]]:
    with blaming(line.number):
        waste, arrow, rest = text.partition("==>")
        if arrow:
            return read_cards(rest.replace("<==", " ", 1)), read_cards(waste)[::-1]
        stock = read_cards(text)
    while (more := lines.peek()) and _is_rest_of_stock(more, len(stock)):
        with blaming(more.number):
            stock += read_cards(lines.take().text)
    return stock, []


def _is_rest_of_stock(line: Line, so_far: int) -> bool:
    """Column 1 of an opening is a single card, so a longer line is a wrapped talon."""
    return 1 < count_cards(line.text)[0] <= STOCK_SIZE - so_far and not set(line.text) & set(":<")


def _read_column(line: Line, *, is_reversed: bool) -> Column:
    with blaming(line.number):
        text = line.text.removeprefix(":")
        if not is_reversed:
            return read_column(text)
        cards = read_cards(re.sub("[<>]", " ", text))
        return Column(tuple(cards[:0:-1]), tuple(cards[:1]))
