"""The lines between deals: titles, and statements about the deals below."""

import re

from ...game.deal import Deal
from ...game.errors import InputError
from ..lines import Line, quoted
from ..statements import RULES, facts_in, refuse_unless_title
from .facts import with_facts
from .fields import Field, Fields, add_field, field_of, fields_of, refuse_misspelt_label

_MOST_LINES = 10


class Headings:
    """A rule holds for every deal below that has none of its own, and a score for the next only.

    A damaged deal must never pass for a title, so after the first deal a title needs a blank line
    before it, or to match the first title but for its numbers.
    """

    def __init__(self) -> None:
        self.rules: Fields = {}
        self.fresh: Fields = {}
        self.waiting: list[Line] = []
        self.first_titles: set[str] = set()
        self.has_deal = False

    def add(self, line: Line) -> None:
        if _is_seed(line):
            if self.has_deal or "seed" in self.fresh:
                raise _not_a_deal(self.fresh["seed"].line if "seed" in self.fresh else line)
            self.fresh["seed"] = Field("seed", line.text, line)
        elif found := fields_of(line):
            for field in found:
                add_field(self.fresh, field)
        else:
            pattern = re.sub(r"[0-9]+", "0", line.text)
            if not self.has_deal:
                self.first_titles.add(pattern)
            elif not (self.waiting or line.follows_gap or pattern in self.first_titles):
                refuse_misspelt_label(line)
                raise _not_a_deal(line)
            refuse_unless_plain(line)
        self.waiting.append(line)
        if len(self.waiting) > _MOST_LINES + len(self.fresh):
            self.finish()

    def apply_to(self, deal: Deal, first_line: Line) -> Deal:
        """A rule that is set apart by a blank line gives way to the deal's own."""
        self.waiting.clear()
        self.has_deal = True
        if not self.rules and not self.fresh:
            return deal
        fresh, self.fresh = self.fresh, {}
        self.rules |= {label: field for label, field in fresh.items() if label in RULES}
        if first_line.follows_gap:
            fresh = {label: field for label, field in fresh.items() if label not in RULES}
        stated = deal.stated_rules
        defaults = {label: f for label, f in self.rules.items() if RULES[label].name not in stated}
        return with_facts(deal, defaults | fresh)

    def finish(self) -> None:
        if self.waiting:
            raise _not_a_deal(next(filter(_is_seed, self.waiting), self.waiting[0]))
        if not self.has_deal:
            raise InputError("no deal was found: the input is empty, or all comments")


def refuse_unless_plain(line: Line) -> None:
    if re.match("https?://.*game=", line.text, re.I):
        raise _not_a_deal(line)
    if facts_in(line.text) is None:
        refuse_misspelt_label(line)
        refuse_unless_title(line, "write a rule or a pile as in 'Draw: 1' or 'Stock: 7H 2C'")


def _is_seed(line: Line) -> bool:
    return line.text.isdigit()


def _not_a_deal(line: Line) -> InputError:
    if _is_seed(line) or ((field := field_of(line)) and field.label == "seed"):
        return line.error(f"{quoted(line.text)} is not a deal: seeds go in --seed or --seeds-from")
    if re.match("https?://", line.text, re.I):
        return line.error("only links to greenfelt.net name a deal, and no link is fetched")
    if field:
        return line.error(f"{quoted(line.text)} must come before the deal that it is for")
    return line.error(f"{quoted(line.text)} is not part of a deal (a comment starts with #)")
