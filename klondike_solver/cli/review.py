"""`klondike review`: the move that lost a played game, and a better one."""

import sys

import click

from ..formats.moves import parse_moves
from ..game.errors import InputError
from ..solver.advice.hint import review
from ..solver.limits import Limits
from ..solver.warmup import parts_for
from ..views.advice import describe_review
from . import options
from .console import show, show_json
from .progress import StatusLine, ensure_compiled
from .status import status_of


@click.command("review", epilog=options.DEAL_HELP)
@options.deal_options
@options.moves_options
@options.rule_options
@options.limit_options
@options.json_option
def command(
    game: options.DealChoice,
    played: options.MovesChoice,
    rule_choice: options.RuleChoice,
    limits: Limits,
    as_json: bool,
) -> None:
    """Find the move that lost a game of DEAL, and a move that would have kept the win.

    The game is the history in a KPat save, then --after, then --moves. Its moves are numbered from
    the first of them all.
    """
    text = played.text(game)
    deal, rules = game.load(rule_choice)
    if text is not None:
        deal = deal.after(parse_moves(text, deal.position(rules), rules, game.moves_format))
    elif not deal.history:
        raise InputError("there are no moves to review: give --moves or --moves-from")
    ensure_compiled(*parts_for("none", deal.start))
    with StatusLine() as status:
        findings = review(deal, rules, limits, on_progress=status.count_nodes)
    if as_json:
        show_json(findings.to_dict())
    else:
        show(describe_review(findings, limits))
    verdict = findings.verdict_end if findings.is_decided else "unknown"
    sys.exit(status_of(verdict, findings.stopped_by))
