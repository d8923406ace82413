"""Deals in JSON: one object or a list of them, Solvitaire's or those of our own `--json`."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...game.deal import Deal
from ...game.errors import InputError
from ...game.schema import RULE_NAMES, RULE_OPTIONS
from ..lines import Line, Lines, blaming, error_at, quoted
from . import solvitaire
from .facts import with_facts, with_number
from .fields import Fields, add_field, fields_of
from .headings import skip_heading

_TRAILING_COMMA = re.compile(r'(?<=["\]}]),(?=\s*+(?:[]}]|$))')
_RULE_KEYS = {name.replace("_", " ") for name in RULE_NAMES}
_OUR_KEYS = {"deck", "text", "dealer", "seed", *_RULE_KEYS}
_OUR_LIST_KEYS = {
    "deals",
    "winnable",
    "unwinnable",
    "unknown",
    "other grades",
    "stopped by",
    "notes",
}
_Parse = Callable[..., Deal]


def starts(line: Line, lines: Lines) -> bool:
    following = lines.peek(1) if line.text == "[" else None
    return bool(re.match(r"\[?\s*\{", (following or line).text))


def read(lines: Lines, parse_text: _Parse) -> list[Deal]:
    """A list with its brackets on lines of their own may be long, and is read an item at a time."""
    depth = 0

    def closes(source: str) -> bool:
        nonlocal depth
        depth += sum(map(source.count, "{[")) - sum(map(source.count, "}]"))
        return depth <= 0

    if (line := lines.peek()) and line.text == "[":
        lines.take()
    first, text = lines.take_document(closes)
    if (line := lines.peek()) and line.text == "]":
        lines.take()
    try:
        strict = _TRAILING_COMMA.sub("", text)
        document = json.loads(strict, object_pairs_hook=_object, parse_int=str, parse_float=_whole)
    except InputError as error:
        raise error_at([first], str(error)) from None
    except json.JSONDecodeError as error:
        raise error_at([first + error.lineno - 1], f"broken JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise error_at([first], "the JSON is nested too deeply to be a deal") from None
    items = document.get("deals", [document]) if isinstance(document, dict) else document
    if not isinstance(items, list) or not items or not all(isinstance(i, dict) for i in items):
        raise error_at([first], "each deal must be a JSON object, and there must be at least one")
    deals = [_deal(item, first, text, parse_text) for item in items]
    if isinstance(document, dict) and "deals" in document:
        unread = {key: document[key] for key in document.keys() - _OUR_LIST_KEYS}
        deals[0] = deals[0].noting(*map(skip_heading, _as_lines(unread, first)))
    return deals


def _as_lines(members: dict[str, Any], first: int) -> list[Line]:
    given = (key for key in sorted(members) if members[key] not in (None, "", []))
    return [Line(first, f"{key}: {members[key]}", "") for key in given]


def _deal(members: dict[str, Any], first: int, text: str, parse_text: _Parse) -> Deal:
    if solvitaire.COLUMNS_KEY in members or not members.keys() & {"deck", "text"}:
        deal, unread = solvitaire.read(members, first, text), members.keys() - solvitaire.KEYS
    else:
        with blaming(first):
            deal = _our_deal(members, parse_text)
        is_our_answer = "verdict" in members or members.keys() >= _RULE_KEYS - {"points"}
        unread = set() if is_our_answer else members.keys() - _OUR_KEYS
    fields: Fields = {}
    notes = []
    for line in _as_lines({key: members[key] for key in unread}, first):
        stated = [field for field in fields_of(line) if field.is_statement]
        for field in stated:
            add_field(fields, field)
        if not stated:
            notes.append(skip_heading(line))
    return with_facts(deal, fields).noting(*notes)


def _our_deal(members: dict[str, Any], parse_text: _Parse) -> Deal:
    """`text` is the position reached, unless it is a seed. `deck` is the deal as it began."""
    deck, text = members.get("deck"), members.get("text")
    if isinstance(deck, list):
        deck = " ".join(map(str, deck))
    sources = [s for s in (text, deck) if isinstance(s, str) and s and s != members.get("seed")]
    if not sources:
        raise InputError('this JSON has no cards: its "deck" and "text" are empty')
    if any("\\" in source for source in sources):
        raise InputError("the JSON is nested too deeply to be a deal")
    if "dealer" in members:  # We wrote it, so its deck goes in rows.
        parse_text = partial(parse_text, deck_order="rows")
    try:
        deal, *others = map(parse_text, sources)
    except InputError as error:
        raise InputError(f'within its "deck" or "text", {error}') from None
    if deal.start.deck and any(other.start.deck != deal.start.deck for other in others):
        raise InputError('"deck" and "text" are different deals')
    dealer = str(members.get("dealer")).lower().strip(" .")
    deal = with_number(deal, str(members.get("seed")), (dealer,)) or deal
    for option in RULE_OPTIONS:
        if (key := option.name.replace("_", " ")) in members:
            value = members[key]
            value = option.read(value) if isinstance(value, str) else option.checked(value)
            if deal.stated_rules.get(option.name, value) != value and "<kpat" not in sources[0]:
                raise InputError(f'"{option.name}" and "text" disagree')
            deal = deal.stating(**{option.name: value})
    return deal


def _whole(number: str) -> str:
    return number.removesuffix(".0")


def _object(members: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for written, value in members:
        key = written.strip().lower().replace("_", " ")
        key = "foundations" if key == "foundation" else key
        if key == "points" and isinstance(value, str) and value.removeprefix("-").isdigit():
            key = "score"
        if key in fields:
            raise InputError(f"{quoted(key)} is given twice")
        fields[key] = value
    return fields
