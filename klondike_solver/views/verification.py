"""What `verify` says."""

from collections.abc import Sequence

from ..game.deal import Deal
from ..game.errors import IllegalMoveError
from ..game.moves import Move
from ..game.referee import up_to_the_target
from ..game.rules import Rules
from .layout import describe_heading
from .text import in_colour_of, paragraph, sections
from .words import counted, describe_length, describe_score, with_card_names


def describe_legal_line(deal: Deal, rules: Rules, moves: Sequence[Move]) -> str:
    end = deal.after(moves).position(rules)
    if rules.target != "win":
        line = up_to_the_target(deal.position(rules), moves, rules)
        met = f"and the target is met by move {len(line)}" if line else "and the target is met"
        outcome = f"{in_colour_of('winnable', 'Legal')}, "
        outcome += "but the target is not met." if line is None else f"{met}."
    elif end.is_won:
        outcome = f"{in_colour_of('winnable', 'Legal')}, and the game is won."
    else:
        home = counted(sum(end.foundations), "card")
        outcome = f"{in_colour_of('winnable', 'Legal')}, but not a win: {home} on the foundations."
    totals = f"Score {describe_score(end.score, rules)}, in {describe_length(end)}."
    return sections(describe_heading(deal, rules), f"{outcome}\n{totals}")


def describe_illegal_line(deal: Deal, rules: Rules, error: IllegalMoveError) -> str:
    # A bracket quotes another program's notation, in which 7H may be a move and not a card.
    rule, bracket, quotation = error.reason.partition(" (")
    reason = with_card_names(rule) + bracket + quotation
    objection = f"Move {error.number}, {error.move}, is illegal: {reason}."
    return sections(describe_heading(deal, rules), paragraph(objection))
