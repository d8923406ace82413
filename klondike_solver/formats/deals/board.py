"""The board: any position in play, as a person types it from the screen."""

import re
from dataclasses import replace
from itertools import count

from ...game.cards import FULL_DECK, UNKNOWN, deck_line
from ...game.deal import Deal
from ...game.moves import COLUMNS
from ...game.notebook import Notebook
from ...game.rules import Rules
from ..cards import count_cards, looks_like_cards
from ..lines import Line, Lines, quoted
from ..statements import RULES
from . import drawings, notebook, numbered_piles, pysol, reports
from .facts import rules_worth_stating, with_facts
from .fields import Field, Fields, add_field, field_of, fields_of, refuse_misspelt_label
from .layout import foundation_tops, is_unmarked_opening, write_column
from .piles import COLUMN_LABELS, deal_of

_SIGODEN_COLUMN = re.compile(r"tableau[1-7]:", re.I)
_SIGODEN_HABIT = re.compile(r"^drawcount:|[♣♦♥♠](?:\w\w?[♣♦♥♠]|\|\w)|: *+\|\w", re.I)
_NEXT_CARD_LAST = "(next card last)"


def starts(line: Line, lines: Lines) -> bool:
    """Statements right above a board are part of it."""
    skip = 0
    while (field := field_of(lines.peek(skip))) and field.is_statement and skip < 100:
        skip += 1
        if (following := lines.peek(skip)) and following.follows_gap:
            return False
    if skip and _is_another_format(lines, skip):
        return False
    return drawings.starts(lines, skip) or bool(field and not line.text.isdigit())


def read(lines: Lines) -> Deal:
    fields = _take_fields(lines)
    stock = fields.get("stock")
    if _is_sigodens(fields):  # It leaves out the empty piles.
        line = next(iter(fields.values())).line
        empty = {label: Field(label, "", line) for label in (*COLUMN_LABELS, "stock")}
        return with_facts(deal_of(empty | fields, is_drawn_from_right=True), fields)
    is_reversed = stock is not None and _NEXT_CARD_LAST in stock.value
    if stock and is_reversed:
        fields["stock"] = stock._replace(value=stock.value.replace(_NEXT_CARD_LAST, ""))
    deal = replace(deal_of(fields, is_drawn_from_right=is_reversed), stock_seen=True)
    if stock and len({*deal.start.stock} - {UNKNOWN}) > 1 and not _tells_order(stock, fields):
        deal = deal.noting(
            f"{deal.start.stock[0]} is taken as the next card of the stock: if it is drawn from "
            f"its other end, write it as 'Stock: ... {_NEXT_CARD_LAST}'"
        )
    return notebook.read_after(with_facts(deal, fields), lines)


def write(deal: Deal, rules: Rules) -> str:
    position = deal.position(rules)
    if not deal.history:  # The Vegas stake is paid when the board is played, not written.
        position = deal.scored_by(rules).start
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
    written = set()
    if "draw" in deal.stated_rules or deal.history:
        written.add("draw")
    if position.score or position.move_count:
        written.add("scoring")
    return "\n".join([*rows, *stated_rules(rules, written)])


def stated_rules(rules: Rules, even_if_usual: set[str]) -> list[str]:
    written = rules_worth_stating(rules) | even_if_usual
    return [
        _row(label.capitalize(), option.write(getattr(rules, option.name)))
        for label, option in RULES.items()
        if option.name in written
    ]


def write_notebook(game: Notebook) -> str:
    heading = "# A game with klondike coach: the board at its start, as far as it is known by now."
    start = write(replace(game, history=()), game.rules)
    return "\n".join([heading, start, *notebook.write_entries(game)])


def _row(label: object, value: object, note: str = "") -> str:
    return f"{label}: {value}".rstrip() + (f"  # {note}" if note and value else "")


