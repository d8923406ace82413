"""The board: any position in play, as a person types it from the screen."""

from dataclasses import replace
from itertools import count

from ...game.cards import FULL_DECK, Card, deck_line
from ...game.deal import Deal
from ...game.moves import COLUMNS
from ...game.position import Column, Position
from ...game.rules import Rules
from ...game.schema import MOST_DRAWN
from ..cards import count_cards, looks_like_cards, read_cards
from ..lines import Line, Lines, blaming, error_at, quoted
from . import pysol
from .fields import RULES, Field, field_of, refuse_misspelt_label
from .layout import (
    as_opening,
    foundation_ranks,
    foundation_tops,
    is_unmarked_opening,
    read_column,
    read_foundations,
    settle,
    write_column,
)

_COLUMN_LABELS = [f"column {number}" for number in COLUMNS]
_MOST_COUNTED = 999_999
_Fields = dict[str, Field]


def starts(line: Line, lines: Lines) -> bool:
    return not line.text.isdigit() and any(f.label not in RULES for f in _paragraph(lines))


def read(lines: Lines) -> Deal:
    fields = _take_fields(lines)
    if missing := [label for label in _COLUMN_LABELS if label not in fields]:
        raise error_at(
            [field.line.number for field in fields.values()],
            f"{missing[0]} is missing: start its line with '{missing[0][-1]}:', even if empty",
        )
    return with_rules(Deal(_position(fields)), fields)


def with_rules(deal: Deal, fields: _Fields) -> Deal:
    """The deal with the rules that these fields state, where it has none of its own."""
    if deal.draw is None and "draw" in fields:
        deal = replace(deal, draw=fields["draw"].number(1, MOST_DRAWN))
    if deal.worry_back is None and "worry-back" in fields:
        deal = replace(deal, worry_back=fields["worry-back"].yes_or_no())
    return deal


def write(deal: Deal, rules: Rules) -> str:
    position = deal.position(rules)
    if not deal.history:
        position = deal.start  # The Vegas stake is paid when the board is played, not written.
    rows = [] if deal.seed is None else [f"# {deal.dealer} deal {deal.seed}"]
    rows += [
        _row("Stock", deck_line(position.stock), "next card first"),
        _row("Waste", deck_line(position.waste), "top card last"),
        _row("Foundations", deck_line(foundation_tops(position))),
    ]
    for number, column in zip(COLUMNS, position.columns, strict=True):
        mark = "() " if is_unmarked_opening(position.columns) else ""
        rows.append(_row(number, mark + write_column(column, lambda c: f"({deck_line(c)})")))
    rows.append(_row("Passes used", position.recycles))
    if position.score:
        rows.append(_row("Score", position.score))
    if position.move_count:
        rows.append(_row("Moves", position.move_count))
    if deal.draw or deal.history or rules.draw != Rules.draw:
        rows.append(_row("Draw", rules.draw))
    if rules.worry_back:
        rows.append(_row("Worry-back", "yes"))
    return "\n".join(rows)


def _row(label: object, value: object, note: str = "") -> str:
    return f"{label}: {value}".rstrip() + (f"  # {note}" if note and value else "")


def _paragraph(lines: Lines) -> list[Field]:
    """The fields that come next, up to a blank line or a label's second use."""
    fields: _Fields = {}
    for skip in count():
        field = field_of(lines.peek(skip))
        if field is None or field.label in fields or (fields and field.line.follows_gap):
            break
        fields[field.label] = field
    return list(fields.values())


def _take_fields(lines: Lines) -> _Fields:
    fields: _Fields = {}
    last = None
    while line := lines.peek():
        has_columns = all(label in fields for label in _COLUMN_LABELS)
        if field := field_of(line):
            if has_columns and _starts_another_board(field, lines, fields):
                break
            _check_label(field, fields)
            last = field
        elif last and _continues(line, last, fields):
            last = last._replace(value=f"{last.value} {line.text}")
        elif has_columns:
            break
        else:
            refuse_misspelt_label(line)
            raise line.error(f"{quoted(line.text)} has no label, such as 'Stock:' or '1:'")
        fields[last.label] = last
        lines.take()
    return fields


