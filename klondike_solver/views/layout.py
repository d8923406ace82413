"""A position as it lies on the table."""

from itertools import zip_longest

from ..game.cards import SUITS, Card
from ..game.deal import Deal
from ..game.moves import COLUMNS
from ..game.position import Cards, Position
from ..game.rules import Rules, describe_rules
from .text import faint, strong
from .words import card_name, describe_deal, describe_score

_CELL = 7
_CARDS_IN_A_ROW = 12
_LABEL = len("Foundations  ")


def describe_heading(deal: Deal, rules: Rules) -> str:
    return f"{strong(describe_deal(deal))}: {describe_rules(rules)}"


def describe_table(deal: Deal, rules: Rules, as_seen: Position | None = None) -> str:
    """The deal's name and rules, and the position that it has reached."""
    position = as_seen or deal.position(rules)
    heading = describe_heading(deal, rules)
    return "\n".join([heading, "", *_columns(position), "", *_other_piles(position, rules)])


def _columns(position: Position) -> list[str]:
    piles = [
        [faint(f"({card_name(card)})".rjust(_CELL)) for card in column.face_down]
        + [f"{card_name(card)} ".rjust(_CELL) for card in column.face_up]
        for column in position.columns
    ]
    rows = ["".join(row).rstrip() for row in zip_longest(*piles, fillvalue=" " * _CELL)]
    return ["".join(f"{number} ".rjust(_CELL) for number in COLUMNS).rstrip(), *rows]


def _other_piles(position: Position, rules: Rules) -> list[str]:
    tops = zip(position.foundations, SUITS, strict=True)
    entries = {
        "Stock": _rows_of(position.stock, "next card first"),
        "Waste": _rows_of(position.waste, "top card last"),
        "Foundations": _rows_of(tuple(Card(rank, suit) for rank, suit in tops if rank)),
    }
    if position.recycles:
        allowed = f" of {rules.passes}" if rules.passes else ""
        entries["Pass"] = [f"{position.recycles + 1}{allowed}"]
    if position.score:
        entries["Score"] = [describe_score(position.score, rules)]
    if position.move_count:
        entries["Moves"] = [str(position.move_count)]
    if (position.score or position.move_count) and rules.scoring == Rules.scoring:
        entries["Scoring"] = [rules.scoring]  # The heading names any other.
    return [
        f"{'' if index else label:{_LABEL}}{row}"
        for label, rows in entries.items()
        for index, row in enumerate(rows)
    ]


def _rows_of(cards: Cards, order: str = "") -> list[str]:
    starts = range(0, len(cards), _CARDS_IN_A_ROW)
    rows = [" ".join(map(card_name, cards[start : start + _CARDS_IN_A_ROW])) for start in starts]
    if order and len(cards) > 1:
        rows[0] += f"  {faint(f'({order})')}"
    return rows