def _is_sigodens(fields: Fields) -> bool:
    """The boards of sigoden/klondike look like ours, but their stock is drawn from the right."""
    columns = [field.line.text for field in fields.values() if field.is_column]
    is_labelled_so = bool(columns) and all(map(_SIGODEN_COLUMN.match, columns))
    return is_labelled_so and any(_SIGODEN_HABIT.search(f.line.text) for f in fields.values())


def _tells_order(stock: Field, fields: Fields) -> bool:
    """Does the board say which end is drawn, in words or by having our own labels?"""
    is_ours = stock.line.text[:6].lower() == "stock:" and fields["column 1"].line.text[:2] == "1:"
    return is_ours or "(next card " in stock.line.text + stock.value


def _is_another_format(lines: Lines, skip: int = 0) -> bool:
    line = lines.peek(skip)
    others = (pysol.starts, numbered_piles.starts)
    return line is not None and any(starts(line, lines, skip) for starts in others)


def _paragraph(lines: Lines) -> list[Field]:
    """The fields that come next, up to a blank line or a label's second use."""
    fields: Fields = {}
    for skip in count():
        field = field_of(lines.peek(skip))
        if field is None or field.label in fields or (fields and field.line.follows_gap):
            break
        fields[field.label] = field
    return list(fields.values())


def _take_fields(lines: Lines) -> Fields:
    fields: Fields = {}
    last = None
    while (line := lines.peek()) and not reports.is_next(lines) and not notebook.is_entry(line):
        has_columns = all(label in fields for label in COLUMN_LABELS)
        has_columns = has_columns or ("draw" in fields and _is_sigodens(fields))
        if not any(field.is_column for field in fields.values()) and drawings.starts(lines):
            for field in drawings.take(lines):
                add_field(fields, field)
            last = None
            continue
        if found := fields_of(line):
            if has_columns and _starts_another_board(found[0], lines, fields):
                break
            for last in found:
                _check_label(last)
                add_field(fields, last)
        elif last and _continues(line, last, fields):
            last = fields[last.label] = last._replace(value=f"{last.value} {line.text}")
        elif has_columns and ("stock" in fields or not _is_loose_pile(line)):
            break
        else:
            refuse_misspelt_label(line)
            raise line.error(f"{quoted(line.text)} has no label, such as 'Stock:' or '1:'")
        lines.take()
    return fields


def _starts_another_board(field: Field, lines: Lines, fields: Fields) -> bool:
    if not field.line.follows_gap:
        first = next(iter(fields.values()))
        is_followed = field.holds_cards or any(f.holds_cards for f in _paragraph(lines))
        return (field.label == first.label and is_followed) or _is_another_format(lines)
    paragraph = _paragraph(lines)
    if all(f.label in RULES or f.label == "seed" for f in paragraph):  # They head the next deal.
        after = lines.peek(len(paragraph))
        following = field_of(after)
        return after is not None and (following is None or following.label in fields)
    piles = [f for f in paragraph if f.holds_cards]
    return any(f.label in fields for f in piles or paragraph)


def _check_label(field: Field) -> None:
    if field.is_column and field.label not in COLUMN_LABELS:
        raise field.line.error(f"there is no {field.label}: they are numbered 1 to 7")
    if field.label == "columns" and field.value:
        raise field.line.error("put each column on a line of its own, from '1:' to '7:'")


def _is_loose_pile(line: Line) -> bool:
    """Is this a pile with no label? If it is the stock, that must not be taken as unknown."""
    return looks_like_cards(line.text) and count_cards(line.text)[0] < len(FULL_DECK) / 2


def _continues(line: Line, last: Field, fields: Fields) -> bool:
    """Is this more cards for the pile above, and not a deck line after the board?"""
    if not last.holds_cards or ":" in line.text or not looks_like_cards(line.text):
        return False
    piles = [field.value for field in fields.values() if field.holds_cards]
    cards = sum(count_cards(pile)[0] for pile in [*piles, line.text])
    return cards < 1.5 * len(FULL_DECK)