def _starts_another_board(field: Field, lines: Lines, fields: _Fields) -> bool:
    if not field.line.follows_gap:
        return field.label == next(iter(fields)) or pysol.starts(field.line, lines)
    paragraph = _paragraph(lines)
    if all(field.label in RULES for field in paragraph):  # They head whatever deal is next.
        after = lines.peek(len(paragraph))
        following = field_of(after)
        return after is not None and (following is None or following.label in fields)
    return any(field.label in fields for field in paragraph)


def _check_label(field: Field, fields: _Fields) -> None:
    if field.label in fields:
        first = fields[field.label].line.number
        raise error_at([first, field.line.number], f"{field.label!r} is given twice")
    if field.is_column and field.label not in _COLUMN_LABELS:
        raise field.line.error(f"there is no {field.label}: they are numbered 1 to 7")
    if field.label == "columns" and field.value:
        raise field.line.error("put each column on a line of its own, from '1:' to '7:'")
    if field.label == "scoring":
        raise field.line.error("a board does not set the scoring: give it with --scoring")
    if field.label == "passes":
        raise field.line.error(
            "'Passes' could be those used or those allowed: "
            "write 'Passes used', and give a limit with --passes"
        )


def _continues(line: Line, last: Field, fields: _Fields) -> bool:
    """Is this more cards for the pile above, and not a deck line after the board?"""
    if not last.holds_cards or ":" in line.text or not looks_like_cards(line.text):
        return False
    return _card_count(fields) + count_cards(line.text)[0] < 1.5 * len(FULL_DECK)


def _card_count(fields: _Fields) -> int:
    piles = [field.value.replace("??", "?") for field in fields.values() if field.holds_cards]
    return sum(count_cards(pile)[0] for pile in piles)


def _position(fields: _Fields) -> Position:
    position, cards_by_line = _lay_out(fields)
    if len(position.cards()) > len(FULL_DECK):  # Perhaps `??` stands for one card, not two.
        halved = {name: f._replace(value=f.value.replace("??", "?")) for name, f in fields.items()}
        if len((other := _lay_out(halved))[0].cards()) == len(FULL_DECK):
            position, cards_by_line = other
    columns = [fields[label] for label in _COLUMN_LABELS]
    has_marks = any(mark in column.value for column in columns for mark in "([<|")
    if not has_marks and is_unmarked_opening(position.columns) and not any(position.foundations):
        position = position._replace(columns=as_opening(position.columns))
    return settle(position, cards_by_line, [column.line.number for column in columns])


def _lay_out(fields: _Fields) -> tuple[Position, dict[int, list[Card]]]:
    columns: dict[str, Column] = {}
    piles: dict[str, list[Card]] = {}
    for label, value, line in fields.values():
        with blaming(line.number):
            if label in _COLUMN_LABELS:
                columns[label] = read_column(value)
                piles[label] = [*columns[label].face_down, *columns[label].face_up]
            elif label == "foundations":
                piles[label] = read_foundations(value)
            elif label in ("stock", "waste"):
                piles[label] = read_cards(value.translate(str.maketrans("()[]<>", " " * 6)))
    position = Position(
        tuple(columns[label] for label in _COLUMN_LABELS),
        tuple(piles.get("stock", ())),
        tuple(piles.get("waste", ())),
        foundation_ranks(piles.get("foundations", ())),
        recycles=_recycles(fields),
        score=_optional_number(fields, "score", -_MOST_COUNTED),
        move_count=_optional_number(fields, "moves", 0),
    )
    return position, {fields[label].line.number: cards for label, cards in piles.items()}


def _recycles(fields: _Fields) -> int:
    used = _optional_number(fields, "passes used", 0)
    if "pass" not in fields:
        return used
    current = fields["pass"].number(1, _MOST_COUNTED)
    if "passes used" in fields and current != used + 1:
        raise fields["pass"].line.error(f"with {used} used, this is pass {used + 1}, not {current}")
    return current - 1


def _optional_number(fields: _Fields, label: str, least: int) -> int:
    if label not in fields or not fields[label].value:
        return 0
    return fields[label].number(least, _MOST_COUNTED)
