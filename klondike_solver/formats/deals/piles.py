"""From the piles of a board, however they were labelled or drawn, to a position."""

from ...game.cards import FULL_DECK, UNKNOWN, Card
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.moves import COLUMNS
from ...game.position import STOCK_SIZE, Column, Position
from ..cards import read_cards
from ..lines import blaming, error_at
from .fields import Fields
from .layout import (
    as_opening,
    foundation_ranks,
    is_unmarked_opening,
    read_column,
    read_foundations,
    settle,
)

COLUMN_LABELS = [f"column {number}" for number in COLUMNS]
_NO_BRACKETS = str.maketrans("()[]<>", " " * 6)


def deal_of(fields: Fields, *, is_drawn_from_right: bool = False) -> Deal:
    if missing := [label for label in COLUMN_LABELS if label not in fields]:
        raise error_at(
            [field.line.number for field in fields.values()],
            f"{missing[0]} is missing: start its line with '{missing[0][-1]}:', even if empty",
        )
    try:
        return _deal(fields, is_drawn_from_right)
    except InputError as error:  # Perhaps `??` stands for one card, not two.
        halved = {name: f._replace(value=f.value.replace("??", "?")) for name, f in fields.items()}
        try:
            return _deal(halved, is_drawn_from_right)
        except InputError:
            raise error from None


def from_face_up_cards(cards: list[Card]) -> Deal:
    """The opening that shows these seven."""
    columns = tuple(Column((UNKNOWN,) * depth, (card,)) for depth, card in enumerate(cards))
    note = "these are taken as the seven face-up cards, and the other 45 as unknown"
    return Deal(Position(columns, (UNKNOWN,) * STOCK_SIZE), notes=(note,))


def _deal(fields: Fields, is_drawn_from_right: bool) -> Deal:
    columns: dict[str, Column] = {}
    piles: dict[str, list[Card]] = {}
    cards_by_line: dict[int, list[Card]] = {}
    notes = []
    for label, value, line, size in (field for field in fields.values() if field.holds_cards):
        with blaming(line.number):
            if label in COLUMN_LABELS:
                columns[label] = read_column(value)
                cards = [*columns[label].face_down, *columns[label].face_up]
            elif label.startswith("foundation"):
                cards = read_foundations(value)
            elif size and not value:
                cards = [UNKNOWN] * size
                notes.append(f"the {size} cards of the {label} are taken as unknown")
            else:
                cards = read_cards(value.translate(_NO_BRACKETS))
            if size not in (None, len(cards)):
                raise InputError(f"{label!r} is said to hold {size} cards, but has {len(cards)}")
        piles[label] = cards
        cards_by_line.setdefault(line.number, []).extend(cards)
    position = Position(
        tuple(columns[label] for label in COLUMN_LABELS),
        tuple(piles.get("stock", ()))[:: -1 if is_drawn_from_right else 1],
        tuple(piles.get("waste", ())),
        foundation_ranks(c for label in piles if label.startswith("found") for c in piles[label]),
    )
    rows = [fields[label] for label in COLUMN_LABELS]
    has_marks = any(mark in row.value for row in rows for mark in "([<|")
    if not has_marks and is_unmarked_opening(position.columns) and not any(position.foundations):
        position = position._replace(columns=as_opening(position.columns))
    unlisted = len(FULL_DECK) - len(position.cards())
    if unlisted >= len(FULL_DECK) - len(COLUMNS) - STOCK_SIZE and _shows_only_tops(position):
        opening = from_face_up_cards([up[0] for _, up in position.columns])
        position, notes = opening.start, list(opening.notes)
    elif "stock" not in piles and 0 < unlisted <= STOCK_SIZE - len(position.waste):
        position = position._replace(stock=(UNKNOWN,) * unlisted)
        notes.append(f"the board has no stock line, so a stock of {unlisted} is taken as unknown")
    start = settle(position, cards_by_line, [row.line.number for row in rows])
    return Deal(start, notes=tuple(notes))


def _shows_only_tops(position: Position) -> bool:
    is_bare = all((len(down), len(up)) == (0, 1) for down, up in position.columns)
    is_unseen = position.stock in ((), (UNKNOWN,) * STOCK_SIZE)
    return is_bare and is_unseen and not position.waste and not any(position.foundations)
