"""Deals in any format: recognised from their content, and written by name."""

import re
from collections.abc import Callable, Iterable, Iterator

from ...game.deal import Deal
from ...game.errors import InputError
from ...game.rules import Rules
from ..lines import Line, Lines, error_at, quoted, split_lines
from ..text import MOST_BYTES, FileError, Source, read_lines, source_name, too_large
from . import board, deck, greenfelt, kpat, pysol, shootme, solvitaire
from .fields import RULES, Field, field_of, refuse_misspelt_label
from .greenfelt import is_link

__all__ = [
    "FORMATS",
    "is_link",
    "left_out",
    "parse_deal",
    "parse_deals",
    "read_deals",
    "write_deal",
]

_READERS: list[tuple[Callable[[Line, Lines], bool], Callable[[Lines], Deal]]] = [
    (kpat.starts, kpat.read),
    (solvitaire.starts, solvitaire.read),
    (greenfelt.starts, greenfelt.read),
    (shootme.starts, shootme.read),
    (pysol.starts, pysol.read),
    (deck.starts, deck.read),
    (board.starts, board.read),
]
_WRITERS: dict[str, Callable[[Deal, Rules], str]] = {
    "board": board.write,
    "deck": deck.write,
    "solvitaire": solvitaire.write,
    "pysol": pysol.write,
    "shootme": shootme.write,
    "kpat": kpat.write,
}
FORMATS = tuple(_WRITERS)
_MOST_TITLE_LINES = 10


def parse_deal(text: str) -> Deal:
    """The one deal that the text holds."""
    deals = _numbered_deals(_lines_of(text))
    _, deal = next(deals)
    for number, _ in deals:
        raise error_at([number], "a second deal starts here, but only one is wanted")
    return deal


def parse_deals(text: str) -> Iterator[Deal]:
    """Every deal in the text, in any mix of formats. There is at least one."""
    return (deal for _, deal in _numbered_deals(_lines_of(text)))


def read_deals(source: Source) -> Iterator[Deal]:
    """The deals of a file, or of standard input for `-`, read as they are needed."""
    try:
        for _, deal in _numbered_deals(read_lines(source)):
            yield deal
    except FileError:
        raise
    except InputError as error:
        raise InputError(f"{source_name(source)}: {error}") from None


def write_deal(deal: Deal, name: str = "board", rules: Rules | None = None) -> str:
    """The deal in a format, with no final line break. See `left_out` for what that may lose."""
    if name not in _WRITERS:
        raise InputError(f"there is no format called {name!r}: choose from {', '.join(FORMATS)}")
    return _WRITERS[name](deal, rules or deal.default_rules())


def left_out(deal: Deal, name: str, rules: Rules) -> list[str]:
    """What is known of this game, and matters, but a format has no way to say."""
    if name == "board":
        return []
    holds_only_openings = name in ("deck", "shootme")
    position = deal.start if holds_only_openings or name == "kpat" else deal.position(rules)
    losses = {
        "the moves played": holds_only_openings and deal.history,
        "the draw count": name != "kpat" and deal.draw not in (None, Rules.draw),
        "worry-back": deal.worry_back and not (name == "kpat" and rules.draw == 1),
        "the passes used": position.recycles,
        "the score": position.score not in (0, rules.points.deal),
    }
    return [loss for loss, applies in losses.items() if applies]


def _lines_of(text: str) -> list[str]:
    if len(text) > MOST_BYTES:
        raise too_large("the text")
    return split_lines(text)


def _numbered_deals(raw_lines: Iterable[str]) -> Iterator[tuple[int, Deal]]:
    """Each deal, with the number of its first line."""
    lines = Lines(raw_lines)
    headings = _Headings()
    while line := lines.peek():
        if deal := _read_one(line, lines):
            yield line.number, headings.apply_to(deal)
        else:
            headings.add(lines.take())
    headings.finish()


def _read_one(line: Line, lines: Lines) -> Deal | None:
    if deal := deck.read_plain(line):
        lines.take()
        return deal
    return next((read(lines) for starts, read in _READERS if starts(line, lines)), None)


class _Headings:
    """The lines between deals: titles, and rules for the deals below.

    A damaged deal must never pass for a title, so after the first deal a title needs a blank line
    before it, or to match the first title but for its numbers.
    """

    def __init__(self) -> None:
        self.rules: dict[str, Field] = {}
        self.waiting: list[Line] = []
        self.first_titles: set[str] = set()
        self.has_deal = False

    def add(self, line: Line) -> None:
        if (field := field_of(line)) and field.label in RULES:
            self.rules[field.label] = field
        else:
            refuse_misspelt_label(line)
            pattern = re.sub(r"[0-9]+", "0", line.text)
            is_set_apart = (self.waiting or line.follows_gap) and not _is_seed(line)
            if not self.has_deal:
                self.first_titles.add(pattern)
            elif not is_set_apart and pattern not in self.first_titles:
                raise _not_a_deal(line)
        self.waiting.append(line)
        if len(self.waiting) > _MOST_TITLE_LINES:
            self.finish()

    def apply_to(self, deal: Deal) -> Deal:
        self.waiting.clear()
        self.has_deal = True
        return board.with_rules(deal, self.rules) if self.rules else deal

    def finish(self) -> None:
        if self.waiting:
            raise _not_a_deal(next(filter(_is_seed, self.waiting), self.waiting[0]))
        if not self.has_deal:
            raise InputError("no deal was found: the input is empty, or all comments")


def _is_seed(line: Line) -> bool:
    return line.text.isdigit()


def _not_a_deal(line: Line) -> InputError:
    if _is_seed(line):
        return line.error(f"{quoted(line.text)} is not a deal: seeds go in --seed or --seeds-from")
    if re.match("https?://", line.text, re.I):
        return line.error("only links to greenfelt.net name a deal, and no link is fetched")
    if field_of(line):
        return line.error(f"{quoted(line.text)} must come before the deal that it is for")
    return line.error(f"{quoted(line.text)} is not part of a deal (a comment starts with #)")
