"""Deals in any format: recognised from their content, and written by name."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ...game.arguments import check_type
from ...game.deal import Deal
from ...game.errors import InputError
from ...game.rules import Rules
from ...game.schema import RULE_OPTIONS
from ..lines import Line, Lines, error_at, split_lines
from ..names import DECK_ORDERS, DeckOrder
from ..text import MOST_BYTES, FileError, Source, decode, read_lines, source_name, too_large
from . import (
    board,
    deck,
    documents,
    greenfelt,
    kpat,
    minimalklondike,
    numbered_piles,
    pysol,
    reports,
    shootme,
    solvitaire,
    solvitaire_text,
)
from .facts import rules_worth_stating
from .greenfelt import is_link
from .headings import Headings

__all__ = [
    "FORMATS",
    "DeckOrder",
    "caveat",
    "is_link",
    "left_out",
    "parse_deal",
    "parse_deals",
    "read_deals",
    "take_printout",
    "write_deal",
]

_READERS: list[tuple[Callable[[Line, Lines], bool], Callable[[Lines], Deal]]] = [
    (kpat.starts, kpat.read),
    (greenfelt.starts, greenfelt.read),
    (minimalklondike.starts, minimalklondike.read),
    (solvitaire_text.starts, solvitaire_text.read),
    (numbered_piles.starts, numbered_piles.read),
    (shootme.starts, shootme.read),
    (pysol.starts, pysol.read),
]
_NAMED_PILE = re.compile(r"(?:stock|waste|foundation[1-4]|tableau[1-7]):", re.I)
_WRITERS: dict[str, Callable[[Deal, Rules], str]] = {
    "board": board.write,
    "deck": deck.write,
    "solvitaire": solvitaire.write,
    "pysol": pysol.write,
    "shootme": shootme.write,
    "kpat": kpat.write,
}
FORMATS = tuple(_WRITERS)


def parse_deal(text: str | bytes, *, deck_order: DeckOrder | None = None) -> Deal:
    """The one deal that the text holds. `deck_order` is for a bare list of 52 cards."""
    deals = _numbered_deals(_lines_of(text), deck_order)
    _, deal = next(deals)
    for number, _ in deals:
        raise error_at([number], "a second deal starts here, but only one is wanted")
    return deal


def parse_deals(text: str, *, deck_order: DeckOrder | None = None) -> Iterator[Deal]:
    """Every deal in the text, in any mix of formats. There is at least one."""
    return (deal for _, deal in _numbered_deals(_lines_of(text), deck_order))


def read_deals(source: Source, *, deck_order: DeckOrder | None = None) -> Iterator[Deal]:
    """The deals of a file, or of standard input for `-`, read as they are needed."""
    check_type("source", source, str | os.PathLike, "a path, or - for standard input")
    return _read_deals(source, deck_order)


def _read_deals(source: Source, deck_order: DeckOrder | None) -> Iterator[Deal]:
    try:
        for _, deal in _numbered_deals(read_lines(source), deck_order):
            yield deal
    except FileError:
        raise
    except InputError as error:
        raise InputError(f"{source_name(source)}: {error}") from None


def write_deal(deal: Deal, name: str = "board", rules: Rules | None = None) -> str:
    """The deal in a format, with no final line break. See `left_out` for what that may lose."""
    check_type("deal", deal, Deal, "a Deal")
    check_type("name", name, str, f"one of {', '.join(FORMATS)}")
    check_type("rules", rules, Rules | None, "a Rules")
    if name not in _WRITERS:
        raise InputError(f"there is no format called {name!r}: choose from {', '.join(FORMATS)}")
    return _WRITERS[name](deal, rules or deal.default_rules())


def left_out(deal: Deal, name: str, rules: Rules) -> list[str]:
    """What is known of this game, and matters, but a format has no way to say."""
    if name == "board":
        return []
    holds_only_openings = name in ("deck", "shootme")
    position = deal.start if holds_only_openings or name == "kpat" else deal.position(rules)
    stated = rules_worth_stating(deal.default_rules())
    if name == "kpat":
        stated -= {"draw", "worry_back"} if rules.draw == 1 else {"draw"}
    losses = {
        "the moves played": holds_only_openings and deal.history,
        **{option.title: option.name in stated for option in RULE_OPTIONS},
        "the passes used": position.recycles,
        "the score": position.score not in (0, rules.score_table.deal),
    }
    return [loss for loss, applies in losses.items() if applies]


def caveat(deal: Deal, name: str, rules: Rules) -> str | None:
    """How the programs that a format is for would misread this game."""
    if name == "pysol" and not deal.position(rules)._replace(recycles=0).deck:
        return (
            "Klondike-Solver and KSolve read only openings with every card known, "
            "and may solve another game when given this one"
        )
    if name == "kpat" and deal.dealer != "kpat":
        return "this is not one of KPat's numbered deals, so its Restart would deal other cards"
    return None


def take_printout(lines: Lines) -> tuple[Deal, list[Line]] | None:
    """If the lines start with a solver's printout: where its solution starts, and that solution."""
    if not (line := lines.peek()):
        return None
    headings = Headings()
    if reports.is_our_heading(line):
        headings.add(lines.take())
        if (line := lines.peek()) and board.starts(line, lines):
            return headings.apply_to(board.read(lines), line), reports.take(lines)
        headings.finish()
        return None
    for module in (minimalklondike, numbered_piles, pysol, board):
        if (module is not board or _NAMED_PILE.match(line.text)) and module.starts(line, lines):
            shown = module.read(lines)
            return minimalklondike.opening(line) or shown, reports.take(lines)
    return None


def _lines_of(text: str | bytes) -> list[str]:
    check_type("text", text, str | bytes, "the text of a deal (read_deals takes a path)")
    if len(text) > MOST_BYTES:
        raise too_large("the text")
    return split_lines(decode(text) if isinstance(text, bytes) else text)


def _numbered_deals(
    raw_lines: Iterable[str], order: DeckOrder | None
) -> Iterator[tuple[int, Deal]]:
    """Each deal, with the number of its first line."""
    if order not in (None, *DECK_ORDERS):
        raise InputError(f"deck_order must be rows or columns, not {order!r}")
    lines = Lines(raw_lines)
    headings = Headings()
    while line := lines.peek():
        deals = _read_next(line, lines, order)
        for deal in deals:
            yield line.number, headings.apply_to(deal, line)
        if not deals:
            headings.add(lines.take())
    headings.finish()


def _read_next(line: Line, lines: Lines, order: DeckOrder | None) -> list[Deal]:
    if deal := deck.read_plain(line, order):
        lines.take()
        return [deal]
    if documents.starts(line, lines):
        return documents.read(lines, partial(parse_deal, deck_order=order))
    for starts, read in _READERS:
        if starts(line, lines):
            deal = read(lines)
            break
    else:  # These two take any line of cards, so they are tried last.
        if deck.starts(line, lines):
            deal = deck.read(lines, order)
        elif board.starts(line, lines):
            deal = board.read(lines)
        else:
            return []
    reports.take(lines)
    return [deal]
